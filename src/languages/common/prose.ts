/** The short texts that a symbol carries: its signature, and the summary of its documentation. */

const MAX_SIGNATURE_LENGTH = 240;
const MAX_SUMMARY_LENGTH = 200;
// Enough source for the longest signature, even when it is spread over indented lines.
export const SIGNATURE_SOURCE_LIMIT = 900;

export function cut(text: string, limit: number): string {
  return text.length <= limit ? text : `${text.slice(0, limit - 1).replace(/[\s\uD800-\uDBFF]+$/, '')}…`;
}

/** Puts a declaration's head on one line. `comments` matches the language's comments. */
export function oneLine(source: string, comments?: RegExp): string {
  if (!source.includes('\n')) return cut(source.trim(), MAX_SIGNATURE_LENGTH);
  const bare = comments ? source.replace(comments, '') : source;
  const line = bare
    .replace(/([([<])\s*\n\s*/g, '$1')
    .replace(/,?\s*\n\s*([)\]>])/g, '$1')
    .replace(/\s+/g, ' ');
  return cut(line.trim(), MAX_SIGNATURE_LENGTH);
}

/** The first sentence of a doc comment whose markers have been removed. */
export function summaryOf(documentation: string): string {
  const start = documentation.trimStart().slice(0, 4 * MAX_SUMMARY_LENGTH);
  const paragraph = (start.split(/\n\s*\n|(?:^|\n)\s*[@:]\w/, 1)[0] ?? '').replace(/\s+/g, ' ').trim();
  const end = /(?<!\b(?:e\.g|i\.e|etc|vs))[.!?](?= \P{Ll}|$)/u.exec(paragraph);
  return cut(end ? paragraph.slice(0, end.index + 1) : paragraph, MAX_SUMMARY_LENGTH);
}
