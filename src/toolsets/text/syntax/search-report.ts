/** The answer of `ast_grep_search`. */
import type { Snapshot } from '../../../graph/snapshot.js';
import { section, type Part, type Row } from '../../../toolkit/report.js';
import type { ToolContext } from '../../../toolkit/tool.js';
import { clipped, counted } from '../../../toolkit/wording.js';
import type { SearchArguments } from './arguments.js';
import { noMatchParts } from './hints.js';
import { describeMatch, matchesOf, type PlacedMatch } from './match-rows.js';
import { CODE_GRAMMARS, compileRules, namedGrammars, rulesOf } from './query.js';
import { scan } from './scan.js';
import { filesInScope, grammarsAmong } from './scope.js';

const DEFAULT_MATCHES = 50;
const MAX_SHOWN_LENGTH = 160;
const CONTEXT_LINES = 3;
const MAX_SLICE_LINES = 80;

function oneLine(text: string): string {
  return clipped(text.replace(/\s*\n\s*/g, ' '), MAX_SHOWN_LENGTH);
}

function positionRow({ hit: { path }, match: { line, column } }: PlacedMatch): Row {
  return { group: path, isInline: true, text: `L${line}:${column}`, data: { file: path, line, column } };
}

function fullRow(snapshot: Snapshot, placed: PlacedMatch, namesRule: boolean): Row {
  const { path } = placed.hit;
  const { line, column, endLine, endColumn, kind, ruleId } = placed.match;
  const { text, symbol, captures } = describeMatch(snapshot, placed);
  const message = placed.match.message && oneLine(placed.match.message);
  const label = [namesRule && ruleId, message].filter(Boolean).join(': ');
  const offset = Math.max(line - CONTEXT_LINES, 1);
  const lines = endLine > line ? `${line}-${endLine}` : line;
  return {
    group: path,
    text: `${lines}${symbol ? ` ${symbol.qualifiedName}` : ''}: ${oneLine(text)}${label && ` [${label}]`}`,
    data: {
      file: path,
      line,
      column,
      end_line: endLine,
      end_column: endColumn,
      kind,
      text,
      symbol: symbol?.id,
      captures,
      ...(namesRule && { rule: ruleId }),
      message,
      read_slice: { path, offset, limit: Math.min(endLine + CONTEXT_LINES - offset + 1, MAX_SLICE_LINES) },
    },
  };
}

async function validationReport(args: SearchArguments, context: ToolContext): Promise<Part[]> {
  const rules = rulesOf(args);
  const wanted = namedGrammars(args, rules) ?? grammarsAmong(filesInScope(context, args, undefined));
  const { ruleSet, notices } = await compileRules(rules, wanted.length > 0 ? wanted : CODE_GRAMMARS);
  const languages = ruleSet.grammarsOf();
  const doubts = ruleSet
    .doubtfulPatterns()
    .map((pattern) => `\`${oneLine(pattern)}\` parses only with errors, so it may match nothing`);
  return [
    { text: `valid in ${languages.join(', ')}; nothing was searched`, data: { valid: true, languages } },
    ...doubts.map((note) => ({ state: 'unconfirmed', note }) as const),
    ...[...ruleSet.unavailable.values()].map((note) => ({ state: 'unavailable', note }) as const),
    ...notices,
  ];
}

export async function searchReport(args: SearchArguments, context: ToolContext): Promise<Part[]> {
  if (args.validate_only) return validationReport(args, context);
  const found = await scan(args, context);
  const matches = matchesOf(found.hits);
  const heading = `${counted(matches.length, 'match', 'matches')} in ${counted(found.hits.length, 'file')}`;
  const rowOf = (each: PlacedMatch): Row =>
    args.group_by_file ? positionRow(each) : fullRow(context.snapshot, each, found.rules.length > 1);
  return [
    { text: '', data: { languages: found.grammars, files_searched: found.searched, files_matched: found.hits.length } },
    ...(matches.length === 0 ? noMatchParts(args, found) : []),
    { name: 'matches', sections: [section('matches', heading, matches, rowOf)], defaultLimit: DEFAULT_MATCHES },
    ...found.notices,
  ];
}
