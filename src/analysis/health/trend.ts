/** A repository's measures along the first parents of HEAD, one point a commit. Nothing is checked out to make one. */
import type { Snapshot } from '../../graph/snapshot.js';
import type { Project } from '../../indexer/derived/project.js';
import type { ProgressListener } from '../../indexer/progress.js';
import { saveTrendPoint, trendPointsIn } from '../../records/trend.js';
import { decodeText } from '../../workspace/decoding.js';
import { readGitState } from '../../workspace/git-state.js';
import { askGit, recordsOf, runGit } from '../../workspace/git.js';
import { versionsAt } from '../../workspace/revisions/trees.js';
import { advisoriesOf } from '../advisories/index.js';
import { changeOf } from '../change/change.js';
import { readLimitOf } from '../change/contents.js';
import { inventoryFrom, isDependencyFile } from '../dependencies/inventory.js';
import type { Inventory } from '../dependencies/model.js';
import { recordsOf as recordsIn } from '../records.js';
import { measuresOf, type Measures } from './measures.js';

export interface TrendCommit {
  readonly id: string;
  readonly date: string;
  readonly subject: string;
}

export interface Point extends TrendCommit {
  readonly measures: Measures;
}

export interface Trend {
  /** The newest first. */
  readonly points: readonly Point[];
  /** The commits that were wanted, and that there was no time for. */
  readonly unmeasured: number;
}

export interface TrendOptions {
  /** How many of the latest commits must have a point, beside those since the newest point. */
  readonly backfill: number;
  /** No further commit is begun after this long. */
  readonly limitMs: number;
}

export const MAX_COMMITS = 1000;
// A pull of more commits than this gets points for its latest only.
const MAX_CAUGHT_UP = 20;

async function commitsOf(root: string): Promise<TrendCommit[]> {
  if ((await readGitState(root))?.commit === undefined) return [];
  const log = await askGit(root, [
    'log',
    '--first-parent',
    '--no-show-signature',
    '-z',
    `-n${MAX_COMMITS}`,
    '--format=%H %cs %s',
    'HEAD',
    '--',
    '.',
  ]);
  return recordsOf(log ?? '').map((record) => {
    const [id = '', date = '', ...words] = record.split(' ');
    return { id, date, subject: words.join(' ') };
  });
}

async function inventoryAt(project: Project, commit: string): Promise<Inventory> {
  const paths = recordsOf(await runGit(project.root, ['ls-tree', '-r', '-z', '--name-only', commit])).filter(
    isDependencyFile,
  );
  const versions = await versionsAt(project.root, commit, paths, readLimitOf(project));
  return inventoryFrom(paths, (path) => {
    const content = versions.get(path)?.content;
    return content instanceof Uint8Array ? decodeText(content) : undefined;
  });
}

export async function hasTrend(project: Project): Promise<boolean> {
  const records = recordsIn(project);
  return (await records.read((db) => trendPointsIn(db, records.scope))).length > 0;
}

/** Each point is saved as it is made, so a call that runs out of time is gone on with by the next. */
export async function trendOf(
  project: Project,
  snapshot: Snapshot,
  { backfill, limitMs }: TrendOptions,
  report: ProgressListener,
): Promise<Trend> {
  const [records, began] = [recordsIn(project), performance.now()];
  const [commits, rows] = await Promise.all([
    commitsOf(project.root),
    records.read((db) => trendPointsIn(db, records.scope)),
  ]);
  const known = new Map(rows.map(({ commit_id: id, measures }) => [id, JSON.parse(measures) as Measures]));
  const sinceNewest = Math.min(
    commits.findIndex(({ id }) => known.has(id)),
    MAX_CAUGHT_UP,
  );
  const head = commits[0]?.id ?? '';
  const lacksAdvisories = known.get(head)?.used_vulnerabilities === null;
  if (lacksAdvisories && (await advisoriesOf(project, snapshot)).state !== 'unavailable') known.delete(head);
  const wanted = commits.slice(0, Math.max(1, backfill, sinceNewest)).filter(({ id }) => !known.has(id));
  for (const [at, { id }] of wanted.entries()) {
    if (at > 0 && performance.now() - began > limitMs) break;
    const { after } = await changeOf(project, snapshot, { base: id, head: id }, report);
    const measures = await measuresOf(project, after, await inventoryAt(project, id), report);
    const row = {
      scope: records.scope,
      commit_id: id,
      measures: JSON.stringify(measures),
      measured_at: new Date().toISOString(),
    };
    await records.write((db) => saveTrendPoint(db, row), { signal: project.signal });
    known.set(id, measures);
  }
  const points = commits.flatMap((commit) => {
    const measures = known.get(commit.id);
    return measures ? { ...commit, measures } : [];
  });
  return { points, unmeasured: wanted.filter(({ id }) => !known.has(id)).length };
}
