/** Small pieces of the sentences in answers and errors. */

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : plural}`;
}

export function clipped(text: string, limit: number): string {
  return text.length <= limit ? text : `${text.slice(0, limit - 1).replace(/[\uD800-\uDBFF]$/, '')}…`;
}

// Enough to recognise what was typed, however much of it there was.
const MAX_QUOTED_LENGTH = 160;

export function quoted(input: string): string {
  return `"${clipped(input, MAX_QUOTED_LENGTH)}"`;
}

/** `a, b, c and 4 more`. */
export function someOf(items: readonly string[], limit: number): string {
  const shown = items.slice(0, limit).join(', ');
  return items.length > limit ? `${shown} and ${items.length - limit} more` : shown;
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
