/**
 * Runs checkers, and keeps what they have said.
 *
 * Invariant: every file that a checker covers gets a verdict. A run that is not waited for goes on, and its verdicts
 * serve the next question unless a file has changed meanwhile.
 */
import { setMaxListeners } from 'node:events';
import { groupedBy } from '../../facts/grouping.js';
import type { Snapshot } from '../../graph/snapshot.js';
import type { Project } from '../../indexer/derived/project.js';
import type { Checker, CheckRequest, CheckResult, Finding, Gap } from '../../toolchain/checks/checker.js';
import { ServerPool } from '../../toolchain/checks/servers/pool.js';
import { messageOfError } from '../../workspace/system-error.js';
import type { Baseline } from './baseline.js';
import { Health } from './health.js';
import { Scene } from './scene.js';

/** What one checker says of one file. */
export interface Verdict {
  readonly checker: Checker;
  readonly path: string;
  readonly findings: readonly Finding[];
  /** `mayPass` when asking again may be enough. */
  readonly gap?: (Omit<Gap, 'paths'> & { readonly mayPass?: boolean }) | undefined;
}

export interface KeptVerdict extends Verdict {
  /** Of all that the checker may have read, and of the file alone. */
  readonly stamp: string;
  readonly fileStamp: string;
  readonly text: string | undefined;
  readonly at: number;
}

export interface RunOptions {
  /** Resolves when the caller will wait no longer. */
  readonly deadline: Promise<unknown>;
  /** An earlier verdict is not used. */
  readonly notBefore?: number;
  readonly isWhole?: boolean;
}

export const STILL_RUNNING = 'is still running; ask again';
export const UNFINISHED = { state: 'unconfirmed', reason: STILL_RUNNING, mayPass: true } as const;
// Installed packages can change unseen, so no verdict serves for long.
const MAX_AGE_MS = 60_000;
// A long scan keeps what it has done so far, and lets an edit's check go between.
const FILES_A_BATCH = 200;

/** By root, in the process that hooks talk to: the start of the latest turn, which then stands for every client's baseline. */
export const turnBaselines = new Map<string, Baseline>();

export class CheckEngine {
  readonly health = new Health();
  readonly pool = new ServerPool((name, what) => this.health.noteDegradation(name, what));
  /** By client: the files as they were when it last asked, and the baseline of that answer, for its further pages. */
  readonly baselines = new Map<string, { readonly next: Baseline; readonly answered: Baseline }>();
  /** When the latest began, and whether an answer has given it whole. */
  fullScan = { at: 0, isDone: true };
  readonly #verdicts = new Map<string, Map<string, KeptVerdict>>();
  readonly #running = new Map<string, { readonly stamp: string; readonly verdict: Promise<Verdict | undefined> }>();
  readonly #turns = new Map<string, Promise<unknown>>();
  readonly #closing = new AbortController();
  #stamps: Map<string, string> | undefined;
  #seen: readonly unknown[] = [];
  #revisions = { any: 0, settings: 0 };

  constructor(private readonly project: Project) {
    // Every running program listens.
    setMaxListeners(0, this.#closing.signal);
  }

  /** It also tells the language servers what has changed. */
  sceneOf(snapshot: Snapshot): Scene {
    this.#noteChanges(snapshot);
    const scene = new Scene(this.project, snapshot, this.pool, this.#revisions);
    if (!scene.isTrusted) this.pool.stopAll();
    return scene;
  }

  keptVerdict(checker: string, path: string): KeptVerdict | undefined {
    return this.#verdicts.get(checker)?.get(path);
  }

  /** The latest of each checker for each file that is still there. */
  keptVerdicts(scene: Scene): KeptVerdict[] {
    return scene.checkers.flatMap(({ name }) => [...(this.#verdicts.get(name)?.values() ?? [])]);
  }

  /** For those of the paths that it covers. */
  async run(scene: Scene, checker: Checker, all: readonly string[], options: RunOptions): Promise<Verdict[]> {
    const paths = all.filter((path) => checker.covers(path));
    const obstacle = paths.length > 0 ? scene.obstacleTo(checker) : undefined;
    if (obstacle !== undefined) {
      this.health.noteDegradation(checker.name, obstacle);
      return paths.map((path) => ({ checker, path, findings: [], gap: { state: 'unavailable', reason: obstacle } }));
    }
    const done = new Map<string, Verdict | undefined>();
    const oldest = options.notBefore ?? performance.now() - MAX_AGE_MS;
    for (const path of paths) {
      const kept = this.keptVerdict(checker.name, path);
      if (kept?.stamp === this.#stampFor(scene, checker, path) && kept.at >= oldest && !kept.gap) done.set(path, kept);
    }
    const open = paths.filter((path) => !done.has(path));
    this.#start(scene, checker, open, (options.isWhole ?? false) && done.size === 0);
    const awaited = open.map(async (path) =>
      done.set(path, await this.#running.get(`${checker.name} ${path}`)?.verdict),
    );
    await Promise.race([Promise.all(awaited), options.deadline]);
    if (done.size < paths.length) this.health.noteDegradation(checker.name, 'took longer than it was waited for');
    return paths.map(
      (path) =>
        done.get(path) ?? {
          checker,
          path,
          findings: [],
          gap: UNFINISHED,
        },
    );
  }

  /** One call of a checker, in its turn. Its failure is a gap. */
  ask(
    checker: Checker,
    request: Omit<CheckRequest, 'signal'>,
    isWanted = (): boolean => true,
  ): Promise<CheckResult | undefined> {
    const result = (this.#turns.get(checker.name) ?? Promise.resolve()).then(
      async (): Promise<CheckResult | undefined> => {
        if (!isWanted() || this.#closing.signal.aborted) return undefined;
        const began = performance.now();
        try {
          return await checker.check({ ...request, signal: this.#closing.signal });
        } catch (error) {
          const reason = messageOfError(error).split('\n')[0] ?? '';
          if (checker.kind !== 'server') this.health.noteDegradation(checker.name, reason);
          const gap = { state: 'unavailable', reason, mayPass: true } as const;
          return { findings: [], gaps: [gap] };
        } finally {
          this.health.noteTime(checker.name, performance.now() - began);
        }
      },
    );
    this.#turns.set(checker.name, result);
    return result;
  }

  close(): void {
    this.#closing.abort(new Error('was stopped'));
    this.pool.close();
  }

  #stampFor(scene: Scene, { crossesFiles }: Checker, path: string): string {
    return crossesFiles ? `${scene.revisions.any}` : `${scene.revisions.settings} ${scene.stampOf(path)}`;
  }

  #start(scene: Scene, checker: Checker, open: readonly string[], isWhole: boolean): void {
    const keyOf = (path: string): string => `${checker.name} ${path}`;
    const paths = open.filter((path) => this.#running.get(keyOf(path))?.stamp !== this.#stampFor(scene, checker, path));
    const size = checker.kind === 'server' || checker.kind === 'builtin' ? FILES_A_BATCH : Infinity;
    // A later edit has its own run, which makes one that has not begun a waste.
    const isWanted = (): boolean => !checker.crossesFiles || scene.revisions.any === this.#revisions.any;
    let previous: Promise<unknown> = Promise.resolve();
    for (let start = 0; start < paths.length; start += size) {
      const batch = paths.slice(start, start + size);
      const stamps = new Map(
        batch.map((path) => [path, { stamp: this.#stampFor(scene, checker, path), fileStamp: scene.stampOf(path) }]),
      );
      const request = {
        paths: batch,
        isWhole: isWhole && batch.length === open.length,
        textOf: scene.textOf,
        overlaid: [],
      };
      const verdicts = previous
        .then(() => this.ask(checker, request, isWanted))
        .then((result) => result && this.#keep(scene, checker, result, stamps));
      previous = verdicts;
      for (const [path, { stamp }] of stamps) {
        const entry = { stamp, verdict: verdicts.then((each) => each?.get(path)) };
        this.#running.set(keyOf(path), entry);
        void verdicts.then(() => this.#running.get(keyOf(path)) === entry && this.#running.delete(keyOf(path)));
      }
    }
  }

  #keep(
    scene: Scene,
    checker: Checker,
    { findings, gaps = [] }: CheckResult,
    stamps: ReadonlyMap<string, Pick<KeptVerdict, 'stamp' | 'fileStamp'>>,
  ): Map<string, KeptVerdict> {
    const kept = this.#verdicts.get(checker.name) ?? new Map<string, KeptVerdict>();
    this.#verdicts.set(checker.name, kept);
    const byPath = groupedBy(findings, ({ path }) => path);
    const gapsByPath = new Map(
      gaps.flatMap((gap) => (gap.paths ?? [...stamps.keys()]).map((path) => [path, gap] as const)),
    );
    const verdicts = new Map<string, KeptVerdict>();
    for (const [path, own] of stamps) {
      const found = byPath.get(path) ?? [];
      const text = found.length > 0 ? scene.textOf(path) : undefined;
      const verdict = {
        checker,
        path,
        findings: found,
        gap: gapsByPath.get(path),
        text,
        at: performance.now(),
        ...own,
      };
      for (const map of [verdicts, kept]) map.set(path, verdict);
    }
    return verdicts;
  }

  #noteChanges(snapshot: Snapshot): void {
    const { entries, revision } = this.project.view();
    if (this.#seen[0] === entries && this.#seen[1] === revision) return;
    this.#seen = [entries, revision];
    const before = this.#stamps;
    const stamps = (this.#stamps = new Map<string, string>());
    const changed: string[] = [];
    for (const [path, { info, size, mtimeMs, ctimeMs }] of entries) {
      const stamp = info?.hash ?? `${size} ${mtimeMs} ${ctimeMs}`;
      stamps.set(path, stamp);
      if (!before || before.get(path) === stamp) continue;
      changed.push(path);
      this.pool.note(path, before.has(path) ? 'changed' : 'created');
    }
    for (const path of before?.keys() ?? []) {
      if (stamps.has(path)) continue;
      changed.push(path);
      this.pool.note(path, 'deleted');
      for (const kept of this.#verdicts.values()) kept.delete(path);
    }
    const isSetting = (path: string): boolean => !snapshot.files.get(path) || /config|(?:^|\/)\./.test(path);
    const { any, settings } = this.#revisions;
    if (changed.length > 0) this.#revisions = { any: any + 1, settings: settings + Number(changed.some(isSetting)) };
  }
}

const create = (project: Project): CheckEngine => new CheckEngine(project);

export function engineOf(project: Project): CheckEngine {
  return project.held(create);
}
