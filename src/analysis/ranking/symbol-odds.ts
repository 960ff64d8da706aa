/** Which symbols of the best files a task is most likely about. One contest runs over all of them, so odds compare. */
import type { CodeSymbol } from '../../graph/model.js';
import { presenceOf, rarityOf } from '../../search/bm25.js';
import { fileAt, type Corpus, type RankedFile } from './corpus.js';
import type { FileMatch } from './rank.js';
import { nameTermsOf, nameWorthsOf, relativeLengthOf, wordsHeldBy, worthOf } from './symbol-matches.js';
import type { QueryTerm } from './text-signals.js';
import type { SymbolSignals } from './weights.js';

export interface SymbolOdds {
  readonly symbol: CodeSymbol;
  readonly file: FileMatch;
  readonly signals: SymbolSignals;
  /** Those of all symbols add up to 1. */
  readonly chance: number;
  /** The task's words that it has, the most telling first. */
  readonly words: () => string[];
}

type Entrant = Omit<SymbolOdds, 'chance'>;

const TITLE_FACTOR = 2;
const SCALED = ['words', 'own_words', 'holder'] as const;
const RUNNING_KINDS: ReadonlySet<CodeSymbol['kind']> = new Set(['function', 'method', 'constructor']);

function entrantsOf(
  file: FileMatch,
  { symbols, terms: table }: RankedFile,
  terms: readonly QueryTerm[],
  nameWorths: ReadonlyMap<number, number>,
): Entrant[] {
  const all = symbols();
  const entrants = new Map<number, Entrant>();
  const enter = (symbol: CodeSymbol, position: number, length: number): Entrant => {
    const { own, container } = nameTermsOf(symbol);
    const signals = {
      file: file.score,
      words: 0,
      own_words: 0,
      name: own.filter((term) => nameWorths.has(term)).length / (own.length || 1),
      holder: container.reduce((sum, term) => sum + (nameWorths.get(term) ?? 0), 0),
      clue: file.clues.find((clue) => clue.symbol === symbol)?.strength ?? 0,
      is_function: Number(RUNNING_KINDS.has(symbol.kind)),
      length: Math.log(1 + length),
      meaning: symbol === file.closestSymbol ? (file.signals.meaning ?? 0) : 0,
    };
    const entrant = { symbol, file, signals, words: () => wordsHeldBy(table, position, terms) };
    entrants.set(position, entrant);
    return entrant;
  };
  for (const each of terms) {
    if (each.isJoined) continue;
    const trusted = each.weight * each.reliability * (each.isInTitle ? TITLE_FACTOR : 1);
    // A word that all of a file's symbols have chose the file, and says nothing about where in it to look.
    const telling = worthOf(each) * rarityOf(table.holderCountOf(each.term), table.partCount);
    table.visitHolders(each.term, (position, count, length) => {
      if (position === 0) return;
      const { signals } = entrants.get(position) ?? enter(all[position] as CodeSymbol, position, length);
      const presence = presenceOf(count, relativeLengthOf(length));
      signals.words += trusted * presence;
      signals.own_words += telling * presence;
    });
  }
  const closest = file.closestSymbol ? all.indexOf(file.closestSymbol) : -1;
  if (closest > 0 && !entrants.has(closest)) enter(all[closest] as CodeSymbol, closest, table.lengthOf(closest));
  return [...entrants.values()];
}

/** The likeliest first. A symbol with neither a word nor the meaning of the task is left out. */
export function symbolOddsIn(
  files: readonly FileMatch[],
  corpus: Corpus,
  terms: readonly QueryTerm[],
  weights: SymbolSignals,
): SymbolOdds[] {
  const nameWorths = nameWorthsOf(terms);
  const entrants = files.flatMap((file) => {
    const ranked = fileAt(corpus, file.info.path);
    return ranked ? entrantsOf(file, ranked, terms, nameWorths) : [];
  });
  for (const name of SCALED) {
    const scale = entrants.reduce((most, { signals }) => Math.max(most, signals[name]), 0) || 1;
    for (const { signals } of entrants) signals[name] /= scale;
  }
  const names = Object.keys(weights) as (keyof SymbolSignals)[];
  const odds = entrants.map(({ signals }) =>
    Math.exp(names.reduce((sum, name) => sum + signals[name] * weights[name], 0)),
  );
  const total = odds.reduce((sum, each) => sum + each, 0);
  return entrants
    .map(({ symbol, file, signals, words }, at) => ({ symbol, file, signals, words, chance: (odds[at] ?? 0) / total }))
    .sort((a, b) => b.chance - a.chance);
}
