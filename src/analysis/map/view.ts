/**
 * Chooses what to draw of one level. A browser loads this too.
 *
 * Invariant: a view has at most `MAX_NODES` nodes and `MAX_EDGES` edges whatever the repository, and counts what it leaves out.
 */
import { levelOf, requestFor, type Level } from './levels.js';
import type { Atlas, MapEdge, MapNode, MapRequest, MapView } from './model.js';

// More than this cannot be read on a laptop's screen without zooming.
const MAX_INSIDE = 30;
const MAX_OUTSIDE = 6;
export const MAX_NODES = MAX_INSIDE + MAX_OUTSIDE;
const EDGES_A_NODE = 2;
export const MAX_EDGES = MAX_NODES * EDGES_A_NODE;
const MAX_OTHERS = 500;
// A hub is used by this share of the level's nodes, and by enough of them to clutter it.
const HUB_SHARE = 0.5;
const MIN_HUB_USERS = 6;

function byText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

function edgesOf({ uses }: Level): MapEdge[] {
  return [...uses]
    .flatMap(([from, targets]) => Array.from(targets, ([to, references]) => ({ from, to, references })))
    .sort((a, b) => b.references - a.references || byText(a.from, b.from) || byText(a.to, b.to));
}

function sumsOf(
  edges: readonly MapEdge[],
  end: 'from' | 'to',
  valueOf: (edge: MapEdge) => number,
): Map<string, number> {
  const sums = new Map<string, number>();
  for (const edge of edges) sums.set(edge[end], (sums.get(edge[end]) ?? 0) + valueOf(edge));
  return sums;
}

function nodesOf({ parts }: Level, edges: readonly MapEdge[]): MapNode[] {
  const [uses, usedBy] = [sumsOf(edges, 'from', () => 1), sumsOf(edges, 'to', () => 1)];
  const usedInside = sumsOf(edges, 'to', ({ from }) => Number(!parts.get(from)?.outside));
  const inside = [...parts.values()].filter(({ outside }) => !outside).length;
  const leastUsers = Math.max(MIN_HUB_USERS, Math.min(inside, MAX_INSIDE) * HUB_SHARE);
  return Array.from(parts.values(), (part) => ({
    ...part,
    hub: (usedInside.get(part.id) ?? 0) >= leastUsers,
    uses: uses.get(part.id) ?? 0,
    used_by: usedBy.get(part.id) ?? 0,
  })).filter((node) => !node.outside || node.uses + node.used_by > 0);
}

/** What is inside matters by its size and its neighbours. What is outside, or near the focus, by its references. */
function ranked(nodes: readonly MapNode[], edges: readonly MapEdge[], isFocused: boolean): MapNode[] {
  const [sent, received] = (['from', 'to'] as const).map((end) => sumsOf(edges, end, (edge) => edge.references));
  const weightOf = ({ id, outside, lines, uses, used_by }: MapNode): number =>
    outside || isFocused
      ? (sent?.get(id) ?? 0) + (received?.get(id) ?? 0)
      : Math.sqrt(lines) * Math.log2(2 + uses + 2 * used_by);
  return nodes.toSorted((a, b) => weightOf(b) - weightOf(a) || byText(a.id, b.id));
}

/** Each node keeps its heaviest edge, so that none looks unconnected, and the heaviest of the rest follow. */
function strongest(edges: readonly MapEdge[], nodes: ReadonlyMap<string, MapNode>): MapEdge[] {
  const [kept, reached] = [new Set<MapEdge>(), new Set<string>()];
  for (const edge of edges) {
    if (!reached.has(edge.from) || !reached.has(edge.to)) kept.add(edge);
    reached.add(edge.from).add(edge.to);
  }
  // A large folder outside refers to everything, and would take the middle of the drawing.
  const inside = edges.filter(({ from, to }) => !nodes.get(from)?.outside && !nodes.get(to)?.outside);
  const most = nodes.size * EDGES_A_NODE;
  for (const edge of edges.length <= most ? edges : inside) if (kept.size < most) kept.add(edge);
  return edges.filter((edge) => kept.has(edge));
}

/** Undefined if nothing has the path. A focus that is not in the level is ignored. */
export function viewOf(atlas: Atlas, asked: MapRequest): MapView | undefined {
  const request = { ...asked, ...(!asked.path && asked.focus && requestFor(atlas, asked.focus)) };
  const level = levelOf(atlas, request.path ?? '', request.tests ?? false);
  if (!level) return undefined;
  const all = edgesOf(level);
  const everyNode = nodesOf(level, all);
  const focus = everyNode.find(({ id }) => id === request.focus)?.id ?? null;
  const near = all.filter(({ from, to }) => focus === null || from === focus || to === focus);
  const neighbours = new Set([focus, ...near.flatMap(({ from, to }) => [from, to])]);
  const candidates = ranked(
    everyNode.filter(({ id }) => focus === null || neighbours.has(id)),
    near,
    focus !== null,
  );
  const nodes =
    focus === null
      ? [
          ...candidates.filter(({ outside }) => !outside).slice(0, MAX_INSIDE),
          ...candidates.filter(({ outside }) => outside).slice(0, MAX_OUTSIDE),
        ]
      : candidates.toSorted((a, b) => Number(b.id === focus) - Number(a.id === focus)).slice(0, MAX_NODES);
  const drawn = new Map(nodes.map((node) => [node.id, node]));
  const between = near.filter(({ from, to }) => drawn.has(from) && drawn.has(to));
  const unfolded = request.hubs || focus !== null ? between : between.filter(({ to }) => !drawn.get(to)?.hub);
  const edges = strongest(unfolded, drawn);
  const shown = new Set(edges);
  const others = candidates.filter(({ id }) => !drawn.has(id)).sort((a, b) => Number(a.outside) - Number(b.outside));
  return {
    trail: level.trail,
    focus,
    nodes,
    edges,
    folded_edges: between.filter((edge) => !shown.has(edge)),
    others: others.slice(0, MAX_OTHERS),
    omitted: {
      nodes: others.length,
      test_nodes: level.hiddenTests,
      hub_edges: between.length - unfolded.length,
      weak_edges: unfolded.length - edges.length,
    },
  };
}
