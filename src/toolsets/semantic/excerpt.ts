/** A chunk's text as an answer shows it. */
import { clipped } from '../../toolkit/wording.js';

export interface Excerpt {
  readonly content: string;
  /** How many of the chunk's last lines it lacks, whole or in part. */
  readonly linesOmitted: number;
}

/** Whole lines that fit in `bytes` as `sizeOf` counts them. Indentation that all lines share is dropped. */
export function excerptOf(text: string, bytes: number): Excerpt {
  const lines = text.split('\n').map((line) => line.trimEnd());
  const indent = Math.min(...lines.flatMap((line) => (line === '' ? [] : line.search(/\S/))));
  const shown: string[] = [];
  let room = bytes;
  for (const line of lines.map((each) => each.slice(indent))) {
    room -= Buffer.byteLength(JSON.stringify(line)) + 2;
    if (room < 0) break;
    shown.push(line);
  }
  const linesOmitted = lines.length - shown.length;
  // A character can take six bytes in JSON, but seldom takes more than three.
  if (shown.length === 0 && bytes > 0) shown.push(clipped((lines[0] ?? '').trim(), Math.ceil(bytes / 3)));
  return { content: shown.join('\n').trimEnd(), linesOmitted };
}

export function excerptText({ content, linesOmitted }: Excerpt): string {
  const lines = [
    ...(content === '' ? [] : content.split('\n')),
    ...(linesOmitted > 0 && content !== '' ? [`… ${linesOmitted} more`] : []),
  ];
  return lines.map((line) => `\n${line && `  ${line}`}`).join('');
}

export function excerptData({ content, linesOmitted }: Excerpt): { content: string; lines_omitted?: number } {
  return { content, ...(linesOmitted > 0 && { lines_omitted: linesOmitted }) };
}
