/** What measured runs say of a change's functions and of the tests that reach them. */
import type { Change } from '../../../analysis/change/model.js';
import { isFunction } from '../../../analysis/runtime/function-counts.js';
import type { Coverage, Measurements } from '../../../analysis/runtime/measurements.js';
import { compareSymbols, type CodeSymbol } from '../../../graph/model.js';
import { section, type Notice, type Part, type Row } from '../../../toolkit/report.js';
import { labelOf } from '../../../toolkit/rows/symbol-rows.js';
import { counted, someOf } from '../../../toolkit/wording.js';
import { coverageData, coverageText, isFailing, isFlaky, problemNotices, symbolPlace, troubleRow } from './rows.js';

interface Measured {
  readonly symbol: CodeSymbol;
  readonly coverage: Coverage;
}

const PREVIEW = 12;
const MAX_NAMED = 5;

function measuredAmong(measurements: Measurements, change: Change, symbols: readonly CodeSymbol[]): Measured[] {
  return symbols.flatMap((symbol) => {
    const coverage = isFunction(symbol) && !symbol.isTest ? measurements.coverageOf(change.after, symbol) : undefined;
    return coverage ? { symbol, coverage } : [];
  });
}

function changedIn({ symbols }: Change): CodeSymbol[] {
  return symbols.flatMap(({ after }) => after ?? []);
}

function coverageRow({ symbol, coverage }: Measured): Row {
  const { text, data } = symbolPlace(symbol);
  return {
    text: `  ${text}: ${coverageText(coverage)}${coverage.stale ? ' [stale]' : ''}`,
    data: { ...data, ...coverageData(coverage) },
  };
}

function staleNotices(measured: readonly Measured[]): Notice[] {
  const paths = new Set(measured.filter(({ coverage }) => coverage.stale).map(({ symbol }) => symbol.file.path));
  const note = `coverage of ${someOf([...paths], MAX_NAMED)} is stale; run the tests with coverage to measure this version`;
  return paths.size > 0 ? [{ note }] : [];
}

/** The least covered come first. */
export function reviewParts(measurements: Measurements, change: Change, tests: readonly CodeSymbol[]): Part[] {
  const measured = measuredAmong(measurements, change, changedIn(change));
  const shareOf = ({ coverage: { counts } }: Measured): number => (counts ? counts.covered / counts.total : 2);
  const sorted = measured.toSorted((a, b) => shareOf(a) - shareOf(b) || compareSymbols(a.symbol, b.symbol));
  const troubles = measurements.troublesAround(change.after, tests);
  const sections = [
    section('measured', `flaky or failing tests that reach the change: ${troubles.length}`, troubles, troubleRow),
    section('measured', `measured coverage: ${counted(sorted.length, 'changed function')}`, sorted, coverageRow),
  ];
  return [
    ...(sorted.length + troubles.length > 0 ? [{ name: 'measured', sections, preview: PREVIEW }] : []),
    ...staleNotices(measured),
    ...problemNotices(measurements),
  ];
}

export function planNotices(
  measurements: Measurements,
  change: Change,
  tests: readonly CodeSymbol[],
  untested: readonly CodeSymbol[],
): Notice[] {
  const nameOf = ({ symbol, coverage }: Measured): string => `${labelOf(symbol)}${coverage.stale ? ' [stale]' : ''}`;
  const covered = measuredAmong(measurements, change, untested).filter(({ coverage }) => coverage.counts?.covered);
  const unrun = measuredAmong(measurements, change, changedIn(change)).filter(
    ({ coverage }) => coverage.counts?.covered === 0,
  );
  const troubles = measurements.troublesAround(change.after, tests);
  const failing = troubles.filter((trouble) => isFailing(trouble) && !isFlaky(trouble));
  const groups: [string, string[]][] = [
    ['no test reaches these in the graph, but the last run covered them, so run the whole suite', covered.map(nameOf)],
    ['at 0% in the last run, so untested whatever the graph says', unrun.map(nameOf)],
    ['flaky, so rerun a failure before you chase it', troubles.filter(isFlaky).map(({ symbol }) => labelOf(symbol))],
    [
      'failing in the last run',
      failing.map(({ symbol, last }) => `${labelOf(symbol)}${last?.isStale ? ' [stale]' : ''}`),
    ],
  ];
  return [
    ...groups.flatMap(([lead, names]) => (names.length > 0 ? { note: `${lead}: ${someOf(names, MAX_NAMED)}` } : [])),
    ...problemNotices(measurements),
  ];
}
