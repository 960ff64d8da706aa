/** Compares what has changed since an intent's run with what it declared. Commits in between make no difference. */
import { compareText } from '../../graph/model.js';
import type { Snapshot } from '../../graph/snapshot.js';
import type { Project } from '../../indexer/derived/project.js';
import type { ProgressListener } from '../../indexer/progress.js';
import { activeIntents, closeIntent, intentsFinishedSince, outlinesOfIntent } from '../../records/intents.js';
import { readGitState } from '../../workspace/git-state.js';
import { InputError } from '../../workspace/input-error.js';
import { changeBetween } from '../change/between.js';
import type { SymbolChange } from '../change/model.js';
import { recordsOf } from '../records.js';
import { worktreeOf } from '../tenant.js';
import { judgeOf, matcherOf, patternsMatchingNone } from './boundaries.js';
import {
  intentOf,
  manifestOfRun,
  ownFilesOf,
  requireIntent,
  type ChangedSymbol,
  type Intent,
  type JudgedFile,
  type Outcome,
  type Verdict,
} from './intents.js';
import { differencesBetween, manifestOf, type FileDifference, type Manifest } from './manifest.js';
import { changesBetweenOutlines, decodeOutlines, outlineOf } from './outlines.js';
import { pinnedGraphOf } from './pinned-graph.js';

const STANDINGS = { forbidden: 'violation', allowed: 'in_scope', related: 'related', outside: 'unexpected' } as const;

/** Gives the intent of this worktree, running at the same time as `own`, that declared a file and saw it change. */
async function claimsBeside(
  project: Project,
  own: Intent,
  current: Manifest,
): Promise<(path: string) => string | undefined> {
  const records = recordsOf(project);
  const rows = await records.read(async (db) => [
    ...(await activeIntents(db, records.scope)),
    ...(await intentsFinishedSince(db, records.scope, own.startedAt)),
  ]);
  const claims: { id: string; has: (path: string) => boolean }[] = [];
  for (const { id, worktree, runId, boundaries, outcome } of rows.map(intentOf)) {
    if (id === own.id || worktree !== worktreeOf(project)) continue;
    const declaring = matcherOf([...boundaries.allowed, ...boundaries.related]);
    const forbidding = matcherOf(boundaries.do_not_touch);
    const start = outcome ? undefined : await manifestOfRun(project, runId);
    const changed = new Set(
      (outcome?.files ?? (start ? differencesBetween(start, current) : [])).map(({ path }) => path),
    );
    claims.push({ id, has: (path) => changed.has(path) && !!declaring(path) && !forbidding(path) });
  }
  return (path) => claims.find(({ has }) => has(path))?.id;
}

async function judgedFiles(
  project: Project,
  intent: Intent,
  current: Manifest,
  drift: readonly FileDifference[],
): Promise<JudgedFile[]> {
  const judge = judgeOf(intent.boundaries, project.view().config);
  const claimOn = await claimsBeside(project, intent, current);
  return drift.map((file) => {
    const { zone, rule } = judge(file.path);
    const other = zone === 'outside' ? claimOn(file.path) : undefined;
    if (other) return { ...file, standing: 'other_intent', by: other };
    return { ...file, standing: STANDINGS[zone], ...(zone === 'forbidden' && rule && { by: rule }) };
  });
}

function verdictOn(files: readonly JudgedFile[]): Verdict {
  if (files.some(({ standing }) => standing === 'violation')) return 'violated';
  if (files.some(({ standing }) => standing === 'unexpected')) return 'out_of_scope';
  return ownFilesOf(files).length > 0 ? 'in_scope' : 'no_change';
}

function changedSymbolOf({ before, after, status, isSignatureChanged }: SymbolChange): ChangedSymbol | [] {
  const symbol = after ?? before;
  if (!symbol) return [];
  const name = symbol.parent < 0 ? '' : symbol.qualifiedName;
  return { file: symbol.file.path, name, kind: symbol.kind, status, signature_changed: isSignatureChanged };
}

export async function compareWithIntent(
  project: Project,
  snapshot: Snapshot,
  intent: Intent,
  report: ProgressListener,
): Promise<Outcome> {
  const records = recordsOf(project);
  const [current, manifest, git] = await Promise.all([
    manifestOf(project, snapshot),
    manifestOfRun(project, intent.runId),
    readGitState(project.root),
  ]);
  if (!manifest)
    throw new InputError('records_damaged', `The run of ${intent.id} is not whole; restore the records from a backup.`);
  const files = await judgedFiles(project, intent, current, differencesBetween(manifest, current));
  const own = files.filter(({ standing }) => standing !== 'other_intent');
  const run = { manifest, commits: intent.commit === undefined ? [] : [intent.commit] };
  const { snapshot: before, lost } = await pinnedGraphOf(project, snapshot, run, own, report);
  const outlines = decodeOutlines(await records.read((db) => outlinesOfIntent(db, records.scope, intent.id)));
  const symbols = [
    ...changeBetween(before, snapshot).symbols.flatMap(changedSymbolOf),
    ...lost.flatMap((path) => {
      const outline = outlines.get(path);
      return outline ? changesBetweenOutlines(path, outline, outlineOf(snapshot, path)) : [];
    }),
  ];
  return {
    verdict: verdictOn(files),
    files,
    unchanged: patternsMatchingNone(intent.boundaries.allowed, ownFilesOf(files)),
    // That a file came or went is said among the files.
    symbols: symbols
      .filter(({ name, status }) => name !== '' || status === 'changed')
      .sort((a, b) => compareText(a.file, b.file)),
    uncompared: lost.filter((path) => !outlines.has(path)),
    commit: git?.commit ?? null,
    worktree: worktreeOf(project),
  };
}

/** Of two calls that finish one intent, the first is kept, and the second gets what the first recorded. */
export async function finishIntent(
  project: Project,
  intent: Intent,
  outcome: Outcome,
  signal: AbortSignal | undefined,
): Promise<{ readonly intent: Intent; readonly isFirst: boolean }> {
  const records = recordsOf(project);
  const ending = { finished_at: new Date().toISOString(), verdict: outcome.verdict, outcome: JSON.stringify(outcome) };
  const paths = ownFilesOf(outcome.files);
  const isFirst = await records.write((db) => closeIntent(db, records.scope, intent.id, ending, paths), { signal });
  if (isFirst) return { intent: { ...intent, finishedAt: ending.finished_at, outcome }, isFirst };
  return { intent: await requireIntent(project, intent.id), isFirst };
}
