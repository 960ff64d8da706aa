/** reStructuredText and AsciiDoc as Markdown, line for line, as far as a record's headings, fields and links go. */

const ADORNMENT = /^([=\-~^"'*#+`])\1{2,}\s*$/;
const ATTRIBUTE = /^:([\w -]{1,40}):(?=\s|$)/;

function fromRestructuredText(lines: readonly string[]): string[] {
  const levels: string[] = [];
  let isComment = false;
  return lines.map((line, at) => {
    // What is indented below two dots that start no directive is a comment.
    if (/^\S/.test(line)) isComment = /^\.\.(?:\s|$)/.test(line) && !/::|^\.\. _/.test(line);
    if (isComment || ADORNMENT.test(line)) return '';
    const below = ADORNMENT.exec(lines[at + 1] ?? '')?.[1];
    const text = line
      .replace(/^\.\. _([^:]+): (\S+)/, '[$1]: $2')
      .replace(/(?::(?:doc|ref):)?`([^`<]{0,200})<([^`>]{1,400})>`_{0,2}/g, '[$1]($2)')
      .replace(/:doc:`([^`]+)`/g, '[$1]($1)')
      .replace(/:(?:py:)?[a-z]+:`~?/g, '`')
      .replace(ATTRIBUTE, '$1:');
    if (below === undefined || line.trim() === '') return text;
    const style = `${below}${ADORNMENT.test(lines[at - 1] ?? '')}`;
    if (!levels.includes(style)) levels.push(style);
    return `${'#'.repeat(Math.min(levels.indexOf(style) + 1, 6))} ${text.trim()}`;
  });
}

function fromAsciiDoc(lines: readonly string[]): string[] {
  return lines.map((line) =>
    line
      .replace(/^\/\/.*|^\|={3,}\s*$/, '')
      .replace(/^(?:-{4,}|\.{4,})\s*$/, '```')
      .replace(/^={1,6}(?= )/, (marks) => '#'.repeat(marks.length))
      .replace(ATTRIBUTE, '$1:')
      .replace(/^([\w -]{1,40})::(?=\s)/, '$1:')
      .replace(/\b(?:link|xref):([^\s[]{1,400})\[([^\]]{0,200})\]/g, '[$2]($1)')
      .replace(/<<([^\s,>#]{1,400})#?,\s*([^>]{0,200})>>/g, '[$2]($1)'),
  );
}

export function asMarkdown(text: string, path: string): string {
  if (/\.rst$/i.test(path)) return fromRestructuredText(text.split('\n')).join('\n');
  return /\.(?:adoc|asciidoc)$/i.test(path) ? fromAsciiDoc(text.split('\n')).join('\n') : text;
}

// Longer lines are data, and cutting them keeps every pattern's cost bounded.
const MAX_LINE_LENGTH = 2000;

/** The lines with comments and fenced code blanked, since an example of a status is not a status. */
export function proseLinesOf(markdown: string): string[] {
  let fence: string | undefined;
  let isComment = false;
  return markdown.split('\n').map((whole) => {
    let line = whole.slice(0, MAX_LINE_LENGTH).replaceAll('\u00A0', ' ');
    if (isComment) {
      isComment = !whole.includes('-->');
      return isComment ? '' : line.slice(line.indexOf('-->') + 3);
    }
    const marks = /^\s*(`{3,}(?!.*`)|~{3,})/.exec(line)?.[1];
    if (fence !== undefined || marks !== undefined) {
      fence = fence === undefined ? marks : marks?.startsWith(fence) ? undefined : fence;
      return '';
    }
    line = line.replace(/<!--.*?-->/g, '');
    isComment = /^[^`]*<!--/.test(line);
    return (isComment ? line.slice(0, line.indexOf('<!--')) : line).trimEnd();
  });
}

/** Without links' targets, emphasis, tags and the marks of a list or a quotation. */
export function plainText(markdown: string): string {
  return markdown
    .replace(/!?\[([^\][]*)\](?:\([^)]*\)|\[[^\]]*\])/g, '$1')
    .replace(/^\s*(?:(?:[-*+>]|\d+\.)\s+)+/, '')
    .replace(/<\/?(?:b|i|em|strong|span|br|p|sup)\b[^>]*>/gi, ' ')
    .replace(/[*`]+|(?<![\p{L}\d])_+|_+(?![\p{L}\d])/gu, '')
    .replace(/\s+/g, ' ')
    .trim();
}
