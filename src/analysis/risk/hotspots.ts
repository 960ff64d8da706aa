/** The files where frequent change meets size, many users and few tests. */
import type { FileInfo } from '../../graph/model.js';
import type { Snapshot } from '../../graph/snapshot.js';
import { comparePaths } from '../../workspace/paths.js';
import type { Churn, ChurnTable } from '../history/churn.js';
import { filesUsing, testReachOfFile, untestedShare, type TestReach } from './reach.js';

export interface Hotspot {
  readonly file: FileInfo;
  /** The first has 100. */
  readonly score: number;
  readonly churn: Churn;
  readonly lines: number;
  /** The files outside tests that use it. */
  readonly fanIn: number;
  /** The test files that use it themselves. */
  readonly tests: number;
  readonly testReach: TestReach;
}

export interface Hotspots {
  /** Best first, and at most `MAX_CANDIDATES`. */
  readonly ranked: readonly Hotspot[];
  /** All that could have been one. */
  readonly changedFiles: number;
}

// Users and tests are looked up only for the files that lead by churn and size.
const MAX_CANDIDATES = 100;
// A file with this many users weighs twice as much as one with none.
const DOUBLING_FAN_IN = 30;

export function hotspotsAmong(snapshot: Snapshot, files: readonly FileInfo[], table: ChurnTable): Hotspots {
  const byWeight = (a: { weight: number; file: FileInfo }, b: typeof a): number =>
    b.weight - a.weight || comparePaths(a.file.path, b.file.path);
  const changed = files.flatMap((file) => {
    const churn = table.get(file.path);
    if (!churn || file.isTest || file.isGenerated || file.isVendored) return [];
    const lines = snapshot.symbolsIn(file.path)[0]?.endLine ?? 1;
    // The root keeps a huge file that seldom changes below a middling one that always does.
    return [{ file, churn, lines, weight: (churn.commits + churn.fixes) * Math.sqrt(lines) }];
  });
  const weighed = changed
    .sort(byWeight)
    .slice(0, MAX_CANDIDATES)
    .map((each) => {
      const users = filesUsing(snapshot, each.file);
      const tests = users.filter(({ isTest }) => isTest).length;
      const [fanIn, testReach] = [users.length - tests, testReachOfFile(snapshot, each.file)];
      const factor = (1 + Math.log1p(fanIn) / Math.log1p(DOUBLING_FAN_IN)) * (1 + untestedShare(testReach));
      return { ...each, fanIn, tests, testReach, weight: each.weight * factor };
    })
    .sort(byWeight);
  const top = weighed[0]?.weight ?? 1;
  const ranked = weighed.map(({ weight, ...rest }) => ({ ...rest, score: Math.ceil((weight / top) * 100) }));
  return { ranked, changedFiles: changed.length };
}
