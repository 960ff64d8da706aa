import { metricsOf, type Tally } from '../../../analysis/structure/metrics.js';
import { byFanIn, type Hub } from '../../../analysis/structure/scope.js';
import type { CallCounts } from '../../../facts/links.js';
import type { Snapshot } from '../../../graph/snapshot.js';
import { detail, type Fact, type Listing, type Part } from '../../../toolkit/report.js';
import { labelOf, placeOf, symbolData } from '../../../toolkit/rows/symbol-rows.js';
import { counted } from '../../../toolkit/wording.js';
import { cycleParts, listing, scopeAt, scopeNotices, sizeFacts, subjectsFact } from './parts.js';

const PREVIEW = 5;

/** Rounded down, so that 100 means all. A share of nothing is null. */
function percentOf(part: number, whole: number): number | null {
  return whole === 0 ? null : Math.floor((1000 * part) / whole) / 10;
}

function shareOf(part: number, whole: number, noun: string, plural?: string): string {
  return `${part} of ${counted(whole, noun, plural)}${whole === 0 ? '' : ` (${percentOf(part, whole)}%)`}`;
}

function splitOf(tally: Tally): string {
  return Object.entries(tally)
    .map(([name, count]) => `${name} ${count}`)
    .join(', ');
}

function tallyFact(name: string, tally: Tally): Fact {
  const total = Object.values(tally).reduce((sum, count) => sum + count, 0);
  const brief = { text: `${name}: ${total}`, data: { [name]: total } };
  const text = total === 0 ? brief.text : `${brief.text} (${splitOf(tally)})`;
  return { text, data: { ...brief.data, [`${name}_by_kind`]: tally }, brief };
}

function callsFact({ resolved, external, throughValues, unresolved }: CallCounts): Fact {
  const total = resolved + external + throughValues + unresolved;
  const split = `${resolved} here, ${external} external; ${throughValues} through local values, ${unresolved} unresolved`;
  const percent = percentOf(resolved + external, total);
  return detail(`resolved: ${shareOf(resolved + external, total, 'call')}: ${split}`, {
    calls: { total, resolved, external, through_values: throughValues, unresolved, resolved_percent: percent },
  });
}

function fanParts(
  name: 'fan_in' | 'fan_out',
  title: string,
  hubs: readonly Hub[],
  of: (hub: Hub) => number,
): [Fact, Listing] {
  const sorted = hubs.toSorted((a, b) => of(b) - of(a));
  const at = (share: number): number => {
    const hub = sorted[sorted.length - Math.ceil(sorted.length * share)];
    return hub ? of(hub) : 0;
  };
  const [median, p90, max] = [at(0.5), at(0.9), at(1)];
  const heading = `${title}, median ${median}, 90th percentile ${p90}; files with any`;
  return [
    detail('', { [name]: { median, p90, max } }),
    listing(
      `most_${name}`,
      heading,
      sorted.filter((hub) => of(hub) > 0),
      PREVIEW,
      (hub) => ({
        text: `  ${hub.file.info.path} ${of(hub)}`,
        data: { file: hub.file.info.path, [name]: of(hub) },
      }),
    ),
  ];
}

export function metricsReport(path: string | undefined, snapshot: Snapshot): Part[] {
  const scope = scopeAt(snapshot, path);
  const { symbols, edges, evidence, calls, documentation, testReach, longestFunctions } = metricsOf(scope);
  const { documented, total } = documentation;
  const hubs = byFanIn(scope);
  const hasTests = scope.graph.roles.includes('test');
  const reach = `${shareOf(testReach.reached, testReach.total, 'function')}, ${testReach.direct} directly; by the graph, without overrides, not by running tests`;
  return [
    ...sizeFacts(scope, path),
    tallyFact('symbols', symbols),
    tallyFact('edges', edges),
    detail(splitOf(evidence) && `evidence: ${splitOf(evidence)}`, { edges_by_evidence: evidence }),
    callsFact(calls),
    subjectsFact(scope),
    detail(`documented: ${shareOf(documented, total, 'public type or function', 'public types and functions')}`, {
      documented: { count: documented, total, percent: percentOf(documented, total) },
    }),
    detail(`test reach: ${hasTests ? reach : 'no test file is indexed'}`, {
      test_reach: hasTests ? { ...testReach, percent: percentOf(testReach.reached, testReach.total) } : null,
    }),
    ...fanParts('fan_in', 'fan-in (dependent files)', hubs, ({ fanIn }) => fanIn),
    ...fanParts('fan_out', 'fan-out (files used)', hubs, ({ fanOut }) => fanOut),
    listing('largest_functions', 'largest functions, ranked', longestFunctions, PREVIEW, (symbol) => {
      const lines = symbol.endLine - symbol.startLine + 1;
      return {
        text: `  ${placeOf(symbol)} ${labelOf(symbol)}, ${counted(lines, 'line')}`,
        data: { ...symbolData(symbol), lines },
      };
    }),
    ...cycleParts(scope, PREVIEW),
    ...scopeNotices(scope),
  ];
}
