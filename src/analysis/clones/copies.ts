/** The copies of a few functions, for answers that cannot wait for a whole repository to be compared. */
import type { SymbolKind } from '../../facts/symbol.js';
import { compareSymbols, type CodeSymbol } from '../../graph/model.js';
import type { Snapshot } from '../../graph/snapshot.js';
import type { Project } from '../../indexer/derived/project.js';
import { symbolOfSketch } from './index.js';
import { areOfOneSize, likenessOf, type Likeness } from './likeness.js';
import { sharesBand } from './min-hash.js';
import { mayBeCompared } from './sketch.js';
import { isCompared, sketchStoreOf } from './store.js';

export interface Copy extends Likeness {
  readonly symbol: CodeSymbol;
}

const HOLDERS: ReadonlySet<SymbolKind> = new Set(['variable', 'constant', 'field']);

/** The function itself, or those that a variable is given, if they are of a form that is compared. */
export function comparedFunctionsOf(snapshot: Snapshot, symbol: CodeSymbol): CodeSymbol[] {
  if (symbol.isTest || !isCompared(symbol.file, false)) return [];
  const candidates = HOLDERS.has(symbol.kind) ? snapshot.childrenOf(symbol) : [symbol];
  return candidates.filter((each) => mayBeCompared(each, snapshot.symbolsIn(symbol.file.path)));
}

/** Gives a function's copies outside tests, the most similar first. Undefined while that would mean a wait. */
export function copyFinderAtHand(project: Project, snapshot: Snapshot): ((symbol: CodeSymbol) => Copy[]) | undefined {
  const store = sketchStoreOf(project);
  const all = store.atHand(snapshot);
  if (!all) return undefined;
  return (symbol) => {
    const file = snapshot.files.get(symbol.file.path);
    const sketch = file && store.of(snapshot, file).find((each) => symbolOfSketch(snapshot, each).id === symbol.id);
    if (!sketch) return [];
    const copies: Copy[] = [];
    for (const other of all) {
      if (other === sketch || !areOfOneSize(sketch, other) || !sharesBand(sketch.bands, other.bands)) continue;
      const likeness = likenessOf(sketch, other);
      if (likeness) copies.push({ ...likeness, symbol: symbolOfSketch(snapshot, other) });
    }
    return copies.sort((a, b) => b.similarity - a.similarity || compareSymbols(a.symbol, b.symbol));
  };
}
