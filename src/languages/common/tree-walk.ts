/** What every walk over a syntax tree needs: the text, the facts so far, and the locals that are in scope. */
import type { Expression } from '../../facts/expression.js';
import { declared, draft, type Draft } from './build.js';
import { FactsBuilder, type Documentation } from './facts-builder.js';
import { LineComments } from './line-comments.js';
import { oneLine, SIGNATURE_SOURCE_LIMIT, summaryOf } from './prose.js';
import type { SyntaxNode } from './syntax-node.js';

interface Binding {
  readonly expression: Expression;
  readonly depth: number;
  readonly shadowed: Binding | undefined;
}

const SLASH_COMMENT = /\/\*[\s\S]*?\*\/|\/\/.*/g;
const COMMENT_MARKERS = /^(?:\/\*+!?|\/\/[/!]?|#+) ?|\*+\/$|^[ \t]*\* ?(?!\/)/gm;
// A summary is taken from the start, and doc comments can run to pages.
const MAX_PROSE_LENGTH = 1000;

export class TreeWalk {
  readonly facts: FactsBuilder;
  readonly comments: LineComments;
  /** Matches the language's comments, globally. */
  protected readonly commentPattern: RegExp = SLASH_COMMENT;

  /** A local is in scope only after its declaration, so names are bound as they are met. */
  readonly #bindings = new Map<string, Binding>();
  readonly #boundNames: string[] = [];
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
    return oneLine(this.text.slice(start, Math.min(end, start + SIGNATURE_SOURCE_LIMIT)), this.commentPattern);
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

  declareVariable(name: string, type: Expression | undefined, value?: Expression): Draft {
    const variable = this.declare(draft('variable', name));
    variable.type = type;
    if (value) variable.values = [value];
    return variable;
  }

  local(name: string): Expression | undefined {
    return this.#bindings.get(name)?.expression;
  }

  isBoundInThisScope(name: string): boolean {
    return this.#bindings.get(name)?.depth === this.#depth;
  }

  /** From the comments directly above an offset. `plain` removes the language's markup. */
  documentationAbove(offset: number, plain?: (prose: string) => string): Documentation | undefined {
    const block = this.comments.above(offset);
    if (!block) return undefined;
    const written = block.comments.join('\n');
    const prose = written.slice(0, MAX_PROSE_LENGTH).replace(COMMENT_MARKERS, '');
    return {
      summary: summaryOf(plain?.(prose) ?? prose),
      start: block.start,
      isDeprecated: written.includes('@deprecated'),
    };
  }
}
