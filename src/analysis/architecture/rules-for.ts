/** What the core tools ask: the records that bear on some code. It reads no file but the records and that code. */
import type { Snapshot } from '../../graph/snapshot.js';
import type { Project } from '../../indexer/derived/project.js';
import type { ProgressListener } from '../../indexer/progress.js';
import type { Issue } from './issues.js';
import { mayHaveRules } from './locations.js';
import type { Applicable, Work } from './relevance.js';

export interface Bearing {
  readonly applicable: readonly Applicable[];
  /** Those that involve a rule which applies. */
  readonly conflicts: readonly Issue[];
  /** Says so, when a record that only a saved link ties to the work may be missing. */
  readonly gap?: string | undefined;
}

/** `without` names records' files that are to count as absent. */
export async function recordsBearingOn(
  work: Work,
  {
    project,
    snapshot,
    present,
  }: { readonly project: Project; readonly snapshot: Snapshot; readonly present?: Snapshot },
  report: ProgressListener,
  without?: ReadonlySet<string>,
): Promise<Bearing> {
  if (!(await mayHaveRules(project))) return { applicable: [], conflicts: [] };
  const { catalogOf } = await import('./catalog.js');
  const catalog = await catalogOf(project, snapshot, report, without);
  const records = catalog.records.filter(({ type }) => type === 'adr' || type === 'standard');
  if (records.length === 0) return { applicable: [], conflicts: [] };
  const [{ citationsAt }, { CodeLinks }, { conflictIssuesOf }, { applicableTo, pathsOf }, { savedOf }] =
    await Promise.all([
      import('./citations.js'),
      import('./code-links.js'),
      import('./issues.js'),
      import('./relevance.js'),
      import('./saved.js'),
    ]);
  const saved = await savedOf(project, snapshot, catalog, { linksOnly: true, present });
  const code = new CodeLinks(project, snapshot, catalog, saved, citationsAt(project, snapshot, pathsOf(work)));
  const applicable = applicableTo(work, records, code);
  const conflicts = conflictIssuesOf(catalog).filter((issue) =>
    applicable.some(({ record }) => issue.records.includes(record)),
  );
  const gap = saved.problem && `rules that apply by a saved link are left out: ${saved.problem}`;
  return { applicable, conflicts, gap };
}
