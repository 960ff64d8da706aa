/** How nodes and edges look in the current theme. */
import type { ElementDefinition, StylesheetJson } from 'cytoscape';
import { themeValue } from '../shell/theme';
import type { Drawing, DrawnEdge } from './drawing';

const FONT_SIZE = 13;
const MAX_LABEL = 32;
const TONES = ['neutral', 'accent', 'good', 'warning', 'bad', 'violet'];

/** The end of a path or of a qualified name says the most. */
function clipped(text: string): string {
  return text.length > MAX_LABEL ? `…${text.slice(1 - MAX_LABEL)}` : text;
}

export function edgesOf({ nodes, edges, shape }: Drawing, isWanted: (edge: DrawnEdge) => boolean): ElementDefinition[] {
  // A node's own id may hold anything, so the library is given numbers.
  const ids = new Map(nodes.map(({ id }, at) => [id, `n${at}`]));
  return edges.filter(isWanted).map(({ from, to, label = '', weight, isUncertain, isFolded }) => ({
    data: { source: ids.get(from), target: ids.get(to), text: label, width: 1 + weight * 2.5 },
    classes: [isUncertain ? 'uncertain' : '', isFolded ? 'folded' : '', shape],
  }));
}

/** Without the folded edges, of which there can be hundreds. */
export function elementsOf(drawing: Drawing): ElementDefinition[] {
  const pen = document.createElement('canvas').getContext('2d');
  if (pen) pen.font = `500 ${FONT_SIZE}px ${themeValue('sans')}`;
  return [
    ...drawing.nodes.map(({ id, label, caption, tone, emphasis = '' }, at) => {
      const lines = [label, caption].filter((line) => line !== '').map(clipped);
      const width = Math.max(40, ...lines.map((line) => pen?.measureText(line).width ?? 0)) + 20;
      const data = { id: `n${at}`, key: id, text: lines.join('\n'), width, height: 14 + lines.length * 16 };
      return { data, classes: `${tone} ${emphasis}` };
    }),
    ...edgesOf(drawing, ({ isFolded }) => !isFolded),
  ];
}

export function stylesheet(): StylesheetJson {
  const line = (colour: string): object => ({
    'line-color': themeValue(colour),
    'target-arrow-color': themeValue(colour),
  });
  return [
    {
      selector: 'node',
      style: {
        shape: 'round-rectangle',
        width: 'data(width)',
        height: 'data(height)',
        label: 'data(text)',
        color: themeValue('text'),
        'font-family': themeValue('sans').replaceAll(/['"]/g, '"'),
        'font-size': FONT_SIZE,
        'font-weight': 500,
        'line-height': 1.25,
        'text-wrap': 'wrap',
        'text-valign': 'center',
        'border-width': 1,
        'border-opacity': 0.55,
        'overlay-opacity': 0,
      },
    },
    ...TONES.map((tone) => ({
      selector: `node.${tone}`,
      style: { 'background-color': themeValue(`${tone}-tint`), 'border-color': themeValue(tone) },
    })),
    { selector: 'node.strong', style: { 'border-width': 2.5, 'border-opacity': 1 } },
    {
      selector: 'node.faint',
      style: { 'background-color': themeValue('surface'), 'border-style': 'dashed', color: themeValue('text-muted') },
    },
    {
      selector: 'node.chosen',
      style: {
        'background-color': themeValue('solid'),
        'border-color': themeValue('solid'),
        color: themeValue('on-solid'),
      },
    },
    {
      selector: 'edge',
      style: {
        width: 'data(width)',
        'curve-style': 'bezier',
        'target-arrow-shape': 'triangle',
        'arrow-scale': 0.8,
        opacity: 0.8,
        events: 'no',
        ...line('edge'),
      },
    },
    {
      selector: 'edge[?text]',
      style: {
        label: 'data(text)',
        color: themeValue('text-muted'),
        'font-family': themeValue('sans').replaceAll(/['"]/g, '"'),
        'font-size': FONT_SIZE - 1,
        'text-background-color': themeValue('surface'),
        'text-background-opacity': 1,
        'text-background-padding': '2px',
        opacity: 1,
      },
    },
    { selector: 'edge.uncertain', style: { 'line-style': 'dashed' } },
    { selector: 'edge.outgoing', style: { ...line('series-1'), opacity: 1, 'z-index': 1 } },
    { selector: 'edge.incoming', style: { ...line('series-2'), opacity: 1, 'z-index': 1 } },
    // From side to side, so that it does not pass behind the other nodes of its column.
    { selector: 'edge.flow:simple', style: { 'source-endpoint': '50% 0', 'target-endpoint': '-50% 0' } },
    { selector: 'node.dimmed', style: { opacity: 0.35 } },
    { selector: 'edge.dimmed', style: { opacity: 0.15 } },
  ];
}
