/**
 * The state of the one type evaluator that all languages share: its rules, its sources and its memos.
 * The evaluation itself is in the neighbouring modules, as functions of this state.
 *
 * Invariant: the evaluator never sees source text or a language's name, and records every read of another file.
 */
import type { Declaration } from '../facts/declaration.js';
import type { Disk } from '../facts/dependencies.js';
import type { Expression } from '../facts/expression.js';
import type { LinkRules } from '../facts/link-rules.js';
import type { LocalModule, ModuleHost, ModuleResolver, Reaches } from '../facts/modules.js';
import { readKey } from '../facts/read-keys.js';
import { computeAncestry, NO_ANCESTRY, type Ancestry } from './ancestors.js';
import { chooseCallees, type Callee } from './calls.js';
import { computeDeclaredType } from './declared-types.js';
import { withDependencies } from './dependency-resolver.js';
import { filesReachedFrom } from './exports.js';
import type { Lookup } from './lookup.js';
import { Memo, NodeMemo, Tracker } from './memo.js';
import { computeLookup } from './names.js';
import { computeParts } from './namespaces/qualified-names.js';
import { createModuleHost, type LinkSources } from './sources.js';
import { UNKNOWN, type Type } from './types.js';
import { computeValueType } from './values.js';

export type MemberTable = ReadonlyMap<string, readonly Declaration[]>;

export class Evaluator {
  readonly tracker = new Tracker();
  readonly host: ModuleHost;
  readonly resolver: ModuleResolver;

  /** What a name means where a value is expected, and where a type is. */
  readonly valueLookups: NodeMemo<Expression, Lookup> = this.#memo(
    (node) => computeLookup(this, node, 'value'),
    'limit',
  );
  readonly typeLookups: NodeMemo<Expression, Lookup> = this.#memo((node) => computeLookup(this, node, 'type'), 'limit');
  readonly valueTypes: NodeMemo<Expression, Type> = this.#memo((node) => computeValueType(this, node), UNKNOWN);
  /** The type of a variable or of a function's result, with type parameters left in place. */
  readonly declaredTypes: NodeMemo<Declaration, Type> = this.#memo((node) => computeDeclaredType(this, node), UNKNOWN);
  readonly ancestries: NodeMemo<Declaration, Ancestry> = this.#memo((node) => computeAncestry(this, node), NO_ANCESTRY);
  /** All the parts of an open type, the main one first. */
  readonly parts: NodeMemo<Declaration, readonly Declaration[]> = this.#memo((node) => computeParts(this, node), []);
  readonly callees: NodeMemo<Expression, readonly Callee[]> = this.#memo((node) => chooseCallees(this, node), []);
  /** The files that may declare methods for the types of a file. */
  readonly methodScopes: Memo<string, LocalModule> = new Memo(
    this.tracker,
    (path) => (path === this.rules.preludePath ? undefined : this.resolver.methodScopeOf?.(path)) ?? { files: [path] },
    { files: [] },
  );
  #reachedFiles = this.#reachMemo();
  readonly reaches: Reaches = (from, path) => from === path || this.#reachedFiles.get(from).has(path);

  /** These only index facts by name. Whoever looks a name up in them records the read. */
  readonly memberTables = new WeakMap<Declaration, MemberTable>();
  packageTables = new WeakMap<LocalModule, MemberTable>();
  readonly #scopeKeys = new Map<string, number>();

  constructor(
    readonly rules: LinkRules,
    readonly sources: LinkSources,
    /** Given for an evaluator that reads the declarations of installed dependencies. */
    diskFor?: (record: (key: number) => void) => Disk,
  ) {
    this.host = createModuleHost(sources, this.tracker);
    const workspace = rules.createResolver(this.host);
    const disk = diskFor?.((key) => this.tracker.read(key));
    const installed = disk && rules.createDependencyResolver?.(this.host, disk);
    this.resolver = installed ? withDependencies(workspace, installed) : workspace;
  }

  /** Records that the result depends on what a file, or the package in a folder, declares under a name. */
  readName(scope: string, name: string): void {
    let key = this.#scopeKeys.get(scope);
    if (key === undefined) this.#scopeKeys.set(scope, (key = readKey.scope(scope)));
    this.tracker.read(readKey.declarations(key, name));
  }

  readDeclaration({ origin, name, symbolKey }: Declaration): void {
    // A local is reached only through a symbol, whose record covers it.
    if (symbolKey !== 0 && !origin.inBody) this.readName(origin.path, name);
  }

  isStandard(declaration: Declaration): boolean {
    return declaration.origin.path === this.rules.preludePath;
  }

  /** After a surface has changed. Module resolution does not read surfaces, so what it has found is kept. */
  forgetTypes(): void {
    const { valueLookups, typeLookups, valueTypes, declaredTypes, ancestries, parts, callees } = this;
    for (const memo of [valueLookups, typeLookups, valueTypes, declaredTypes, ancestries, parts, callees]) memo.clear();
    this.#reachedFiles = this.#reachMemo();
    this.packageTables = new WeakMap();
  }

  #reachMemo(): Memo<string, ReadonlySet<string>> {
    return new Memo(this.tracker, (path) => filesReachedFrom(this, path), new Set<string>());
  }

  #memo<Node extends Expression | Declaration, T>(compute: (node: Node) => T, inCycle: NoInfer<T>): NodeMemo<Node, T> {
    return new NodeMemo(this.tracker, compute, inCycle);
  }
}
