/** The state of one walk over a Rust file. */
import type { Expression } from '../../../facts/expression.js';
import { named, operation, UNKNOWN, type Draft } from '../../common/build.js';
import type { SyntaxNode, SyntaxTree } from '../../common/syntax-node.js';
import { TreeWalk } from '../../common/tree-walk.js';
import { ItemScope } from './item-scope.js';

export type Parse = (text: string) => SyntaxTree;

/** The type that a place wants. It is made only for the few expressions that need it. */
export type Expected = (() => Expression) | undefined;

/** The inside of an `impl` block, a trait or a type. */
export interface Holder {
  readonly declaration: Draft;
  readonly selfType: Expression;
  /** The associated types that an `impl` block defines. */
  readonly associated?: Map<string, Expression>;
}

interface Surroundings {
  items: ItemScope;
  holder: Holder | undefined;
  /** What a `return` here is expected to give, and the closure that it returns from. */
  result: { readonly expected: Expected; readonly closure?: Draft } | undefined;
  /** What `_` stands for in the type that is being read. */
  hole: Expression;
  /** How many macro invocations this is an argument of. */
  macroDepth: number;
  /** In the rules of a macro, where nothing is declared and a name may belong to the place of use. */
  isTemplate: boolean;
}

export class Context extends TreeWalk {
  readonly submodules: string[] = [];
  at: Readonly<Surroundings>;
  readonly #shared = new Map<string, Expression>();

  constructor(
    text: string,
    comments: readonly SyntaxNode[],
    readonly parse: Parse,
  ) {
    super(text, comments);
    const items = new ItemScope(this.facts.module, undefined, []);
    this.at = { items, holder: undefined, result: undefined, hole: UNKNOWN, macroDepth: 0, isTemplate: false };
  }

  with<T>(changes: Partial<Surroundings>, walk: () => T): T {
    const outer = this.at;
    this.at = { ...outer, ...changes };
    const result = walk();
    this.at = outer;
    return result;
  }

  /** An identifier, without the `r#` of a raw one. */
  nameOf(node: SyntaxNode): string {
    return this.text.slice(this.text.startsWith('r#', node.start) ? node.start + 2 : node.start, node.end);
  }

  /** One node for all uses in the file, so that the linker answers it once. */
  shared(key: string, create: () => Expression): Expression {
    let expression = this.#shared.get(key);
    if (!expression) this.#shared.set(key, (expression = create()));
    return expression;
  }

  /** Where a path starts. Wrapped, since starting at `crate` does not make the file depend on the crate's root. */
  moduleNamed(specifier: string): Expression {
    return this.shared(`::${specifier}`, () => operation('either', undefined, [named('import', specifier)]));
  }
}
