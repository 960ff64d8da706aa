/** The commits of a file or folder, and the files that tend to change in them. */
import { comparePaths } from '../../workspace/paths.js';
import type { Commit, History } from './model.js';

export interface CoChange {
  readonly path: string;
  /** The commits that changed both. */
  readonly support: number;
  /** Their share of the subject's commits. */
  readonly confidence: number;
}

// Once is chance, and so is a file that is in fewer than one commit in ten.
const MIN_SUPPORT = 2;
const MIN_CONFIDENCE = 0.1;

const indexes = new WeakMap<History, ReadonlyMap<string, readonly Commit[]>>();

/** Newest first, bulk commits included. */
export function commitsOfFile(history: History, path: string): readonly Commit[] {
  const known = indexes.get(history);
  if (known) return known.get(path) ?? [];
  const index = new Map<string, Commit[]>();
  for (const commit of history.commits)
    for (const each of commit.paths) if (!index.get(each)?.push(commit)) index.set(each, [commit]);
  indexes.set(history, index);
  return index.get(path) ?? [];
}

export function commitsOfFolder({ commits }: History, folder: string): readonly Commit[] {
  const start = `${folder}/`;
  return folder === '' ? commits : commits.filter(({ paths }) => paths.some((path) => path.startsWith(start)));
}

/** The strongest first. `commits` are the subject's, and `isCandidate` leaves out the subject and files that are gone. */
export function coChangesIn(commits: readonly Commit[], isCandidate: (path: string) => boolean): CoChange[] {
  const focused = commits.filter(({ isBulk }) => !isBulk);
  const supports = new Map<string, number>();
  for (const { paths } of focused) for (const path of paths) supports.set(path, (supports.get(path) ?? 0) + 1);
  return [...supports]
    .map(([path, support]) => ({ path, support, confidence: support / focused.length }))
    .filter(
      ({ path, support, confidence }) => support >= MIN_SUPPORT && confidence >= MIN_CONFIDENCE && isCandidate(path),
    )
    .sort((a, b) => b.support - a.support || comparePaths(a.path, b.path));
}
