/** The present state of the index, as counts that add up. */
import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import type { Snapshot, SnapshotStatus } from '../../graph/snapshot.js';
import type { Project } from '../../indexer/derived/project.js';
import type { LatestWork } from '../../indexer/derived/workspace-view.js';
import type { ProgressListener } from '../../indexer/progress.js';
import { dialectOf } from '../../languages/index.js';
import { comparePaths } from '../../workspace/paths.js';
import { isSearchedText } from '../documents/outlines/formats.js';
import { decisionsOf, type Decision } from './decisions.js';
import { prunedFolders } from './pruned.js';

export interface Accounting {
  /** One for each file scanned, by path. */
  readonly files: readonly Decision[];
  readonly prunedFolders: readonly Decision[];
  readonly listedBy: SnapshotStatus['listedBy'];
  readonly latestWork: LatestWork | undefined;
  /** How many of the indexed files that work wrote anew. */
  readonly writtenCount: number;
  /** The text that was left out by choice. Undefined when there is no whole index to compare with. */
  readonly leftOut: { readonly files: number; readonly bytes: number } | undefined;
}

const REASONS_OF_CHOICE = new Set(['excluded', 'minified', 'oversized']);

function isFolderOnDisk(root: string, path: string): boolean {
  try {
    return lstatSync(join(root, path)).isDirectory();
  } catch {
    return false;
  }
}

/** By name alone, since such a file is not opened. */
function wouldBeRead({ path, reason }: Decision): boolean {
  return REASONS_OF_CHOICE.has(reason) && (dialectOf(path, () => undefined) !== undefined || isSearchedText(path));
}

export async function accountingOf(
  project: Project,
  snapshot: Snapshot,
  report: ProgressListener,
): Promise<Accounting> {
  const decisions = await decisionsOf(project, snapshot, report);
  const { latestWork } = project.view();
  const folders = new Set(
    decisions.filter(({ path, bytes }) => bytes === undefined && isFolderOnDisk(project.root, path)),
  );
  const files = decisions.filter((decision) => !folders.has(decision));
  const pruned = await prunedFolders(snapshot.status, new Set(decisions.map(({ path }) => path)));

  const written = { source: new Set(latestWork?.relinked), document: new Set(latestWork?.changed) };
  const leftOut = files.filter(wouldBeRead);
  const isWhole = files.length > 0 && files.every(({ outcome }) => outcome !== 'unprocessed');
  return {
    files,
    prunedFolders: [...folders, ...pruned].sort((a, b) => comparePaths(a.path, b.path)),
    listedBy: snapshot.status.listedBy,
    latestWork,
    writtenCount: files.filter(
      ({ path, reason }) =>
        /^(?:source|document|text)$/.test(reason) && written[reason === 'source' ? reason : 'document'].has(path),
    ).length,
    leftOut: isWhole
      ? { files: leftOut.length, bytes: leftOut.reduce((sum, { bytes = 0 }) => sum + bytes, 0) }
      : undefined,
  };
}
