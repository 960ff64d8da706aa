/**
 * Which files import, and which depend on, which. A node is a file's position in `files`.
 *
 * Invariant: files are sorted by path and successors ascend, so no result depends on the order of edits.
 */
import type { Link } from '../../facts/links.js';
import type { IndexedFile } from '../../graph/file-set.js';
import { remembered } from '../../graph/remembered.js';
import type { Snapshot } from '../../graph/snapshot.js';
import { childOf, folderOf } from '../../workspace/paths.js';
import { pageRank, type Digraph } from './digraph.js';
import { byPosition, linkTotalsOf, type LinkTotals } from './file-summary.js';
import { IMPORT_RULES } from './import-rules.js';
import { roleOf, type Role } from './roles.js';

export interface FileGraph {
  readonly files: readonly IndexedFile[];
  readonly roles: readonly Role[];
  readonly nodeOf: ReadonlyMap<string, number>;
  /** As they are written. An import of a whole package leads to those of its files that the importer uses. */
  readonly imports: Digraph;
  /** The imports, and the files whose symbols are used: behind a re-export, or in the same package. */
  readonly dependencies: Digraph;
}

export interface Centrality {
  /** The dependencies between the files that were counted. */
  readonly graph: Digraph;
  /** By node: how many files depend on it, and its PageRank, which is 1 where none does. */
  readonly fanIn: Int32Array;
  readonly rank: Float64Array;
}

/** `from package import module` loads the module, and needs nothing that the package's own file declares. */
function withoutBarePackages({ imports, bindings }: LinkTotals, packageFile: RegExp): Link[] {
  const links = [...imports, ...bindings].sort(byPosition);
  const isBare = (head: Link, start: number): boolean => {
    const folder = folderOf(head.targetPath);
    let at = start;
    for (let next = links[at + 1]; next && next.line <= (links[at]?.line ?? 0) + 1; next = links[++at + 1]) {
      if (next.kind === 'binds') return false;
      const submodule = childOf(folder, next.name);
      if (!next.targetPath.startsWith(`${submodule}.`) && folderOf(next.targetPath) !== submodule) break;
    }
    return at > start;
  };
  return links.filter(
    (link, at) => link.kind === 'imports' && !(packageFile.test(link.targetPath) && isBare(link, at)),
  );
}

interface Targets {
  /** For each imported file, the places that import it. */
  readonly imported: ReadonlyMap<string, readonly Link[]>;
  readonly needed: readonly string[];
}

const knownTargets = new WeakMap<IndexedFile, Targets>();

function targetsOf(file: IndexedFile): Targets {
  let targets = knownTargets.get(file);
  if (targets) return targets;
  const { path, family, header } = file.info;
  const totals = linkTotalsOf(file);
  const { imports, uses } = totals;
  const packageFile = IMPORT_RULES[family]?.packageFile;
  const imported = new Map<string, Link[]>();
  const used = header.packageName === '' ? [] : [...uses.keys()];
  for (const link of packageFile ? withoutBarePackages(totals, packageFile) : imports) {
    const folder = folderOf(link.targetPath);
    const inPackage = used.filter((each) => each.startsWith(folder) && folderOf(each) === folder);
    for (const target of inPackage.length > 0 ? inPackage : [link.targetPath])
      if (target !== path) imported.set(target, [...(imported.get(target) ?? []), link]);
  }
  knownTargets.set(file, (targets = { imported, needed: [...new Set([...imported.keys(), ...uses.keys()])] }));
  return targets;
}

/** The places in a file that import another. */
export function importSitesOf(file: IndexedFile, target: string): readonly Link[] {
  return targetsOf(file).imported.get(target) ?? [];
}

/** Caches what depends on nothing but the snapshot. */
export function perSnapshot<Value>(compute: (snapshot: Snapshot) => Value): (snapshot: Snapshot) => Value {
  const cached = remembered<undefined, Value>(compute);
  return (snapshot) => cached(snapshot, undefined);
}

export const fileGraphOf = perSnapshot((snapshot): FileGraph => {
  const files = snapshot.files.all();
  const nodeOf = new Map(files.map(({ info }, node) => [info.path, node]));
  const nodesOf = (paths: Iterable<string>): number[] =>
    Array.from(paths, (path) => nodeOf.get(path) ?? -1)
      .filter((node) => node >= 0)
      .sort((a, b) => a - b);
  return {
    files,
    roles: files.map(({ info }) => roleOf(info)),
    nodeOf,
    imports: files.map((file) => nodesOf(targetsOf(file).imported.keys())),
    dependencies: files.map((file) => nodesOf(targetsOf(file).needed)),
  };
});

export function restricted(graph: Digraph, isKept: (node: number) => boolean): Digraph {
  return graph.map((successors, node) => (isKept(node) ? successors.filter(isKept) : []));
}

export function centralityAmong({ dependencies }: FileGraph, isCounted: (node: number) => boolean): Centrality {
  const graph = restricted(dependencies, isCounted);
  const fanIn = new Int32Array(graph.length);
  for (const successors of graph) for (const node of successors) fanIn[node] = (fanIn[node] ?? 0) + 1;
  return { graph, fanIn, rank: pageRank(graph) };
}

/** Among the repository's own source, so that tests, samples and copies make no hubs. */
export const centralityOf = perSnapshot((snapshot) => {
  const graph = fileGraphOf(snapshot);
  return centralityAmong(graph, (node) => graph.roles[node] === 'source');
});
