/** Whether a record's ranges hold a version. */
import type { Affected, RangeEvent } from '../record.js';
import { orderOf, semverOrder, type VersionOrder } from './order.js';

/** `undecided` when a version could not be placed in the order, and nothing else settles it. */
export type Verdict = 'affected' | 'unaffected' | 'undecided';

const BOUNDS = ['introduced', 'fixed', 'last_affected'] as const;

interface Bound {
  readonly kind: (typeof BOUNDS)[number];
  readonly at: string;
}

function verdictOfRange(events: readonly RangeEvent[], version: string, order: VersionOrder): Verdict {
  const all = events.flatMap((event) => BOUNDS.flatMap((kind) => (event[kind] ? { kind, at: event[kind] } : [])));
  const isOrigin = ({ kind, at }: Bound): boolean => kind === 'introduced' && at === '0';
  const bounds = all.filter((bound) => !isOrigin(bound));
  const limits = events.flatMap(({ limit }) => limit ?? []);
  const named = [...bounds.map(({ at }) => at), ...limits.filter((limit) => limit !== '*')];
  if (named.some((at) => order(version, at) === undefined)) return 'undecided';
  const compare = (a: string, b: string): number => order(a, b) ?? 0;
  if (limits.length > 0 && !limits.some((limit) => limit === '*' || compare(version, limit) < 0)) return 'unaffected';

  const passed = bounds
    .filter(({ kind, at }) => (kind === 'last_affected' ? compare(at, version) < 0 : compare(at, version) <= 0))
    .sort((a, b) => compare(a.at, b.at));
  let isAffected = all.some(isOrigin);
  for (const { kind, at } of passed) {
    const opens = kind === 'introduced';
    // Where one interval ends and another begins, or one is empty, nothing changes.
    const isCancelled = passed.some((other) => (other.kind === 'introduced') !== opens && compare(other.at, at) === 0);
    if (!isCancelled) isAffected = opens;
  }
  return isAffected ? 'affected' : 'unaffected';
}

/** Ranges of commits say nothing about a released version. */
function versionRanges({ ranges }: Affected): Affected['ranges'] {
  return ranges.filter(({ type }) => type === 'SEMVER' || type === 'ECOSYSTEM');
}

export function verdictOf(entries: readonly Affected[], ecosystem: string, version: string): Verdict {
  const order = orderOf(ecosystem);
  const verdicts = entries.flatMap(versionRanges).map(({ type, events }) => {
    const bySemver = type === 'SEMVER' ? verdictOfRange(events, version, semverOrder) : 'undecided';
    return bySemver === 'undecided' ? verdictOfRange(events, version, order) : bySemver;
  });
  const isListed = ({ versions }: Affected): boolean =>
    versions.includes(version) || versions.some((listed) => order(listed, version) === 0);
  if (verdicts.includes('affected') || entries.some(isListed)) return 'affected';
  return verdicts.includes('undecided') ? 'undecided' : 'unaffected';
}

/** The lowest fix above a version that is not itself affected. */
export function fixOf(entries: readonly Affected[], ecosystem: string, version: string): string | undefined {
  const order = orderOf(ecosystem);
  return entries
    .flatMap(versionRanges)
    .flatMap(({ events }) => events.flatMap(({ fixed }) => fixed ?? []))
    .filter((fixed) => (order(fixed, version) ?? 0) > 0)
    .sort((a, b) => order(a, b) ?? 0)
    .find((fixed) => verdictOf(entries, ecosystem, fixed) !== 'affected');
}
