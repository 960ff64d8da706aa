/** The state of one walk over a C# file. */
import { ScopedMode, type Expression } from '../../../facts/expression.js';
import { about, named, type Draft } from '../../common/build.js';
import { qualified, scopeOf } from '../../common/namespaces.js';
import { TreeWalk } from '../../common/tree-walk.js';
import { extensionName, GLOBAL_USINGS, PRELUDE_MARK, ROOT_NAMESPACE } from '../names.js';
import type { Range } from './directives.js';

/** The top of the file, or the inside of a namespace or a type. */
export class Frame {
  /** What `using` directives here open. */
  readonly opened: Expression[] = [];
  readonly aliases = new Map<string, Expression>();
  readonly names = new Map<string, Expression>();
  /** The members of a type that are named like their own types. */
  readonly namesakes = new Set<string>();
  #scope: Expression | undefined;

  constructor(
    /** The full name of the namespace or type. */
    readonly fullName: string,
    readonly outer?: Frame,
    readonly type?: Draft,
  ) {}

  /** Directives come before any other use of a name, so the places are complete when they are first asked for. */
  get scope(): Expression {
    if (this.#scope) return this.#scope;
    const own = this.type ? about('self', this.type) : qualified(this.fullName);
    const around = this.outer?.scope.args ?? [
      qualified(`${ROOT_NAMESPACE}.${GLOBAL_USINGS}`),
      named('openedByBuild', ''),
    ];
    return (this.#scope = scopeOf([own, ...this.opened, ...around]));
  }

  /** What was looked up for a directive did not see the directives beside it. */
  open(places: readonly Expression[]): void {
    this.opened.push(...places);
    this.names.clear();
    this.#scope = undefined;
  }

  get namespace(): Frame {
    return this.type && this.outer ? this.outer.namespace : this;
  }

  aliasOf(name: string): Expression | undefined {
    return this.aliases.get(name) ?? this.outer?.aliasOf(name);
  }
}

export class Context extends TreeWalk {
  readonly isPrelude = this.text.startsWith(PRELUDE_MARK);
  /** The ranges of text that a current .NET leaves out. */
  inactive: readonly Range[] = [];
  frame = new Frame(ROOT_NAMESPACE);
  /** What a `return` here is expected to give, and the lambda that it returns from. */
  result: { readonly expected: () => Expression; readonly lambda?: Draft } | undefined;
  /** The full names of the file's types. Another branch of an `#if` may declare one again. */
  readonly typeNames = new Set<string>();

  inFrame<T>(frame: Frame, walk: () => T): T {
    const outer = this.frame;
    this.frame = frame;
    const result = walk();
    this.frame = outer;
    return result;
  }

  inFunction(result: Context['result'], walk: () => void): void {
    const outer = this.result;
    this.result = result;
    walk();
    this.result = outer;
  }

  receiver(op: 'self' | 'super'): Expression | undefined {
    return this.frame.type && about(op, this.frame.type);
  }

  /** A name that no local has. */
  reference(name: string): Expression {
    return this.#lookup(this.frame, name, ScopedMode.First);
  }

  /** A property may be named like its type, and does not hide it. */
  typeReference(name: string): Expression {
    return this.frame.aliasOf(name) ?? this.#lookup(this.frame, name, ScopedMode.Type);
  }

  extensionsNamed(name: string): Expression {
    return this.#lookup(this.frame.namespace, extensionName(name), ScopedMode.All);
  }

  #lookup(frame: Frame, name: string, mode: number): Expression {
    const key = `${mode}${name}`;
    const known = frame.names.get(key);
    if (known) return known;
    const alias = frame.aliasOf(name);
    const scope = alias ? scopeOf(frame.scope.args.filter(({ op }) => op === 'self')) : frame.scope;
    const expression = named('scoped', name, scope, alias && [alias]);
    expression.number = mode;
    frame.names.set(key, expression);
    return expression;
  }
}
