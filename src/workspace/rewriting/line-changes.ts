/** Edits of a text, as the whole lines that they change. */
import { diffArrays } from 'diff';

export interface TextEdit {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

export interface LineChange {
  /** The first old line, from 0. For a change that removes none, the line that it goes before. */
  readonly at: number;
  readonly removed: readonly string[];
  readonly added: readonly string[];
}

// Comparing takes time with the square of this. Beyond it, a block counts as changed whole.
const MAX_DIFFERING_LINES = 1000;

function differences(at: number, removed: string[], added: string[]): LineChange[] {
  const parts = diffArrays(removed, added, { maxEditLength: MAX_DIFFERING_LINES });
  if (!parts) return [{ at, removed, added }];
  const changes: { at: number; removed: string[]; added: string[] }[] = [];
  let line = at;
  let open: (typeof changes)[number] | undefined;
  for (const part of parts) {
    if (part.added || part.removed) {
      if (!open) changes.push((open = { at: line, removed: [], added: [] }));
      open[part.added ? 'added' : 'removed'] = part.value;
    } else open = undefined;
    if (!part.added) line += part.value.length;
  }
  return changes;
}

/** The edits are in order and apart. A line that an edit spans and leaves as it was is in no change. */
export function lineChangesOf(text: string, edits: readonly TextEdit[]): LineChange[] {
  const endOfLine = (offset: number): number =>
    text.includes('\n', offset) ? text.indexOf('\n', offset) : text.length;
  const changes: LineChange[][] = [];
  let [line, counted] = [0, 0];
  for (let next = 0; next < edits.length;) {
    const first = (edits[next] as TextEdit).start;
    const start = first === 0 ? 0 : text.lastIndexOf('\n', first - 1) + 1;
    let [block, done, end] = ['', start, endOfLine(first)];
    for (let edit = edits[next]; edit && edit.start <= end; edit = edits[++next]) {
      block += text.slice(done, edit.start) + edit.text;
      done = edit.end;
      if (done > end) end = endOfLine(done);
    }
    for (; counted < start; counted++) if (text[counted] === '\n') line++;
    changes.push(differences(line, text.slice(start, end).split('\n'), (block + text.slice(done, end)).split('\n')));
  }
  return changes.flat();
}
