/** The rules, mixins, variables and keyframes of CSS, SCSS and Less. */
import { blank } from '../../../languages/common/conflicts.js';
import type { DocumentFacts } from '../format.js';
import { outlineFrom, unclosedAt, type NamedSpan } from './spans.js';

const OPAQUE = String.raw`\\.|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|url\([^)"'\n]*\)|[#@]\{[^{}\n]*\}`;
const NAMED_AT_RULE = /^@(?:-\w+-)?(mixin|function|keyframes|property|layer)\s+([^\s(]+)/;
const CONTROL = /^@(?:if|else|each|for|while|include|at-root)\b/;
const VARIABLE = /^(--[^\s:]+|[$@][\w-]+)\s*:/;

function blockOf(head: string, outer: NamedSpan | undefined): Pick<NamedSpan, 'kind' | 'name'> | undefined {
  const [, kind, name] = NAMED_AT_RULE.exec(head) ?? [];
  if (kind !== undefined && name !== undefined) return { kind, name };
  if (head === '' || CONTROL.test(head) || head.endsWith(':') || outer?.kind === 'keyframes') return undefined;
  if (head.startsWith('@')) return { kind: 'at-rule', name: head };
  const mixin = /^([.#][\w-]+)\s*\(/.exec(head)?.[1];
  if (mixin !== undefined) return { kind: 'mixin', name: mixin };
  // People search for `.card__title`, which is written `&__title`.
  const parent = outer?.kind === 'rule' && !outer.name.includes(',') ? outer.name : '&';
  return { kind: 'rule', name: head.replaceAll('&', () => parent).slice(0, 400) };
}

export function readStyles(text: string, path: string): DocumentFacts {
  const comment = String.raw`/\*[^]*?(?:\*/|$)${/\.css$/i.test(path) ? '' : '|//.*'}`;
  const code = text.replace(new RegExp(`${OPAQUE}|(${comment})`, 'g'), (part, found) => (found ? blank(part) : part));
  const spans: NamedSpan[] = [];
  const open: {
    readonly start: number;
    readonly own: NamedSpan | undefined;
    readonly nearest: NamedSpan | undefined;
  }[] = [];
  let from = 0;
  for (const { 0: token, index } of code.matchAll(new RegExp(`${OPAQUE}|\\([^(){}\\n]*\\)|[{};]`, 'g'))) {
    // Less divides a mixin's parameters with semicolons.
    if (token.length > 1) continue;
    const written = code.slice(from, index).trimStart();
    const [start, outer] = [index - written.length, open.at(-1)?.nearest];
    from = index + 1;
    if (token === '{') {
      const block = blockOf(written.trimEnd().replace(/\s+/g, ' '), outer);
      const own = block && { ...block, start, end: text.length };
      if (own) spans.push(own);
      open.push({ start, own, nearest: own ?? outer });
      continue;
    }
    const name = VARIABLE.exec(written)?.[1];
    if (name?.startsWith('--')) spans.push({ kind: 'property', name, start, end: index });
    else if (name !== undefined && open.length === 0) spans.push({ kind: 'variable', name, start, end: index });
    const closed = token === '}' ? open.pop()?.own : undefined;
    if (closed) closed.end = from;
  }
  return outlineFrom(text, spans, unclosedAt(text, open[0]?.start));
}
