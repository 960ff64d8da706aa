/** What the reports at hand say of functions and tests. It serves any snapshot, since staleness goes by content. */
import { compareText, type CodeSymbol } from '../../graph/model.js';
import type { Snapshot } from '../../graph/snapshot.js';
import type { Project } from '../../indexer/derived/project.js';
import { folderHolds } from '../../workspace/paths.js';
import { codeStateOf } from './code-state.js';
import type { Flakiness } from './flakiness.js';
import { isFunction } from './function-counts.js';
import type { TestOutcome } from './outcomes.js';
import type { KnownReport } from './places.js';
import type { CoverageReading, Reading, RunReading } from './readings.js';
import type { RunHistory } from './run-history.js';

export interface ReadReport {
  readonly report: KnownReport;
  readonly reading: Reading;
}

export interface Coverage {
  readonly report: KnownReport;
  /** Absent where the file is stale and the function's earlier figures are not known. */
  readonly counts?: { readonly covered: number; readonly total: number; readonly unit: CoverageReading['unit'] };
  readonly stale?: 'changed' | 'mismatched' | 'other_commit';
}

/** A test that is failing, flaky or both. */
export interface Trouble {
  /** A symbol's id, or the name of a test that is not in the graph. */
  readonly test: string;
  /** In the newest report that ran it. */
  readonly last?: TestOutcome & { readonly report: KnownReport; readonly isStale: boolean };
  readonly flakiness?: Flakiness;
}

/** The function, or the outermost functions in a class or a file. */
function functionsOf(snapshot: Snapshot, symbol: CodeSymbol): CodeSymbol[] {
  return isFunction(symbol) ? [symbol] : snapshot.childrenOf(symbol).flatMap((child) => functionsOf(snapshot, child));
}

function coverageIn(
  report: KnownReport,
  { files, unit }: CoverageReading,
  functions: readonly CodeSymbol[],
): Coverage[] {
  const file = functions[0]?.file;
  const measured = file && (report.isGiven || folderHolds(report.folder, file.path)) ? files[file.path] : undefined;
  if (!file || !measured || !Object.hasOwn(files, file.path)) return [];
  if ('lost' in measured) return [{ report, stale: measured.lost }];
  const isStale = measured.hash !== file.hash;
  // Where symbols share a name, an edit may have given one the id of another.
  const isKnown = ({ id, kind, ordinal }: CodeSymbol): boolean =>
    !isStale || (kind !== 'callback' && ordinal === 1 && !(`${id.slice(file.path.length)}~2` in measured.functions));
  let [covered, total] = [0, 0];
  for (const { id } of functions.filter(isKnown)) {
    const own = measured.functions[id.slice(file.path.length)] ?? [0, 0];
    [covered, total] = [covered + own[0], total + own[1]];
  }
  if (total === 0 && !isStale) return [];
  const stale = isStale ? 'changed' : report.upload?.isOfAnother ? 'other_commit' : undefined;
  return [{ report, ...(total > 0 && { counts: { covered, total, unit } }), ...(stale && { stale }) }];
}

export function isStaleRun(project: Project, { upload }: KnownReport, { code }: RunReading): boolean {
  return upload ? upload.isOfAnother : code !== codeStateOf(project).id;
}

function shareOf({ counts }: Coverage): number {
  return counts ? counts.covered / counts.total : -1;
}

export class Measurements {
  /** The newest first. */
  readonly #newestFirst: readonly ReadReport[];
  #troubles: readonly Trouble[] | undefined;

  constructor(
    private readonly project: Project,
    /** By path. */
    readonly reports: readonly ReadReport[],
    readonly omittedReports: number,
    readonly history: RunHistory,
  ) {
    this.#newestFirst = reports.toSorted((a, b) => b.report.stats.mtimeMs - a.report.stats.mtimeMs);
  }

  /** Of several reports, a current one that covers most: a run of a few tests does not undo a run of all. */
  coverageOf(snapshot: Snapshot, symbol: CodeSymbol): Coverage | undefined {
    const functions = functionsOf(snapshot, symbol);
    return this.#newestFirst
      .flatMap(({ report, reading }) => (reading.kind === 'coverage' ? coverageIn(report, reading, functions) : []))
      .sort((a, b) => Number(a.stale !== undefined) - Number(b.stale !== undefined) || shareOf(b) - shareOf(a))[0];
  }

  /** By name. */
  troubles(): readonly Trouble[] {
    return (this.#troubles ??= this.#findTroubles());
  }

  /** Those of these tests, of the tests that they are written in, and of the tests inside them. */
  troublesAround(snapshot: Snapshot, tests: readonly CodeSymbol[]): (Trouble & { readonly symbol: CodeSymbol })[] {
    if (this.troubles().length === 0) return [];
    const withParents = (symbol: CodeSymbol | undefined): CodeSymbol[] =>
      symbol ? [symbol, ...withParents(snapshot.parentOf(symbol))] : [];
    const asked = new Set(tests.map(({ id }) => id));
    const around = new Set(tests.flatMap(withParents).map(({ id }) => id));
    return this.troubles().flatMap((trouble) => {
      const symbol = snapshot.symbolWithId(trouble.test);
      const isMeant = around.has(trouble.test) || withParents(symbol).some(({ id }) => asked.has(id));
      return symbol && isMeant ? { ...trouble, symbol } : [];
    });
  }

  #findTroubles(): Trouble[] {
    const troubles = new Map<string, Trouble>(
      Array.from(this.history.flaky, ([test, flakiness]) => [test, { test, flakiness }]),
    );
    // Reports of one state of the code may each hold some of a test's parameters, as shards do.
    const seen = new Map<string, { code: string | null; selections: Set<number> }>();
    for (const { report, reading } of this.#newestFirst) {
      if (reading.kind !== 'junit') continue;
      for (const outcome of reading.tests) {
        const { test, selection } = outcome;
        const newer = seen.get(test);
        const isReplaced =
          newer && (newer.code === null || newer.code !== reading.code || newer.selections.has(selection));
        if (outcome.outcome === 'skipped' || isReplaced) continue;
        seen.set(test, { code: reading.code, selections: (newer?.selections ?? new Set<number>()).add(selection) });
        if (outcome.outcome === 'passed' || troubles.get(test)?.last?.outcome === 'failed') continue;
        const last = { ...outcome, report, isStale: isStaleRun(this.project, report, reading) };
        troubles.set(test, { ...troubles.get(test), test, last });
      }
    }
    return [...troubles.values()].sort((a, b) => compareText(a.test, b.test));
  }
}
