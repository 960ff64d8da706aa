/** Markdown that people and agents wrote. Invariant: HTML in it stays text, and no image is fetched. */
import MarkdownIt from 'markdown-it';
import { createElement, Fragment, useMemo, type ReactNode } from 'react';
import { OutsideLink } from '../components/links';
import { Snippet } from './source';

const parser = new MarkdownIt({ html: false });

type Token = ReturnType<typeof parser.parse>[number];

function leafOf({ type, content, info, children }: Token): ReactNode {
  if (type === 'inline') return nodesOf(children ?? []);
  if (type === 'fence' || type === 'code_block')
    return <Snippet text={content} kind={info.trim().split(/\s/)[0] ?? ''} />;
  if (type === 'code_inline') return <code>{content}</code>;
  if (type === 'hardbreak') return <br />;
  if (type === 'hr') return <hr />;
  return type === 'softbreak' ? ' ' : content;
}

function elementOf(opening: Token, children: readonly ReactNode[]): ReactNode {
  const { tag, hidden } = opening;
  const content = createElement(Fragment, null, ...children);
  if (tag === 'a') return <OutsideLink href={String(opening.attrGet('href') ?? '')}>{content}</OutsideLink>;
  if (tag === 'ol') return <ol start={Number(opening.attrGet('start') ?? 1)}>{content}</ol>;
  // The page has its own outline of headings, which these must not break.
  if (/^h\d$/.test(tag)) return <p className="prose-heading">{content}</p>;
  return hidden ? content : createElement(tag, null, content);
}

function nodesOf(tokens: readonly Token[]): ReactNode {
  const root: ReactNode[] = [];
  const open: { readonly token: Token; readonly children: ReactNode[] }[] = [];
  for (const token of tokens) {
    if (token.nesting === 1) {
      open.push({ token, children: [] });
      continue;
    }
    const closed = token.nesting === -1 ? open.pop() : undefined;
    (open.at(-1)?.children ?? root).push(closed ? elementOf(closed.token, closed.children) : leafOf(token));
  }
  return createElement(Fragment, null, ...root);
}

export function Markdown({ text }: { readonly text: string }): ReactNode {
  return <div className="prose">{useMemo(() => nodesOf(parser.parse(text, {})), [text])}</div>;
}
