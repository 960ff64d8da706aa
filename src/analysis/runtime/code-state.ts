/** Tells whether the code is what a run ran on. */
import { createHash } from 'node:crypto';
import type { Stats } from 'node:fs';
import type { Project } from '../../indexer/derived/project.js';
import type { Entry } from '../../indexer/entry.js';
import { comparePaths } from '../../workspace/paths.js';
import { REPORT_FOLDERS } from './places.js';

type Times = Pick<Stats, 'mtimeMs' | 'ctimeMs'>;

export interface CodeState extends Times {
  /** Differs when any file does that a test may read. The times are the latest among those files. */
  readonly id: string;
}

// Copying a tree with its times gives every file a new change time, in no useful order.
const COPYING_MS = 2000;
const RUN_FOLDER = /(?:^|\/)(?:__pycache__|\.pytest_cache|\.nyc_output|\.hypothesis|htmlcov|lcov-report)\//;
const REPORT_FOLDER = new RegExp(`(?:^|/)(?:${REPORT_FOLDERS.join('|')})/`);
const OUTPUT_OR_PROSE =
  /\.(?:xml|out|cov|lcov|info|coverprofile|log|md|rst)$|(?:^|\/)(?:\.coverage[^/r]*|coverage\.\w+)$/;
const TEST_DATA = /(?:^|\/)(?:testdata|_*fixtures_*|__snapshots__|resources)\//;

/** A file that was moved into place keeps the time of its last write, and only its change time tells. */
export function isNewer(file: Times, report: Times): boolean {
  return file.mtimeMs > report.mtimeMs || file.ctimeMs > report.ctimeMs + COPYING_MS;
}

/** An edit to a fixture or a setting can fix a test too. What a run writes must not make the next one differ. */
function canAffectTests(path: string, { info }: Entry): boolean {
  if (RUN_FOLDER.test(path)) return false;
  return info !== undefined || TEST_DATA.test(path) || !(OUTPUT_OR_PROSE.test(path) || REPORT_FOLDER.test(path));
}

const createMemo = (): { revision?: number; state?: CodeState } => ({});

export function codeStateOf(project: Project): CodeState {
  const { entries, revision } = project.view();
  const memo = project.held(createMemo);
  if (memo.state && memo.revision === revision) return memo.state;
  const hash = createHash('sha256');
  let [mtimeMs, ctimeMs] = [0, 0];
  for (const [path, entry] of [...entries].sort(([a], [b]) => comparePaths(a, b))) {
    if (!canAffectTests(path, entry)) continue;
    hash.update(`${path}\0${entry.info?.hash ?? `${entry.size} ${entry.mtimeMs}`}\0`);
    [mtimeMs, ctimeMs] = [Math.max(mtimeMs, entry.mtimeMs), Math.max(ctimeMs, entry.ctimeMs)];
  }
  memo.revision = revision;
  return (memo.state = { id: hash.digest('hex').slice(0, 32), mtimeMs, ctimeMs });
}
