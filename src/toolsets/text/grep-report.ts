/** The answer of `grep`. */
import { BYTES_PER_TOKEN, clampedTokens, DEFAULT_TOKENS } from '../../toolkit/budget.js';
import type { Part, Row } from '../../toolkit/report.js';
import { labelOf } from '../../toolkit/rows/symbol-rows.js';
import type { FilesContext } from '../../toolkit/tool.js';
import { counted, quoted } from '../../toolkit/wording.js';
import { excerptOf } from './excerpt.js';
import { IGNORED_HINT, writtenPath } from './file-wording.js';
import { findMatches, type Match, type TextQuestion } from './matches.js';

interface GrepArguments {
  readonly pattern: string;
  readonly path?: string | undefined;
  readonly file_pattern?: string | undefined;
  readonly recursive?: boolean | undefined;
  readonly ignore_case?: boolean | undefined;
  readonly fixed?: boolean | undefined;
  readonly context?: number | undefined;
  readonly include_ignored?: boolean | undefined;
  readonly max_matches?: number | undefined;
  readonly offset?: number | undefined;
  readonly max_tokens?: number | undefined;
}

const DEFAULT_MATCHES = 1000;
// A line break, the indent, a digit and a colon.
const MIN_ROW_BYTES = 5;

function questionOf(args: GrepArguments): TextQuestion {
  const room = (clampedTokens(args.max_tokens ?? DEFAULT_TOKENS) * BYTES_PER_TOKEN) / MIN_ROW_BYTES;
  return {
    pattern: { source: args.pattern, isFixed: args.fixed ?? false, ignoresCase: args.ignore_case ?? false },
    path: args.path ?? '.',
    glob: args.file_pattern,
    isRecursive: args.recursive ?? true,
    includesIgnored: args.include_ignored ?? false,
    offset: args.offset ?? 0,
    limit: Math.min(args.max_matches ?? DEFAULT_MATCHES, Math.ceil(room) + 1),
  };
}

function rowOf(match: Match, context: number, isFirst: boolean): Row {
  const { file, line, column, symbol, lines, previous = -Infinity, next = Infinity } = match;
  const text = excerptOf(match.text, column);
  const place = `${line}${symbol ? ` ${labelOf(symbol)}` : ''}:`;
  const data = { file, line, column, ...(symbol && { in: symbol.id }), text };
  if (context === 0) return { group: writtenPath(file), text: `${place} ${text.trimStart()}`, data };

  const before = lines.slice(Math.max(line - 1 - context, 0), line - 1).map((each) => excerptOf(each));
  const after = lines.slice(line, line + context).map((each) => excerptOf(each));
  // The text gives no line twice, where the data gives each match all its context.
  const shownUpTo = isFirst ? 0 : previous + context;
  const numbered = (texts: readonly string[], first: number): string[] =>
    texts.flatMap((each, at) => (first + at > shownUpTo || first > line ? `${first + at}- ${each}`.trimEnd() : []));
  const rows = [
    ...numbered(before, line - before.length),
    `${place} ${text}`,
    ...numbered(after.slice(0, next - line - 1), line + 1),
  ];
  return { group: writtenPath(file), text: rows.join('\n  '), data: { ...data, before, after } };
}

function noMatch({ pattern, includesIgnored, glob = '' }: TextQuestion, isGlobEmpty: boolean): string {
  const isGrepAlternation = !pattern.isFixed && pattern.source.includes('\\|');
  const hints = isGrepAlternation ? ['write a|b for either, since \\| is a plain bar'] : [];
  const cause = isGlobEmpty ? `nothing was searched, since no file matches ${quoted(glob)}` : 'no line matches';
  return [cause, ...hints, ...(includesIgnored ? [] : [IGNORED_HINT])].join('; ');
}

export async function grepReport(args: GrepArguments, context: FilesContext): Promise<Part[]> {
  const question = questionOf(args);
  const { total, fileCount, fallbackReason, notices, at, selectsNoFile } = await findMatches(question, context);
  const found = `${counted(total, 'match', 'matches')} in ${counted(fileCount, 'file')}`;
  const rowAt = (position: number): Row => rowOf(at(position), args.context ?? 0, position === question.offset);
  const matches = {
    key: 'matches',
    heading: total === 0 ? noMatch(question, await selectsNoFile()) : found,
    count: total,
    rowAt,
  };
  return [
    { text: '', data: { files: fileCount, engine: fallbackReason === undefined ? 'ripgrep' : 'node-fallback' } },
    { name: 'matches', sections: [matches], defaultLimit: DEFAULT_MATCHES },
    ...(fallbackReason === undefined
      ? []
      : [{ note: `searched by the slower node-fallback, since ${fallbackReason}` }]),
    ...notices,
  ];
}
