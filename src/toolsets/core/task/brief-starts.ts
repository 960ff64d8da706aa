/** Where a brief says to start reading. */
import { wholeFileAt } from '../../../analysis/ranking/other-files.js';
import { readingListFor, type Reading } from '../../../analysis/ranking/reading-list.js';
import type { CodeSymbol, FileInfo } from '../../../graph/model.js';
import { notIndexed } from '../../../toolkit/file-lookup.js';
import { historyNotices } from '../../../toolkit/history-notices.js';
import type { Notice } from '../../../toolkit/report.js';
import { findSymbol } from '../../../toolkit/symbol-lookup.js';
import type { ToolContext } from '../../../toolkit/tool.js';
import { pathsAt } from './task-scope.js';

export interface Delegation {
  readonly task: string;
  readonly files: readonly string[];
  readonly symbols: readonly string[];
}

export type Start = Pick<Reading, 'symbol' | 'reasons'>;

export interface Scope {
  readonly starts: readonly Start[];
  /** The paths that are delegated. */
  readonly given: ReadonlySet<string>;
  readonly notices: readonly Notice[];
}

const RANKED_FILES = 6;
const RANKED_REPEATS = 4;
// More than this are a folder, of which only the best matches are worth naming.
const MAX_NAMED_FILES = 12;
const MAX_MISSING_FILES = 3;

export async function startsOf({ task, files, symbols }: Delegation, context: ToolContext): Promise<Scope> {
  const { project, snapshot, wait } = context;
  const named = symbols.map((written) => findSymbol(snapshot, written).symbol);
  const scopes = files.map((written) => ({ written, paths: pathsAt(context, written) }));
  const given = new Set(scopes.flatMap(({ paths }) => paths));
  const accepts = given.size > 0 ? ({ path }: FileInfo): boolean => given.has(path) : undefined;
  const isListed = given.size <= MAX_NAMED_FILES;
  const options = {
    accepts,
    maxFiles: isListed ? Math.max(given.size, RANKED_FILES) : RANKED_FILES,
    maxRepeats: RANKED_REPEATS,
  };
  const { readings, history } = await wait((report) => readingListFor(project, snapshot, task, options, report));
  const starts = new Map<CodeSymbol, Start>(named.map((symbol) => [symbol, { symbol, reasons: ['delegated'] }]));
  for (const reading of readings) if (!starts.has(reading.symbol)) starts.set(reading.symbol, reading);
  const covered = new Set([...starts.keys()].map(({ file }) => file.path));
  for (const path of isListed || starts.size === 0 ? [...given].slice(0, MAX_NAMED_FILES) : []) {
    const symbol = covered.has(path) ? undefined : (snapshot.symbolsIn(path)[0] ?? wholeFileAt(project, path));
    if (symbol) starts.set(symbol, { symbol, reasons: ['delegated'] });
  }
  // The subagent may be the one to create such a file, so it is no error.
  const missing = scopes.filter(({ paths }) => paths.length === 0).slice(0, MAX_MISSING_FILES);
  const notices = [
    ...missing.map(({ written }) => ({ note: notIndexed(snapshot, written).message })),
    ...historyNotices(history),
  ];
  return { starts: [...starts.values()], given, notices };
}
