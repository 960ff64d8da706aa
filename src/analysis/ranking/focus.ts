/** Where in a long symbol to start reading. */
import type { CodeSymbol } from '../../graph/model.js';
import type { Snapshot } from '../../graph/snapshot.js';
import { rarityOf } from '../../search/bm25.js';
import { termsIn } from '../../search/terms.js';
import { worthOf } from './symbol-matches.js';
import type { QueryTerm } from './text-signals.js';

export type Stretch = Pick<CodeSymbol, 'startLine' | 'endLine'>;

const FOCUS_LINES = 30;
// A shorter symbol is read whole, and a longer one is data.
const MIN_LINES = 80;
const MAX_LINES = 3000;

/** The stretch that has the most of the task's words, of which those count most that the rest of the symbol lacks. */
export function focusIn(snapshot: Snapshot, symbol: CodeSymbol, terms: readonly QueryTerm[]): Stretch | undefined {
  const size = symbol.endLine - symbol.startLine + 1;
  if (size < MIN_LINES || size > MAX_LINES) return undefined;
  const lines = snapshot.linesOfFile(symbol.file).slice(symbol.startLine - 1, symbol.endLine);
  const places = new Map(terms.map(({ term }): [number, number[]] => [term, []]));
  lines.forEach((line, at) => {
    for (const term of termsIn(line)) places.get(term)?.push(at);
  });
  // By the stretch's middle line. A word counts less the further it lies from there.
  const scores = new Float64Array(size);
  const reach = FOCUS_LINES >> 1;
  for (const each of terms) {
    const found = [...new Set(places.get(each.term))];
    if (found.length === 0) continue;
    const nearness = new Float64Array(size);
    for (const place of found)
      for (let at = Math.max(place - reach, 0); at < Math.min(place + reach, size); at++)
        nearness[at] = (nearness[at] ?? 0) + 1 - (Math.abs(at - place) / (reach + 1)) ** 2;
    const worth = worthOf(each) * rarityOf(found.length, size);
    nearness.forEach((near, at) => (scores[at] = (scores[at] ?? 0) + worth * Math.log1p(near)));
  }
  const best = Math.max(...scores);
  if (best === 0) return undefined;
  const startLine = symbol.startLine + Math.min(Math.max(scores.indexOf(best) - reach, 0), size - FOCUS_LINES);
  return { startLine, endLine: startLine + FOCUS_LINES - 1 };
}
