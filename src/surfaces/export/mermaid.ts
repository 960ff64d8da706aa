/**
 * A drawing as a Mermaid flowchart.
 *
 * Invariant: a name appears only in a label, and there with nothing that Mermaid, Markdown or HTML could read as markup.
 */
import { visible, type Drawing } from './drawing.js';

const MARKUP = new RegExp(
  [
    // Letters, digits, spaces and slashes are safe, and so are these three inside a word.
    String.raw`[^\p{L}\p{M}\p{N} /._-]`,
    String.raw`(?<![\p{L}\p{N}])[._-]|[._-](?![\p{L}\p{N}])`,
    // Markdown would make a link of it.
    String.raw`(?<=www)\.`,
    // Even between quotes, "direction LR" is taken for a statement. Leading spaces would be an indent.
    String.raw`(?<=direction|^) `,
  ].join('|'),
  'giu',
);

// Mermaid looks for icons, formulas and its own marks for entities after decoding, so only a character between stops it.
const LATE_MARKUP = /(?<=:)(?=fa-)|(?<=\$)(?=\$)|(?<=\uFB02)(?=\u00B0)|(?<=\u00B6)(?=\u00DF)/g;
const WORD_JOINER = '\u2060';

function labelOf(lines: readonly string[]): string {
  const escaped = lines.map((line) =>
    visible(line)
      .replace(LATE_MARKUP, WORD_JOINER)
      .replace(MARKUP, (mark) => `#${mark.codePointAt(0)};`),
  );
  // The colon before a closing line number is harmless, and the source reads better with it.
  return `"${escaped.join('<br>').replace(/#58;(?=\d+$)/, ':')}"`;
}

export function* mermaidLines({ shapes, notes }: Drawing): Generator<string> {
  const numbers = new Map<string, number>();
  const nodeOf = (id: string): string => `n${numbers.get(id) ?? numbers.set(id, numbers.size).size - 1}`;
  yield 'flowchart LR';
  yield '  classDef centre stroke-width:3px';
  for (const shape of shapes) {
    if (shape.type === 'box') {
      yield `  ${nodeOf(shape.id)}[${labelOf(shape.lines)}]${shape.isCentre ? ':::centre' : ''}`;
    } else {
      const line = shape.isDashed ? '-.->' : '-->';
      yield `  ${nodeOf(shape.source)} ${line}|${labelOf([shape.label])}| ${nodeOf(shape.target)}`;
    }
  }
  if (notes.length > 0) yield `  notes>${labelOf(notes)}]`;
}
