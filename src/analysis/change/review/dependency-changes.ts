/** What a change does to the locked dependencies, and the advisories and licences that come or go with them. */
import { groupedBy } from '../../../facts/grouping.js';
import type { Project } from '../../../indexer/derived/project.js';
import { advisoriesOf, type Advisories, type Vulnerability } from '../../advisories/index.js';
import { dependencyFilesAmong, inventoryFrom } from '../../dependencies/inventory.js';
import { licenceVerdictsOf, type LicenceVerdict } from '../../dependencies/licences/index.js';
import type { Dependency, Inventory, InventoryProblem } from '../../dependencies/model.js';
import { suppressibleOf, Suppressions } from '../../security/suppressions.js';
import { pathsOn, textOn } from '../contents.js';
import type { Change } from '../model.js';

/** One package of one lock file, with all of its versions on each side. */
export interface PackageChange {
  readonly before: readonly Dependency[];
  readonly after: readonly Dependency[];
}

export interface DependencyDelta {
  readonly packages: readonly PackageChange[];
  /** Of the changed files. */
  readonly problems: readonly InventoryProblem[];
  /** How well the new versions were checked. Undefined when none is from a registry. */
  readonly advisories: Pick<Advisories, 'state' | 'note'> | undefined;
  readonly introduced: readonly Vulnerability[];
  readonly fixed: readonly Vulnerability[];
  /** The verdicts other than `compatible` that the packages did not have before. */
  readonly licences: readonly LicenceVerdict[];
}

type KeyOf = (dependency: Dependency) => string;

function releasesOf(all: readonly Dependency[]): string {
  return JSON.stringify(all.map(({ version, isDev, isFromRegistry }) => [version, isDev, isFromRegistry]));
}

/** Those of `all` whose key is that of none of `others`. */
function without<Item>(all: readonly Item[], others: readonly Item[], keyOf: (item: Item) => string): Item[] {
  const known = new Set(others.map(keyOf));
  return all.filter((each) => !known.has(keyOf(each)));
}

function packageChangesOf(before: Inventory, after: Inventory, keyOf: KeyOf): PackageChange[] {
  // A lock file that cannot be read has not lost its packages.
  const unread = new Set(after.problems.map(({ path }) => path).filter((path) => !after.files.includes(path)));
  const comparable = before.dependencies.filter(({ file }) => !unread.has(file));
  const [old, now] = [groupedBy(comparable, keyOf), groupedBy(after.dependencies, keyOf)];
  return [...new Set([...now.keys(), ...old.keys()])]
    .map((key) => ({ before: old.get(key) ?? [], after: now.get(key) ?? [] }))
    .filter((each) => releasesOf(each.before) !== releasesOf(each.after));
}

/** Undefined for a change that edits no lock file or manifest. */
export async function dependencyDeltaOf(project: Project, change: Change): Promise<DependencyDelta | undefined> {
  const edits = change.files.filter(({ status }) => status !== 'named');
  const edited = dependencyFilesAmong(project, new Set(edits.flatMap(({ path, oldPath = path }) => [path, oldPath])));
  if (edited.length === 0) return undefined;
  const inventoryOn = (side: 'before' | 'after'): Inventory =>
    inventoryFrom(dependencyFilesAmong(project, pathsOn(project, change, side)), (path) =>
      textOn(project, change, side, path),
    );
  const [before, after] = [inventoryOn('before'), inventoryOn('after')];
  const newPaths = new Map(edits.map(({ path, oldPath = path }) => [oldPath, path]));
  const keyOf: KeyOf = ({ file, name }) => `${newPaths.get(file) ?? file}\0${name}`;
  const packages = packageChangesOf(before, after, keyOf);
  const [olds, news] = [packages.flatMap((each) => each.before), packages.flatMap((each) => each.after)];

  const old = await advisoriesOf(project, change.before, before, olds);
  const now = await advisoriesOf(project, change.after, after, news);
  const suppressions = await Suppressions.of(project);
  const isLive = (each: Vulnerability): boolean => !suppressions.covering(suppressibleOf(each));
  const flawOf = ({ id, dependency }: Vulnerability): string => `${keyOf(dependency)}\0${id}`;
  // A flaw that a package did have is news all the same once the package is shipped.
  const exposureOf = (each: Vulnerability): string => `${flawOf(each)}\0${each.dependency.isDev}`;
  const known = old.vulnerabilities.flatMap((each) => [
    each,
    { ...each, dependency: { ...each.dependency, isDev: true } },
  ]);
  // That nothing is known of a new version fixes nothing.
  const isChecked = now.state === 'current' || now.state === 'stale';
  const remaining = new Map(news.map((each) => [keyOf(each), each]));
  const isGone = ({ dependency }: Vulnerability): boolean => {
    const successor = remaining.get(keyOf(dependency));
    return !successor || (isChecked && successor.isFromRegistry);
  };

  const verdictsOn = async (inventory: Inventory, dependencies: Dependency[]): Promise<readonly LicenceVerdict[]> =>
    (await licenceVerdictsOf(project, { ...inventory, dependencies })).verdicts;
  const termsOf = ({ dependency, licence, verdict }: LicenceVerdict): string =>
    [keyOf(dependency), verdict, licence?.expression ?? dependency.version].join('\0');
  return {
    packages,
    problems: after.problems.filter(({ path }) => edited.includes(path)),
    advisories: news.some(({ isFromRegistry }) => isFromRegistry) ? now : undefined,
    introduced: without(now.vulnerabilities, known, exposureOf).filter(isLive),
    fixed: without(old.vulnerabilities, now.vulnerabilities, flawOf).filter(isGone).filter(isLive),
    licences: without(await verdictsOn(after, news), await verdictsOn(before, olds), termsOf).filter(
      ({ verdict }) => verdict !== 'compatible',
    ),
  };
}
