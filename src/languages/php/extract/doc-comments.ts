/** The tags of the doc comment above a declaration or statement. */
import type { Expression } from '../../../facts/expression.js';
import { declared, draft, UNKNOWN, type Draft } from '../../common/build.js';
import type { SyntaxNode } from '../../common/syntax-node.js';
import type { Context } from './context.js';
import { DocTypeParser } from './doc-types.js';

export interface Tag {
  /** Without the prefix of an analyser. */
  readonly name: string;
  /** What follows the name, and its offset in the file. */
  readonly text: string;
  readonly start: number;
}

const TAG = /(?<=^\s*)@(phpstan-|psalm-)?([\w-]+)/gm;
const MARKERS = /\/\*\*|\*\/|^[ \t]*\*(?!\/)/gm;
const MAX_LOOKBACK = 200;

/** The offsets of the doc comment that stands before a node, on its line or above it. */
function commentBefore({ text, comments }: Context, { start }: SyntaxNode): [start: number, end: number] | undefined {
  const above = comments.above(start);
  if (above) return [above.start, start];
  let end = start;
  while (end > start - MAX_LOOKBACK && /\s/.test(text.charAt(end - 1))) end--;
  const open = text.startsWith('*/', end - 2) ? text.lastIndexOf('/*', end - 3) : -1;
  return open < 0 ? undefined : [open, end];
}

/** An analyser's tags come last, since they refine the plain ones. */
export function tagsOf(cx: Context, node: SyntaxNode): Tag[] {
  const [start, end] = commentBefore(cx, node) ?? [0, 0];
  const written = cx.text.slice(start, end);
  if (!written.includes('@')) return [];
  const text = written.replace(MARKERS, (marker) => ' '.repeat(marker.length));
  const matches = [...text.matchAll(TAG)];
  return matches
    .map((match, position) => {
      const from = match.index + match[0].length;
      const name = (match[2] ?? '').replace(/^template-(?=extends|implements|use)|-(?:co|contra)variant$/, '');
      return {
        name,
        text: text.slice(from, matches[position + 1]?.index),
        start: start + from,
        rank: match[1] ? 1 : 0,
      };
    })
    .sort((a, b) => a.rank - b.rank);
}

export function parserOf(cx: Context, { text, start }: Tag): DocTypeParser {
  return new DocTypeParser(cx, text, start);
}

/** The types that the tags of one name give, by variable. One that names no variable is under the empty name. */
export function typesIn(cx: Context, tags: readonly Tag[], name: string): Map<string, Expression> {
  const types = new Map<string, Expression>();
  for (const tag of tags) {
    if (tag.name !== name) continue;
    const parser = parserOf(cx, tag);
    const leading = name === 'return' ? undefined : parser.take(/&?(?:\.\.\.)?\$(?!this\b)(\w+)/y)?.[1];
    if (leading !== undefined && name === 'param') continue;
    const type = parser.type();
    const variable = name === 'return' ? '' : (leading ?? parser.take(/&?(?:\.\.\.)?\$(\w+)/y)?.[1] ?? '');
    if (type !== UNKNOWN) types.set(variable, type);
  }
  return types;
}

/** Binds `@template` parameters and type aliases in the present scope. */
export function declareDocNames(cx: Context, tags: readonly Tag[], holder: Draft): void {
  for (const tag of tags) {
    if (tag.name !== 'template' && tag.name !== 'type' && tag.name !== 'import-type') continue;
    const parser = parserOf(cx, tag);
    const name = parser.take(/\w+/y)?.[0];
    if (name === undefined || cx.isBoundInThisScope(name)) continue;
    if (tag.name === 'template') {
      const parameter = draft('typeParameter', name);
      holder.typeParameters = [...holder.typeParameters, parameter];
      cx.bind(name, declared(parameter));
      if (parser.take(/(?:of|as)\s/y)) parameter.type = parser.type();
    } else if (tag.name === 'type') cx.bind(name, parser.take(/=?/y) ? parser.type() : UNKNOWN);
    else cx.bind(/\bas\s+(\w+)/.exec(tag.text)?.[1] ?? name, UNKNOWN);
  }
}
