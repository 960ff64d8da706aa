/** What `get_symbol_context` says of measured runs. */
import type { Measurements } from '../../../analysis/runtime/measurements.js';
import type { CodeSymbol } from '../../../graph/model.js';
import type { Snapshot } from '../../../graph/snapshot.js';
import { detail, section, type Data, type Part, type Section } from '../../../toolkit/report.js';
import { coverageData, coverageLine, problemNotices, runNoteOf, troubleRow } from './rows.js';

export interface MeasuredSymbol {
  readonly parts: readonly Part[];
  /** The flaky and failing among its tests. The list of test callers is short, and might not show them. */
  readonly troubles: Section;
  /** Adds a `run_note` to the data of each call site that is in such a test. */
  withRunNotes(sites: Section): Section;
}

export function measuredSymbol(
  snapshot: Snapshot,
  measurements: Measurements,
  symbol: CodeSymbol,
  tests: readonly CodeSymbol[],
): MeasuredSymbol {
  const coverage = measurements.coverageOf(snapshot, symbol);
  const all = measurements.troublesAround(snapshot, symbol.isTest ? [symbol, ...tests] : tests);
  const own = all.find((trouble) => trouble.symbol === symbol);
  const others = all.filter((trouble) => trouble !== own);
  const noteAt = (id: unknown): string | undefined => {
    const around = typeof id === 'string' ? snapshot.symbolWithId(id) : undefined;
    const trouble = all.find((each) => each.symbol === around);
    return trouble ? runNoteOf(trouble) : around && noteAt(snapshot.parentOf(around)?.id);
  };
  return {
    parts: [
      ...(coverage ? [detail(coverageLine(coverage), { measured: coverageData(coverage) })] : []),
      ...(own ? [detail(`run: ${runNoteOf(own)}`, { run_note: runNoteOf(own) })] : []),
      ...problemNotices(measurements),
    ],
    troubles: section('test_runs', `flaky or failing tests: ${others.length}`, others, troubleRow),
    withRunNotes: (sites) => ({
      ...sites,
      rowAt(position) {
        const row = sites.rowAt(position);
        const data = row.data as Data;
        const note = noteAt(data.in);
        return note === undefined ? row : { ...row, data: { ...data, run_note: note } };
      },
    }),
  };
}
