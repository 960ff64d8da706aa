/** The change between a commit and another, or the working tree. Both graphs are variants of the current one. */
import type { Snapshot } from '../../graph/snapshot.js';
import type { Project } from '../../indexer/derived/project.js';
import type { ProgressListener } from '../../indexer/progress.js';
import { readGitState } from '../../workspace/git-state.js';
import { GitError } from '../../workspace/git.js';
import { isWithin } from '../../workspace/paths.js';
import { contentOnDisk, pathsBetween, versionsAt, type Version } from '../../workspace/revisions/trees.js';
import type { Content } from '../../workspace/texts.js';
import { assembleChange } from './between.js';
import { isSameContent, linesIn, readLimitOf } from './contents.js';
import { fileChangesOf, type FilePair } from './file-changes.js';
import { listedPlaces } from './listed-files.js';
import type { Change, FileChange } from './model.js';
import type { Span } from './span.js';

type Versions = ReadonlyMap<string, Version>;

/** The paths at which the working tree may differ from a commit. */
async function pathsSince(project: Project, commit: string | undefined, { checkedOut }: Span): Promise<string[]> {
  if (commit === undefined || checkedOut === undefined) return [...project.view().entries.keys()];
  const [state, committed] = await Promise.all([
    readGitState(project.root),
    pathsBetween(project.root, commit, checkedOut),
  ]);
  if (!state) throw new GitError('git status failed');
  return [...new Set([...committed, ...state.changed])];
}

function versionsOnDisk(project: Project, paths: readonly string[]): Versions {
  const { entries } = project.view();
  const limit = readLimitOf(project);
  return new Map(
    paths
      .filter((path) => entries.has(path))
      .map((path) => [path, { content: contentOnDisk(project.root, path, limit) }]),
  );
}

function pairOf(path: string, before: Version | undefined, after: Version | undefined): FilePair | [] {
  if (before?.id !== undefined && before.id === after?.id) return [];
  const isLink = (version: Version | undefined): boolean => version?.id !== undefined && version.content === undefined;
  if (!before?.content && !after?.content)
    return isLink(before) || isLink(after) ? { path, before: before && 'opaque', after: 'opaque' } : [];
  if (isSameContent(before?.content, after?.content)) return [];
  return { path, before: linesIn(before?.content), after: linesIn(after?.content) };
}

/** The listed places that have no edits, file by file. */
export function namedFiles(project: Project, places: readonly string[], edits: readonly FileChange[]): FileChange[] {
  const edited = edits.flatMap(({ path, oldPath }) => [path, oldPath ?? path]);
  const quiet = places.filter((place) => !edited.some((path) => isWithin(path, place)));
  return [...project.view().entries.keys()]
    .filter((path) => quiet.some((place) => isWithin(path, place)))
    .map((path) => ({ path, status: 'named', isBinary: false, hunks: [] }));
}

export async function changeInSpan(
  project: Project,
  snapshot: Snapshot,
  span: Span,
  files: readonly string[],
  report: ProgressListener,
): Promise<Change> {
  const { root } = project;
  const { label, from, to } = span;
  const read = async (commit: string | undefined, paths: readonly string[]): Promise<Versions> =>
    commit === undefined ? new Map() : versionsAt(root, commit, paths, readLimitOf(project));
  const [changed, sinceHead] = await Promise.all([
    from !== undefined && to !== undefined ? pathsBetween(root, from, to) : pathsSince(project, from, span),
    to === undefined ? [] : pathsSince(project, to, span),
  ]);
  const places = files.length > 0 ? listedPlaces(project, files, changed) : undefined;
  const paths = [...new Set([...changed, ...sinceHead])];
  const onDisk = versionsOnDisk(project, paths);
  const [olds, news] = await Promise.all([read(from, changed), to === undefined ? onDisk : read(to, paths)]);

  const isListed = (path: string): boolean => places?.some((place) => isWithin(path, place)) ?? true;
  const edits = fileChangesOf(changed.flatMap((path) => pairOf(path, olds.get(path), news.get(path)))).filter(
    ({ path, oldPath = path }) => isListed(path) || isListed(oldPath),
  );
  const apartFromDisk = (contents: [string, Content][]): Map<string, Content> =>
    new Map([...new Map(contents)].filter(([path, content]) => !isSameContent(content, onDisk.get(path)?.content)));
  const afterContents = apartFromDisk(sinceHead.map((path) => [path, news.get(path)?.content]));
  const undone = edits
    .flatMap(({ path, oldPath = path }) => [path, oldPath])
    .map((path): [string, Content] => [path, olds.get(path)?.content]);
  const apartFromTree = { before: apartFromDisk([...afterContents, ...undone]), after: afterContents };
  const after = await project.variantOf(snapshot, afterContents, report);
  const before = await project.variantOf(snapshot, apartFromTree.before, report);
  // A stray untracked file, such as a test report, does not make the tree another revision.
  const isInWorkingTree = [...afterContents].every(
    ([path, content]) => !content && !olds.has(path) && !snapshot.files.get(path),
  );
  return assembleChange({ label, before, after, isInWorkingTree, apartFromTree }, [
    ...edits,
    ...namedFiles(project, places ?? [], edits),
  ]);
}
