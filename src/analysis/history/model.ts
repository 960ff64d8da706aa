/** What is known of the commits that lead to HEAD. */

export interface Rename {
  /** Both are the names of that time. */
  readonly from: string;
  readonly to: string;
  /** The file's name today. */
  readonly path: string;
}

export interface Commit {
  readonly id: string;
  /** The committer's date, in milliseconds. */
  readonly time: number;
  /** As `.mailmap` spells the name. */
  readonly author: string;
  readonly subject: string;
  /** Without trailers, and clipped. */
  readonly body: string;
  /** Relative to the root, under today's names. A file that is gone has the last name it had. Never empty. */
  readonly paths: readonly string[];
  /** It changes so many files that it says nothing of any one. */
  readonly isBulk: boolean;
  readonly renames: readonly Rename[];
  /** What each of `paths` was called just after the commit. */
  readonly pathsThen: readonly string[];
}

export interface History {
  /** `none` is for a root without git or without a commit. Only a complete history has commits. */
  readonly state: 'complete' | 'reading' | 'none' | 'failed';
  readonly problem?: string;
  readonly isShallow: boolean;
  /** Only the latest `MAX_COMMITS` were read. */
  readonly isCapped: boolean;
  /** A partial clone, which lacks the contents of old files: only exact renames are followed. */
  readonly isPartial: boolean;
  /** An old file's contents that any other repository lacks, with the same effect on renames. */
  readonly missingObject?: string | undefined;
  /** The commit that it was read from, whose date is the end of every time window. */
  readonly head?: { readonly id: string; readonly time: number };
  /** Newest first. Left out are merges, commits that change nothing under the root, and a shallow clone's oldest. */
  readonly commits: readonly Commit[];
}

// Years of work in all but the largest projects, and a second or so of reading.
export const MAX_COMMITS = 10_000;
// Beyond this a commit is an import, a reformatting or a mass rename.
export const MAX_FOCUSED_FILES = 50;
