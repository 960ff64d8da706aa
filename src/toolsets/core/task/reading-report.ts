/** The answer of `minimal_context`. */
import { conventionsOf, type Convention } from '../../../analysis/conventions/conventions.js';
import { pointsOf, readingListFor, type Reading, type ReadingList } from '../../../analysis/ranking/reading-list.js';
import type { TestBeside } from '../../../analysis/ranking/tests-beside.js';
import type { FileInfo } from '../../../graph/model.js';
import { partialNotices, wordPattern } from '../../../toolkit/blind-spots.js';
import { clampedTokens } from '../../../toolkit/budget.js';
import { historyNotices } from '../../../toolkit/history-notices.js';
import { notIndexed } from '../../../toolkit/file-lookup.js';
import { section, type Fact, type Notice, type Part, type Row } from '../../../toolkit/report.js';
import { declarationOf, labelOf, labelsOf, rangeOf } from '../../../toolkit/rows/symbol-rows.js';
import type { ToolContext } from '../../../toolkit/tool.js';
import { clipped, someOf, tagsOf } from '../../../toolkit/wording.js';
import { pathsAt } from './task-scope.js';

export interface ReadingQuestion {
  readonly task: string;
  readonly path?: string | undefined;
  readonly conventions?: boolean | undefined;
  readonly explain?: boolean | undefined;
  readonly maxTokens: number;
}

const MIN_FILES = 10;
// A reading takes about this many tokens as JSON. Five files come before a second reading of any.
const TOKENS_A_READING = 115;
const FILES_BEFORE_REPEATS = 5;
// A later file is seldom the one, so the text gives it a line.
const FILES_IN_FULL = 5;
const MAX_SIGNATURE_LENGTH = 100;
// Below this budget, five files fit only without their signatures and tests.
const TERSE_TOKENS = 700;
const CONVENTION_CHARACTERS = 600;
const MAX_UNKNOWN_WORDS = 5;

const rounded = (value: number): number => Math.round(value * 100) / 100;

export function placeOfTest({ path, line }: TestBeside): string {
  return line === undefined ? path : `${path}:${line}`;
}

/** `Class.method(a, b)`, or what else says both where a symbol lies and what it takes. */
export function shapeOf({ symbol }: Pick<Reading, 'symbol'>): string {
  if (symbol.kind === 'module')
    return symbol.parent < 0 ? 'whole file' : clipped(symbol.signature, MAX_SIGNATURE_LENGTH) || 'passage';
  const [declaration, label] = [clipped(declarationOf(symbol), MAX_SIGNATURE_LENGTH), labelOf(symbol)];
  if (symbol.container === '' || symbol.kind === 'test') return declaration;
  const word = wordPattern(symbol.name);
  const showsHolder = declaration.includes(symbol.container);
  return showsHolder
    ? declaration
    : word.test(declaration)
      ? declaration.replace(word, () => label)
      : `${label}: ${declaration}`;
}

function terseRow({ symbol, reasons: [reason] }: Reading): Row {
  const { file, qualifiedName, startLine, endLine } = symbol;
  return {
    text: `${file.path}:${rangeOf(symbol)}${symbol.kind === 'module' ? symbol.signature && ` ${symbol.name}` : ` ${labelOf(symbol)}`} (${reason})`,
    data: { file: file.path, name: qualifiedName, start_line: startLine, end_line: endLine, why: [reason] },
  };
}

function readingRow(reading: Reading, previous: Reading | undefined, explains: boolean): Row {
  const { symbol, line, file, reasons } = reading;
  const isFirst = previous?.file !== file;
  const [test, focus] = [reading.test(), reading.focus()];
  const isNewTest = test !== undefined && (isFirst || test.path !== previous.test()?.path);
  const labels = labelsOf(symbol).filter((label) => label !== 'local');
  const points = explains
    ? pointsOf(file)
        .map(([name, value]) => [name, rounded(value)] as const)
        .filter(([, value]) => value !== 0)
    : [];
  const sum = `${rounded(file.score)} = ${points.map(([name, value]) => `${name} ${value}`).join(', ')}`;
  const text = [
    `${rangeOf(symbol)} ${shapeOf(reading)}${tagsOf(labels)}  (${[...reasons, ...(focus ? [`most at ${rangeOf(focus)}`] : [])].join('; ')})`,
    ...(isNewTest ? [`  test: ${placeOfTest(test)}`] : []),
    ...(explains && isFirst ? [`  score ${sum}`] : []),
  ];
  const data = {
    id: symbol.id,
    file: symbol.file.path,
    name: symbol.qualifiedName,
    kind: symbol.kind,
    start_line: symbol.startLine,
    end_line: symbol.endLine,
    ...(line !== undefined && { line }),
    ...(focus && { focus: [focus.startLine, focus.endLine] }),
    signature: clipped(symbol.signature, MAX_SIGNATURE_LENGTH),
    ...(labels.length > 0 && { labels }),
    why: reasons,
    ...(test && { test: placeOfTest(test) }),
    score: rounded(file.score),
    ...(explains && { signals: Object.fromEntries(points) }),
  };
  return { group: symbol.file.path, text: text.join('\n  '), data };
}

/** Where there are several languages, each statement says which it is about. */
export function statementOf(all: readonly Convention[]): (convention: Convention) => string {
  const isMixed = new Set(all.map(({ language }) => language)).size > 1;
  return ({ language, statement }) => (isMixed ? `${language} ${statement}` : statement);
}

async function conventionsFact({ project, snapshot, wait }: ToolContext): Promise<Fact> {
  const all = await wait((report) => conventionsOf(project, snapshot, report));
  let room = CONVENTION_CHARACTERS;
  const shown = all.map(statementOf(all)).filter((statement) => (room -= statement.length) >= 0);
  const text =
    shown.length > 0 ? ['house style:', ...shown].join('\n  ') : 'house style: too little code to measure one';
  return { text, data: { conventions: shown }, isBeyondBudget: true };
}

function doubtsAbout({ readings, unknownWords, missingPaths, history, meaning }: ReadingList): Notice[] {
  const words = someOf(
    unknownWords.map((word) => clipped(word, 40)),
    MAX_UNKNOWN_WORDS,
  );
  if (readings.length === 0)
    return [{ note: 'try other words, a name or a path; lock files, data and secrets are not ranked' }];
  return [
    ...(unknownWords.length > 0 ? [{ note: `no source file has the words: ${words}` }] : []),
    ...(missingPaths.length > 0 ? [{ note: `there is no file ${someOf(missingPaths, 2)}` }] : []),
    ...partialNotices(
      readings.map(({ symbol }) => symbol.file),
      'symbols there may be missing',
    ),
    ...historyNotices(history),
    ...(meaning.problem === undefined
      ? []
      : [{ state: 'unavailable' as const, note: `ranked without vectors: ${clipped(meaning.problem, 160)}` }]),
  ];
}

export async function readingReport(question: ReadingQuestion, context: ToolContext): Promise<Part[]> {
  const { task, path, conventions, explain = false } = question;
  const { project, snapshot, wait } = context;
  const scope = path === undefined ? undefined : new Set(pathsAt(context, path));
  if (path !== undefined && scope?.size === 0) throw notIndexed(snapshot, path);
  const accepts = scope && ((file: FileInfo): boolean => scope.has(file.path));
  const style = conventions ? [await conventionsFact(context)] : [];
  if (task === '')
    return [
      { text: 'the task is empty; say in a sentence what you want to do or find', data: { items: [] } },
      ...style,
    ];

  const tokens = clampedTokens(question.maxTokens);
  const room = Math.floor(tokens / TOKENS_A_READING);
  const options = {
    accepts,
    maxFiles: Math.max(MIN_FILES, room >> 1),
    maxRepeats: explain ? 0 : Math.max((room - FILES_BEFORE_REPEATS) >> 1, 0),
  };
  const list = await wait((report) => readingListFor(project, snapshot, task, options, report));
  const { readings, history } = list;
  const files = [...new Set(readings.map(({ file }) => file))];
  const rowOf = (at: number): Row => {
    const reading = readings[at] as Reading;
    if (tokens < TERSE_TOKENS && !explain) return terseRow(reading);
    const row = readingRow(reading, readings[at - 1], explain);
    const isBrief = !explain && files.indexOf(reading.file) >= FILES_IN_FULL && reading.line === undefined;
    return isBrief ? { text: terseRow(reading).text, data: row.data } : row;
  };
  const basis = {
    ranked_by: history.commits.length > 0 ? 'text and history' : 'text',
    ...(list.meaning.files && { with_vectors: true }),
    ...(history.head && { revision: history.head.id }),
  };
  return [
    { text: '', data: tokens < TERSE_TOKENS ? {} : basis },
    { name: 'items', sections: [section('items', '', [...readings.keys()], rowOf, 'no source file matches the task')] },
    ...doubtsAbout(list),
    ...style,
  ];
}
