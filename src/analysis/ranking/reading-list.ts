/** From ranked files to the symbols to read, each with the reason. */
import type { CodeSymbol } from '../../graph/model.js';
import type { Snapshot } from '../../graph/snapshot.js';
import type { Project } from '../../indexer/derived/project.js';
import type { ProgressListener } from '../../indexer/progress.js';
import { historySoFar, type History } from '../history/history.js';
import type { CloseFiles } from '../semantic/close-files.js';
import { embeddingStatusIn } from '../semantic/status.js';
import { choicesIn, type Choice } from './choices.js';
import type { Clue } from './clue.js';
import { corpusOf, textCorpusOf, type Corpus } from './corpus.js';
import { focusIn, type Stretch } from './focus.js';
import { requestsIn } from './mentions.js';
import { otherFilesOf } from './other-files.js';
import { rankFiles, type FileMatch, type RankOptions, type Ranking } from './rank.js';
import { routeClues } from './route-clues.js';
import { symbolOddsIn } from './symbol-odds.js';
import { isQuestion, linesOfTask } from './task-text.js';
import { testBeside, type TestBeside } from './tests-beside.js';
import { textMatchesOf, withEntries } from './text-files.js';
import { QUESTION_WEIGHTS, SYMBOL_WEIGHTS, WEIGHTS, type SignalName } from './weights.js';

export interface Reading extends Choice {
  /** These are looked for when they are asked, which is only for what fits the answer. */
  readonly test: () => TestBeside | undefined;
  readonly focus: () => Stretch | undefined;
}

export interface ReadingList extends Pick<Ranking, 'unknownWords'> {
  /** Named in the task, in folders that exist. */
  readonly missingPaths: readonly string[];
  /** File by file, the best first. */
  readonly readings: readonly Reading[];
  readonly history: History;
  readonly meaning: CloseFiles;
}

export interface ReadingOptions extends RankOptions {
  readonly maxFiles: number;
  /** How many readings may be a second or third of their file. */
  readonly maxRepeats: number;
}

// Long enough for a history that is saved or short, and too short to be felt beside a first answer.
const HISTORY_GRACE_MS = 300;
// Past these many files, one that is this far behind the last of them is noise.
const MIN_FILES = 5;
const MAX_POINTS_BEHIND = 2;

export function pointsOf({ signals }: FileMatch): [SignalName, number][] {
  const points = Object.entries(signals).map(([name, value]): [SignalName, number] => [
    name as SignalName,
    value * WEIGHTS[name as SignalName],
  ]);
  return points.sort(([, a], [, b]) => b - a);
}

/** A document or a configuration file, which is here only because the task names it. */
function namedFile(whole: CodeSymbol): FileMatch {
  const clue: Clue = { kind: 'named_path', path: whole.file.path, symbol: undefined, line: undefined, strength: 1 };
  const signals = { named_path: 1 };
  return {
    info: whole.file,
    score: WEIGHTS.named_path,
    signals,
    clues: [clue],
    symbols: [],
    whole,
    closestCommit: undefined,
  };
}

/** Only for a worktree that has been embedded, since a task must not start minutes of work or send code anywhere new. */
async function meaningOf(
  task: string,
  project: Project,
  snapshot: Snapshot,
  report: ProgressListener,
): Promise<CloseFiles> {
  if (!(await embeddingStatusIn(project)).embedded) return {};
  return (await import('../semantic/close-files.js')).closeFilesTo(task, project, snapshot, report);
}

/** Finding the routes reads set-up code, so only a task with a request pays for it. */
async function routesFor(
  task: string,
  corpus: Corpus,
  project: Project,
  snapshot: Snapshot,
  report: ProgressListener,
): Promise<Clue[]> {
  const requests = requestsIn(linesOfTask(task));
  if (requests.length === 0) return [];
  const { exposuresOf } = await import('../exposure/index.js');
  return routeClues(corpus, requests, (await exposuresOf(project, snapshot, report)).exposures);
}

export async function readingListFor(
  project: Project,
  snapshot: Snapshot,
  task: string,
  options: ReadingOptions,
  report: ProgressListener,
): Promise<ReadingList> {
  // Git reads the history while the terms are made.
  await historySoFar(project);
  const corpus = await corpusOf(project, snapshot, report);
  const texts = await textCorpusOf(project, snapshot, report);
  const history = await historySoFar(project, HISTORY_GRACE_MS);
  const meaning = await meaningOf(task, project, snapshot, report);
  const routes = await routesFor(task, corpus, project, snapshot, report);
  const ranking = rankFiles(snapshot, corpus, history, task, { ...options, routes, close: meaning.files });
  const { files: ranked, mentions, terms } = ranking;
  const { found, missing } = otherFilesOf(project, corpus, mentions.paths);
  const named = found.filter(({ file }) => options.accepts?.(file) !== false).map(namedFile);
  const { leading, trailing, sourcesAhead, unknownWords } = textMatchesOf(texts, corpus, ranking, task, options);
  const isNew = ({ info }: FileMatch): boolean => !named.some((each) => each.info.path === info.path);
  const isWorthReading = ({ score }: FileMatch): boolean =>
    score > (ranked[MIN_FILES - 1]?.score ?? 0) - MAX_POINTS_BEHIND;
  const chosen = [
    ...named,
    ...ranked.slice(0, sourcesAhead),
    ...leading.filter(isNew),
    ...ranked.slice(sourcesAhead, MIN_FILES),
    ...trailing.filter(isNew),
    ...ranked.slice(MIN_FILES).filter(isWorthReading),
  ].slice(0, options.maxFiles);
  const files = await Promise.all(
    chosen.map(async (file) =>
      snapshot.files.get(file.info.path) || named.includes(file) ? file : withEntries(project, file, terms),
    ),
  );
  const linked = files.filter(({ info }) => snapshot.files.get(info.path));
  const odds = symbolOddsIn(linked, corpus, terms, isQuestion(task) ? QUESTION_WEIGHTS : SYMBOL_WEIGHTS);
  const readings = choicesIn(files, odds, options.maxRepeats).map((choice): Reading => {
    const { symbol, line } = choice;
    const needsFocus = line === undefined && symbol.parent >= 0 && snapshot.files.get(symbol.file.path);
    return {
      ...choice,
      test: () => testBeside(snapshot, corpus, symbol),
      focus: () => (needsFocus ? focusIn(snapshot, symbol, terms) : undefined),
    };
  });
  return { unknownWords, missingPaths: missing, readings, history, meaning };
}
