/** A suggestion is Markdown, in which one fenced block replaces exactly the lines of its comment. A browser loads this too. */
import MarkdownIt from 'markdown-it';

/** No lines at all delete those of the comment. `prose` is the rest of the suggestion. */
export type Reading =
  | { readonly replacement: readonly string[] | undefined; readonly prose: string }
  | { readonly problem: string };

// These show a change or a command, and are no text for the file.
const ILLUSTRATION = /^(?:diff|patch|console)$/;
const markdown = new MarkdownIt('commonmark', { html: false });

export function readSuggestion(suggestion: string): Reading {
  const fences = markdown
    .parse(`${suggestion}\n`, {})
    .filter(({ type, info }) => type === 'fence' && !ILLUSTRATION.test(info.trim()));
  const marked = fences.filter(({ info }) => info.trim() === 'suggestion');
  const [block, second] = marked.length > 0 ? marked : fences;
  if (second)
    return {
      problem: 'its suggestion has several fenced blocks; open the one that replaces the lines with ```suggestion',
    };
  if (!block) {
    const isInline = fences.length === 0 && /\S.*```\w*\n/.test(suggestion) && !/^ {0,3}```/m.test(suggestion);
    return isInline
      ? { problem: "its suggestion's fence must start a line" }
      : { replacement: undefined, prose: suggestion };
  }
  const [replacement, [start, end] = [0, 0]] = [block.content.split('\n').slice(0, -1), block.map ?? undefined];
  if (end - start !== replacement.length + 2)
    return { problem: 'its suggestion has a fence that does not both open and close on a line of its own' };
  return {
    replacement,
    prose: suggestion
      .split('\n')
      .toSpliced(start, end - start)
      .join('\n')
      .trim(),
  };
}
