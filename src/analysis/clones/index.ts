/** The functions of a repository that are copies of each other. */
import { compareSymbols, type CodeSymbol } from '../../graph/model.js';
import type { Snapshot } from '../../graph/snapshot.js';
import type { Project } from '../../indexer/derived/project.js';
import { Pacer, type ProgressListener } from '../../indexer/progress.js';
import { sha256Of } from '../../workspace/strings/sha256.js';
import { groupsAmong, type SketchGroup } from './grouping.js';
import type { Likeness } from './likeness.js';
import type { Sketch } from './sketch.js';
import { sketchStoreOf } from './store.js';

export interface CloneGroup extends Likeness {
  /** Names the group for as long as the function that it formed around keeps its name, file and structure. */
  readonly hash: string;
  /** By path and line. A function can be in an `exact` group and in a `near` one. */
  readonly members: readonly CodeSymbol[];
  /** What merging would save. No line is counted in two groups, so the figures can be added up. */
  readonly redundantLines: number;
}

export interface CloneOptions {
  /** Also compares tests and samples. */
  readonly includesTests?: boolean | undefined;
}

const HASH_DIGITS = 10;

export function symbolOfSketch(snapshot: Snapshot, { file, position }: Sketch): CodeSymbol {
  return snapshot.symbolsIn(file.path)[position] as CodeSymbol;
}

function cloneGroupOf(snapshot: Snapshot, { centre, members, ...group }: SketchGroup<Sketch>): CloneGroup {
  const name = `${group.kind} ${centre.structure} ${symbolOfSketch(snapshot, centre).id}`;
  return {
    hash: sha256Of(name, HASH_DIGITS),
    ...group,
    members: members.map((member) => symbolOfSketch(snapshot, member)).sort(compareSymbols),
  };
}

const groupsBySketches = new WeakMap<readonly Sketch[], readonly SketchGroup<Sketch>[]>();
const groupsBySnapshot = new WeakMap<Snapshot, WeakMap<readonly Sketch[], readonly CloneGroup[]>>();

/** The most redundant lines first. `snapshot` may be a variant. Generated and vendored code is never compared. */
export async function cloneGroupsOf(
  project: Project,
  snapshot: Snapshot,
  report: ProgressListener = () => {},
  { includesTests = false }: CloneOptions = {},
): Promise<readonly CloneGroup[]> {
  const sketches = await sketchStoreOf(project).all(snapshot, includesTests, report);
  const known = groupsBySnapshot.get(snapshot) ?? new WeakMap<readonly Sketch[], readonly CloneGroup[]>();
  let groups = known.get(sketches);
  if (groups) return groups;
  const found = groupsBySketches.get(sketches) ?? (await groupsAmong(sketches, new Pacer(project.signal)));
  groupsBySketches.set(sketches, found);
  groups = found.map((group) => cloneGroupOf(snapshot, group));
  groupsBySnapshot.set(snapshot, known.set(sketches, groups));
  return groups;
}
