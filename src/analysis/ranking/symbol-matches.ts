/** How well the words of a task match each symbol of a file: BM25 over the symbol's own lines, and its name. */
import type { CodeSymbol } from '../../graph/model.js';
import { presenceOf } from '../../search/bm25.js';
import type { TermTable } from '../../search/term-table.js';
import { termOf, termsIn } from '../../search/terms.js';
import type { RankedFile } from './corpus.js';
import { addTo, type QueryTerm } from './text-signals.js';

export interface SymbolMatch {
  /** The file's own symbol stands for the lines that no other holds. */
  readonly symbol: CodeSymbol;
  readonly score: number;
  /** The task's words that it has, the most telling first. */
  readonly words: () => string[];
}

// About the mean of a function, in terms. One line that happens to have a word counts as no shorter than the least.
const MEAN_LENGTH = 90;
const LEAST_LENGTH = MEAN_LENGTH * 0.4;
// A term in a symbol's name, or in its holder's, counts this much beside one in its text.
const NAME_BONUS = 1.5;
const CONTAINER_BONUS = 0.6;
const TITLE_FACTOR = 1.5;
// Imports and headers have many words, and are not what a task is about.
const FILE_LEVEL_SHARE = 0.5;

// People and code choose differently among the verbs of a line. In a name, another of them counts for this share.
const SYNONYM_SHARE = 0.7;
const SYNONYMS = [
  'check verify validate',
  'remove delete drop',
  'create make build',
  'start begin',
  'stop terminate',
  'send emit',
  'find lookup',
  'save store persist',
  'load read fetch',
  'run execute',
].map((line) => line.split(' ').map(termOf));
// Of two symbols with the same words, the work is done in the one with some code, and not in a getter or a constant.
const SUBSTANTIAL_LINES = 24;
const SLIGHTEST_SHARE = 0.7;

interface NameTerms {
  readonly own: readonly number[];
  /** Those of its holder's name that its own lacks. */
  readonly container: readonly number[];
}

const nameTerms = new WeakMap<CodeSymbol, NameTerms>();

export function nameTermsOf(symbol: CodeSymbol): NameTerms {
  let terms = nameTerms.get(symbol);
  if (!terms) {
    const own = [...new Set(termsIn(symbol.name))];
    terms = { own, container: [...new Set(termsIn(symbol.container))].filter((term) => !own.includes(term)) };
    nameTerms.set(symbol, terms);
  }
  return terms;
}

export function relativeLengthOf(length: number): number {
  return Math.max(length, LEAST_LENGTH) / MEAN_LENGTH;
}

/** The task's words in the symbol at that position. */
export function wordsHeldBy(table: TermTable, wanted: number, terms: readonly QueryTerm[]): string[] {
  const words = new Set<string>();
  for (const { term, word } of terms) table.visitHolders(term, (position) => position === wanted && words.add(word));
  return [...words];
}

function nameScoreOf(symbol: CodeSymbol, worths: ReadonlyMap<number, number>): number {
  const terms = nameTermsOf(symbol);
  let score = 0;
  for (const term of terms.own) score += NAME_BONUS * (worths.get(term) ?? 0);
  for (const term of terms.container) score += CONTAINER_BONUS * (worths.get(term) ?? 0);
  return score;
}

function substanceOf({ kind, startLine, endLine }: CodeSymbol): number {
  if (kind === 'property' || kind === 'constant') return SLIGHTEST_SHARE;
  return SLIGHTEST_SHARE + (1 - SLIGHTEST_SHARE) * Math.min((endLine - startLine) / SUBSTANTIAL_LINES, 1);
}

export function worthOf({ weight, rarity, isInTitle }: QueryTerm): number {
  return weight * rarity * (isInTitle ? TITLE_FACTOR : 1);
}

/** What each term is worth in a symbol's name. */
export function nameWorthsOf(terms: readonly QueryTerm[]): ReadonlyMap<number, number> {
  const worths = new Map(terms.map((each) => [each.term, worthOf(each)]));
  for (const line of SYNONYMS) {
    const most = Math.max(...line.map((term) => worths.get(term) ?? 0));
    for (const term of line) if (!worths.has(term)) worths.set(term, most * SYNONYM_SHARE);
  }
  return worths;
}

/** The best first. */
export function symbolMatchesIn(
  file: RankedFile,
  terms: readonly QueryTerm[],
  worths: ReadonlyMap<number, number>,
  limit: number,
): SymbolMatch[] {
  const [symbols, table] = [file.symbols(), file.terms];
  const scores = new Float64Array(symbols.length);
  for (const each of terms) {
    const worth = worthOf(each);
    table.visitHolders(each.term, (position, count, length) =>
      addTo(scores, position, worth * presenceOf(count, relativeLengthOf(length))),
    );
  }
  const best: SymbolMatch[] = [];
  scores.forEach((ofText, position) => {
    if (ofText === 0) return;
    const symbol = symbols[position] as CodeSymbol;
    const score =
      position === 0 ? ofText * FILE_LEVEL_SHARE : (ofText + nameScoreOf(symbol, worths)) * substanceOf(symbol);
    if (score <= (best[limit - 1]?.score ?? 0)) return;
    best.push({ symbol, score, words: () => wordsHeldBy(table, position, terms) });
    best.sort((a, b) => b.score - a.score).splice(limit);
  });
  return best;
}
