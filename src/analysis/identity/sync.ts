/**
 * Brings the stored baseline up to a snapshot. Worktrees share one baseline, so going from one to another is matched
 * like a change of branch.
 *
 * Invariant: an id is in the store before anyone is told of it.
 */
import { groupedBy } from '../../facts/grouping.js';
import type { CodeSymbol, FileInfo } from '../../graph/model.js';
import type { Snapshot } from '../../graph/snapshot.js';
import { BUILD_ID } from '../../indexer/build-id.js';
import type { Project } from '../../indexer/derived/project.js';
import { Pacer, type ProgressListener } from '../../indexer/progress.js';
import { baselineOf, identityFileAt, identityFilesSince, saveBaseline } from '../../records/identities.js';
import type { Records } from '../../records/store.js';
import { holderOf } from '../change/symbol-changes.js';
import { recordsOf } from '../records.js';
import { tenantOf } from '../tenant.js';
import { Baseline } from './baseline.js';
import { decodeDeclarations, encodeDeclarations, type Declaration, type Identified } from './declaration.js';
import { declarationsIn } from './describe.js';
import { identify } from './matching/match.js';
import { formerPlacesOf, placeRowOf } from './places.js';
import { revisionOf } from './revision.js';

/** Another release may read other declarations from the same text. */
function stampOf({ hash }: FileInfo): string {
  return `${hash} ${BUILD_ID}`;
}

class Tracker {
  readonly #records: Records;
  #baseline = Baseline.EMPTY;
  #running: Promise<unknown> = Promise.resolve();
  #waiting = 0;

  constructor(private readonly project: Project) {
    this.#records = recordsOf(project);
  }

  get isBusy(): boolean {
    return this.#waiting > 0;
  }

  current(snapshot: Snapshot, report: ProgressListener): Promise<Baseline> {
    this.#waiting++;
    const result = this.#running.then(() => this.#sync(snapshot, report)).finally(() => this.#waiting--);
    this.#running = result.catch(() => undefined);
    return result;
  }

  async #sync(snapshot: Snapshot, report: ProgressListener): Promise<Baseline> {
    const described = new Map<string, Declaration[]>();
    for (;;) {
      await this.#catchUp();
      const differing = this.#differingIn(snapshot);
      if (differing.length === 0 && this.#baseline.generation > 0) return this.#baseline;
      await this.#describe(snapshot, differing, described, report);
      if (await this.#save(differing, snapshot, described)) return this.#baseline;
    }
  }

  async #catchUp(): Promise<void> {
    const { scope } = this.#records;
    this.#baseline = await this.#records.read(async (db) => {
      const row = await baselineOf(db, scope);
      if (!row) return Baseline.EMPTY;
      if (row.indexed_at === this.#baseline.indexedAt && row.generation === this.#baseline.generation)
        return this.#baseline;
      // The store may have been put back from a backup.
      const isAhead = row.started_at === this.#baseline.startedAt && row.generation > this.#baseline.generation;
      const known = isAhead ? this.#baseline : Baseline.EMPTY;
      return known.with(row, await identityFilesSince(db, scope, known.generation));
    });
  }

  #differingIn({ files }: Snapshot): string[] {
    const changed = files.all().filter(({ info }) => this.#baseline.stampOf(info.path) !== stampOf(info));
    return [
      ...changed.map(({ info }) => info.path),
      ...this.#baseline.paths().filter((path) => !files.get(path)),
    ].sort();
  }

  async #describe(
    snapshot: Snapshot,
    paths: readonly string[],
    described: Map<string, Declaration[]>,
    report: ProgressListener,
  ): Promise<void> {
    const pacer = new Pacer(this.project.signal);
    for (const [done, path] of paths.entries()) {
      if (!described.has(path)) described.set(path, declarationsIn(snapshot, path));
      if (!pacer.isDue) continue;
      report({ phase: 'reading', done, total: paths.length });
      await pacer.pause();
    }
  }

  /** False when another process has saved first. */
  async #save(
    paths: readonly string[],
    { files }: Snapshot,
    described: ReadonlyMap<string, Declaration[]>,
  ): Promise<boolean> {
    const [baseline, { scope }] = [this.#baseline, this.#records];
    const before = paths.flatMap((path) => baseline.declarationsIn(path));
    const after = paths.flatMap((path) => described.get(path) ?? []);
    const codeAt = new Map(before.map(({ locator, code }) => [locator, code]));
    const altered = baseline.generation === 0 ? [] : after.filter(({ locator, code }) => codeAt.get(locator) !== code);
    const differing = new Set(paths);
    let rest: Identified[] | undefined;
    const others = (): Identified[] =>
      (rest ??= baseline.paths().flatMap((path) => (differing.has(path) ? [] : baseline.declarationsIn(path))));
    const identified = identify({ before, after, others, former: await formerPlacesOf(this.#records, altered) });

    const [generation, now] = [baseline.generation + 1, new Date().toISOString()];
    const locatorOf = new Map(identified.map(({ id, locator }) => [id, locator]));
    const left = before.filter(({ id, locator }) => locatorOf.get(id) !== locator);
    const when = { scope, generation, left_at: now, revision: left.length > 0 ? await revisionOf(this.project) : '' };
    const places = left.map((each) => placeRowOf(each, when));
    const inFile = groupedBy(identified, ({ path }) => path);
    const rows = paths.map((path) => {
      const info = files.get(path)?.info;
      const declarations = encodeDeclarations(inFile.get(path) ?? []);
      return { scope, path, generation, stamp: info ? stampOf(info) : '', declarations };
    });
    const row = { scope, generation, started_at: baseline.startedAt || now, indexed_at: now };
    const isSaved = await this.#records.write((db) => saveBaseline(db, row, rows, places));
    if (isSaved) this.#baseline = baseline.with(row, rows);
    return isSaved;
  }
}

const openTracker = (project: Project): Tracker => new Tracker(project);

/** The first call gives every symbol of the repository its id. */
export function baselineFor(
  project: Project,
  snapshot: Snapshot,
  report: ProgressListener = () => {},
): Promise<Baseline> {
  return project.held(openTracker).current(snapshot, report);
}

/** Whether ids have been given out here. */
export async function isTracked(project: Project): Promise<boolean> {
  const records = recordsOf(project);
  return records.exist() && (await records.read((db) => baselineOf(db, records.scope))) !== undefined;
}

/** A local or a callback has none of its own, and stands for what holds it. */
export function identityOf(baseline: Baseline, snapshot: Snapshot, symbol: CodeSymbol): Identified {
  const { id, file } = holderOf(snapshot, symbol);
  return baseline.declarationsIn(file.path).find(({ locator }) => locator === id) as Identified;
}

const newIdsByFile = (): Map<string, ReadonlyMap<string, string>> => new Map();

/** Undefined where ids have not been given out. While the symbol's file is as it was, no other is read. */
export async function idIfTracked(
  project: Project,
  snapshot: Snapshot,
  symbol: CodeSymbol,
): Promise<string | undefined> {
  const [records, { file }] = [recordsOf(project), symbol];
  // A tenant's files never change, and nothing is imported under a running server.
  const known = tenantOf(project) && project.held(newIdsByFile);
  const ids = known?.get(file.path);
  if (ids) return ids.get(symbol.id);
  const row = await records.read((db) => identityFileAt(db, records.scope, file.path));
  if (!row && !(await isTracked(project))) return undefined;
  const declarations =
    row?.stamp === stampOf(file)
      ? decodeDeclarations(file.path, row.declarations)
      : (await baselineFor(project, snapshot)).declarationsIn(file.path);
  known?.set(file.path, new Map(declarations.map(({ locator, id }) => [locator, id])));
  return declarations.find(({ locator }) => locator === symbol.id)?.id;
}
