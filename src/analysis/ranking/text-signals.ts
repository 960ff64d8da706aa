/** How well the words of a task match each file's text and path. */
import { presenceOf, rarityOf } from '../../search/bm25.js';
import type { Corpus, RankedFile } from './corpus.js';
import type { TaskTerm } from './task-terms.js';

export interface QueryTerm extends TaskTerm {
  readonly rarity: number;
  readonly reliability: number;
}

/** A value for each file, by its number. */
export type Column = Float64Array;

/** How much a term in a task says about the files that have it, as log odds. */
export type Reliability = (term: number, holders: readonly number[]) => number;

const TEXT_SIGNALS = [
  'words',
  'rare_words',
  'frequent_words',
  'coverage',
  'identifiers',
  'joined_words',
  'file_name',
  'folder',
] as const;

export interface TextSignals {
  /** The most telling first. */
  readonly terms: readonly QueryTerm[];
  /** The words of the first line that no file has. */
  readonly unknownWords: readonly string[];
  readonly columns: Readonly<Record<(typeof TEXT_SIGNALS)[number], Column>>;
}

interface FoundTerm extends Omit<QueryTerm, 'reliability'> {
  /** The numbers of the files that have it, and its count in each. */
  readonly holders: readonly number[];
  readonly counts: readonly number[];
  /** Its share of all the text of the main files. */
  readonly frequency: number;
}

// Every term costs a search of every file. What a long report adds past this is its logs.
const MAX_SEARCHED_TERMS = 300;
const MAX_TERMS = 96;
const TITLE_FACTOR = 2;
// In terms.
const MEAN_PATH_LENGTH = 2.5;
// Code repeats the words of its subject, so repeats count for longer here than in BM25.
const SATURATION = 3;
const LENGTH_SHARE = 0.7;
// Dirichlet smoothing, in terms: a file shorter than this says little about what it is about.
const PRIOR_LENGTH = 1000;

export function addTo(column: Column, number: number, points: number): void {
  column[number] = (column[number] ?? 0) + points;
}

/** A log is full of words with digits, and they must not crowd out the few that a person wrote. */
function importanceOf({ word, weight, isInTitle, isIdentifier }: TaskTerm): number {
  return (/\d/.test(word) ? weight / 2 : weight + Number(isIdentifier)) + (isInTitle ? 4 : 0);
}

function search(corpus: Corpus, all: readonly TaskTerm[]): FoundTerm[] {
  const searched = all.toSorted((a, b) => importanceOf(b) - importanceOf(a)).slice(0, MAX_SEARCHED_TERMS);
  const keys = Int32Array.from(searched, ({ term }) => term);
  const tallies = searched.map(() => ({ holders: [] as number[], counts: [] as number[], mainFiles: 0, mainUses: 0 }));
  // File by file, so that each table is read while it is in the processor's cache.
  corpus.files.forEach((file, number) => {
    const isMain = corpus.counts(file);
    for (let at = 0; at < keys.length; at++) {
      const count = file.terms.countOf(keys[at] ?? 0);
      const tally = count > 0 ? tallies[at] : undefined;
      if (!tally) continue;
      tally.holders.push(number);
      tally.counts.push(count);
      if (!isMain) continue;
      tally.mainFiles++;
      tally.mainUses += count;
    }
  });
  const found = tallies.map(({ holders, counts, mainFiles, mainUses }, at) => ({
    ...(searched[at] as TaskTerm),
    holders,
    counts,
    rarity: rarityOf(mainFiles, corpus.size),
    frequency: (mainUses + 0.5) / (corpus.size * corpus.meanLength),
  }));
  return found
    .filter(({ holders, isInTitle, isJoined }) => holders.length > 0 || (isInTitle && !isJoined))
    .sort((a, b) => importanceOf(b) * b.rarity - importanceOf(a) * a.rarity)
    .slice(0, MAX_TERMS);
}

function addText(
  { files, meanLength }: Corpus,
  found: FoundTerm,
  reliability: number,
  columns: TextSignals['columns'],
): void {
  const { weight, rarity, frequency, holders, counts, isInTitle, isIdentifier, isJoined } = found;
  const titled = isInTitle ? TITLE_FACTOR * weight : weight;
  for (let at = 0; at < holders.length; at++) {
    const number = holders[at] ?? 0;
    const count = counts[at] ?? 0;
    const { length } = (files[number] as RankedFile).terms;
    if (isJoined) {
      addTo(columns.joined_words, number, titled * rarity * presenceOf(count, length / meanLength));
      continue;
    }
    if (isIdentifier) addTo(columns.identifiers, number, weight * rarity * presenceOf(count, length / meanLength));
    const presence = count / (count + SATURATION * (1 - LENGTH_SHARE + (LENGTH_SHARE * length) / meanLength));
    const excess = (count / frequency + PRIOR_LENGTH) / (length + PRIOR_LENGTH);
    addTo(columns.words, number, titled * presence * reliability);
    addTo(columns.rare_words, number, titled * presence * reliability * rarity);
    addTo(columns.coverage, number, titled * rarity);
    if (excess > 1) addTo(columns.frequent_words, number, titled * Math.log(excess));
  }
}

function addPath(
  { files, withPathTerm }: Corpus,
  { term, weight, rarity, isInTitle }: FoundTerm,
  columns: TextSignals['columns'],
): void {
  const points = (isInTitle ? TITLE_FACTOR * weight : weight) * rarity;
  for (const [column, field] of [
    [columns.file_name, 'nameTerms'],
    [columns.folder, 'folderTerms'],
  ] as const) {
    for (const number of withPathTerm[field].get(term) ?? [])
      addTo(column, number, points * presenceOf(1, (files[number] as RankedFile)[field].length / MEAN_PATH_LENGTH));
  }
}

export function textSignalsOf(corpus: Corpus, all: readonly TaskTerm[], reliabilityOf: Reliability): TextSignals {
  const terms = search(corpus, all).map((found) => ({
    ...found,
    reliability: reliabilityOf(found.term, found.holders),
  }));
  const columns = Object.fromEntries(
    TEXT_SIGNALS.map((name) => [name, new Float64Array(corpus.files.length)]),
  ) as Record<(typeof TEXT_SIGNALS)[number], Column>;
  for (const found of terms) {
    addText(corpus, found, found.reliability, columns);
    addPath(corpus, found, columns);
  }
  const { nameTerms, folderTerms } = corpus.withPathTerm;
  const isKnown = ({ term, holders }: FoundTerm): boolean =>
    holders.length > 0 || nameTerms.has(term) || folderTerms.has(term);
  const known = new Set(terms.filter(isKnown).map(({ word }) => word));
  return {
    terms,
    columns,
    unknownWords: [...new Set(terms.filter(({ isJoined }) => !isJoined).map(({ word }) => word))].filter(
      (word) => !known.has(word),
    ),
  };
}
