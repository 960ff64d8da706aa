/** Lexical scopes whose references are bound after the walk, so that hoisted names need no separate pass. */
import type { Declaration } from '../../facts/declaration.js';
import type { Expression } from '../../facts/expression.js';
import type { Mutable } from '../../facts/nodes.js';
import { named, type Draft } from './build.js';

export type ScopeKind = 'module' | 'function' | 'class' | 'block';

interface PendingReference {
  readonly expression: Mutable<Expression>;
  readonly scope: Scope;
  readonly fits: ((declaration: Declaration) => boolean) | undefined;
}

interface ScopeTree {
  readonly pending: PendingReference[];
  count: number;
}

function bind(reference: Mutable<Expression>, declaration: Declaration): void {
  reference.op = 'declared';
  reference.name = '';
  reference.declaration = declaration;
}

export class Scope {
  readonly id: number;
  readonly #tree: ScopeTree;
  #names: Map<string, Draft> | undefined;
  #references: Map<string, Expression> | undefined;

  constructor(
    readonly kind: ScopeKind,
    readonly parent?: Scope,
  ) {
    this.#tree = parent ? parent.#tree : { pending: [], count: 0 };
    this.id = this.#tree.count++;
  }

  own(name: string): Draft | undefined {
    return this.#names?.get(name);
  }

  /** The first declaration of each name. */
  declarations(): Iterable<Draft> {
    return this.#names?.values() ?? [];
  }

  /** A second declaration of a name is chained to the first. */
  declare(declaration: Draft): Draft {
    let last = this.own(declaration.name);
    if (last) {
      while (last.next) last = last.next;
      last.next = declaration;
    } else (this.#names ??= new Map()).set(declaration.name, declaration);
    return declaration;
  }

  /** Replaces the earlier declarations of a name. What this scope's own code has said so far keeps its meaning. */
  redeclare(declaration: Draft): Draft {
    const [earlier, reference] = [this.own(declaration.name), this.#references?.get(declaration.name)];
    if (earlier && reference) bind(reference, earlier);
    this.#references?.delete(declaration.name);
    (this.#names ??= new Map()).set(declaration.name, declaration);
    return declaration;
  }

  /** The nearest scope that has declared the name so far. */
  holderOf(name: string): Scope | undefined {
    return this.#names?.has(name) ? this : this.parent?.holderOf(name);
  }

  find(name: string): Draft | undefined {
    return this.#names?.get(name) ?? this.parent?.find(name);
  }

  nearest(...kinds: ScopeKind[]): Scope {
    return kinds.includes(this.kind) || !this.parent ? this : this.parent.nearest(...kinds);
  }

  /** A name that is `global` until `bindReferences` finds its declaration. Declarations that do not fit are skipped. */
  reference(name: string, fits?: (declaration: Declaration) => boolean, cacheKey = name): Expression {
    let expression = this.#references?.get(cacheKey);
    if (!expression) {
      const created = named('global', name);
      this.#tree.pending.push({ expression: created, scope: this, fits });
      (this.#references ??= new Map()).set(cacheKey, (expression = created));
    }
    return expression;
  }

  bindReferences(): void {
    for (const { expression, scope, fits } of this.#tree.pending) {
      if (expression.op !== 'global') continue;
      const found = fits ? scope.#findFitting(expression.name, fits) : scope.find(expression.name);
      if (found) bind(expression, found);
    }
  }

  #findFitting(name: string, fits: (declaration: Declaration) => boolean): Draft | undefined {
    const first = this.own(name);
    for (let each: Declaration | undefined = first; each; each = each.next) if (fits(each)) return first;
    return this.parent ? this.parent.#findFitting(name, fits) : undefined;
  }
}
