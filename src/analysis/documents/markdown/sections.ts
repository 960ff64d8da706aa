/** Markdown and MDX as a tree of sections. */
import MarkdownIt, { type Token } from 'markdown-it';
import { draft, flattened, lineBreaksIn, linesOf, type Draft } from '../drafts.js';
import type { DocumentFacts, Mention } from '../format.js';
import { pathIn } from '../names.js';
import { withoutSecrets } from '../secrets.js';
import { mentionsInBlock, mentionsInInline } from './mentions.js';

const MARKDOWN = new MarkdownIt({ html: true });
// In MDX, indentation is not code, and Markdown goes on inside a component's tags.
const MDX = new MarkdownIt({ html: true }).disable(['code', 'html_block']);

const FRONT_MATTER =
  /^(?:---[ \t]*\n(?:(?![ \t]*\n)[^]*?\n)??(?:---|\.\.\.)|\+\+\+[ \t]*\n(?:[^]*?\n)??\+\+\+)[ \t]*$/my;
const TITLE = /^title[ \t]*[:=][ \t]*(["']?)([^\s|>].*)\1[ \t]*$/m;
const CUSTOM_ANCHOR = /\{(?:\/\* ?)?#([\w.:-]+)(?: ?\*\/)?\}$/;
const DOTTED_NAME = /^[a-z_]\w*(?:\.[a-z_]\w*)+$/i;
const MDX_COMMENT = /^[ \t]*\{\/\*[^]*?(?:\*\/\}|$(?![^]))/gm;
const MDX_INDENT = /^[ \t]+(?=#|```|~~~)/gm;

interface Heading {
  readonly level: number;
  readonly section: Draft;
}

function textOf(tokens: readonly Token[]): string {
  const pieces = tokens.map(({ type, content }) =>
    type === 'html_inline' ? '' : type === 'softbreak' ? ' ' : content,
  );
  return withoutSecrets(pieces.join('').trim());
}

/** Names headings as GitHub does, so that a link's fragment is also the end of an id. */
function anchorMaker(): (title: string) => string {
  const repeats = new Map<string, number>();
  return (title) => {
    const slug = title
      .toLowerCase()
      .replace(/[^\p{L}\p{M}\p{N}_ -]/gu, '')
      .replaceAll(' ', '-');
    let anchor = slug;
    while (repeats.has(anchor)) {
      const count = (repeats.get(slug) ?? 0) + 1;
      repeats.set(slug, count);
      anchor = `${slug}-${count}`;
    }
    repeats.set(anchor, 0);
    return anchor || 'section';
  };
}

function dropRepeats({ mentions, children }: Draft): void {
  const firsts = new Map<string, Mention>();
  for (const mention of mentions.splice(0)) {
    const key = `${mention.kind} ${mention.isCall} ${mention.family} ${mention.name}`;
    if (!firsts.has(key)) firsts.set(key, mention);
  }
  for (const mention of firsts.values()) mentions.push(mention);
  children.forEach(dropRepeats);
}

export function readMarkdown(text: string, path: string): DocumentFacts {
  FRONT_MATTER.lastIndex = 0;
  const frontMatter = FRONT_MATTER.exec(text)?.[0] ?? '';
  const isMdx = /\.mdx$/i.test(path);
  const body = lineBreaksIn(frontMatter) + text.slice(frontMatter.length);
  const source = isMdx ? body.replace(MDX_COMMENT, lineBreaksIn).replace(MDX_INDENT, '') : body;
  const lines = linesOf(source);
  const tokens = (isMdx ? MDX : MARKDOWN).parse(source, {});

  const firstLine = lines.findIndex((line) => line.trim() !== '') + 1;
  const preamble = { ...draft('preamble', '(top)', firstLine, 0), anchor: '(top)' };
  const top: Draft[] = [];
  // No heading is deep enough to stand inside the preamble.
  const open: Heading[] = [{ level: Infinity, section: preamble }];
  const close = (level: number, lastLine: number): void => {
    let end = lastLine;
    while (end > 0 && lines[end - 1]?.trim() === '') end--;
    while ((open.at(-1)?.level ?? 0) >= level) (open.pop() as Heading).section.endLine = end;
  };
  const anchorOf = anchorMaker();
  let current: Draft = preamble;
  let range: readonly [number, number] = [0, 0];
  for (const [at, token] of tokens.entries()) {
    range = token.map ?? range;
    if (token.type === 'heading_open') {
      const written = textOf(tokens[at + 1]?.children ?? []);
      const title = written.replace(CUSTOM_ANCHOR, '').trim();
      const anchor = CUSTOM_ANCHOR.exec(written)?.[1] ?? anchorOf(title);
      // A heading in a quotation or a list takes an anchor, but does not divide the page.
      if (token.level > 0) continue;
      const level = Number(token.tag.slice(1));
      close(level, range[0]);
      current = { ...draft('section', title || '(untitled)', range[0] + 1, range[1]), anchor };
      (open.at(-1)?.section.children ?? top).push(current);
      open.push({ level, section: current });
      // A reference names its subject without a code span.
      if (DOTTED_NAME.test(title) && !pathIn(title))
        current.mentions.push({ kind: 'span', name: title, line: range[0] + 1 });
    } else if (token.type === 'inline') {
      for (const mention of mentionsInInline(token, range[0] + 1)) current.mentions.push(mention);
    } else if (token.type === 'fence' || token.type === 'code_block') {
      const start = range[0] + (token.type === 'fence' ? 2 : 1);
      for (const [offset, found] of mentionsInBlock(token.content, token.info).entries())
        for (const mention of found) current.mentions.push({ ...mention, line: start + offset });
    }
  }
  close(1, lines.length);

  if (preamble.endLine > 0) top.unshift(preamble);
  if (frontMatter !== '') {
    const name = TITLE.exec(frontMatter)?.[2] ?? '(front matter)';
    top.unshift({ ...draft('front_matter', name, 1, linesOf(frontMatter).length), anchor: '(front-matter)' });
  }
  top.forEach(dropRepeats);
  return { entries: flattened(top), lineCount: linesOf(text).length };
}
