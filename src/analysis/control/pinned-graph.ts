/** The graph of a run, once the tree has moved on. Records hold no source, so the old text comes from git. */
import type { Snapshot } from '../../graph/snapshot.js';
import type { Project } from '../../indexer/derived/project.js';
import type { ProgressListener } from '../../indexer/progress.js';
import { dialectOf } from '../../languages/index.js';
import { createFileRules } from '../../workspace/file-rules.js';
import { blobsAt } from '../../workspace/git-head.js';
import { GitError, runGit } from '../../workspace/git.js';
import { readBlobs } from '../../workspace/revisions/blobs.js';
import type { Content } from '../../workspace/texts.js';
import { readLimitOf } from '../change/contents.js';
import { hashOfContent, type FileDifference, type Manifest } from './manifest.js';

export interface PinnedRun {
  readonly manifest: Manifest;
  /** Those that were checked out when it was pinned. */
  readonly commits: readonly string[];
}

export interface PinnedGraph {
  readonly snapshot: Snapshot;
  /** Source whose pinned text git does not have. The snapshot has these files as they are now. */
  readonly lost: readonly string[];
}

// Work that was uncommitted at the start is usually in one of the first commits after it.
const MAX_LATER_COMMITS = 10;

async function unlessGitFails<Result>(work: () => Promise<Result>): Promise<Result | undefined> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof GitError) return undefined;
    throw error;
  }
}

async function* candidateCommits(root: string, commits: readonly string[]): AsyncGenerator<string> {
  yield* commits;
  const range = ['HEAD', ...commits.slice(0, 1).map((commit) => `^${commit}`)];
  const later = await unlessGitFails(() => runGit(root, ['rev-list', '--reverse', '--end-of-options', ...range, '--']));
  yield* new Set([...(later?.match(/\w+/g) ?? []).slice(0, MAX_LATER_COMMITS), 'HEAD']);
}

/** Only text whose hash is the manifest's is taken, so it does not matter which commit it comes from. */
async function pinnedContents(
  project: Project,
  run: PinnedRun,
  paths: readonly string[],
): Promise<Map<string, Content>> {
  const contents = new Map<string, Content>();
  if (paths.length === 0) return contents;
  const limit = readLimitOf(project);
  const missing = new Set(paths);
  for await (const commit of candidateCommits(project.root, run.commits)) {
    await unlessGitFails(async () => {
      const listed = [...(await blobsAt(project.root, commit, [...missing]))].filter(([, { size }]) => size <= limit);
      const blobs = await readBlobs(
        project.root,
        listed.map(([, { id }]) => id),
      );
      for (const [path, { id }] of listed) {
        const bytes = blobs.get(id);
        if (bytes && hashOfContent(bytes) === run.manifest.get(path) && missing.delete(path)) contents.set(path, bytes);
      }
    });
    if (missing.size === 0) break;
  }
  return contents;
}

export async function pinnedGraphOf(
  project: Project,
  current: Snapshot,
  run: PinnedRun,
  drift: readonly FileDifference[],
  report: ProgressListener,
): Promise<PinnedGraph> {
  const rules = createFileRules(project.view().config);
  const replaced = drift.filter(({ status }) => status !== 'added').map(({ path }) => path);
  const contents = await pinnedContents(project, run, replaced);
  for (const { path, status } of drift) if (status === 'added') contents.set(path, undefined);
  const isSource = (path: string): boolean =>
    current.files.get(path) !== undefined || (rules.isIndexed(path) && dialectOf(path, () => undefined) !== undefined);
  return {
    snapshot: await project.variantOf(current, contents, report),
    lost: replaced.filter((path) => !contents.has(path) && isSource(path)),
  };
}
