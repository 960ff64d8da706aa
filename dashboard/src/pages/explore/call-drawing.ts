/** Turns an answer of `get_call_graph` into nodes and edges. */
import type { Answer, Evidence, SiteRow, SymbolRow } from '../../api/answers';
import type { Drawing } from '../../graph/drawing';
import { baseName, partsOfId } from '../../lib/format';

type Caller = SiteRow & { readonly callee?: string };
type Callee = SymbolRow & { readonly caller?: string; readonly depth?: number };

export interface CallGraph extends Answer {
  readonly symbol: SymbolRow;
  readonly callers?: readonly Caller[];
  readonly test_callers?: readonly Caller[];
  readonly callees?: readonly Callee[];
}

export interface CallNode {
  readonly id: string;
  readonly side: 'subject' | 'caller' | 'test' | 'callee';
  readonly depth: number;
  readonly evidence?: Evidence | undefined;
}

// A column of more than this is too small to read.
const MAX_IN_COLUMN = 12;
const TONES = { subject: 'accent', caller: 'neutral', test: 'warning', callee: 'good' } as const;

export function callsOf(
  graph: CallGraph,
  showsTests: boolean,
): { readonly nodes: readonly CallNode[]; readonly drawing: Drawing } {
  const subject = graph.symbol.id;
  const upward = (rows: readonly Caller[] | undefined, side: 'caller' | 'test'): (CallNode & { near: string })[] =>
    (rows ?? []).map((row) => ({
      id: row.in ?? row.file,
      near: row.callee ?? subject,
      side,
      depth: row.depth ?? 1,
      evidence: row.evidence,
    }));
  const steps = [
    ...upward(graph.callers, 'caller'),
    ...upward(showsTests ? graph.test_callers : [], 'test'),
    ...(graph.callees ?? []).map(({ id, caller = subject, depth = 1, evidence }) => ({
      id,
      near: caller,
      side: 'callee' as const,
      depth,
      evidence,
    })),
  ].sort((a, b) => a.depth - b.depth);

  const nodes = new Map<string, CallNode>([[subject, { id: subject, side: 'subject', depth: 0 }]]);
  const [drawn, columns] = [new Set([subject]), new Map<number, number>()];
  const edges = new Map<string, Drawing['edges'][number]>();
  // A walk goes on from the function around a local one, and from a class to its constructor.
  const standIn = (id: string): string | undefined =>
    nodes.has(id) ? id : [...nodes.keys()].find((each) => each.startsWith(`${id}.`) || id.startsWith(`${each}.`));
  for (const step of steps) {
    const { id, side, depth, evidence } = step;
    const near = standIn(step.near) ?? step.near;
    if (!nodes.has(id)) nodes.set(id, { id, side, depth, evidence });
    const column = side === 'callee' ? depth : -depth;
    if (!drawn.has(near) || (!drawn.has(id) && (columns.get(column) ?? 0) >= MAX_IN_COLUMN)) continue;
    if (!drawn.has(id)) columns.set(column, (columns.get(column) ?? 0) + 1);
    drawn.add(id);
    const [from, to] = side === 'callee' ? [near, id] : [id, near];
    edges.set(`${from}\n${to}`, {
      from,
      to,
      weight: 0.15,
      isUncertain: evidence === 'inferred' || evidence === 'dataflow',
    });
  }
  return {
    nodes: [...nodes.values()],
    drawing: {
      shape: 'flow',
      edges: [...edges.values()],
      nodes: [...nodes.values()]
        .filter(({ id }) => drawn.has(id))
        .map(({ id, side }) => {
          const { file, name } = partsOfId(id);
          const cut = id === file ? -1 : name.lastIndexOf('.');
          return {
            id,
            label: name.slice(cut + 1),
            caption: cut < 0 ? baseName(file) : name.slice(0, cut),
            tone: TONES[side],
            emphasis: side === 'subject' ? 'strong' : undefined,
          };
        }),
    },
  };
}
