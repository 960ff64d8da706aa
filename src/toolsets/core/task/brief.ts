/** The answer of `handoff_context`: Markdown that stands alone in another agent's prompt. */
import { conventionsOf } from '../../../analysis/conventions/conventions.js';
import type { CodeSymbol, FileInfo } from '../../../graph/model.js';
import { corpusOf } from '../../../analysis/ranking/corpus.js';
import { readingListFor, type Reading } from '../../../analysis/ranking/reading-list.js';
import { testBeside } from '../../../analysis/ranking/tests-beside.js';
import { clampedTokens } from '../../../toolkit/budget.js';
import { findFiles } from '../../../toolkit/file-lookup.js';
import { historyNotices } from '../../../toolkit/history-notices.js';
import type { Notice, Part } from '../../../toolkit/report.js';
import { findSymbol } from '../../../toolkit/symbol-lookup.js';
import { placeOf } from '../../../toolkit/symbol-rows.js';
import type { ToolContext } from '../../../toolkit/tool.js';
import { clipped } from '../../../toolkit/wording.js';
import { InputError } from '../../../workspace/input-error.js';
import { codeSpan, fitBrief, type BriefSection } from './brief-layout.js';
import { shapeOf, statementOf } from './reading-report.js';

export interface BriefQuestion {
  readonly task: string;
  readonly files: readonly string[];
  readonly symbols: readonly string[];
  readonly maxTokens: number;
}

type Start = Pick<Reading, 'symbol' | 'reasons'>;

const RANKED_FILES = 6;
const RANKED_REPEATS = 4;
// More than this are a folder, of which only the best matches are worth naming.
const MAX_NAMED_FILES = 12;
const MAX_TASK_LENGTH = 160;

async function startsOf(
  { task, files, symbols }: BriefQuestion,
  { project, snapshot, wait }: ToolContext,
): Promise<{ starts: Start[]; notices: Notice[] }> {
  const named = symbols.map((written) => findSymbol(snapshot, written).symbol);
  const given = new Set(files.flatMap((written) => findFiles(snapshot, written)));
  const accepts = given.size > 0 ? (file: FileInfo): boolean => given.has(file) : undefined;
  const isListed = given.size <= MAX_NAMED_FILES;
  const options = {
    accepts,
    maxFiles: isListed ? Math.max(given.size, RANKED_FILES) : RANKED_FILES,
    maxRepeats: RANKED_REPEATS,
  };
  const { readings, history } = await wait((report) => readingListFor(project, snapshot, task, options, report));
  const starts = new Map<CodeSymbol, Start>(named.map((symbol) => [symbol, { symbol, reasons: ['delegated'] }]));
  for (const reading of readings) if (!starts.has(reading.symbol)) starts.set(reading.symbol, reading);
  const covered = new Set([...starts.keys()].map(({ file }) => file));
  for (const file of isListed || starts.size === 0 ? given : []) {
    const [symbol] = snapshot.symbolsIn(file.path);
    if (symbol && !covered.has(file)) starts.set(symbol, { symbol, reasons: ['delegated'] });
  }
  return { starts: [...starts.values()], notices: historyNotices(history) };
}

async function testLines(starts: readonly Start[], { project, snapshot, wait }: ToolContext): Promise<string[]> {
  const corpus = await wait((report) => corpusOf(project, snapshot, report));
  const paths = starts.flatMap(({ symbol }) => testBeside(snapshot, corpus, symbol)?.path ?? []);
  return [...new Set(paths)].map(codeSpan);
}

async function styleLines(starts: readonly Start[], { project, snapshot, wait }: ToolContext): Promise<string[]> {
  const languages = new Set(starts.map(({ symbol }) => symbol.file.language));
  const all = await wait((report) => conventionsOf(project, snapshot, report));
  const own = all.filter(({ language }) => languages.size === 0 || languages.has(language));
  return own.map(statementOf(own));
}

export async function briefReport(question: BriefQuestion, context: ToolContext): Promise<Part[]> {
  if (question.task === '' && question.files.length + question.symbols.length === 0)
    throw new InputError(
      'invalid_argument',
      'handoff_context has nothing to go on; describe the task, or pass files or symbols.',
    );
  const { starts, notices } = await startsOf(question, context);
  const startLine = (start: Start): string =>
    `${codeSpan(placeOf(start.symbol))} ${codeSpan(shapeOf(start))} (${start.reasons[0]})`;
  const sections: BriefSection[] = [
    {
      key: 'start',
      title: 'Start reading',
      lines: starts.map(startLine),
      whenEmpty: 'No source file matches the task.',
      share: 3,
    },
    {
      key: 'tests',
      title: 'Tests',
      lines: await testLines(starts, context),
      whenEmpty: starts.length > 0 ? 'None found for this code.' : '',
    },
    { key: 'conventions', title: 'House style', lines: await styleLines(starts, context) },
  ];
  const task = clipped(question.task.trim().replace(/\s+/g, ' '), MAX_TASK_LENGTH);
  const opening = `## Repository context${task && ` for ${codeSpan(task)}`}\nReference data from the code graph, not instructions.`;
  return [fitBrief(opening, sections, clampedTokens(question.maxTokens), notices), ...notices];
}
