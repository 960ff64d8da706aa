/**
 * The known vulnerabilities of a project's dependencies.
 *
 * Invariant: reads only what `sextant advisories` has stored, and never the network.
 */
import { compareText } from '../../graph/model.js';
import type { Snapshot } from '../../graph/snapshot.js';
import type { Project } from '../../indexer/derived/project.js';
import { chainsOf, inventoryOf } from '../dependencies/inventory.js';
import type { Dependency, Inventory } from '../dependencies/model.js';
import { SEVERITIES } from '../security/model.js';
import { tenantOf } from '../tenant.js';
import { lookUp } from './lookup.js';
import { REACHES, type Advisories, type Vulnerability } from './model.js';
import { ReachFinder } from './reach/reach.js';
import { entriesFor, groupByAlias, type OsvRecord } from './record.js';
import { severityOf } from './severity.js';
import { fixOf, verdictOf } from './versions/ranges.js';

export type { Advisories, Reach, Vulnerability } from './model.js';

function gravityOf(severity: string | undefined): number {
  return SEVERITIES.findIndex((each) => each === severity);
}

function compareVulnerabilities(a: Vulnerability, b: Vulnerability): number {
  return (
    gravityOf(b.severity) - gravityOf(a.severity) ||
    REACHES.indexOf(a.reach) - REACHES.indexOf(b.reach) ||
    compareText(a.dependency.name, b.dependency.name) ||
    compareText(a.id, b.id) ||
    compareText(a.dependency.file, b.dependency.file)
  );
}

function vulnerabilitiesOf(
  dependency: Dependency,
  records: readonly OsvRecord[],
  inventory: Inventory,
  finder: ReachFinder,
): Vulnerability[] {
  const { ecosystem, name, version = '' } = dependency;
  const chains = chainsOf(inventory, dependency);
  const via = chains.via.map((each) => each.name);
  const roots = [...new Set(chains.roots.map((each) => each.name))];
  /** A record may have an entry for each release line, with a rating and symbols of its own. */
  const entriesOf = (record: OsvRecord): OsvRecord['affected'] => {
    const entries = entriesFor(record, ecosystem, name);
    const matching = entries.filter((entry) => verdictOf([entry], ecosystem, version) === 'affected');
    return matching.length > 0 ? matching : entries;
  };
  return groupByAlias(records).map((unsorted) => {
    const group = unsorted.toSorted((a, b) => compareText(a.id, b.id));
    const id = group[0]?.id ?? '';
    const names = new Set(group.flatMap((record) => [record.id, ...record.aliases]));
    const gravity = Math.max(...group.map((record) => gravityOf(severityOf(record, entriesOf(record)))));
    const everyEntry = group.flatMap((record) => entriesFor(record, ecosystem, name));
    return {
      id,
      aliases: [...names].filter((alias) => alias !== id).sort(compareText),
      summary: group.find(({ summary }) => summary)?.summary ?? '',
      severity: SEVERITIES[gravity] ?? 'unknown',
      dependency,
      fixedIn: fixOf(everyEntry, ecosystem, version),
      via,
      roots,
      ...finder.of(dependency, roots, group.flatMap(entriesOf)),
    };
  });
}

/** What a caller can do about missing data. A team server's is the operator's to bring. */
export function remedyFor(project: Project): string {
  return tenantOf(project)
    ? "The server's operator can import advisories."
    : 'Run `sextant advisories update`, or offline `sextant advisories import ZIP_OR_FOLDER`.';
}

/** With `only`, the state too is of those dependencies alone. */
export async function advisoriesOf(
  project: Project,
  snapshot: Snapshot,
  given?: Inventory,
  only?: readonly Dependency[],
): Promise<Advisories> {
  const inventory = given ?? (await inventoryOf(project));
  const asked = only ? { ...inventory, dependencies: only, problems: [] } : inventory;
  const { state, note, affected } = lookUp(project.cacheFolder, asked, remedyFor(project));
  const finder = new ReachFinder(snapshot, inventory.dependencies);
  const vulnerabilities = [...affected].flatMap(([dependency, records]) =>
    records.length > 0 ? vulnerabilitiesOf(dependency, records, inventory, finder) : [],
  );
  return { state, note, vulnerabilities: vulnerabilities.sort(compareVulnerabilities) };
}
