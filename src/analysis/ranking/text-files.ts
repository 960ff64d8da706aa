/**
 * The text files that are not source, for a task: documents, configuration and build files.
 *
 * Invariant: they are ranked apart from source and never change its order, since prose has a task's words more often
 * than the code that does the work.
 */
import type { CodeSymbol } from '../../graph/model.js';
import type { Project } from '../../indexer/derived/project.js';
import { termsIn } from '../../search/terms.js';
import { baseNameOf } from '../../workspace/paths.js';
import type { DocumentEntry } from '../documents/model.js';
import { readOutline } from '../documents/outlines/outlines.js';
import { fileAt, type Corpus, type RankedFile } from './corpus.js';
import type { FileMatch, RankOptions, Ranking, Signals } from './rank.js';
import { nameWorthsOf, symbolMatchesIn } from './symbol-matches.js';
import { taskTermsOf } from './task-terms.js';
import { linesOfTask } from './task-text.js';
import { textSignalsOf, type QueryTerm } from './text-signals.js';
import { WEIGHTS, type SignalName } from './weights.js';

export interface TextMatches {
  /** Those that fit the task clearly better than any source does, and those that fit it about as well. */
  readonly leading: readonly FileMatch[];
  readonly trailing: readonly FileMatch[];
  /** How many source files come before the leading ones. */
  readonly sourcesAhead: number;
  readonly unknownWords: readonly string[];
}

const MAX_LEADING = 2;
const MAX_TRAILING = 1;
const SHORTLIST = 20;
const COMPARED_SOURCES = 5;
// Shares of the first line's words, weighed by their rarity in source.
const MIN_SHARE = 0.4;
// Source with this share is often right even when a document has more of the words, so its best file stays first.
const MIN_SOURCE_SHARE = 0.15;
const LEADING_FACTOR = 1.5;
const TRAILING_FACTOR = 0.8;
// It has the words of every past task.
const HISTORY = /(?:^|\/)(?:change(?:log|s)|history|news|releases?|release[-_]?notes)(?:[./-]|$)/i;
// A longer entry, such as a page's only heading, says less than a passage does.
const MAX_ENTRY_LINES = 150;
const NAME_FACTOR = 2;

function shareIn(file: RankedFile | undefined, terms: readonly QueryTerm[]): number {
  const has = ({ term }: QueryTerm): boolean =>
    !!file && (file.terms.countOf(term) > 0 || file.nameTerms.includes(term));
  const sum = (some: readonly QueryTerm[]): number =>
    some.reduce((total, each) => total + each.weight * each.rarity, 0);
  return sum(terms.filter(has)) / (sum(terms) || 1);
}

export function textMatchesOf(
  texts: Corpus,
  sources: Corpus,
  ranking: Ranking,
  task: string,
  { accepts }: RankOptions,
): TextMatches {
  const { terms, columns, unknownWords } = textSignalsOf(texts, taskTermsOf(linesOfTask(task)), () => 1);
  const scaled = Object.entries(columns).map(([name, column]) => ({
    name: name as SignalName,
    column,
    scale: column.reduce((most, value) => Math.max(most, value), 0) || 1,
  }));
  const title = ranking.terms.filter(({ isInTitle, isJoined }) => isInTitle && !isJoined);
  const rivals = ranking.files.slice(0, COMPARED_SOURCES);
  const best = Math.max(0, ...rivals.map(({ info }) => shareIn(fileAt(sources, info.path), title)));
  const isPinned = rivals.some(({ clues }) => clues.some(({ kind }) => kind !== 'named_symbol'));
  const written = new Set((task.split('\n', 1)[0] ?? '').match(/[\w.-]*\w/g)?.filter((word) => /[A-Z.]/.test(word)));
  const candidates = texts.files.flatMap((file, number) => {
    const isMatched = columns.coverage[number] || columns.file_name[number];
    if (!isMatched || accepts?.(file.info) === false) return [];
    const signals: Signals = file.sideline === 'test' || file.sideline === 'vendored' ? { [file.sideline]: 1 } : {};
    for (const { name, column, scale } of scaled) if (column[number]) signals[name] = column[number] / scale;
    const isNamed = written.has(baseNameOf(file.info.path));
    if (isNamed) signals.named_path = 0.25;
    const score = Object.entries(signals).reduce((sum, [name, value]) => sum + value * WEIGHTS[name as SignalName], 0);
    return { file, signals, score, isNamed };
  });
  const [leading, trailing]: [FileMatch[], FileMatch[]] = [[], []];
  for (const { file, signals, score, isNamed } of candidates.sort((a, b) => b.score - a.score).slice(0, SHORTLIST)) {
    const share = shareIn(file, title);
    const fits = score > 0 && share >= Math.max(best * TRAILING_FACTOR, MIN_SHARE) && !HISTORY.test(file.info.path);
    if (!fits && !isNamed && rivals.length > 0) continue;
    const leads = !isPinned && share > best * (isNamed ? 1 : LEADING_FACTOR);
    if (leads ? leading.length >= MAX_LEADING : trailing.length >= MAX_TRAILING) continue;
    const symbols = symbolMatchesIn(file, terms, nameWorthsOf(terms), 2);
    const whole = file.symbols()[0] as CodeSymbol;
    (leads ? leading : trailing).push({
      info: file.info,
      score,
      signals,
      clues: [],
      symbols,
      whole,
      closestCommit: undefined,
    });
  }
  const sourcesAhead = best < MIN_SOURCE_SHARE ? 0 : 1;
  return {
    leading,
    trailing,
    sourcesAhead,
    unknownWords: ranking.unknownWords.filter((word) => unknownWords.includes(word)),
  };
}

/** Puts a file's functions, tables, rules or sections in place of its passages, where some have the task's words. */
export async function withEntries(project: Project, match: FileMatch, terms: readonly QueryTerm[]): Promise<FileMatch> {
  const outline = await readOutline(project, match.info.path);
  if (typeof outline === 'string') return match;
  const lines = outline.text.split('\n');
  const matchOf = (entry: DocumentEntry): FileMatch['symbols'][number] => {
    const { id, kind, name, startLine, endLine } = entry;
    const [inName, inText] = [new Set(termsIn(name)), new Set(termsIn(lines.slice(startLine - 1, endLine).join('\n')))];
    const found = terms.filter(({ term }) => inText.has(term) || inName.has(term));
    const points = found.reduce(
      (sum, each) => sum + each.weight * each.rarity * (inName.has(each.term) ? NAME_FACTOR : 1),
      0,
    );
    const place = { line: startLine, docLine: startLine, startLine, endLine };
    return {
      symbol: { ...match.whole, id, name, qualifiedName: name, signature: `${kind} ${name}`, parent: 0, ...place },
      score: points / (1 + (endLine - startLine) / MAX_ENTRY_LINES),
      words: () => [...new Set(found.map(({ word }) => word))],
    };
  };
  const symbols = outline.file.entries
    .filter(({ isDetail, startLine, endLine }) => !isDetail && endLine - startLine < MAX_ENTRY_LINES)
    .map(matchOf)
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score);
  // What the task is about may lie between the entries.
  const isAsGood = (symbols[0]?.words().length ?? 0) * 2 > (match.symbols[0]?.words().length ?? 0);
  return isAsGood ? { ...match, symbols } : match;
}
