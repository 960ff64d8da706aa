/** The change that a diff describes. Whichever side the working tree lacks is a variant of the current graph. */
import type { Snapshot } from '../../graph/snapshot.js';
import type { Project } from '../../indexer/derived/project.js';
import type { ProgressListener } from '../../indexer/progress.js';
import { contentOnDisk } from '../../workspace/revisions/trees.js';
import type { Content } from '../../workspace/texts.js';
import { assembleChange } from './between.js';
import { linesIn, readLimitOf } from './contents.js';
import { parseDiff } from './diff/parse.js';
import { placePatches } from './diff/places.js';
import { sidesOf } from './diff/sides.js';
import { fileChangesOf, type Lines } from './file-changes.js';
import type { Change } from './model.js';

function contentOf(lines: Lines): Content {
  if (lines === 'opaque') return 'unread';
  return lines && Buffer.from(lines.map((line) => `${line}\n`).join(''));
}

function labelOf(hasApplied: boolean, hasPending: boolean, elsewhere: number): string {
  const state = hasPending ? (hasApplied ? 'applied to some of its files' : 'not applied') : 'applied';
  return `the diff, ${state}${elsewhere > 0 ? `, without its ${elsewhere} outside the root` : ''}`;
}

export async function changeInDiff(
  project: Project,
  snapshot: Snapshot,
  diff: string,
  report: ProgressListener,
): Promise<Change> {
  const { root } = project;
  const { entries } = project.view();
  const { patches, elsewhere } = placePatches(root, parseDiff(diff), (path) => entries.has(path));
  const { byPath, pairs } = sidesOf(patches, (path) =>
    entries.has(path) ? linesIn(contentOnDisk(root, path, readLimitOf(project))) : undefined,
  );
  const contentsOn = (side: 'before' | 'after'): Map<string, Content> =>
    new Map(
      [...byPath].filter(([, each]) => each[side] !== each.inTree).map(([path, each]) => [path, contentOf(each[side])]),
    );
  const [undone, pending] = [contentsOn('before'), contentsOn('after')];
  const before = await project.variantOf(snapshot, undone, report);
  const after = await project.variantOf(snapshot, pending, report);
  const label = labelOf(undone.size > 0, pending.size > 0, elsewhere);
  const apartFromTree = { before: undone, after: pending };
  return assembleChange(
    { label, before, after, isInWorkingTree: pending.size === 0, apartFromTree },
    fileChangesOf(pairs),
  );
}
