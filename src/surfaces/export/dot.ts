/** A drawing in Graphviz's DOT language. */
import { visible, type Drawing } from './drawing.js';

// Graphviz refuses a string of over 16,384 bytes, but joins strings that have a plus between them.
const PIECES = /.{1,2000}/gsu;

function quoted(text: string, escaped: (piece: string) => string): string {
  return (text.match(PIECES) ?? ['']).map((piece) => `"${escaped(piece)}"`).join(' + ');
}

/** As in JSON, so that ids that differ stay different. */
function idOf(id: string): string {
  return quoted(id, (piece) => JSON.stringify(piece).slice(1, -1));
}

/** In a label, a backslash starts a substitution and an ampersand an entity. */
function labelOf(lines: readonly string[]): string {
  return quoted(lines.map(visible).join('\n'), (piece) =>
    piece.replace(/["\\]/g, '\\$&').replaceAll('&', '&amp;').replaceAll('\n', '\\n'),
  );
}

export function* dotLines({ shapes, notes }: Drawing): Generator<string> {
  yield 'digraph sextant {';
  yield '  rankdir=LR;';
  yield '  node [shape=box];';
  if (notes.length > 0) yield `  label=${labelOf(notes)};`;
  for (const shape of shapes) {
    if (shape.type === 'box') {
      yield `  ${idOf(shape.id)} [label=${labelOf(shape.lines)}${shape.isCentre ? ', penwidth=3' : ''}];`;
    } else {
      const style = shape.isDashed ? ', style=dashed' : '';
      yield `  ${idOf(shape.source)} -> ${idOf(shape.target)} [label=${labelOf([shape.label])}${style}];`;
    }
  }
  yield '}';
}
