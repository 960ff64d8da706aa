/** The state of one walk over a Go file. */
import type { Expression } from '../../../facts/expression.js';
import type { Visibility } from '../../../facts/symbol.js';
import { declared, draft, named, type Draft } from '../../common/build.js';
import { FactsBuilder, type Documentation } from '../../common/facts-builder.js';
import { LineComments } from '../../common/line-comments.js';
import { oneLine, SIGNATURE_SOURCE_LIMIT, summaryOf } from '../../common/prose.js';
import type { SyntaxNode } from '../../common/syntax-node.js';
import { isExported } from '../package-names.js';

interface Binding {
  readonly expression: Expression;
  readonly depth: number;
  readonly shadowed: Binding | undefined;
}

const COMMENT = /\/\*[\s\S]*?\*\/|\/\/.*/g;
const DIRECTIVE = /^\/\/(?:[a-z0-9]+:\S|line |export |nolint| \+build)/;

export class Context {
  readonly facts: FactsBuilder;
  readonly comments: LineComments;
  /** The names that stand for packages in this file. */
  readonly packageNames = new Set<string>();
  isInFunction = false;

  /** A local is in scope only after its declaration, so names are bound as they are met. */
  readonly #bindings = new Map<string, Binding>();
  readonly #boundNames: string[] = [];
  readonly #globals = new Map<string, Expression>();
  #depth = 0;

  constructor(
    readonly text: string,
    comments: readonly SyntaxNode[],
  ) {
    this.facts = new FactsBuilder(text);
    this.comments = new LineComments(text, comments);
  }

  textOf({ start, end }: SyntaxNode): string {
    return this.text.slice(start, end);
  }

  snippet(start: number, end: number): string {
    return oneLine(this.text.slice(start, Math.min(end, start + SIGNATURE_SOURCE_LIMIT)), COMMENT);
  }

  inScope<T>(walk: () => T): T {
    const count = this.#boundNames.length;
    this.#depth++;
    const result = walk();
    this.#depth--;
    while (this.#boundNames.length > count) {
      const name = this.#boundNames.pop() ?? '';
      const shadowed = this.#bindings.get(name)?.shadowed;
      if (shadowed) this.#bindings.set(name, shadowed);
      else this.#bindings.delete(name);
    }
    return result;
  }

  bind(name: string, expression: Expression): void {
    this.#bindings.set(name, { expression, depth: this.#depth, shadowed: this.#bindings.get(name) });
    this.#boundNames.push(name);
  }

  declare(declaration: Draft): Draft {
    if (declaration.name !== '_' && declaration.name !== '') this.bind(declaration.name, declared(declaration));
    return declaration;
  }

  declareVariable(name: string, type: Expression | undefined, value?: Expression): void {
    const variable = this.declare(draft('variable', name));
    variable.type = type;
    if (value) variable.values = [value];
  }

  local(name: string): Expression | undefined {
    return this.#bindings.get(name)?.expression;
  }

  isBoundInThisScope(name: string): boolean {
    return this.#bindings.get(name)?.depth === this.#depth;
  }

  /** Names at the top level belong to the package, which other files add to, so the linker finds them. */
  reference(name: string): Expression {
    let expression = this.local(name) ?? this.#globals.get(name);
    if (!expression) this.#globals.set(name, (expression = named('global', name)));
    return expression;
  }

  visibilityOf(name: string): Visibility {
    if (this.isInFunction) return 'local';
    return isExported(name) ? 'public' : 'internal';
  }

  /** From the comment above the node, or else from the one after it on its line. */
  documentationOf(node: SyntaxNode): Documentation | undefined {
    const block = this.comments.above(node.start);
    const comments = block?.comments ?? [this.comments.after(node.end) ?? ''];
    const prose = comments
      .filter((comment) => !DIRECTIVE.test(comment))
      .map((comment) => comment.replace(/^\/[/*] ?|\*\/$/g, ''))
      .join('\n');
    if (prose === '' && !block) return undefined;
    return { summary: summaryOf(prose), start: block?.start, isDeprecated: /^Deprecated:/m.test(prose) };
  }
}
