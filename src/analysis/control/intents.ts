/** Intents as analyses see them, and the ways to find one. */
import type { Project } from '../../indexer/derived/project.js';
import { activeIntents, intentWithId, type IntentRow } from '../../records/intents.js';
import { chunksOfRun } from '../../records/runs.js';
import { InputError } from '../../workspace/input-error.js';
import { recordsOf } from '../records.js';
import { hasWorktree, worktreeOf } from '../tenant.js';
import type { Boundaries } from './boundaries.js';
import { manifestFrom, type FileDifference, type Manifest } from './manifest.js';

export type Verdict = 'in_scope' | 'no_change' | 'out_of_scope' | 'violated';

export interface JudgedFile extends FileDifference {
  readonly standing: 'violation' | 'unexpected' | 'in_scope' | 'related' | 'other_intent';
  /** The boundary that it violates, or the id of the other intent. */
  readonly by?: string;
}

export interface ChangedSymbol {
  readonly file: string;
  /** Qualified. Empty for the file's top-level code. */
  readonly name: string;
  readonly kind: string;
  readonly status: 'added' | 'changed' | 'removed';
  readonly signature_changed: boolean;
}

/** As it is stored, so a later release may only add optional fields. */
export interface Outcome {
  readonly verdict: Verdict;
  readonly files: readonly JudgedFile[];
  /** The allowed patterns under which nothing changed. */
  readonly unchanged: readonly string[];
  readonly symbols: readonly ChangedSymbol[];
  /** Changed source whose symbols could not be compared. */
  readonly uncompared: readonly string[];
  /** HEAD when it was compared. */
  readonly commit: string | null;
  readonly worktree: string;
}

export interface Intent {
  readonly id: string;
  readonly worktree: string;
  readonly runId: string;
  readonly commit: string | undefined;
  readonly description: string;
  readonly boundaries: Boundaries;
  readonly startedAt: string;
  readonly finishedAt: string | undefined;
  readonly outcome: Outcome | undefined;
}

const MAX_OFFERED_INTENTS = 5;

export function intentOf(row: IntentRow): Intent {
  return {
    id: row.id,
    worktree: row.worktree,
    runId: row.run_id,
    commit: row.commit_id ?? undefined,
    description: row.description,
    boundaries: JSON.parse(row.boundaries) as Boundaries,
    startedAt: row.started_at,
    finishedAt: row.finished_at ?? undefined,
    outcome: row.outcome === null ? undefined : (JSON.parse(row.outcome) as Outcome),
  };
}

/** The files that were the intent's own doing. */
export function ownFilesOf(files: readonly JudgedFile[]): string[] {
  return files.filter(({ standing }) => standing !== 'other_intent').map(({ path }) => path);
}

/** In all worktrees, the newest first. */
export async function activeIntentsOf(project: Project): Promise<Intent[]> {
  const records = recordsOf(project);
  return (await records.read((db) => activeIntents(db, records.scope))).map(intentOf);
}

/** An active intent belongs to its worktree for as long as that exists. */
export async function requireIntent(project: Project, written: string): Promise<Intent> {
  const records = recordsOf(project);
  const id = written.trim();
  const row = await records.read((db) => intentWithId(db, records.scope, id));
  if (!row) {
    const ids = (await activeIntentsOf(project)).slice(0, MAX_OFFERED_INTENTS).map((intent) => intent.id);
    const remedy = ids.length > 0 ? `active here: ${ids.join(', ')}` : 'start one with start_controlled_change';
    throw new InputError('unknown_intent', `This repository has no intent "${id.slice(0, 80)}"; ${remedy}.`);
  }
  if (row.finished_at === null && row.worktree !== worktreeOf(project) && hasWorktree(project, row.worktree))
    throw new InputError('other_worktree', `${id} was started in ${row.worktree}; pass that folder as "repo".`);
  return intentOf(row);
}

/** Undefined for a run that is unknown or no longer whole. */
export async function manifestOfRun(project: Project, runId: string): Promise<Manifest | undefined> {
  const records = recordsOf(project);
  const chunks = await records.read((db) => chunksOfRun(db, records.scope, runId));
  return chunks && manifestFrom(chunks, runId);
}
