/** Places the nodes. Invariant: one drawing in one frame always comes out the same, and no two nodes overlap. */
import cytoscape, { type Core, type LayoutOptions } from 'cytoscape';
import dagre from 'cytoscape-dagre';
import fcose from 'cytoscape-fcose';
import type { Drawing } from './drawing';

cytoscape.use(dagre);
cytoscape.use(fcose);

const GAP = 18;
const LETTER_WIDTH = 7;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const MAX_ROUNDS = 300;

/** A node's place as plain numbers, since the library does much work at each read and move. */
interface Box {
  x: number;
  y: number;
  readonly width: number;
  readonly height: number;
}

/** Moves two boxes that overlap apart, by the shorter way. */
function pushApart(a: Box, b: Box): boolean {
  const overlaps = {
    x: (a.width + b.width) / 2 + GAP - Math.abs(b.x - a.x),
    y: (a.height + b.height) / 2 + GAP * 1.4 - Math.abs(b.y - a.y),
  };
  if (overlaps.x <= 0.5 || overlaps.y <= 0.5) return false;
  const axis = overlaps.x < overlaps.y ? 'x' : 'y';
  const step = ((Math.sign(b[axis] - a[axis]) || 1) * overlaps[axis]) / 2;
  a[axis] -= step;
  b[axis] += step;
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
    numIter: 400,
  };
  graph.layout(options as LayoutOptions).run();

  const boxes = nodes.map((node): Box => ({ ...node.position(), width: node.width(), height: node.height() }));
  const area = boxes.reduce((sum, box) => sum + (box.width + GAP) * (box.height + GAP), 0) * 2.6;
  const width = Math.sqrt((area * graph.width()) / graph.height());
  for (const [axis, extent] of [
    ['x', width],
    ['y', area / width],
  ] as const) {
    // By rank as much as by distance, so that a few far nodes do not squeeze all the others.
    const sorted = boxes.toSorted((a, b) => a[axis] - b[axis]);
    const [least, most] = [sorted[0]?.[axis] ?? 0, sorted.at(-1)?.[axis] ?? 0];
    for (const [rank, box] of sorted.entries())
      box[axis] = extent * ((0.25 * (box[axis] - least)) / (most - least || 1) + (0.75 * rank) / boxes.length);
  }
  for (let round = 0, hasMoved = true; hasMoved && round < MAX_ROUNDS; round++) {
    hasMoved = false;
    for (const [at, box] of boxes.entries())
      for (const other of boxes.slice(at + 1)) hasMoved = pushApart(box, other) || hasMoved;
  }
  graph.nodes().positions((_, at) => ({ x: boxes[at]?.x ?? 0, y: boxes[at]?.y ?? 0 }));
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
