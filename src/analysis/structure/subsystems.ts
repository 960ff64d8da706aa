/** A repository's folders, cut at the depth that shows its parts. */
import { groupedBy } from '../../facts/grouping.js';
import { compareText } from '../../graph/model.js';
import { outlineOf } from './file-summary.js';
import { fileAt, scopeOf, type Scope } from './scope.js';

export interface Subsystem {
  /** A folder, or `folder/*` for the files directly in one whose subfolders are listed apart. */
  readonly name: string;
  readonly files: number;
  readonly lines: number;
  /** Each with the number of this subsystem's files that depend on it, the most first. */
  readonly dependsOn: readonly { readonly name: string; readonly files: number }[];
}

// A folder with more of the lines than this says too little about where things are.
const MAX_SHARE = 1 / 3;

function linesOf(scope: Scope, nodes: readonly number[]): number {
  return nodes.reduce((sum, node) => sum + outlineOf(fileAt(scope, node)).lines, 0);
}

function partition(scope: Scope): Map<string, readonly number[]> {
  const all = [...scope.subjects];
  const limit = linesOf(scope, all) * MAX_SHARE;
  const parts = new Map<string, readonly number[]>();
  const open: [string, readonly number[]][] = [['', all]];
  for (const [folder, nodes] of open) {
    const start = folder === '' ? 0 : folder.length + 1;
    const children = groupedBy(nodes, (node) => {
      const { path } = fileAt(scope, node).info;
      return path.slice(0, Math.max(path.indexOf('/', start), 0));
    });
    const isLeaf = children.size === 1 && children.has('');
    if (isLeaf || (folder !== '' && linesOf(scope, nodes) <= limit)) parts.set(folder || './*', nodes);
    else {
      for (const [child, inChild] of children) {
        if (child === '') parts.set(`${folder || '.'}/*`, inChild);
        else open.push([child, inChild]);
      }
    }
  }
  return parts;
}

/** The largest first. What lies outside the scope is named by the subsystems of the whole repository. */
export function subsystemsOf(scope: Scope): Subsystem[] {
  const parts = partition(scope);
  const isWhole = scope.files.length === scope.graph.files.length;
  const nameOf = new Map<number, string>();
  for (const [name, nodes] of [...(isWhole ? [] : partition(scopeOf(scope.snapshot))), ...parts])
    for (const node of nodes) nameOf.set(node, name);
  return [...parts]
    .map(([name, nodes]) => {
      const used = nodes.flatMap((node) => [
        ...new Set(scope.centrality.graph[node]?.map((to) => nameOf.get(to) ?? name)),
      ]);
      const dependsOn = [...groupedBy(used, (other) => other)]
        .flatMap(([other, { length }]) => (other === name ? [] : { name: other, files: length }))
        .sort((a, b) => b.files - a.files || compareText(a.name, b.name));
      return { name, files: nodes.length, lines: linesOf(scope, nodes), dependsOn };
    })
    .sort((a, b) => b.lines - a.lines || compareText(a.name, b.name));
}
