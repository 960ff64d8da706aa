import type { History } from '../analysis/history/model.js';
import type { Snapshot } from '../graph/snapshot.js';
import type { Indexer } from '../indexer/indexer.js';
import type { IndexSummary } from './types.js';

export function summarizeIndex(
  { files, status }: Snapshot,
  { lastUpdate, cacheProblem }: Indexer,
  history: History,
): IndexSummary {
  const all = files.all();
  const warnings = new Set([...status.warnings, ...all.flatMap(({ links }) => links.summary().warnings)]);
  if (cacheProblem !== undefined) warnings.add(cacheProblem);
  if (history.state === 'failed') warnings.add(`The git history could not be read: ${history.problem}`);
  return {
    files: all.length,
    // A file's own symbol is not counted.
    symbols: all.reduce((sum, { symbols }) => sum + symbols.count - 1, 0),
    parsed: lastUpdate.parsed,
    partial: all.flatMap(({ info: { path, errorLines } }) => errorLines.slice(0, 1).map((line) => ({ path, line }))),
    skipped: status.skipped,
    warnings: [...warnings],
  };
}
