/** Parses the types of PHPDoc, with the additions of PHPStan and Psalm. */
import type { Expression } from '../../../facts/expression.js';
import {
  addMember,
  builtin,
  declared,
  draft,
  operation,
  setParameters,
  specialized,
  typed,
  union,
  UNKNOWN,
  NOTHING,
  type Draft,
} from '../../common/build.js';
import { ARRAY, keyName } from '../names.js';
import type { Context } from './context.js';
import { namedType } from './types.js';

const NAME = /\$this\b|[\\\p{L}_][\\\p{L}\p{N}_-]*(?:::[\w*]+)?/uy;
const CONSTANT = /'[^'\n]*'|"[^"\n]*"|-?\d[\d._]*|\*|\.\.\.|\$\w+/y;
const KEY = /(?:'([^'\n]*)'|"([^"\n]*)"|([\w-]+))\??\s*:(?!:)/y;
const ARRAYS = /^(?:non-empty-)?(?:array|list)$/;
const KEYED_COLLECTIONS =
  /^(?:iterable|Traversable|Iterator(?:Aggregate)?|Generator|Array(?:Access|Iterator|Object)|WeakMap)$/;
// No type that people write nests deeper.
const MAX_DEPTH = 24;

export class DocTypeParser {
  #depth = 0;

  /** `text` is a tag's text with its comment markers blanked, and starts at the offset `start` of the file. */
  constructor(
    private readonly cx: Context,
    private readonly text: string,
    private readonly start: number,
    public at = 0,
  ) {}

  take(pattern: RegExp): RegExpExecArray | undefined {
    const before = this.at;
    while (/\s/.test(this.text.charAt(this.at))) this.at++;
    pattern.lastIndex = this.at;
    const match = pattern.exec(this.text) ?? undefined;
    this.at = match ? pattern.lastIndex : before;
    return match;
  }

  type(): Expression {
    if (this.#depth >= MAX_DEPTH) return UNKNOWN;
    this.#depth++;
    const alternatives: Expression[] = [];
    do {
      const parts = [this.#element()];
      while (this.take(/&(?!\s*[$.])/y)) parts.push(this.#element());
      alternatives.push(parts.length > 1 ? operation('intersection', undefined, parts) : (parts[0] ?? UNKNOWN));
    } while (this.take(/\|/y));
    this.#depth--;
    return union(alternatives);
  }

  #element(): Expression {
    this.take(/\?/y);
    let type = this.#atom();
    while (this.take(/(?<=\S)\[\]/y)) type = builtin(ARRAY, type);
    return type;
  }

  #atom(): Expression {
    if (this.take(/\(/y)) return this.#parenthesized();
    const match = this.take(NAME);
    if (!match) return this.take(CONSTANT) ? NOTHING : UNKNOWN;
    const [name] = match;
    if (this.take(/(?<=\S)\{/y)) return this.#shape();
    if (/(?:callable|closure)$/i.test(name) && this.take(/(?<=\S)\(/y)) return this.#callable();
    const args = this.take(/(?<=\S)</y) ? this.#list(/>/y, () => this.#argument()) : [];
    if (name.endsWith('class-string')) return args[0] ? operation('classOf', args[0]) : NOTHING;
    if (ARRAYS.test(name)) return builtin(ARRAY, args.at(-1) ?? UNKNOWN);
    if (/-|::/.test(name)) return name.endsWith('-of') ? UNKNOWN : NOTHING;
    const values = KEYED_COLLECTIONS.test(name.replace(/^\\/, '')) && args.length > 1 ? args.slice(1, 2) : args;
    if (name === 'iterable') return builtin('traversable', ...values);
    // A word in lower case that is no type is more likely prose than a class.
    const isClass = /[\\\p{Lu}]/u.test(name);
    const type = this.cx.local(name) ?? namedType(this.cx, name, isClass ? this.start + match.index : undefined);
    return type === NOTHING || type.op === 'self' ? type : specialized(type, values);
  }

  #argument(): Expression {
    this.take(/(?:co|contra)variant\s/y);
    return this.type();
  }

  /** A conditional type is either of its branches. */
  #parenthesized(): Expression {
    let type = this.type();
    if (this.take(/is\s+(?:not\s)?/y)) {
      this.type();
      type = union([this.take(/\?/y) ? this.type() : UNKNOWN, this.take(/:/y) ? this.type() : UNKNOWN]);
    }
    this.take(/\)/y);
    return type;
  }

  #list<T>(close: RegExp, item: () => T): T[] {
    const items: T[] = [];
    do {
      if (this.take(close)) return items;
      items.push(item());
    } while (this.take(/,/y));
    this.take(close);
    return items;
  }

  #shape(): Expression {
    const shape = draft('object', '');
    const values = this.#list(/\}/y, () => {
      const key = this.take(KEY);
      const type = this.type();
      if (key) addMember(shape, { ...draft('variable', keyName(key[1] ?? key[2] ?? key[3] ?? '')), type });
      return type;
    });
    if (shape.members.length === 0) return operation('tuple', undefined, values);
    shape.bases = [typed(builtin(ARRAY, union(values)))];
    return declared(shape);
  }

  /** Reads up to the closing bracket. */
  parameters(): Draft[] {
    return this.#list(/\)/y, () => {
      const type = /^\s*[$&.]/.test(this.text.slice(this.at, this.at + 3)) ? UNKNOWN : this.type();
      const name = this.take(/&?(?:\.\.\.)?\s*(?:\$(\w+))?\s*(?:=[^,)]*)?/y)?.[1] ?? '';
      return { ...draft('parameter', name), type };
    });
  }

  #callable(): Expression {
    const callable = draft('function', '');
    setParameters(callable, this.parameters());
    callable.type = this.#depth < MAX_DEPTH && this.take(/:/y) ? this.type() : UNKNOWN;
    return declared(callable);
  }
}
