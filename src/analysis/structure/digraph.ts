/** Algorithms on a graph whose nodes are numbers from 0. None recurses, so a chain of any length is safe. */

/** Each node's successors. */
export type Digraph = readonly (readonly number[])[];

/** The groups of two or more nodes that all reach each other, each ascending. This is Tarjan's algorithm. */
export function cyclicGroups(graph: Digraph): number[][] {
  const order = new Int32Array(graph.length);
  const low = new Int32Array(graph.length);
  const nextEdge = new Int32Array(graph.length);
  const isOpen = new Uint8Array(graph.length);
  const open: number[] = [];
  const groups: number[][] = [];
  let visited = 0;
  for (let start = 0; start < graph.length; start++) {
    const path = order[start] === 0 ? [start] : [];
    for (let node = path.at(-1); node !== undefined; node = path.at(-1)) {
      if (order[node] === 0) {
        order[node] = low[node] = ++visited;
        isOpen[node] = 1;
        open.push(node);
      }
      const position = nextEdge[node] ?? 0;
      const next = graph[node]?.[position];
      if (next !== undefined && order[next] === 0) path.push(next);
      else if (next !== undefined) {
        if (isOpen[next]) low[node] = Math.min(low[node] ?? 0, low[next] ?? 0);
        nextEdge[node] = position + 1;
      } else {
        path.pop();
        if (low[node] !== order[node]) continue;
        const group = open.splice(open.lastIndexOf(node));
        for (const member of group) isOpen[member] = 0;
        if (group.length > 1) groups.push(group.sort((a, b) => a - b));
      }
    }
  }
  return groups;
}

/** The nodes of a shortest way from `start` back to it, `start` first. Empty when there is none. */
export function shortestLoop(graph: Digraph, start: number, within: ReadonlySet<number>): number[] {
  const cameFrom = new Map<number, number | undefined>([[start, undefined]]);
  for (const node of cameFrom.keys()) {
    for (const next of graph[node] ?? []) {
      if (next === start) {
        const loop = [];
        for (let at: number | undefined = node; at !== undefined; at = cameFrom.get(at)) loop.push(at);
        return loop.reverse();
      }
      if (within.has(next) && !cameFrom.has(next)) cameFrom.set(next, node);
    }
  }
  return [];
}

/** With the starts themselves. */
export function reachableFrom(graph: Digraph, starts: Iterable<number>): number[] {
  const reached = [...new Set(starts)];
  const isReached = new Uint8Array(graph.length);
  for (const node of reached) isReached[node] = 1;
  for (const node of reached) {
    for (const next of graph[node] ?? []) {
      if (!isReached[next]) reached.push(next);
      isReached[next] = 1;
    }
  }
  return reached;
}

const DAMPING = 0.85;
// What is left of the starting values after these is under one percent.
const ROUNDS = 30;

/** Scaled so that a node that nothing leads to has 1. */
export function pageRank(graph: Digraph): Float64Array {
  let ranks = new Float64Array(graph.length).fill(1);
  for (let round = 0; round < ROUNDS; round++) {
    const next = new Float64Array(graph.length).fill(1);
    for (const [node, successors] of graph.entries()) {
      const share = (DAMPING * (ranks[node] ?? 0)) / successors.length;
      for (const successor of successors) next[successor] = (next[successor] ?? 0) + share;
    }
    ranks = next;
  }
  return ranks;
}
