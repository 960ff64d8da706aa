/**
 * Finds reports at the usual places. Git usually ignores them, so this looks on disk.
 *
 * Invariant: a look costs one stat for each package, report folder and report. A folder is listed again only when it
 * has changed, and never through a link out of the root.
 */
import { readdirSync, realpathSync, statSync, type Stats } from 'node:fs';
import { join } from 'node:path';
import type { Project } from '../../indexer/derived/project.js';
import { baseNameOf, childOf, comparePaths, folderOf, pathWithin } from '../../workspace/paths.js';

export type ReportKind = 'coverage' | 'junit';

/** A report, on this disk or sent to a team server. */
export interface KnownReport {
  readonly kind: ReportKind;
  /** Relative to the root, unless it was given and lies outside. */
  readonly path: string;
  /** The package that it belongs to, which its relative paths start from. */
  readonly folder: string;
  readonly isGiven: boolean;
  readonly stats: Pick<Stats, 'mtime' | 'mtimeMs'>;
  /** Only of one that was sent. `isOfAnother` is whether the graph is of another commit now. */
  readonly upload?: { readonly commit: string; readonly isOfAnother: boolean };
}

export interface ReportFile extends KnownReport {
  readonly stats: Stats;
}

export interface FoundReports {
  readonly reports: readonly ReportFile[];
  /** How many older ones were left out, for the limit. */
  readonly omitted: number;
}

export const MAX_REPORTS_A_PACKAGE = 20;
// The coarsest clock among common file systems ticks every two seconds, so a newer listing may miss a change.
const SETTLING_MS = 2000;
const MANIFESTS = ['package.json', 'go.mod', 'pyproject.toml', 'setup.py', 'setup.cfg'];
export const REPORT_FOLDERS = ['coverage', 'reports', 'test-results', 'test-reports', 'junit'];
const RESULT_FOLDERS = new Set(['test-results', 'test-reports', 'junit']);
const COVERAGE_NAME = /^(?:(?:c|cover|coverage|profile)\.(?:out|cov|txt|info)|lcov\.info|.+\.(?:lcov|coverprofile))$/;
const JUNIT_NAME = /^(?:.*junit.*|TEST-.+|(?:test[-_])?(?:reports?|results?)|pytest|xunit|unit-tests)\.xml$/;
const TELLING_NAME = /junit|lcov|^cover(?:age)?\.out$/;

/** Whether its name leaves no doubt that it is meant as a report, as `report.xml` or `coverage.txt` does. */
export function hasTellingName({ path }: Pick<KnownReport, 'path'>): boolean {
  return TELLING_NAME.test(baseNameOf(path));
}

function kindOf(folder: string, name: string): ReportKind | undefined {
  if (COVERAGE_NAME.test(name)) return 'coverage';
  const isResult = JUNIT_NAME.test(name) || (name.endsWith('.xml') && RESULT_FOLDERS.has(baseNameOf(folder)));
  return isResult ? 'junit' : undefined;
}

function statsOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

export function stampOf({ ino, size, mtimeMs, ctimeMs }: Stats): string {
  return `${ino} ${size} ${mtimeMs} ${ctimeMs}`;
}

type Listings = Map<string, { stamp: string; names: readonly string[] }>;

const createListings = (): Listings => new Map();

/** Those of a folder's names that may be a report or hold some. */
function namesIn(root: string, listings: Listings, folder: string): readonly string[] {
  const absolute = join(root, folder);
  const stats = statsOf(absolute);
  if (!stats?.isDirectory()) return [];
  const known = listings.get(folder);
  if (known?.stamp === stampOf(stats)) return known.names;
  try {
    const isInside = pathWithin(root, realpathSync.native(absolute)) !== undefined;
    const all = isInside ? readdirSync(absolute) : [];
    const names = all.filter((name) => REPORT_FOLDERS.includes(name) || kindOf(folder, name));
    if (Date.now() - stats.ctimeMs > SETTLING_MS) listings.set(folder, { stamp: stampOf(stats), names });
    return names;
  } catch {
    return [];
  }
}

function reportsOfPackage(root: string, listings: Listings, folder: string): ReportFile[] {
  const below = (place: string, depth: number): ReportFile[] =>
    namesIn(root, listings, place).flatMap((name) => {
      const [path, kind] = [childOf(place, name), kindOf(place, name)];
      if (!kind) return depth > 0 ? below(path, depth - 1) : [];
      const stats = statsOf(join(root, path));
      return stats && !stats.isDirectory() ? { kind, path, folder, isGiven: false, stats } : [];
    });
  // Two levels reach `reports/junit`.
  return below(folder, 2).sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs || comparePaths(a.path, b.path));
}

/** The root, and the folders around these files that have a manifest. In Go, every folder is a package. */
export function packagesAround(project: Project, paths: Iterable<string>): string[] {
  return packagesAmong(project.view().entries, paths);
}

function packagesAmong(entries: ReadonlyMap<string, unknown>, paths: Iterable<string>): string[] {
  const [packages, seen] = [new Set(['']), new Set([''])];
  for (const path of paths) {
    if (path.endsWith('.go')) packages.add(folderOf(path));
    for (let folder = folderOf(path); !seen.has(folder); folder = folderOf(folder)) {
      seen.add(folder);
      if (MANIFESTS.some((name) => entries.has(childOf(folder, name)))) packages.add(folder);
    }
  }
  return [...packages].sort(comparePaths);
}

export function findReports(project: Project, packages: readonly string[]): FoundReports {
  return reportsIn(project.root, project.held(createListings), packages);
}

/** Of every package, with no index. */
export function findReportsAmong(root: string, files: ReadonlyMap<string, unknown>): FoundReports {
  return reportsIn(root, createListings(), packagesAmong(files, files.keys()));
}

function reportsIn(root: string, listings: Listings, packages: readonly string[]): FoundReports {
  const byPath = new Map<string, ReportFile>();
  let omitted = 0;
  for (const folder of packages) {
    const reports = reportsOfPackage(root, listings, folder).filter(({ path }) => !byPath.has(path));
    omitted += Math.max(reports.length - MAX_REPORTS_A_PACKAGE, 0);
    for (const report of reports.slice(0, MAX_REPORTS_A_PACKAGE)) byPath.set(report.path, report);
  }
  return { reports: [...byPath.values()].sort((a, b) => comparePaths(a.path, b.path)), omitted };
}
