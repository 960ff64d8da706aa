/** From ranked files to the symbols to read, each with the reason. */
import type { CodeSymbol } from '../../graph/model.js';
import type { Snapshot } from '../../graph/snapshot.js';
import type { Project } from '../../indexer/derived/project.js';
import type { ProgressListener } from '../../indexer/progress.js';
import { historySoFar, type History } from '../history/history.js';
import type { CloseFiles } from '../semantic/close-files.js';
import { embeddingStatusIn } from '../semantic/status.js';
import type { Clue } from './clue.js';
import { corpusOf, textCorpusOf } from './corpus.js';
import { otherFilesOf } from './other-files.js';
import { rankFiles, type FileMatch, type RankOptions, type Ranking } from './rank.js';
import { testBeside, type TestBeside } from './tests-beside.js';
import { textMatchesOf, withEntries } from './text-files.js';
import { WEIGHTS, type SignalName } from './weights.js';

export interface Reading {
  /** A file's own symbol where no declaration stands out. */
  readonly symbol: CodeSymbol;
  /** The line that a stack frame, a path or a message points at. */
  readonly line: number | undefined;
  readonly file: FileMatch;
  readonly reasons: readonly string[];
  /** Looked for when it is asked, which it is only for what fits the answer. */
  readonly test: () => TestBeside | undefined;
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
// By the file's rank. A file further down gets one, unless the task points at more.
const SYMBOLS_BY_RANK = [3, 2, 2];
const MAX_CLUES_A_FILE = 4;
// A symbol is worth reading beside its file's best with this share of that one's score.
const MIN_SHARE_OF_BEST = 0.6;
// A weaker clue leaves the choice of symbol to the words.
const MIN_CLUE_STRENGTH = 0.15;
// With a smaller lead in meaning, so do the vectors.
const MIN_MEANING_LEAD = 1;
const MAX_QUOTED_WORDS = 4;
// A signal that adds fewer points is not why a file was chosen.
const MIN_REASON_POINTS = 0.6;

const CLUE_WORDING: Readonly<Record<Clue['kind'], string>> = {
  stack_frame: 'stack frame',
  named_path: 'path in the task',
  named_symbol: 'named in the task',
  message: 'has the message',
};

export function pointsOf({ signals }: FileMatch): [SignalName, number][] {
  const points = Object.entries(signals).map(([name, value]): [SignalName, number] => [
    name as SignalName,
    value * WEIGHTS[name as SignalName],
  ]);
  return points.sort(([, a], [, b]) => b - a);
}

function fileReasonsOf({ signals, closestCommit, clues }: FileMatch): string[] {
  const tells = (name: SignalName): boolean => (signals[name] ?? 0) * WEIGHTS[name] >= MIN_REASON_POINTS;
  return [
    ...clues
      .filter(({ symbol }) => !symbol)
      .slice(0, 1)
      .map(({ kind }) => CLUE_WORDING[kind]),
    ...(tells('file_name') ? ['file name'] : []),
    ...(closestCommit && tells('similar_commits') ? [`similar commit ${closestCommit.id.slice(0, 9)}`] : []),
  ];
}

type Choice = Pick<Reading, 'symbol' | 'line' | 'reasons'>;

function choicesIn({ whole, clues, symbols, closestSymbol, signals }: FileMatch, rank: number): Choice[] {
  const choices = new Map<CodeSymbol, Choice>();
  for (const { symbol, line, kind, strength } of clues) {
    if (symbol && strength >= MIN_CLUE_STRENGTH && !choices.has(symbol) && choices.size < MAX_CLUES_A_FILE)
      choices.set(symbol, {
        symbol,
        line,
        reasons: [`${CLUE_WORDING[kind]}${line === undefined ? '' : `, line ${line}`}`],
      });
  }
  const declared = symbols.filter(({ symbol }) => symbol.parent >= 0);
  const isTold = (signals.meaning ?? 0) >= MIN_MEANING_LEAD || declared.length === 0;
  if (closestSymbol && isTold && choices.size === 0)
    choices.set(closestSymbol, { symbol: closestSymbol, line: undefined, reasons: ['meaning'] });
  for (const { symbol, score, words } of declared) {
    const isClose = score >= (declared[0]?.score ?? 0) * MIN_SHARE_OF_BEST;
    if (!isClose || choices.has(symbol) || choices.size >= (SYMBOLS_BY_RANK[rank] ?? 1)) continue;
    choices.set(symbol, { symbol, line: undefined, reasons: [wordsReason(words())] });
  }
  const reasons = symbols[0] ? [wordsReason(symbols[0].words())] : [];
  return choices.size > 0 ? [...choices.values()] : [{ symbol: whole, line: undefined, reasons }];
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

function wordsReason(words: readonly string[]): string {
  return `words: ${words.slice(0, MAX_QUOTED_WORDS).join(' ')}`;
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
  const ranking = rankFiles(snapshot, corpus, history, task, { ...options, close: meaning.files });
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
  let repeats = options.maxRepeats;
  const readings = files.flatMap((file, rank) => {
    const choices = choicesIn(file, rank).slice(0, repeats + 1);
    repeats -= choices.length - 1;
    return choices.map(({ symbol, line, reasons }, position): Reading => {
      const all = position === 0 ? [...reasons, ...fileReasonsOf(file)] : reasons;
      return {
        symbol,
        line,
        file,
        reasons: all.length > 0 ? all : ['path'],
        test: () => testBeside(snapshot, corpus, symbol),
      };
    });
  });
  return { unknownWords, missingPaths: missing, readings, history, meaning };
}
