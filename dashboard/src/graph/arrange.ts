/** Places the nodes. Invariant: one drawing in one frame always comes out the same, and no two nodes overlap. */
import cytoscape, { type Core, type LayoutOptions, type NodeSingular } from 'cytoscape';
import dagre from 'cytoscape-dagre';
import fcose from 'cytoscape-fcose';
import type { Drawing } from './drawing';

cytoscape.use(dagre);
cytoscape.use(fcose);

const GAP = 18;
const LETTER_WIDTH = 7;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const MAX_ROUNDS = 300;

/** Moves two nodes that overlap apart, by the shorter way. */
function pushApart(a: NodeSingular, b: NodeSingular): boolean {
  const [dx, dy] = [b.position('x') - a.position('x'), b.position('y') - a.position('y')];
  const overlapX = (a.width() + b.width()) / 2 + GAP - Math.abs(dx);
  const overlapY = (a.height() + b.height()) / 2 + GAP * 1.4 - Math.abs(dy);
  if (overlapX <= 0.5 || overlapY <= 0.5) return false;
  const [axis, step] =
    overlapX < overlapY
      ? (['x', (Math.sign(dx) || 1) * overlapX] as const)
      : (['y', (Math.sign(dy) || 1) * overlapY] as const);
  a.shift(axis, -step / 2);
  b.shift(axis, step / 2);
  return true;
}

/** Forces find the neighbourhoods, and leave them round and sparse. A frame is wide, and labels must stay readable. */
function arrangeWeb(graph: Core): void {
  const nodes = graph.nodes().toArray();
  nodes.forEach((node, at) => {
    const radius = 80 * Math.sqrt(at + 0.5);
    node.position({ x: radius * Math.cos(at * GOLDEN_ANGLE), y: radius * Math.sin(at * GOLDEN_ANGLE) });
  });
  const options = {
    name: 'fcose',
    quality: 'proof',
    randomize: false,
    animate: false,
    fit: false,
    packComponents: false,
    tile: false,
    idealEdgeLength: 90,
    nodeRepulsion: 20_000,
    gravity: 1,
    numIter: 800,
  };
  graph
    .elements()
    .not('.folded')
    .layout(options as LayoutOptions)
    .run();

  const area = nodes.reduce((sum, node) => sum + (node.width() + GAP) * (node.height() + GAP), 0) * 2.6;
  const width = Math.sqrt((area * graph.width()) / graph.height());
  for (const [axis, extent] of [
    ['x', width],
    ['y', area / width],
  ] as const) {
    // By rank as much as by distance, so that a few far nodes do not squeeze all the others.
    const sorted = nodes.map((node) => ({ node, value: node.position(axis) })).sort((a, b) => a.value - b.value);
    const [least, most] = [sorted[0]?.value ?? 0, sorted.at(-1)?.value ?? 0];
    sorted.forEach(({ node, value }, rank) =>
      node.position(axis, extent * ((0.25 * (value - least)) / (most - least || 1) + (0.75 * rank) / nodes.length)),
    );
  }
  for (let round = 0, hasMoved = true; hasMoved && round < MAX_ROUNDS; round++) {
    hasMoved = false;
    for (const [at, node] of nodes.entries())
      for (const other of nodes.slice(at + 1)) hasMoved = pushApart(node, other) || hasMoved;
  }
}

function arrangeFlow(graph: Core): void {
  const longestLabel = Math.max(0, ...graph.edges().map((edge) => String(edge.data('text')).length));
  const rankSep = 52 + longestLabel * LETTER_WIDTH;
  graph.layout({ name: 'dagre', rankDir: 'LR', nodeSep: 12, edgeSep: 4, rankSep, fit: false } as LayoutOptions).run();
}

export function arrange(graph: Core, shape: Drawing['shape']): void {
  if (shape === 'flow') arrangeFlow(graph);
  else arrangeWeb(graph);
}
