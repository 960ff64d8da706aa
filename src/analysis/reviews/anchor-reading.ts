/** What an anchor pointed at when it was reviewed, and where that is in the working tree now. */
import type { Anchor } from '../../records/review-model.js';
import { GitError, recordsOf, runGit, settingsWithoutFilters } from '../../workspace/git.js';
import { baseNameOf } from '../../workspace/paths.js';
import { memoized } from '../modules/workspace-host.js';
import { CLIPPED, withinLimit } from './anchoring.js';
import { textNow, textsAt, type FileText, type Worktree } from './file-text.js';
import { fateByDiff, fateByFingerprint, stretchesBetween, type Fate, type Lines } from './line-tracking.js';

export interface ReviewedCode {
  /** `working_tree` stands in for a commit that this clone lacks, while the lines are still there. */
  readonly from: 'commit' | 'kept' | 'working_tree';
  /** The number of the first of `lines`, in the text that they come from. */
  readonly line: number;
  readonly lines: readonly string[];
  readonly above: readonly string[];
  readonly below: readonly string[];
  /** Whether all these end the file, which has no line break at its end. */
  readonly lacksLastBreak: boolean;
  readonly isClipped: boolean;
}

export interface Whereabouts {
  readonly state: 'unchanged' | 'moved' | 'changed' | 'gone';
  readonly file: string | null;
  readonly line: number | null;
  readonly end_line: number | null;
}

export interface AnchorReader {
  /** Why the commit cannot be read, if an anchor needs it. */
  readonly problem: string | undefined;
  read(anchor: Anchor): { readonly code: ReviewedCode | null; readonly now: Whereabouts };
}

const CONTEXT_LINES = 3;
const MAX_CONTEXT_WIDTH = 200;
// A file that was moved behind git's back is looked for under its own name, unless that is a common one.
const MAX_NAMESAKES = 5;

async function renamesSince(root: string, commit: string): Promise<Map<string, string>> {
  const options = [
    '-z',
    '-M',
    '--name-status',
    '--diff-filter=R',
    '--relative',
    '--no-ext-diff',
    '--no-textconv',
    '--ignore-submodules',
  ];
  const records = recordsOf(
    await runGit(root, ['diff-index', ...options, commit, '--'], await settingsWithoutFilters(root)),
  );
  return new Map(records.flatMap((from, at) => (at % 3 === 1 ? [[from, records[at + 1] ?? from]] : [])));
}

function codeIn(
  { safeLines, lacksLastBreak }: FileText,
  { line, end_line }: Lines,
  from: ReviewedCode['from'],
): ReviewedCode {
  const context = (start: number, end: number): string[] => {
    const lines = safeLines.slice(Math.max(start, 0), end);
    return lines.some(({ length }) => length > MAX_CONTEXT_WIDTH) ? [] : lines;
  };
  const lines = withinLimit(safeLines.slice(line - 1, end_line));
  const [above, below] = [context(line - 1 - CONTEXT_LINES, line - 1), context(end_line, end_line + CONTEXT_LINES)];
  const isAtEnd = end_line + below.length === safeLines.length;
  return { from, line, lines, above, below, lacksLastBreak: lacksLastBreak && isAtEnd, isClipped: isClipped(lines) };
}

function isClipped(lines: readonly string[]): boolean {
  return lines.some((line) => line.endsWith(CLIPPED));
}

function keptCode(line: number, kept: string): ReviewedCode {
  const lines = kept.split('\n');
  return { from: 'kept', line, lines, above: [], below: [], lacksLastBreak: false, isClipped: isClipped(lines) };
}

function rawText({ lines }: FileText, { line, end_line }: Lines): string {
  return lines.slice(line - 1, end_line).join('\n');
}

export function linesInCommit({ line, end_line, commit_line }: Anchor): Lines | undefined {
  return commit_line === null ? undefined : { line: commit_line, end_line: commit_line + end_line - line };
}

/** Asks git for all the anchors at once. The working tree is read as each is asked for. */
export async function anchorReaderFor(
  worktree: Worktree,
  commit: string | null,
  anchors: readonly Anchor[],
): Promise<AnchorReader> {
  const [{ root }, { entries }] = [worktree.project, worktree.project.view()];
  const paths = anchors.flatMap(({ path, commit_line }) => (commit_line === null ? [] : path));
  let [committed, renames] = [new Map<string, FileText>(), new Map<string, string>()];
  let problem: string | undefined;
  try {
    if (commit !== null) committed = await textsAt(root, commit, paths);
    if (commit !== null && anchors.some(({ path }) => !entries.has(path))) renames = await renamesSince(root, commit);
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    if (paths.length > 0 && committed.size === 0) problem = error.message;
  }
  const current = memoized((path) => textNow(worktree, path));
  const namesakesOf = memoized((path) => [...entries.keys()].filter((each) => baseNameOf(each) === baseNameOf(path)));
  const stretchesOf = memoized((path) => {
    const [before, after] = [committed.get(path), current(renames.get(path) ?? path)];
    return before && after && stretchesBetween(before.lines, after.lines);
  });

  function fateIn(text: FileText, anchor: Anchor): Fate {
    const [before, lines] = [committed.get(anchor.path), linesInCommit(anchor)];
    const stretches = lines && stretchesOf(anchor.path);
    const byDiff = stretches && fateByDiff(stretches, lines);
    if (byDiff?.state === 'intact') return byDiff;
    // A diff takes a moved block for a deleted one. A fingerprint, for its part, cannot tell one secret from another.
    const found = fateByFingerprint(text.safeLines, anchor.fingerprint, anchor);
    if (found.state !== 'intact') return byDiff ?? found;
    return before && lines && rawText(before, lines) !== rawText(text, found.at)
      ? { state: 'changed', at: found.at }
      : found;
  }

  function follow(anchor: Anchor): { file: string; text: FileText; fate: Fate } | undefined {
    const file = renames.get(anchor.path) ?? anchor.path;
    const text = current(file);
    if (text) return { file, text, fate: fateIn(text, anchor) };
    const namesakes = namesakesOf(file);
    const holders = (namesakes.length > MAX_NAMESAKES ? [] : namesakes).flatMap((other) => {
      const moved = current(other);
      const fate = moved && fateByFingerprint(moved.safeLines, anchor.fingerprint, anchor);
      const isSame = fate?.state === 'intact' && fate.at.line === anchor.line;
      return moved && isSame ? { file: other, text: moved, fate } : [];
    });
    return holders.length === 1 ? holders[0] : undefined;
  }

  return {
    problem,
    read(anchor) {
      const [before, lines, found] = [committed.get(anchor.path), linesInCommit(anchor), follow(anchor)];
      const { state = 'gone', at = null } = found?.fate ?? {};
      const isInPlace = found?.file === anchor.path && at?.line === anchor.line;
      const now: Whereabouts = {
        state: state !== 'intact' ? state : isInPlace ? 'unchanged' : 'moved',
        file: found?.file ?? null,
        line: at?.line ?? null,
        end_line: at?.end_line ?? null,
      };
      if (anchor.kept_lines !== null) return { now, code: keptCode(anchor.line, anchor.kept_lines) };
      if (before && lines) return { now, code: codeIn(before, lines, 'commit') };
      return { now, code: found && at && state === 'intact' ? codeIn(found.text, at, 'working_tree') : null };
    },
  };
}
