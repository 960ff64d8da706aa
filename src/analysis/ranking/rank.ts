/**
 * Ranks the files for a task.
 *
 * Invariant: a score is the sum of its named signals times their weights, and a file is ranked only if it has a word,
 * a clue or the meaning of the task. Its history alone never brings it in.
 */
import { groupedBy } from '../../facts/grouping.js';
import type { CodeSymbol, FileInfo } from '../../graph/model.js';
import type { Snapshot } from '../../graph/snapshot.js';
import type { Commit, History } from '../history/history.js';
import type { Clue } from './clue.js';
import { unitAt, type Corpus, type RankedFile } from './corpus.js';
import { changedWith, historySignalsOf, reliabilityIn } from './history-signals.js';
import { mentionsIn, type Mentions } from './mentions.js';
import { messageClues } from './messages.js';
import { pastWorkOf, type PastWork } from './past-work.js';
import { taskTermsOf } from './task-terms.js';
import { linesOfTask } from './task-text.js';
import { pathClues } from './path-clues.js';
import { symbolClues } from './symbol-clues.js';
import { nameWorthsOf, symbolMatchesIn, type SymbolMatch } from './symbol-matches.js';
import { addTo, textSignalsOf, type Column, type QueryTerm } from './text-signals.js';
import { WEIGHTS, type SignalName, type Weights } from './weights.js';

export type Signals = Partial<Record<SignalName, number>>;

/** A file's chunk that is closest to the task in meaning. */
export interface CloseFile {
  /** In standard deviations, over chunks that are not close. */
  readonly lead: number;
  readonly startLine: number;
  readonly endLine: number;
}

export interface FileMatch {
  readonly info: FileInfo;
  readonly score: number;
  /** Before weighing. */
  readonly signals: Signals;
  /** The strongest first. */
  readonly clues: readonly Clue[];
  readonly symbols: readonly SymbolMatch[];
  /** The file's own symbol. */
  readonly whole: CodeSymbol;
  readonly closestCommit: Commit | undefined;
  readonly closestSymbol?: CodeSymbol | undefined;
}

export interface Ranking {
  /** The best first. */
  readonly files: readonly FileMatch[];
  /** The words of the first line that no file has. */
  readonly unknownWords: readonly string[];
  readonly mentions: Mentions;
  readonly terms: readonly QueryTerm[];
}

export interface RankOptions {
  readonly accepts?: ((file: FileInfo) => boolean) | undefined;
  readonly weights?: Weights;
  /** The handlers of the routes that the task requests. */
  readonly routes?: readonly Clue[];
  /** By path, when there are vectors. */
  readonly close?: ReadonlyMap<string, CloseFile> | undefined;
}

// Only these get the signals that need their symbols, or the other files' scores.
const SHORTLIST = 50;
const SYMBOLS_A_FILE = 4;
// The files whose habits speak for others.
const LEADERS = 5;

type Draft = Omit<FileMatch, 'score'> & { readonly number: number; score: number };

function scoreOf(signals: Signals, weights: Weights): number {
  let score = 0;
  for (const name in signals) score += (signals[name as SignalName] ?? 0) * weights[name as SignalName];
  return score;
}

/** A test often has a task's words more than any other file, and must not set the scale. */
function scaleOf(column: Column, { files, counts }: Corpus): number {
  let [main, any] = [0, 0];
  for (let number = 0; number < column.length; number++) {
    const value = column[number] ?? 0;
    if (value > any) any = value;
    if (value > main && counts(files[number] as RankedFile)) main = value;
  }
  return Math.max(main, any / 1.5) || 1;
}

/** A certain clue outweighs all else, and a doubtful one must not. */
function steeply(strength: number): number {
  return 0.25 * strength + 0.75 * strength ** 6;
}

function ownSignalsOf({ sideline }: RankedFile, clues: readonly Clue[]): Signals {
  const signals: Signals = {};
  for (const [kind, ofKind] of groupedBy(clues, (clue) => clue.kind)) {
    const [best = 0, ...others] = new Set(ofKind.map(({ strength }) => strength));
    const sum = Math.min(best + others.reduce((total, strength) => total + strength / 8, 0), 1);
    signals[kind] = kind === 'stack_frame' ? sum : steeply(sum);
  }
  // A file that the task names outright is wanted, whatever it is.
  const doubt = 1 - Math.max(signals.named_path ?? 0, signals.named_symbol ?? 0);
  if (sideline && doubt > 0) signals[sideline] = doubt;
  return signals;
}

function cluesByPath(
  snapshot: Snapshot,
  corpus: Corpus,
  mentions: Mentions,
  routes: readonly Clue[],
  weights: Weights,
): Map<string, Clue[]> {
  const all = [
    ...routes,
    ...pathClues(snapshot, corpus, mentions.paths),
    ...symbolClues(snapshot, corpus, mentions.identifiers),
    ...messageClues(snapshot, corpus, mentions.messages),
  ];
  const worthOf = ({ kind, strength }: Clue): number => strength * weights[kind];
  return groupedBy(
    all.sort((a, b) => worthOf(b) - worthOf(a)),
    ({ path }) => path,
  );
}

function addScaled(drafts: readonly Draft[], name: SignalName, valueOf: (draft: Draft) => number): void {
  const values = drafts.map(valueOf);
  const scale = Math.max(...values);
  for (const [at, { signals }] of drafts.entries()) if (values[at]) signals[name] = values[at] / scale;
}

function sortByScore(drafts: Draft[], weights: Weights): void {
  for (const draft of drafts) draft.score = scoreOf(draft.signals, weights);
  drafts.sort((a, b) => b.score - a.score || a.number - b.number);
}

/** The leaders vote for the files that change with them, each as far as it is likely to be right. */
function addCompanions(sorted: readonly Draft[], work: PastWork): void {
  const odds = sorted
    .slice(0, LEADERS)
    .map(({ number, score }) => [number, Math.exp(score - (sorted[0]?.score ?? 0))] as const);
  const total = odds.reduce((sum, [, each]) => sum + each, 0);
  const together = changedWith(work, new Map(odds.map(([number, each]) => [number, each / total])));
  for (const { number, signals } of sorted) if (together[number]) signals.changes_with = Math.sqrt(together[number]);
}

export function rankFiles(
  snapshot: Snapshot,
  corpus: Corpus,
  history: History,
  task: string,
  { accepts, close, routes = [], weights = WEIGHTS }: RankOptions = {},
): Ranking {
  const { files } = corpus;
  const lines = linesOfTask(task);
  const mentions = mentionsIn(lines);
  const work = pastWorkOf(history, corpus);
  const text = textSignalsOf(corpus, taskTermsOf(lines), reliabilityIn(work, corpus));
  const past = historySignalsOf(work, text.terms);
  const clues = cluesByPath(snapshot, corpus, mentions, routes, weights);
  const columns = Object.entries({ ...text.columns, ...past.columns }).map(([name, column]) => ({
    name: name as SignalName,
    column,
    scale: scaleOf(column, corpus),
  }));

  const scores = new Float64Array(files.length);
  const matching: number[] = [];
  const { coverage, joined_words: joined, file_name: fileName, folder } = text.columns;
  files.forEach((file, number) => {
    const own = clues.get(file.info.path);
    const lead = close?.get(file.info.path)?.lead ?? 0;
    if (
      !(coverage[number] || joined[number] || fileName[number] || folder[number] || own || lead) ||
      accepts?.(file.info) === false
    )
      return;
    if (own || file.sideline) scores[number] = scoreOf(ownSignalsOf(file, own ?? []), weights);
    addTo(scores, number, lead * weights.meaning);
    matching.push(number);
  });
  for (const { name, column, scale } of columns) {
    const factor = weights[name] / scale;
    for (const number of matching) addTo(scores, number, (column[number] ?? 0) * factor);
  }

  const shortlist = matching.sort((a, b) => (scores[b] ?? 0) - (scores[a] ?? 0)).slice(0, SHORTLIST);
  const nameWorths = nameWorthsOf(text.terms);
  const drafts = shortlist.map((number): Draft => {
    const file = files[number] as RankedFile;
    const own = clues.get(file.info.path) ?? [];
    const signals = ownSignalsOf(file, own);
    for (const { name, column, scale } of columns) if (column[number]) signals[name] = column[number] / scale;
    const chunk = close?.get(file.info.path);
    if (chunk) signals.meaning = chunk.lead;
    const [symbols, whole] = [
      symbolMatchesIn(file, text.terms, nameWorths, SYMBOLS_A_FILE),
      file.symbols()[0] as CodeSymbol,
    ];
    return {
      number,
      info: file.info,
      score: 0,
      signals,
      clues: own,
      symbols,
      whole,
      closestCommit: past.closestCommits.get(number),
      closestSymbol: chunk && unitAt(file, (chunk.startLine + chunk.endLine) >> 1),
    };
  });
  addScaled(drafts, 'best_symbol', ({ symbols }) => symbols[0]?.score ?? 0);
  addScaled(drafts, 'more_symbols', ({ symbols }) => symbols.slice(1).reduce((sum, { score }) => sum + score, 0));
  sortByScore(drafts, weights);
  addCompanions(drafts, work);
  sortByScore(drafts, weights);
  return { files: drafts, mentions, terms: text.terms, unknownWords: text.unknownWords };
}
