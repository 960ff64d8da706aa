/** Finds the change that a request means. The latest few are kept, since several tools are asked about one in a row. */
import type { Snapshot } from '../../graph/snapshot.js';
import type { Project } from '../../indexer/derived/project.js';
import type { ProgressListener } from '../../indexer/progress.js';
import { GitError } from '../../workspace/git.js';
import { InputError } from '../../workspace/input-error.js';
import { enclosingWorktree } from '../../workspace/root.js';
import { assembleChange } from './between.js';
import { changeInSpan, namedFiles } from './from-revisions.js';
import { listedPlaces } from './listed-files.js';
import type { Change, ChangeRequest } from './model.js';
import { spanOf, type Start } from './span.js';

export { changeBetween } from './between.js';

// Each holds up to two variants of the graph.
const MAX_KEPT_CHANGES = 3;

function createKept(): WeakMap<Snapshot, Map<string, Promise<Change>>> {
  return new WeakMap();
}

function remembered(
  project: Project,
  snapshot: Snapshot,
  subject: unknown,
  find: () => Promise<Change>,
): Promise<Change> {
  const bySnapshot = project.held(createKept);
  const kept = bySnapshot.get(snapshot) ?? new Map<string, Promise<Change>>();
  bySnapshot.set(snapshot, kept);
  // An edit to a file that is not source leaves the snapshot as it was.
  const key = JSON.stringify([project.view().revision, subject]);
  let change = kept.get(key);
  if (!change) {
    kept.set(key, (change = find()));
    change.catch(() => kept.delete(key));
    for (const oldest of [...kept.keys()].slice(0, -MAX_KEPT_CHANGES)) kept.delete(oldest);
  }
  return change;
}

function withoutGit(project: Project, snapshot: Snapshot, { files = [], base }: ChangeRequest): Change {
  if (files.length === 0 || base !== undefined) {
    const cause =
      enclosingWorktree(project.root) === undefined
        ? 'The root is not in a git repository'
        : (snapshot.status.warnings[0]?.replace(/;.*/, '') ?? 'Git ignores the root');
    throw new InputError('no_git', `${cause}, so there is no revision to compare with; give a diff or files.`);
  }
  const sides = { label: 'the listed files, without git', before: snapshot, after: snapshot, isInWorkingTree: true };
  return assembleChange(sides, namedFiles(project, listedPlaces(project, files, []), []));
}

/** Throws `InputError` for a request that names no change. The same object is given while nothing has changed. */
export async function changeOf(
  project: Project,
  snapshot: Snapshot,
  request: ChangeRequest,
  report: ProgressListener = () => {},
  start: Start = 'merge base',
): Promise<Change> {
  const { diff, files = [] } = request;
  if (diff) {
    const { changeInDiff } = await import('./from-diff.js');
    return remembered(project, snapshot, diff, () => changeInDiff(project, snapshot, diff, report));
  }
  if (snapshot.status.listedBy !== 'git') return withoutGit(project, snapshot, request);
  try {
    // Refs move without any file changing, so they are resolved each time.
    const span = await spanOf(project.root, request, start);
    return await remembered(project, snapshot, [span, files], () =>
      changeInSpan(project, snapshot, span, files, report),
    );
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    throw new InputError('git_failed', `Git could not read the change: ${error.message}.`);
  }
}
