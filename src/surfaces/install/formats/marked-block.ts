/** Keeps one block of a Markdown file between two markers. Invariant: the text around it stays as it is. */
import { InputError } from '../../../workspace/input-error.js';
import { splice, type Span } from './comma-list.js';
import { lineEndOf } from './format.js';

const BEGIN = '<!-- sextant:begin -->';
const END = '<!-- sextant:end -->';

/** A marker counts only on a line of its own, and not in fenced code, where a document may quote it. */
function blockIn(text: string): Span | undefined {
  const marks: (Span & { readonly mark: string })[] = [];
  let fence: string | undefined;
  for (const { 0: line, index: start } of text.matchAll(/^.+$/gm)) {
    const mark = line.trim();
    const run = /^(?:`{3,}(?!.*`)|~{3,})/.exec(mark)?.[0];
    if (fence !== undefined) fence = run === mark && run.startsWith(fence) ? undefined : fence;
    else if (mark === BEGIN || mark === END) marks.push({ mark, start, end: start + line.length });
    else if (marks.at(-1)?.mark !== BEGIN) fence = run;
  }
  const [begin, end] = marks;
  if (begin === undefined) return undefined;
  if (marks.length === 2 && begin.mark === BEGIN && end?.mark === END) return { start: begin.start, end: end.end };
  throw new InputError('bad_file', `must have one ${BEGIN} and after it one ${END}, or neither`);
}

export function withBlock(text: string, body: string): string {
  const old = blockIn(text);
  const eol = lineEndOf(text.slice(old?.start));
  const lines = body.trimEnd().split('\n');
  const block = [BEGIN, ...lines.filter((line) => ![BEGIN, END].includes(line.trim())), END].join(eol);
  if (old) return splice(text, old, block);
  if (text === '') return block + eol;
  const edited = text.endsWith('\n') ? text + eol + block + eol : text + eol + eol + block;
  if (blockIn(edited) === undefined) throw new InputError('bad_file', 'ends inside fenced code that is never closed');
  return edited;
}

export function withoutBlock(text: string): string {
  const block = blockIn(text);
  if (block === undefined) return text;
  const before = text.slice(0, block.start).replace(/(?<=\n)\r?\n$/, '');
  const after = text.slice(block.end);
  return after === '' ? before.replace(/\r?\n$/, '') : before + after.replace(/^\r?\n/, '');
}
