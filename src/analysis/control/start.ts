/** Declares a change, and pins the tree that it starts from. */
import { newId } from '../../records/ids.js';
import type { Snapshot } from '../../graph/snapshot.js';
import type { Project } from '../../indexer/derived/project.js';
import { activeIntents, insertIntent } from '../../records/intents.js';
import { saveRun } from '../../records/runs.js';
import { readGitState, type GitState } from '../../workspace/git-state.js';
import { InputError } from '../../workspace/input-error.js';
import { recordsOf } from '../records.js';
import { hasWorktree, worktreeOf } from '../tenant.js';
import {
  builtInBoundaries,
  isGlob,
  matcherOf,
  patternsMatchingNone,
  patternsOf,
  type Boundaries,
} from './boundaries.js';
import { intentOf, type Intent } from './intents.js';
import { chunksOf, manifestOf, runIdOf, type Manifest } from './manifest.js';
import { encodeOutlines, outlineOf } from './outlines.js';

export interface StartPlan {
  readonly description: string;
  readonly boundaries: Boundaries;
  readonly builtIn: readonly string[];
  readonly manifest: Manifest;
  readonly git: GitState | undefined;
  readonly outlines: Uint8Array;
}

export interface Overlap {
  readonly intent: Intent;
  readonly files: readonly string[];
}

export interface Started {
  readonly intent: Intent;
  /** False when the same declaration was active on the same tree already, as when a client repeats a call. */
  readonly isNew: boolean;
  readonly allowedCount: number;
  /** Patterns that match no file yet. */
  readonly idle: Boundaries;
  readonly overlaps: readonly Overlap[];
}

// Outside git every file needs an outline, and each one means reading the file.
const MAX_OUTLINED_FILES = 500;

function boundariesFrom(root: string, given: Boundaries): Boundaries {
  const boundaries = {
    allowed: patternsOf(root, given.allowed),
    related: patternsOf(root, given.related),
    do_not_touch: patternsOf(root, given.do_not_touch),
  };
  if (boundaries.allowed.every((pattern) => pattern.startsWith('!')))
    throw new InputError('invalid_argument', '"allowed_files" allows nothing; name a file, a folder or a glob.');
  const forbidding = matcherOf(boundaries.do_not_touch);
  for (const pattern of [...boundaries.allowed, ...boundaries.related].filter((each) => !each.startsWith('!'))) {
    const rule = forbidding(pattern);
    if (rule === undefined || (isGlob(pattern) && rule !== pattern)) continue;
    const remedy = `drop one of them, or add "!${pattern}" to do_not_touch`;
    throw new InputError('invalid_argument', `"${pattern}" may change, but do_not_touch has "${rule}"; ${remedy}.`);
  }
  return boundaries;
}

export async function planStart(
  project: Project,
  snapshot: Snapshot,
  description: string,
  given: Boundaries,
): Promise<StartPlan> {
  const boundaries = boundariesFrom(project.root, given);
  const { config } = project.view();
  const [manifest, git] = await Promise.all([manifestOf(project, snapshot), readGitState(project.root)]);
  const uncommitted = new Set(git?.changed);
  const declared = matcherOf([...boundaries.allowed, ...boundaries.related]);
  const sources = snapshot.files.all().map(({ info }) => info.path);
  const unrecoverable = git ? sources.filter((path) => uncommitted.has(path)) : sources;
  const outlined = [...new Set([...unrecoverable.filter(declared), ...unrecoverable])].slice(0, MAX_OUTLINED_FILES);
  return {
    description,
    boundaries,
    builtIn: builtInBoundaries(boundaries, config, manifest.keys()),
    manifest,
    git,
    outlines: encodeOutlines(new Map(outlined.map((path) => [path, outlineOf(snapshot, path)]))),
  };
}

/** The files that both may change, those that either is yet to create included. */
function overlapsOf({ boundaries }: Intent, others: readonly Intent[], paths: readonly string[]): Overlap[] {
  const allowing = matcherOf(boundaries.allowed);
  return others.flatMap((intent) => {
    const named = [...boundaries.allowed, ...intent.boundaries.allowed];
    const unborn = patternsMatchingNone(named, paths);
    const files = [...new Set([...paths, ...unborn])].filter(allowing).filter(matcherOf(intent.boundaries.allowed));
    return files.length > 0 ? { intent, files } : [];
  });
}

export async function startIntent(
  project: Project,
  plan: StartPlan,
  signal: AbortSignal | undefined,
): Promise<Started> {
  const records = recordsOf(project);
  const { scope } = records;
  const chunks = chunksOf(plan.manifest);
  const declaration = {
    worktree: worktreeOf(project),
    run_id: runIdOf(plan.manifest),
    description: plan.description,
    boundaries: JSON.stringify(plan.boundaries),
  };
  const { row, active } = await records.write(
    async (db) => {
      const active = await activeIntents(db, scope);
      const keys = Object.keys(declaration) as (keyof typeof declaration)[];
      const same = active.find((other) => keys.every((key) => other[key] === declaration[key]));
      if (same) return { row: same, active };
      const row = {
        ...declaration,
        id: newId('intent'),
        commit_id: plan.git?.commit ?? null,
        started_at: new Date().toISOString(),
        finished_at: null,
        verdict: null,
        outcome: null,
      };
      await saveRun(db, scope, row.run_id, chunks);
      await insertIntent(db, { ...row, scope, outlines: plan.outlines });
      return { row, active };
    },
    { signal },
  );
  const intent = intentOf(row);
  const paths = [...plan.manifest.keys()];
  const { allowed, related, do_not_touch } = plan.boundaries;
  const forbidding = matcherOf(do_not_touch);
  return {
    intent,
    isNew: !active.includes(row),
    allowedCount: paths.filter(matcherOf(allowed)).filter((path) => !forbidding(path)).length,
    idle: {
      allowed: patternsMatchingNone(allowed, paths),
      related: patternsMatchingNone(related, paths),
      do_not_touch: patternsMatchingNone(do_not_touch, paths),
    },
    overlaps: overlapsOf(
      intent,
      active.filter((other) => other !== row && hasWorktree(project, other.worktree)).map(intentOf),
      paths,
    ),
  };
}
