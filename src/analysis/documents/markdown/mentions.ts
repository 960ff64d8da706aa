/** The names and paths in a piece of Markdown. Whether they mean anything is decided later. */
import type { Token } from 'markdown-it';
import { percentDecoded } from '../../../workspace/strings/escapes.js';
import { lineBreaksIn } from '../drafts.js';
import type { Mention } from '../format.js';
import { isIdentifierShaped, pathIn, wordsIn } from '../names.js';
import { introducesSecret } from '../secrets.js';

type Found = Omit<Mention, 'line'>;

const NAME = String.raw`[\p{L}_$][\p{L}\d_$]*`;
const DOTTED = String.raw`${NAME}(?:\.${NAME})*`;
const NAME_IN_CODE = new RegExp(String.raw`(?<![\p{L}\d_$./@-])(${DOTTED})(\(?)`, 'gu');
const NAME_IN_PROSE = new RegExp(String.raw`^[("'[]*(${DOTTED})(\(\))?(?:['\u2019]s)?[)"'\],;:.!?]*$`, 'u');
const NAME_IN_SPAN = new RegExp(String.raw`^[@*&.<]?(${DOTTED})(?:<.*>|\[.*\])?(\(.*\))?(?: ?/?>|;)?$`, 'u');
const DECLARING_WORDS = /^(?:(?:new|await|async|class|interface|type|function|func|def) )+/;
// Each can run to the end of the line, so that an unclosed one is scanned once.
const STRING_OR_COMMENT = /"[^"\n]*"?|'[^'\n]*'?|`[^`\n]*`?|(?:\/\/|# ).*/g;
const LOCAL_DECLARATION = /\b(?:const|let|var)\s+([\w$]+)|^\s*(\w+)\s*:?=(?!=)/gm;
// What stands alone after `=` or `:` is a value, as in a settings file.
const BARE_VALUE = /^(\s*(?:export )?[\w.-]+\s*[:=])\s*[^\s(]+\s*$/gm;
const MAX_SPAN_LENGTH = 300;

const FAMILIES: readonly (readonly [RegExp, string])[] = [
  [/^(?:[cm]?[jt]sx?|javascript|typescript|vue|svelte)$/, 'typescript'],
  [/^(?:py|python3?|pycon)$/, 'python'],
  [/^(?:go|golang)$/, 'go'],
];

function withoutStrings(code: string): string {
  return code.replace(STRING_OR_COMMENT, ' ');
}

function namesInCode(code: string, kind: Mention['kind'], family?: string): Found[] {
  return [...code.matchAll(NAME_IN_CODE)].flatMap(([, name = '', bracket]) =>
    isIdentifierShaped(name) || (name.includes('.') && bracket === '(')
      ? { kind, name, isCall: bracket === '(' || undefined, family }
      : [],
  );
}

function pathsIn(text: string): Found[] {
  return wordsIn(text).flatMap((word) => {
    const name = pathIn(word);
    return name?.includes('/') ? { kind: 'path', name } : [];
  });
}

function mentionsInSpan(content: string): Found[] {
  const text = content.trim();
  if (text.length > MAX_SPAN_LENGTH) return [];
  const path = pathIn(text);
  if (path !== undefined) return [{ kind: 'path', name: path }];
  const dotted = text
    .replace(DECLARING_WORDS, '')
    .replace(/\((?:\w+ )?\*?(\w+)\)[. ](?=\w)/, '$1.')
    .replace(/\.prototype\.|::|(?<=\w)#/g, '.');
  const [, name, call] = NAME_IN_SPAN.exec(dotted) ?? [];
  if (name !== undefined) return [{ kind: 'span', name, isCall: call === undefined ? undefined : true }];
  return [...pathsIn(text), ...namesInCode(withoutStrings(text).replace(BARE_VALUE, '$1'), 'block')];
}

function mentionsInProse(text: string): Found[] {
  const words = wordsIn(text);
  const names = words.flatMap((word, at): Found[] => {
    const [, name, call] = NAME_IN_PROSE.exec(word) ?? [];
    if (name === undefined || !(call || isIdentifierShaped(name)) || pathIn(word)) return [];
    if (introducesSecret(words.slice(Math.max(at - 3, 0), at).join(' '))) return [];
    return [{ kind: 'word', name, isCall: call ? true : undefined }];
  });
  return [...names, ...pathsIn(text)];
}

/** A link with a scheme or a host leads out of the repository, and a query may hold a credential. */
function mentionsInLink(href: string): Found[] {
  if (href === '' || /^(?:[a-z][a-z\d+.-]*:|\/\/)/i.test(href)) return [];
  return [{ kind: 'link', name: percentDecoded(href.replace(/\?[^#]*/, '')) }];
}

/** Inline tokens have no lines of their own, and a code span shows its line breaks as spaces. */
export function mentionsInInline({ children, content: source }: Token, firstLine: number): Mention[] {
  const lines = source.split('\n');
  let offset = 0;
  let before = '';
  return (children ?? []).flatMap((token) => {
    const { type, content } = token;
    const line = firstLine + offset;
    let found: Found[] = [];
    if (type === 'link_open') found = mentionsInLink(String(token.attrGet('href') ?? ''));
    else if (type === 'text') found = mentionsInProse(content);
    else if (type === 'code_inline') {
      if (!introducesSecret(before)) found = mentionsInSpan(content);
      if (content.includes(' ') && offset + 1 < lines.length && !lines[offset]?.includes(content)) offset++;
    } else offset += type.endsWith('break') ? 1 : lineBreaksIn(content).length;
    if (content !== '') before = before.slice(-MAX_SPAN_LENGTH) + content;
    return found.map((mention) => ({ ...mention, line }));
  });
}

/** By line. A block of another language can name files, but its names are not this repository's. */
export function mentionsInBlock(code: string, info: string): Found[][] {
  const language = /^\w*/.exec(info.trim().toLowerCase())?.[0] ?? '';
  const family = FAMILIES.find(([pattern]) => pattern.test(language))?.[1];
  if (family === undefined && language !== '') return code.split('\n').map(pathsIn);
  const lines = code.split('\n').map((line) => (line.length > MAX_SPAN_LENGTH ? '' : line));
  const bare = lines.map((line) => withoutStrings(line).replace(BARE_VALUE, '$1'));
  const locals = new Set(bare.flatMap((line) => [...line.matchAll(LOCAL_DECLARATION)].map(([, a, b]) => a ?? b)));
  return bare.map((line) => [
    ...namesInCode(line, 'block', family).filter(({ name }) => !locals.has(name)),
    ...(family === undefined ? pathsIn(line) : []),
  ]);
}
