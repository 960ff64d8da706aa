/** `dependency_delta` and its lists, for the review of a change. */
import type { Change } from '../../../../analysis/change/model.js';
import {
  dependencyDeltaOf,
  type DependencyDelta,
  type PackageChange,
} from '../../../../analysis/change/review/dependency-changes.js';
import type { LicenceVerdict } from '../../../../analysis/dependencies/licences/index.js';
import type { Dependency } from '../../../../analysis/dependencies/model.js';
import { detail, section, type Listing, type Notice, type Part, type Row } from '../../../../toolkit/report.js';
import { severityCounts, vulnerabilityRow } from '../../../../toolkit/rows/security-rows.js';
import type { ToolContext } from '../../../../toolkit/tool.js';
import { clipped, counted, someOf, tagsOf } from '../../../../toolkit/wording.js';

const PREVIEW = 10;
const MAX_TEXT_LENGTH = 200;

function statusOf({ before, after }: PackageChange): 'added' | 'changed' | 'removed' {
  return before.length === 0 ? 'added' : after.length === 0 ? 'removed' : 'changed';
}

function isDirect({ before, after }: PackageChange): boolean {
  return [...before, ...after].some((each) => each.isDirect);
}

function packageRow(change: PackageChange): Row {
  const { before, after } = change;
  const standing = after.length > 0 ? after : before;
  const { name, file } = standing[0] ?? { name: '', file: '' };
  const [status, direct, dev] = [statusOf(change), isDirect(change), standing.every(({ isDev }) => isDev)];
  const versionsOf = (all: readonly Dependency[]): string[] => all.map(({ version }) => version ?? 'unpinned');
  const [from, to] = [versionsOf(before), versionsOf(after)];
  const versions = [...new Set([from.join(', '), to.join(', ')])].filter(Boolean).join(' -> ');
  const tags = tagsOf([status, ...(direct ? ['direct'] : []), ...(dev ? ['dev'] : [])]);
  return {
    group: file,
    text: `${clipped(`${name} ${versions}`, MAX_TEXT_LENGTH)}${tags}`,
    data: { name, file, status, before: from, after: to, direct, dev },
  };
}

function licenceRow({ dependency: { name, version, file }, licence, verdict, reason }: LicenceVerdict): Row {
  const license = licence?.expression ?? null;
  return {
    text: `  ${verdict}  ${clipped(`${name} ${version ?? 'unpinned'}  ${license}: ${reason}`, MAX_TEXT_LENGTH)}`,
    data: { name, version: version ?? null, file, license, verdict, reason },
  };
}

function listingOf<Item>(name: string, title: string, items: readonly Item[], rowOf: (item: Item) => Row): Listing[] {
  const rows = section(name, `${title}: ${items.length}`, items, rowOf);
  return items.length > 0 ? [{ name, sections: [rows], preview: PREVIEW }] : [];
}

function noticesOf({ advisories, problems, licences }: DependencyDelta): Notice[] {
  const unknown = licences.filter(({ verdict }) => verdict === 'unknown').map(({ dependency }) => dependency.name);
  const unlisted = problems.map(({ path, reason }) => clipped(`${path} ${reason}`, MAX_TEXT_LENGTH));
  const notices: (Notice | false)[] = [
    advisories !== undefined &&
      advisories.state !== 'current' && { state: advisories.state, note: `new dependencies: ${advisories.note}` },
    unknown.length > 0 && {
      state: 'partial',
      note: `no licence is known for ${someOf(unknown, 3)}; license_report says why`,
    },
    unlisted.length > 0 && { state: 'partial', note: `dependencies not judged: ${someOf(unlisted, 2)}` },
  ];
  return notices.filter((notice) => notice !== false);
}

export async function dependencyParts(
  { project, wait }: ToolContext,
  change: Change,
): Promise<{ serious: number; licenceConflicts: number; parts: Part[] }> {
  const delta = await wait(() => dependencyDeltaOf(project, change));
  if (!delta?.packages.length) return { serious: 0, licenceConflicts: 0, parts: delta ? noticesOf(delta) : [] };
  const { packages, advisories, introduced, fixed, licences } = delta;
  const [conflicts = [], toReview = []] = ['conflict', 'review'].map((wanted) =>
    licences.filter(({ verdict }) => verdict === wanted),
  );
  const [added, changed, removed] = ['added', 'changed', 'removed'].map(
    (status) => packages.filter((each) => statusOf(each) === status).length,
  );
  const isBlind = advisories?.state === 'unavailable';
  const findings = [
    `${added} added, ${changed} changed, ${removed} removed`,
    isBlind ? 'advisories not known' : counted(introduced.length, 'new advisory', 'new advisories'),
    counted(conflicts.length, 'new licence conflict'),
  ];
  const directFirst = packages.toSorted((a, b) => Number(isDirect(b)) - Number(isDirect(a)));
  return {
    serious: introduced.filter(
      ({ severity, dependency }) => (severity === 'high' || severity === 'critical') && !dependency.isDev,
    ).length,
    licenceConflicts: conflicts.length,
    parts: [
      detail(`dependencies: ${findings.join('; ')}`, {
        dependency_delta: {
          added,
          changed,
          removed,
          introduced: isBlind ? null : severityCounts(introduced),
          fixed: severityCounts(fixed),
          license_conflicts: conflicts.length,
        },
      }),
      ...listingOf('vulnerabilities_introduced', 'new advisories', introduced, vulnerabilityRow),
      ...listingOf('licenses_introduced', 'new licence problems', [...conflicts, ...toReview], licenceRow),
      ...listingOf('vulnerabilities_fixed', 'advisories fixed', fixed, vulnerabilityRow),
      ...listingOf('dependencies', 'dependencies changed', directFirst, packageRow),
      ...noticesOf(delta),
    ],
  };
}
