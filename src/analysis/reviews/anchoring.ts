/**
 * Ties places in files to what was reviewed.
 *
 * Invariant: source is kept only where git cannot give it back, and then only the anchored lines, without secrets.
 */
import { REVIEW_LIMITS, type Anchor } from '../../records/review-model.js';
import { GitError } from '../../workspace/git.js';
import { InputError } from '../../workspace/input-error.js';
import { findCommit, resolveCommit } from '../../workspace/revisions/commits.js';
import { enclosingWorktree } from '../../workspace/root.js';
import { MAX_FILE_BYTES, textNow, textsAt, type FileText, type Worktree } from './file-text.js';
import { fateByDiff, fingerprintOf, reversed, stretchesBetween, type Lines } from './line-tracking.js';

export interface Place extends Lines {
  readonly path: string;
}

export interface Anchoring {
  readonly commit: string | null;
  /** For each place in order: its anchor, or what is wrong with it. */
  readonly anchors: readonly (Anchor | string)[];
}

export const CLIPPED = ' [clipped]';

/** Within the limit on code, by shortening the longest lines. */
export function withinLimit(lines: readonly string[]): string[] {
  const sizeAt = (width: number): number => lines.reduce((sum, { length }) => sum + Math.min(length, width) + 1, 0);
  let width: number = REVIEW_LIMITS.code;
  while (sizeAt(width) > REVIEW_LIMITS.code) width = Math.floor(width * 0.9);
  return lines.map((line) =>
    line.length > width ? line.slice(0, width - CLIPPED.length).toWellFormed() + CLIPPED : line,
  );
}

function problemWith({ line, end_line }: Lines, { lines: { length } }: FileText): string | undefined {
  if (end_line < line) return `end_line ${end_line} comes before line ${line}`;
  if (end_line > length) return `the file ends at line ${length}`;
  const most = REVIEW_LIMITS.anchoredLines;
  return end_line - line >= most ? `a comment spans at most ${most} lines` : undefined;
}

function anchorerFor(reviewed: FileText, committed: FileText | undefined): (place: Place) => Anchor | string {
  const sinceCommit = committed && stretchesBetween(committed.lines, reviewed.lines);
  const stretches = sinceCommit && reversed(sinceCommit);
  return (place) => {
    const { path, line, end_line } = place;
    const problem = problemWith(place, reviewed);
    if (problem !== undefined) return problem;
    const fate = stretches && fateByDiff(stretches, place);
    const commit_line = fate?.state === 'intact' ? fate.at.line : null;
    const kept = commit_line === null ? withinLimit(reviewed.safeLines.slice(line - 1, end_line)).join('\n') : null;
    const fingerprint = fingerprintOf(reviewed.safeLines, place);
    return { path, line, end_line, commit_line, kept_lines: kept?.replaceAll('\0', ' ') ?? null, fingerprint };
  };
}

async function commitFor(root: string, ref: string | undefined): Promise<string | undefined> {
  if (enclosingWorktree(root) !== undefined)
    return ref === undefined ? findCommit(root, 'HEAD') : resolveCommit(root, ref);
  if (ref === undefined) return undefined;
  throw new InputError('invalid_argument', 'This folder is not in a git repository; leave "commit" out.');
}

/** In the commit that `ref` names, or else in the working tree. */
export async function anchorPlaces(worktree: Worktree, places: readonly Place[], ref?: string): Promise<Anchoring> {
  const { root } = worktree.project;
  const paths = [...new Set(places.map(({ path }) => path))];
  let commit: string | undefined;
  let committed = new Map<string, FileText>();
  try {
    commit = await commitFor(root, ref);
    if (commit !== undefined) committed = await textsAt(root, commit, paths);
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    // The working tree can be reviewed without git, since its lines are then kept.
    if (ref !== undefined) throw new InputError('git_failed', `The commit cannot be read: ${error.message}.`);
  }
  const anchorers = new Map(
    paths.map((path) => {
      const reviewed = ref === undefined ? textNow(worktree, path) : committed.get(path);
      return [path, reviewed && anchorerFor(reviewed, committed.get(path))];
    }),
  );
  const absence = (path: string): string => {
    if (committed.has(path)) return 'the file is not in the working tree; give a "commit" that has it';
    const where =
      ref === undefined
        ? 'the working tree has no such text file that git does not ignore'
        : 'that commit has no such text file';
    return `${where}, of at most ${MAX_FILE_BYTES >> 20} MB`;
  };
  return {
    commit: commit ?? null,
    anchors: places.map((place) => anchorers.get(place.path)?.(place) ?? absence(place.path)),
  };
}
