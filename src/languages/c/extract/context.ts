/** The state of one walk over a C or C++ file. */
import { Flag, type Declaration } from '../../../facts/declaration.js';
import type { Expression } from '../../../facts/expression.js';
import type { Visibility } from '../../../facts/symbol.js';
import { addExport, declared, draft, type Draft } from '../../common/build.js';
import type { SymbolDraft } from '../../common/facts-builder.js';
import { declareNamespace, qualified, scoped, scopeOf } from '../../common/namespaces.js';
import type { SyntaxNode } from '../../common/syntax-node.js';
import { TreeWalk } from '../../common/tree-walk.js';
import { DECLARED_ROOT, LINKED_ROOT } from '../names.js';
import { BUILTIN_NAMES } from '../prelude.js';
import type { Token } from '../source/tokens.js';
import type { Unmasker } from '../source/unmask.js';

/** Where a walk is, as far as names go. */
export interface Frame {
  /** The namespaces and classes around, as in `.geo.Shape`. */
  readonly path: string;
  /** The part of `path` that is namespaces. */
  readonly namespace: string;
  /** The classes around, innermost first. */
  readonly classes: readonly Expression[];
  /** What `using namespace` has opened so far, as written and as a place. */
  readonly opened: readonly { readonly path: string; readonly place: Expression }[];
  readonly self: Expression | undefined;
  /** Inside a namespace without a name. */
  readonly isInternal: boolean;
}

/** The class whose members are being walked. */
export interface Holder {
  readonly type: Draft;
  readonly name: string;
  access: Visibility;
}

// Deeper code is generated, and its names are still found among its tokens.
const MAX_DEPTH = 300;

export class Context extends TreeWalk {
  frame: Frame = { path: '', namespace: '', classes: [], opened: [], self: undefined, isInternal: false };
  /** The function or lambda whose body this is. */
  function: Draft | undefined;
  isInMacro = false;
  /** Those of the `template` that the next declaration follows. */
  template: { readonly start: number; readonly parameters: readonly Draft[] } | undefined;
  /** The offsets of the names that the walk has dealt with. */
  readonly seen = new Set<number>();
  /** Every name that the current function has declared, in any of its blocks. */
  readonly localNames = new Set<string>();
  readonly namespaceNames = new Set<string>();
  readonly classNames = new Set<string>();
  /** For each class that `using` names, its path. */
  readonly usedPaths = new Map<string, string>();
  readonly spans: {
    readonly start: number;
    readonly end: number;
    readonly symbol: SymbolDraft;
    readonly frame: Frame;
  }[] = [];

  /** For each declaration with a symbol, how many of the branches around it a default build leaves out. */
  readonly untaken = new Map<Declaration, number>();
  /** The macros that the file defines anew, in order. */
  readonly redefined = new Map<string, { readonly start: number; readonly macro: Draft }[]>();

  readonly #entries: Draft[] = [];
  readonly #scopes = new WeakMap<Frame, { near: Expression; whole: Expression; names: Map<string, Expression> }>();
  readonly #places = new Map<string, Expression>();
  #depth = 0;

  constructor(
    text: string,
    comments: readonly SyntaxNode[],
    readonly source: Unmasker,
    /** All tokens outside macros' definitions, in order. */
    readonly tokens: readonly Token[],
  ) {
    super(text, comments);
  }

  get isCpp(): boolean {
    return this.source.isCpp;
  }

  nameOf(node: SyntaxNode): string {
    this.seen.add(node.start);
    return this.textOf(node);
  }

  override bind(name: string, expression: Expression): void {
    if (this.function) this.localNames.add(name);
    super.bind(name, expression);
  }

  inFrame<T>(change: Partial<Frame>, walk: () => T): T {
    const outer = this.frame;
    this.frame = { ...outer, ...change };
    const result = walk();
    this.frame = outer;
    return result;
  }

  /** Undefined where the tree is too deep to go on. */
  deeper<T>(walk: () => T): T | undefined {
    if (this.#depth >= MAX_DEPTH) return undefined;
    this.#depth++;
    const result = walk();
    this.#depth--;
    return result;
  }

  /** The position of the first token that starts at or after an offset. */
  tokenAt(offset: number): number {
    let [low, high] = [0, this.tokens.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.tokens[middle]?.start ?? 0) < offset) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** A declaration in a branch that a default build leaves out gives way to any other of its name. */
  flagsAt(offset: number): number {
    return this.tokens[this.tokenAt(offset)]?.untaken ? Flag.Fallback : 0;
  }

  place(fullName: string): Expression {
    let place = this.#places.get(fullName);
    if (!place) this.#places.set(fullName, (place = qualified(fullName)));
    return place;
  }

  /** Like `reference`, for a name whose place decides between the definitions of a macro. */
  referenceAt(name: string, offset: number): Expression {
    const inForce = this.isInMacro ? undefined : this.redefined.get(name)?.findLast(({ start }) => start < offset);
    return inForce && !this.local(name) ? declared(inForce.macro) : this.reference(name);
  }

  /** A variable does not hide what stands before `::`. */
  reference(name: string, isQualifier = false): Expression {
    const local = this.local(name);
    const isVariable = local?.declaration?.kind === 'variable' || local?.declaration?.kind === 'parameter';
    if (local && !(isQualifier && isVariable && !this.isInMacro)) return local;
    let scope = this.#scopes.get(this.frame);
    if (!scope) this.#scopes.set(this.frame, (scope = { ...this.#scopesHere(), names: new Map() }));
    let expression = scope.names.get(name);
    // A test's own `malloc` is not the one that every other file means.
    if (!expression)
      scope.names.set(name, (expression = scoped(name, BUILTIN_NAMES.has(name) ? scope.near : scope.whole)));
    return expression;
  }

  #scopesHere(): { near: Expression; whole: Expression } {
    const { classes, namespace, opened } = this.frame;
    const paths = enclosingPaths(namespace);
    const near = [
      ...classes,
      ...paths.map((path) => this.place(DECLARED_ROOT + path)),
      ...opened.map(({ place }) => place),
    ];
    const linked = paths.map((path) => this.place(LINKED_ROOT + path));
    // No file declares the last place, so a name that is not found counts as one from a system header.
    return { near: scopeOf(near), whole: scopeOf([...near, ...linked, this.place(`${DECLARED_ROOT}.@system`)]) };
  }

  /** Declares a name in the current namespace. */
  announce(declaration: Draft, name = declaration.name): void {
    if (declaration.flags & Flag.Fallback && BUILTIN_NAMES.has(name)) return;
    this.list(`${DECLARED_ROOT}${this.frame.namespace}.${name}`, declaration);
  }

  list(fullName: string, declaration: Draft): void {
    const entry = draft('alias', fullName);
    entry.values = [declared(declaration)];
    this.#entries.push(entry);
  }

  openNamespace(path: string): void {
    for (const root of [DECLARED_ROOT, LINKED_ROOT]) declareNamespace(this.facts, root + path);
  }

  /** Of types, and of overloads that fit alike, the first is chosen, and of other variants the last. The likeliest go there. */
  publishAll(): void {
    const rankOf = ({ values }: Draft): number => {
      const declaration = values[0]?.declaration;
      if (!declaration) return 0;
      const isLastChosen =
        declaration.kind === 'variable' || (declaration.kind === 'function' && !(declaration.flags & Flag.Overload));
      return (this.untaken.get(declaration) ?? 0) * (isLastChosen ? -1 : 1);
    };
    for (const entry of this.#entries.toSorted((a, b) => rankOf(a) - rankOf(b))) addExport(this.facts.globals, entry);
  }
}

/** For `.a.b`: itself, `.a` and the empty path. */
export function enclosingPaths(path: string): string[] {
  const paths = [path];
  for (let rest = path; rest !== ''; paths.push(rest)) rest = rest.slice(0, rest.lastIndexOf('.'));
  return paths;
}
