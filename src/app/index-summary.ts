import type { Snapshot } from '../graph/snapshot.js';
import type { Indexer } from '../indexer/indexer.js';
import type { IndexSummary } from './types.js';

export function summarizeIndex({ files, status }: Snapshot, { lastUpdate, cacheProblem }: Indexer): IndexSummary {
  const all = files.all();
  const warnings = new Set([...status.warnings, ...all.flatMap(({ links }) => links.summary().warnings)]);
  if (cacheProblem !== undefined) warnings.add(cacheProblem);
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
