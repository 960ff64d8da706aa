/** Which state of the repository a context is drawn from, and how the working tree differs from it. */
import type { Snapshot } from '../../../graph/snapshot.js';
import type { Project } from '../../../indexer/derived/project.js';
import type { ProgressListener } from '../../../indexer/progress.js';
import { intentsOnRun } from '../../../records/intents.js';
import { InputError } from '../../../workspace/input-error.js';
import { recordsOf } from '../../records.js';
import { manifestOfRun, requireIntent, type Intent } from '../intents.js';
import { differencesBetween, manifestOf, runIdOf, type FileDifference, type Manifest } from '../manifest.js';
import { pinnedGraphOf, type PinnedGraph } from '../pinned-graph.js';

export interface Basis extends PinnedGraph {
  readonly runId: string;
  readonly isPinned: boolean;
  readonly intent: Intent | undefined;
  readonly manifest: Manifest;
  /** From the run to the working tree. */
  readonly drift: readonly FileDifference[];
}

export interface MissingRun {
  readonly runId: string;
  /** The files whose text is gone. Empty for a run that is unknown. */
  readonly lost: readonly string[];
}

export interface Pin {
  readonly intentId: string | undefined;
  readonly runId: string | undefined;
}

// A run that many intents began from is found in the first of their commits, or in none.
const MAX_COMMITS = 3;

async function pinningIntent(project: Project, { intentId, runId }: Pin): Promise<Intent | undefined> {
  if (intentId === undefined) return undefined;
  const intent = await requireIntent(project, intentId);
  if (intent.outcome) {
    const remedy = `start another, or pass run_id=${intent.runId} for the tree that it began from`;
    throw new InputError('intent_finished', `${intent.id} is finished; ${remedy}.`);
  }
  if (runId !== undefined && runId !== intent.runId)
    throw new InputError(
      'invalid_argument',
      `${intent.id} pins ${intent.runId}, which "run_id" is not; leave that out.`,
    );
  return intent;
}

export async function basisOf(
  project: Project,
  snapshot: Snapshot,
  pin: Pin,
  report: ProgressListener,
): Promise<Basis | MissingRun> {
  const intent = await pinningIntent(project, pin);
  const current = await manifestOf(project, snapshot);
  const currentId = runIdOf(current);
  const runId = intent?.runId ?? pin.runId ?? currentId;
  const isPinned = (intent ?? pin.runId) !== undefined;
  if (runId === currentId) return { runId, isPinned, intent, manifest: current, drift: [], snapshot, lost: [] };

  const manifest = await manifestOfRun(project, runId);
  if (!manifest) return { runId, lost: [] };
  const records = recordsOf(project);
  const rows = await records.read((db) => intentsOnRun(db, records.scope, runId));
  const known = [intent?.commit, ...rows.map((row) => row.commit_id)].flatMap((commit) => commit ?? []);
  const commits = [...new Set(known)].slice(0, MAX_COMMITS);
  const drift = differencesBetween(manifest, current);
  const graph = await pinnedGraphOf(project, snapshot, { manifest, commits }, drift, report);
  // An intent's boundaries matter most once its files are being edited, so it is answered from what is left.
  if (graph.lost.length > 0 && !intent) return { runId, lost: graph.lost };
  return { runId, isPinned, intent, manifest, drift, ...graph };
}
