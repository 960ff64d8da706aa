/** The three ways to ask: what a change has brought, all that is known, and a fresh look at everything. */
import { setTimeout as delay } from 'node:timers/promises';
import type { ProgressListener } from '../../indexer/progress.js';
import { marksIn, type MarkRow } from '../../records/marks.js';
import type { Checker, Finding } from '../../toolchain/checks/checker.js';
import { comparePaths } from '../../workspace/paths.js';
import { recordsOf } from '../records.js';
import type { Baseline } from './baseline.js';
import { buildSettingGaps } from './build-settings.js';
import { dependentsOf } from './dependents.js';
import { engineOf, STILL_RUNNING, UNFINISHED, type KeptVerdict, type Verdict } from './engine.js';
import { movesAmong } from './moves.js';
import { newFindingsIn, rememberEarlier } from './novelty.js';
import { reviewOf, type CheckGap, type Review } from './review.js';
import type { Scene } from './scene.js';

export interface ScanOptions {
  readonly waitMs: number;
  /** The default is every file. */
  readonly accepts?: ((path: string) => boolean) | undefined;
}

export interface DeltaOptions extends ScanOptions {
  readonly when: 'edit' | 'turn';
  /** Only these changed files are checked, with their dependents. The default is all. */
  readonly isFocus?: ((path: string, text: string | undefined) => boolean) | undefined;
  /** Checked again beside them, the most wanted first. What the turn itself began to use is in no earlier graph. */
  readonly again?: readonly string[] | undefined;
  readonly report?: ProgressListener | undefined;
}

export interface Delta extends Review {
  readonly changed: readonly string[];
  readonly dependents: number;
}

// An edit's answer is waited for, so it goes to the likeliest, and the end of the turn goes further.
const MAX_DEPENDENTS = { edit: 12, turn: 100 };

async function withDeadline<Result>(
  waitMs: number,
  work: (deadline: Promise<unknown>) => Promise<Result>,
): Promise<Result> {
  const done = new AbortController();
  try {
    return await work(delay(waitMs, undefined, { signal: done.signal }).catch(() => {}));
  } finally {
    done.abort();
  }
}

async function marksOf({ project }: Scene, verdicts: readonly Verdict[]): Promise<ReadonlyMap<string, MarkRow>> {
  if (!verdicts.some(({ findings }) => findings.length > 0)) return new Map();
  const records = recordsOf(project);
  return new Map((await records.read((db) => marksIn(db, records.scope))).map((row) => [row.id, row]));
}

function limitGap(reason: string, paths: readonly string[] = []): CheckGap {
  return { state: 'partial', reason, sources: [], paths };
}

export async function deltaOf(scene: Scene, baseline: Baseline, options: DeltaOptions): Promise<Delta> {
  const { project, snapshot } = scene;
  const { when, accepts = () => true, isFocus = () => true } = options;
  const engine = engineOf(project);
  const { files, unreadable, uncompared } = await baseline.changes(scene.textOf);
  const contents = new Map(
    files.map(({ path, before }) => [path, before === undefined ? undefined : Buffer.from(before)]),
  );
  const before = await project.variantOf(snapshot, contents, options.report);
  const changes = new Map(files.map((file) => [file.path, file]));
  const comparison = { baseline, before, changes, moves: movesAmong(files) };
  const focus = files.filter(({ path, after }) => isFocus(path, after));
  const isWanted = (path: string): boolean => scene.isOwn(path) && accepts(path);
  const own = focus.map(({ path }) => path).filter(isWanted);
  const again = (options.again ?? [])
    .filter((path) => isWanted(path) && !own.includes(path))
    .slice(0, MAX_DEPENDENTS[when]);
  const dependents = dependentsOf(focus, before, snapshot, scene.textOf).filter(
    (path) => isWanted(path) && !again.includes(path),
  );
  const [near, far] = [dependents.slice(0, MAX_DEPENDENTS[when]), dependents.slice(MAX_DEPENDENTS[when])];
  const pathsFor = ({ crossesFiles, name }: Checker): string[] =>
    [...own, ...again, ...(name === 'graph' ? dependents : near)].filter((path) => crossesFiles || changes.has(path));

  const fresh = new Set<Finding>();
  const checkers = scene.checkers.filter((checker) => checker.when === 'edit' || checker.when === when);
  const verdicts = await withDeadline(options.waitMs, async (deadline) => {
    const runs = checkers.map(async (checker) => {
      rememberEarlier(engine, scene, checker, pathsFor(checker), comparison);
      const said = await engine.run(scene, checker, pathsFor(checker), { deadline });
      const found = await newFindingsIn(engine, scene, said, comparison, deadline);
      for (const finding of found.fresh) fresh.add(finding);
      return said.map((verdict) => (found.unsure.includes(verdict.path) ? { ...verdict, gap: UNFINISHED } : verdict));
    });
    return (await Promise.all(runs)).flat();
  });
  const marks = await marksOf(scene, verdicts);
  const review = reviewOf({
    asked: own,
    verdicts,
    marks,
    textOf: ({ path }) => scene.textOf(path),
    isNew: (finding) => fresh.has(finding),
  });
  const isFarUnchecked = far.length > 0 && verdicts.some(({ checker, gap }) => checker.kind === 'server' && !gap);
  const unread = unreadable.filter(
    (path) => isWanted(path) && scene.isCode(path) && isFocus(path, scene.stampOf(path)),
  );
  const gaps = [
    ...review.gaps,
    ...buildSettingGaps(
      scene,
      focus.filter(({ path }) => accepts(path) && (scene.isOwn(path) || !scene.has(path))),
    ),
    ...(unread.length > 0 ? [limitGap('too large, minified or not text, and so not checked', unread)] : []),
    ...(isFarUnchecked
      ? [limitGap(`${far.length} more dependent files were checked only for broken references`, far)]
      : []),
    ...(uncompared > 0 ? [limitGap(`${uncompared} more files may have changed, and were not compared`)] : []),
  ];
  return { ...review, gaps, changed: [...focus.map(({ path }) => path), ...unread], dependents: near.length };
}

/** Of the given files, by the checkers that run at least as often as `when`. */
export async function scanOf(
  scene: Scene,
  paths: readonly string[],
  when: 'turn' | 'full',
  options: ScanOptions & { readonly goesOn?: boolean },
): Promise<Review> {
  const { waitMs, accepts, goesOn } = options;
  const engine = engineOf(scene.project);
  const checkers = scene.checkers.filter((checker) => when === 'full' || checker.when !== 'full');
  // A scan that was not waited for to its end is gone on with, and any other starts afresh.
  if (when === 'full' && !goesOn && engine.fullScan.isDone) engine.fullScan = { at: performance.now(), isDone: false };
  const fresh = when === 'full' && { notBefore: engine.fullScan.at, isWhole: accepts === undefined };
  const runs = await withDeadline(waitMs, (deadline) =>
    Promise.all(checkers.map((checker) => engine.run(scene, checker, paths, { deadline, ...fresh }))),
  );
  const verdicts = runs.flat();
  if (fresh) engine.fullScan.isDone = !verdicts.some(({ gap }) => gap?.reason === STILL_RUNNING);
  return reviewOf({
    asked: paths,
    verdicts,
    marks: await marksOf(scene, verdicts),
    textOf: ({ path }) => scene.textOf(path),
    isNew: () => false,
  });
}

export function ownFilesIn(scene: Scene, accepts: ScanOptions['accepts']): string[] {
  return [...scene.paths()].filter((path) => (accepts?.(path) ?? true) && scene.isOwn(path)).sort(comparePaths);
}

/** What the checkers have said so far, without running any. */
export async function knownIn(scene: Scene): Promise<Review> {
  const verdicts = engineOf(scene.project).keptVerdicts(scene);
  const review = reviewOf({
    asked: [],
    verdicts,
    marks: await marksOf(scene, verdicts),
    textOf: (verdict) => (verdict as KeptVerdict).text,
    isNew: () => false,
  });
  const isStale = ({ path, fileStamp, stamp, checker }: KeptVerdict): boolean =>
    fileStamp !== scene.stampOf(path) || (checker.crossesFiles && stamp !== `${scene.revisions.any}`);
  const stale = [...new Set(verdicts.filter(isStale).map(({ path }) => path))];
  const gap: CheckGap = {
    state: 'stale',
    reason: 'files have changed since these were checked',
    sources: [],
    paths: stale,
  };
  return stale.length === 0 ? review : { ...review, gaps: [...review.gaps, gap] };
}
