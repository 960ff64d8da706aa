/** How often files have changed of late. Bulk commits do not count. */
import { keptIn } from '../../graph/remembered.js';
import type { Commit, History } from './model.js';

export interface Churn {
  readonly commits: number;
  /** Those of the commits whose subject speaks of a fix. */
  readonly fixes: number;
  readonly authors: number;
  /** The time of the latest. */
  readonly last: number;
}

/** By path. A file that did not change is absent. */
export type ChurnTable = ReadonlyMap<string, Churn>;

export const DEFAULT_DAYS = 365;
const DAY_MS = 86_400_000;

const FIX = /\b(?:(?:bug|hot)?fix(?:e[sd]|ing)?|bugs?|crash(?:es)?|regressions?|reverts?)\b(?![-/]\w)/i;
// A conventional commit's type outweighs its words, and update bots call a new version of a dependency a fix.
const OTHER_TYPE = /^(?:(?:docs?|style|chore|ci|test|feat|refactor)(?:\(.*?\))?!?:|fix\(deps\):)/i;
const COSMETIC = /\b(?:typos?|spelling|lint|whitespace)\b/i;

export function isFix({ subject }: Commit): boolean {
  return FIX.test(subject) && !OTHER_TYPE.test(subject) && !COSMETIC.test(subject);
}

/** The commits of the days that end at HEAD's date, so that an answer does not change with the clock. */
export function commitsWithin(history: History, days: number, commits = history.commits): Commit[] {
  const start = (history.head?.time ?? 0) - days * DAY_MS;
  return commits.filter(({ time }) => time >= start);
}

/** Of the commits to one file, folder or symbol. Undefined when none of them counts. */
export function churnAmong(commits: readonly Commit[]): Churn | undefined {
  return tabulate(commits, () => ['']).get('');
}

function tabulate(commits: readonly Commit[], keysOf = ({ paths }: Commit) => paths): ChurnTable {
  const tallies = new Map<string, { commits: number; fixes: number; authors: Set<string>; last: number }>();
  for (const commit of commits) {
    if (commit.isBulk) continue;
    const fixes = Number(isFix(commit));
    for (const path of keysOf(commit)) {
      let tally = tallies.get(path);
      if (!tally) tallies.set(path, (tally = { commits: 0, fixes: 0, authors: new Set(), last: 0 }));
      tally.commits++;
      tally.fixes += fixes;
      tally.authors.add(commit.author);
      tally.last = Math.max(tally.last, commit.time);
    }
  }
  return new Map([...tallies].map(([path, tally]) => [path, { ...tally, authors: tally.authors.size }]));
}

const defaultTables = new WeakMap<History, ChurnTable>();

export function churnOf(history: History, days = DEFAULT_DAYS): ChurnTable {
  if (days !== DEFAULT_DAYS) return tabulate(commitsWithin(history, days));
  return keptIn(defaultTables, history, () => tabulate(commitsWithin(history, days)));
}

/** Gives a history the table that was saved with it, so that a risk score need not decode its commits. */
export function adoptChurn(history: History, table: ChurnTable): void {
  defaultTables.set(history, table);
}
