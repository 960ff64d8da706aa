/** The items of a module or a block. They are visible in all of it, so they are declared before it is walked. */
import { Flag, SpecialName } from '../../../facts/declaration.js';
import type { Expression } from '../../../facts/expression.js';
import { addExport, declared, draft, type Draft } from '../../common/build.js';
import { scoped, scopeOf } from '../../common/namespaces.js';
import type { SyntaxNode } from '../../common/syntax-node.js';
import { PUBLIC_FACE } from '../names.js';

export class ItemScope {
  /** Its bases are what the scope's glob imports open. */
  readonly opened: Draft;
  readonly publicFace: Draft = draft('namespace', PUBLIC_FACE);
  /** For each name that `use` binds, the path that it stands for. */
  readonly usedPaths = new Map<string, readonly string[]>();
  /** For each type alias, the type as it is written. */
  readonly aliasedTypes = new Map<string, SyntaxNode | undefined>();
  /** Known before the paths of the globs are read, since those may start with a name that another glob brings. */
  hasGlobs = false;

  readonly #names = new Map<string, Draft[]>();
  readonly #public = new Set<Draft>();
  readonly #references = new Map<string, Expression>();
  #places: Expression | undefined;

  /** `module` is undefined for a block. `inline` are the names of the modules from the file's own to this one. */
  constructor(
    readonly module: Draft | undefined,
    readonly outer: ItemScope | undefined,
    readonly inline: readonly string[],
  ) {
    this.opened = module?.kind === 'namespace' ? module : draft('namespace', SpecialName.moduleValue);
  }

  get nearestModule(): ItemScope {
    return this.module || !this.outer ? this : this.outer.nearestModule;
  }

  /** Of variants for several configurations, those that are usually built come first. */
  declare(declaration: Draft, isPublic: boolean): Draft {
    const group = this.#names.get(declaration.name) ?? [];
    const position = declaration.flags & Flag.Fallback ? -1 : group.findIndex(({ flags }) => flags & Flag.Fallback);
    this.#names.set(
      declaration.name,
      position < 0 ? [...group, declaration] : group.toSpliced(position, 0, declaration),
    );
    if (isPublic) this.#public.add(declaration);
    return declaration;
  }

  /** Once all items are declared. */
  seal(): void {
    for (const group of this.#names.values()) {
      for (const [position, declaration] of group.entries()) {
        declaration.next = group[position + 1];
        if (this.module) addExport(this.module, declaration);
        if (this.#public.has(declaration)) addExport(this.publicFace, declaration);
      }
    }
    if (!this.module) return;
    addExport(this.module, this.publicFace);
    if (this.hasGlobs && this.opened !== this.module) addExport(this.module, this.opened);
  }

  /** The scope that declares a name, as seen from here. A module does not see the items around it. */
  holderOf(name: string): ItemScope | undefined {
    return this.#names.has(name) ? this : this.module ? undefined : this.outer?.holderOf(name);
  }

  find(name: string): Draft | undefined {
    const holder = this.holderOf(name);
    return holder && holder.#names.get(name)?.[0];
  }

  get seesGlobs(): boolean {
    return this.hasGlobs || (!this.module && this.outer?.seesGlobs === true);
  }

  /** Without `otherwise`, a name that nothing brings is a standard one. */
  reference(name: string, otherwise?: () => Expression): Expression {
    let expression = this.#references.get(name);
    if (expression) return expression;
    const own = this.#names.get(name)?.[0];
    if (own) expression = declared(own);
    else {
      const outer = this.module ? otherwise?.() : this.outer?.reference(name, otherwise);
      this.#places ??= scopeOf(this.hasGlobs ? [declared(this.opened)] : []);
      expression = outer && !this.hasGlobs ? outer : scoped(name, this.#places, outer);
    }
    this.#references.set(name, expression);
    return expression;
  }
}
