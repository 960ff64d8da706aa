/**
 * Which files each import leads to. A file's imports are resolved when they are first asked for, by its language's
 * own resolver.
 *
 * Invariant: walks in both directions read `importsOf` and nothing else, so they cannot disagree.
 */
import { isAbsolute } from 'node:path';
import type { ImportFacts } from '../../facts/module-outline.js';
import type { LocalModule, ModuleResolver } from '../../facts/modules.js';
import type { IndexedFile } from '../../graph/file-set.js';
import { gapKeyOf, isLink } from '../../graph/link-table.js';
import type { Snapshot } from '../../graph/snapshot.js';
import type { Held, Project } from '../../indexer/derived/project.js';
import { isOutsideRoot } from '../../languages/common/module-paths.js';
import { dialectOf, languageNamed } from '../../languages/index.js';
import { folderOf } from '../../workspace/paths.js';
import {
  isAssetPath,
  type FileImports,
  type ImportPlace,
  type ModuleEdge,
  type Taken,
  type UnresolvedImport,
} from './model.js';
import { splitBySubmodule } from './submodules.js';
import { memoized, WorkspaceHost } from './workspace-host.js';

interface Collected extends FileImports {
  readonly edges: ModuleEdge[];
  readonly external: ImportPlace[];
  readonly unresolved: UnresolvedImport[];
}

const NO_IMPORTS: FileImports = { edges: [], external: [], unresolved: [] };
const SHARED_SCOPE: Taken = { binds: [], uses: [], forwards: [], isOpen: true };

export class ModuleGraph {
  readonly #resolverOf: (family: string) => ModuleResolver;
  readonly #packages = new WeakMap<LocalModule, readonly string[]>();
  #importers: Map<string, (readonly ModuleEdge[])[]> | undefined;

  constructor(
    readonly snapshot: Snapshot,
    readonly host: WorkspaceHost,
  ) {
    this.#resolverOf = memoized((family) => languageNamed(family).rules.createResolver(host));
  }

  /** Nothing for an asset, or for source that is not read. */
  readonly importsOf = memoized((path): FileImports => {
    const file = this.snapshot.files.get(path);
    if (!file) return NO_IMPORTS;
    const found: Collected = { edges: [], external: [], unresolved: [] };
    for (const facts of file.symbols.moduleOutline.imports) this.#follow(file, facts, found);
    if (languageNamed(file.info.family).rules.dependsByUse) this.#addUses(file, found);
    const own = this.#resolverOf(file.info.family).packageOf?.(path);
    const targets = own ? this.#filesOfPackage(own) : [];
    if (targets.some((target) => target !== path)) {
      const place = { from: path, line: 0, specifier: '', isAsset: false };
      found.edges.push({ ...place, targets, packageFolder: folderOf(path), taken: SHARED_SCOPE });
    }
    return found;
  });

  /** The edges that lead to a file, in groups that share their targets. A group is the same array for each of them. */
  edgeGroupsTo(path: string): readonly (readonly ModuleEdge[])[] {
    if (!this.#importers) {
      const groups = new Map<readonly string[], ModuleEdge[]>();
      for (const { info } of this.snapshot.files.all()) {
        for (const edge of this.importsOf(info.path).edges) {
          if (!groups.get(edge.targets)?.push(edge)) groups.set(edge.targets, [edge]);
        }
      }
      this.#importers = new Map();
      for (const [targets, edges] of groups) {
        for (const target of targets)
          if (!this.#importers.get(target)?.push(edges)) this.#importers.set(target, [edges]);
      }
    }
    return this.#importers.get(path) ?? [];
  }

  /** Of the whole workspace, by path and line, with generated and vendored code last: one bundle can have hundreds. */
  allUnresolved(): UnresolvedImport[] {
    const rankOf = ({ info }: IndexedFile): number => Number(info.isGenerated || info.isVendored);
    return this.snapshot.files
      .all()
      .toSorted((a, b) => rankOf(a) - rankOf(b))
      .flatMap(({ info }) => this.importsOf(info.path).unresolved);
  }

  #follow(file: IndexedFile, facts: ImportFacts, found: Collected): void {
    const { specifier, form, line } = facts;
    const { path: from, family } = file.info;
    const resolver = this.#resolverOf(family);
    // A dotted module name can end like an asset. A resolver with submodules has no assets among its imports.
    const isAsset =
      form === 'embed' || (!resolver.submodule && !resolver.packageOf && isAssetPath(specifier.replace(/\?.*/, '')));
    const place = { from, line, specifier, isAsset };
    if (form === 'computed')
      return void found.unresolved.push({ ...place, isAsset: false, reason: 'dynamic-specifier' });

    let module = resolver.trace?.(specifier, from, form, this.host) ?? resolver.resolve(specifier, from, 'import');
    if (module === 'external' || module === 'standard') return void found.external.push(place);
    if (module !== 'missing' && 'paths' in module) module = this.#foundOnDisk(module.paths);
    if (module === 'missing') return void found.unresolved.push({ ...place, reason: 'not-found' });

    if (form === 'embed') {
      found.edges.push({ ...place, targets: module.files, packageFolder: undefined, taken: facts });
      return;
    }
    for (const part of splitBySubmodule(resolver, module, facts)) {
      this.#addModule(resolver, place, part.module, part.taken, found);
      for (const name of part.module.folders ? part.taken.binds : [])
        if (this.#isLostSubmodule(file, part.module, name)) this.#addLostSubmodule(resolver, place, name, found);
    }
  }

  /** Where a name needs no import of its file, the graph's edges are the only record of what is taken from where. */
  #addUses({ info: { path: from }, links }: IndexedFile, found: Collected): void {
    const imported = new Set(found.edges.flatMap(({ targets }) => targets));
    const edges = this.snapshot.edgesIn(from);
    for (const { kind, line, name, target } of edges) {
      if (kind !== 'imports' || imported.has(target.file.path)) continue;
      const used = edges.filter((edge) => edge.target.file === target.file && edge.kind !== 'imports');
      const uses = [...new Set(used.map((edge) => edge.target.qualifiedName))];
      const place = { from, line, specifier: name, isAsset: false, packageFolder: undefined };
      found.edges.push({ ...place, targets: [target.file.path], taken: { ...SHARED_SCOPE, uses, isOpen: false } });
    }
    const known = new Set(found.external.map(({ specifier }) => specifier));
    const bindings = this.snapshot.externalIn(from).filter(({ kind }) => kind === 'binds');
    for (const specifier of links.summary().externalImports) {
      const line =
        bindings.find(({ name }) => `.${specifier}`.toLowerCase().endsWith(`.${name}`.toLowerCase()))?.line ?? 0;
      if (!known.has(specifier)) found.external.push({ from, line, specifier, isAsset: false });
    }
    for (const { kind, reason, name, line } of this.snapshot.unresolvedIn(from))
      if (kind === 'binds' && reason === 'missing-export')
        found.unresolved.push({ from, line, specifier: name, isAsset: false, reason: 'not-found' });
  }

  /** A file that is ignored, lies outside, or differs in case on a file system that does not mind. */
  #foundOnDisk(paths: readonly string[]): LocalModule | 'missing' {
    for (const path of paths) {
      const real = this.host.realPath(path);
      if (real !== undefined) return { files: [real] };
    }
    return 'missing';
  }

  #addModule(resolver: ModuleResolver, place: ImportPlace, module: LocalModule, taken: Taken, found: Collected): void {
    const [target] = module.files;
    if (target === undefined || (target === place.from && module.files.length === 1)) return;
    if (isOutsideRoot(target) || isAbsolute(target) || this.host.isLinkToOutside(target)) {
      found.unresolved.push({ ...place, reason: 'outside-workspace' });
      return;
    }
    const isSource = this.snapshot.files.get(target) !== undefined || dialectOf(target, () => undefined) !== undefined;
    if (!isSource && !isAssetPath(target)) {
      found.unresolved.push({ ...place, isAsset: false, reason: 'unsupported-file-type', target });
      return;
    }
    const packageFolder = resolver.packageOf && folderOf(target);
    const targets = resolver.packageOf ? this.#filesOfPackage(module) : module.files;
    found.edges.push({ ...place, isAsset: !isSource, targets, packageFolder, taken });
  }

  /** `from package import name`, where the package has neither a declaration nor a module of that name. */
  #isLostSubmodule({ links }: IndexedFile, { files: [path] }: LocalModule, name: string): boolean {
    if (path === undefined) return true;
    // A module-level hook can supply any name.
    if (
      this.snapshot.files
        .get(path)
        ?.symbols.named('__getattr__')
        .some(({ parent }) => parent === 0)
    )
      return false;
    return links
      .rowsUnder(gapKeyOf(name))
      .some((row) => !isLink(row) && row.name === name && row.kind === 'binds' && row.reason === 'missing-export');
  }

  #addLostSubmodule(resolver: ModuleResolver, parent: ImportPlace, name: string, found: Collected): void {
    const specifier = `${parent.specifier}${parent.specifier.endsWith('.') ? '' : '.'}${name}`;
    const place = { ...parent, specifier };
    let module = resolver.trace?.(specifier, place.from, 'import', this.host) ?? 'missing';
    if (typeof module === 'object' && 'paths' in module) module = this.#foundOnDisk(module.paths);
    if (module === 'missing') found.unresolved.push({ ...place, reason: 'not-found' });
    else if (typeof module === 'string') found.external.push(place);
    else this.#addModule(resolver, place, module, { ...SHARED_SCOPE, isOpen: false }, found);
  }

  /** With its files for other platforms: a change to one of them reaches the same importers there. */
  #filesOfPackage(module: LocalModule): readonly string[] {
    let files = this.#packages.get(module);
    if (files) return files;
    const [first = ''] = module.files;
    const { packageName } = this.host.headerOf(first) ?? {};
    const language = dialectOf(first, () => undefined)?.language;
    const isVariant = (path: string): boolean => {
      const header = this.host.headerOf(path);
      // A folder of test data holds whole packages, so only the file's own name says whether it is a test.
      const isTest = language?.isTestFile(path.slice(path.lastIndexOf('/') + 1));
      return !isTest && header?.packageName === packageName && header?.buildCondition !== 'ignore';
    };
    const isAlone = module.files.length === 1 && this.host.headerOf(first)?.buildCondition === 'ignore';
    const variants = isAlone ? [] : this.host.filesIn(folderOf(first)).filter(isVariant);
    this.#packages.set(module, (files = [...new Set([...module.files, ...variants])].sort()));
    return files;
  }
}

function createSlot(): Held & { inputs: readonly unknown[]; graph?: ModuleGraph } {
  return { inputs: [] };
}

/** The same graph for as long as no file changes. Imports that named one of the `deleted` files still lead to it. */
export function moduleGraphOf(project: Project, snapshot: Snapshot, deleted: readonly string[] = []): ModuleGraph {
  const { entries, revision } = project.view();
  const inputs = [snapshot, entries, revision, deleted.join('\0')];
  const known = project.held(createSlot);
  if (known.graph && inputs.every((input, at) => input === known.inputs[at])) return known.graph;
  known.inputs = inputs;
  return (known.graph = new ModuleGraph(snapshot, new WorkspaceHost(project, snapshot, new Set(deleted))));
}
