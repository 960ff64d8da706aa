/** Small pieces of the sentences in answers and errors. */
import { clipped } from '../workspace/strings/phrases.js';

export * from '../workspace/strings/phrases.js';

// Enough to recognise what was typed, however much of it there was.
const MAX_QUOTED_LENGTH = 160;

export function quoted(input: string): string {
  return `"${clipped(input, MAX_QUOTED_LENGTH)}"`;
}

export function tagsOf(labels: readonly string[]): string {
  return labels.length === 0 ? '' : ` [${labels.join(', ')}]`;
}

/** As a block of Markdown that no text can end, so nothing in it becomes markup, a link or a mention. */
export function fenced(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}text\n${text}\n${fence}`;
}
