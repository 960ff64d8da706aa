/** What is wrong in and around a subject, and whether it was so at the last commit. */
import type { UnresolvedSite } from '../../../graph/model.js';
import type { Snapshot } from '../../../graph/snapshot.js';
import type { Project } from '../../../indexer/derived/project.js';
import type { ProgressListener } from '../../../indexer/progress.js';
import { InputError } from '../../../workspace/input-error.js';
import { isProvedBroken } from '../../broken/proof.js';
import { changeOf } from '../../change/change.js';
import { importCyclesOf } from '../../structure/cycles.js';
import { filesFrom } from './modules.js';

export interface Finding {
  readonly kind: 'broken_reference' | 'syntax_error' | 'import_cycle';
  readonly path: string;
  readonly line: number;
  /** The name that is missing, or the files of the cycle. */
  readonly about: string;
}

export interface JudgedFinding extends Finding {
  /** `unknown` without a commit to compare with. */
  readonly baseline: 'new' | 'known' | 'unknown';
}

/** The graph at HEAD. Undefined when there is no such commit. */
export async function baselineOf(
  project: Project,
  current: Snapshot,
  report: ProgressListener,
): Promise<Snapshot | undefined> {
  try {
    return (await changeOf(project, current, { base: 'HEAD' }, report)).before;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** Whether the site's own declaration used a symbol of that name at the baseline, and that symbol is gone. */
function hasLostTarget(snapshot: Snapshot, baseline: Snapshot, { source, name, reason }: UnresolvedSite): boolean {
  if (reason !== 'no-such-member' && reason !== 'unbound-name') return false;
  return baseline
    .edgesIn(source.file.path)
    .some((edge) => edge.name === name && edge.source.id === source.id && !snapshot.symbolWithId(edge.target.id));
}

function findingsIn(
  snapshot: Snapshot,
  paths: readonly string[],
  subjects: readonly string[],
  baseline?: Snapshot,
): Finding[] {
  const inFiles = paths.flatMap((path): Finding[] => [
    ...(snapshot.files.get(path)?.info.errorLines ?? [])
      .slice(0, 1)
      .map((line) => ({ kind: 'syntax_error' as const, path, line, about: '' })),
    ...snapshot
      .unresolvedIn(path)
      .filter((site) => isProvedBroken(snapshot, site) || (baseline && hasLostTarget(snapshot, baseline, site)))
      .map(({ line, name }) => ({ kind: 'broken_reference' as const, path, line, about: name })),
  ]);
  const cycles = importCyclesOf(snapshot).flatMap(({ kind, files, loop }): Finding | [] => {
    const path = files.find((file) => subjects.includes(file));
    if (path === undefined || kind === 'type_only') return [];
    const line = loop.find(({ file }) => file === path)?.line ?? 1;
    return { kind: 'import_cycle', path, line, about: `${files.length} files` };
  });
  return [...inFiles, ...cycles];
}

/** All those in the subject's files, and the new ones in the files that use them. The new ones come first. */
export function findingsOf(
  snapshot: Snapshot,
  baseline: Snapshot | undefined,
  subjects: readonly string[],
): JudgedFinding[] {
  // A file that lost what it imported no longer depends on it, so the baseline's users count too.
  const users = baseline ? [snapshot, baseline].flatMap((side) => filesFrom(side, subjects, 'dependents', 1)) : [];
  const paths = [...new Set([...subjects, ...users.map(({ path }) => path)])];
  const found = findingsIn(snapshot, paths, subjects, baseline);
  const keyOf = ({ kind, path, about }: Finding): string => `${kind}\0${path}\0${about}`;
  const earlier = new Set(
    baseline && findingsIn(baseline, [...new Set(found.map(({ path }) => path))], subjects).map(keyOf),
  );
  return found
    .map((finding): JudgedFinding => ({
      ...finding,
      baseline: !baseline ? 'unknown' : earlier.has(keyOf(finding)) ? 'known' : 'new',
    }))
    .filter((finding) => finding.baseline === 'new' || subjects.includes(finding.path))
    .sort((a, b) => Number(b.baseline === 'new') - Number(a.baseline === 'new'));
}
