/** The files that usually change with the changed ones, and did not this time. */
import { comparePaths } from '../../../workspace/paths.js';
import { coChangesIn, commitsOfFile, type CoChange } from '../../history/co-change.js';
import type { History } from '../../history/model.js';
import type { Change } from '../model.js';

export interface Companion extends CoChange {
  /** The changed file that it follows most closely. */
  readonly of: string;
}

// "Usually" is at least every other time, and often enough not to be chance.
const MIN_CONFIDENCE = 0.5;
const MIN_SUPPORT = 3;

export function companionsOf({ files }: Change, history: History, exists: (path: string) => boolean): Companion[] {
  const changed = new Set(files.flatMap(({ path, oldPath = path }) => [path, oldPath]));
  const isCandidate = (path: string): boolean => !changed.has(path) && exists(path);
  const found = [...changed]
    .flatMap((of) => coChangesIn(commitsOfFile(history, of), isCandidate).map((each) => ({ ...each, of })))
    .filter(({ confidence, support }) => confidence >= MIN_CONFIDENCE && support >= MIN_SUPPORT)
    .sort((a, b) => b.confidence - a.confidence || b.support - a.support || comparePaths(a.path, b.path));
  const seen = new Set<string>();
  return found.filter(({ path }) => seen.size < seen.add(path).size);
}
