/** Which functions a test can come to, by the graph's calls and references. Nothing is run. */
import { reachableFrom } from './digraph.js';
import { fileGraphOf, perSnapshot } from './file-graph.js';
import { isFunctionKind, linkTotalsOf, outlineOf } from './file-summary.js';

export const Reach = { None: 0, Indirect: 1, Direct: 2 } as const;

/** For each node of the file graph, the `Reach` of each of its symbols. A call does not reach overrides. */
export const testReachOf = perSnapshot((snapshot): readonly Uint8Array[] => {
  const { files, roles, nodeOf } = fileGraphOf(snapshot);
  const outlines = files.map(outlineOf);
  let total = 0;
  const offsets = outlines.map(({ keys }) => (total += keys.length) - keys.length);
  const reach = new Uint8Array(total);
  const byFile = outlines.map(({ keys }, node) => reach.subarray(offsets[node], (offsets[node] ?? 0) + keys.length));
  if (!roles.includes('test')) return byFile;

  const symbolsByKey = outlines.map(
    ({ keys }, node) => new Map(keys.map((key, at) => [key, (offsets[node] ?? 0) + at])),
  );
  const graph = Array.from({ length: total }, (): number[] => []);
  const direct = new Set<number>();
  for (const [node, file] of files.entries()) {
    const offset = offsets[node] ?? 0;
    const { kinds, parents } = outlineOf(file);
    // Making an object runs its constructor, and running a function may run those written inside it.
    for (const [at, parent] of parents.entries()) {
      if (parent > 0 && (kinds[at] === 'constructor' || kinds[at] === 'callback' || isFunctionKind(kinds[parent])))
        graph[offset + parent]?.push(offset + at);
    }
    for (const [path, pairs] of linkTotalsOf(file).runs) {
      const symbols = symbolsByKey[nodeOf.get(path) ?? -1];
      for (let at = 0; at < pairs.length; at += 2) {
        const target = symbols?.get(pairs[at + 1] ?? 0);
        if (target === undefined) continue;
        if (roles[node] === 'test') direct.add(target);
        else graph[offset + (pairs[at] ?? 0)]?.push(target);
      }
    }
  }
  for (const symbol of reachableFrom(graph, direct)) reach[symbol] = direct.has(symbol) ? Reach.Direct : Reach.Indirect;
  return byFile;
});
