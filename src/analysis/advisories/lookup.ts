/** What the stored data says of each dependency, and how far it can be trusted. */
import { StorageError } from '../../storage/database.js';
import { someOf } from '../../workspace/strings/phrases.js';
import type { Dependency, Inventory } from '../dependencies/model.js';
import type { Advisories } from './model.js';
import { releaseOf, type Release } from './packages.js';
import type { OsvRecord } from './record.js';
import { AdvisoryStore, type Known } from './store.js';
import { verdictOf } from './versions/ranges.js';

const DAY_MS = 24 * 60 * 60 * 1000;
// Long enough that a weekly job may miss one run.
const STALE_AFTER_DAYS = 14;
const MAX_NAMES_SHOWN = 3;

interface Checked extends Known {
  /** True when a record of the dump may or may not apply. */
  readonly isUndecided: boolean;
}

export interface Lookup extends Pick<Advisories, 'state' | 'note'> {
  /** The records that affect each dependency. None is withdrawn. */
  readonly affected: ReadonlyMap<Dependency, readonly OsvRecord[]>;
}

function check(store: AdvisoryStore, release: Release): Checked | undefined {
  const [answer, dump] = [store.answerFor(release), store.dumpFor(release)];
  if (!dump || (answer && answer.asOf >= dump.asOf)) return answer && { ...answer, isUndecided: false };
  const live = dump.records.filter(({ withdrawn }) => !withdrawn);
  const verdicts = live.map(({ affected }) => verdictOf(affected, release.ecosystem, release.version));
  // A newer dump corrects an answer's records, but its silence clears none: it may be of one database only.
  const answered = answer?.records.filter(({ id }) => !dump.records.some((record) => record.id === id)) ?? [];
  const records = [...live.filter((_, at) => verdicts[at] === 'affected'), ...answered];
  return { asOf: dump.asOf, records, isUndecided: verdicts.includes('undecided') };
}

function labelOf({ name, version }: Dependency): string {
  return version ? `${name}@${version}` : name;
}

function gapSentence(labels: readonly string[], cause: string): string[] {
  const names = [...new Set(labels)];
  if (names.length === 0) return [];
  return [`Not checked, ${cause}: ${someOf(names, MAX_NAMES_SHOWN)}.`];
}

function unavailable(note: string): Lookup {
  return { state: 'unavailable', note, affected: new Map() };
}

export function lookUp(cacheFolder: string | undefined, inventory: Inventory, remedy: string): Lookup {
  const dependencies = inventory.dependencies.filter(({ isFromRegistry }) => isFromRegistry);
  if (dependencies.length === 0) return unavailable('No lock file or manifest that is read names a registry package.');
  if (cacheFolder === undefined)
    return unavailable(`Advisories are kept in the cache, which is off. Turn it on. ${remedy}`);
  const checked = new Map<Dependency, Checked>();
  try {
    AdvisoryStore.read(cacheFolder, (store) => {
      for (const dependency of dependencies) {
        const release = releaseOf(dependency);
        const result = release && check(store, release);
        if (result) checked.set(dependency, result);
      }
    });
  } catch (error) {
    if (!(error instanceof StorageError)) throw error;
    // An update begins the file anew only if it meets the damage too.
    const repair = error.kind === 'corrupt' ? 'Delete that file. ' : '';
    return unavailable(`The stored advisories could not be read (${error.message}). ${repair}${remedy}`);
  }

  const unchecked = dependencies.filter((dependency) => !checked.has(dependency));
  const missing = unchecked.filter(({ version }) => version !== undefined);
  const unpinned = gapSentence(
    unchecked.filter(({ version }) => version === undefined).map(labelOf),
    'with no exact version (add a lock file)',
  );
  if (checked.size === 0) {
    const absent = missing.length > 0 ? [`No advisory data for these dependencies. ${remedy}`] : [];
    return unavailable([...absent, ...unpinned].join(' '));
  }
  const undecided = dependencies.filter((dependency) => checked.get(dependency)?.isUndecided);
  const ecosystems = [...new Set(missing.map(({ ecosystem }) => ecosystem))].join(', ');
  const gaps = [
    ...gapSentence(missing.map(labelOf), `being in no update and no dump of ${ecosystems}`),
    ...gapSentence(undecided.map(labelOf), "as the version cannot be compared with an advisory's range"),
    ...unpinned,
    ...gapSentence(
      inventory.problems.map(({ path }) => path),
      'as not all their packages could be listed',
    ),
  ];
  const oldest = [...checked.values()].reduce((least, { asOf }) => Math.min(least, asOf), Infinity);
  const days = Math.floor((Date.now() - oldest) / DAY_MS);
  const isStale = days >= STALE_AFTER_DAYS;
  const sentences = [
    ...gaps,
    ...(isStale ? [`The advisory data is ${days} days old.`] : []),
    ...(isStale || missing.length + undecided.length > 0 ? [remedy] : []),
  ];
  return {
    state: gaps.length > 0 ? 'partial' : isStale ? 'stale' : 'current',
    note: sentences.join(' ') || undefined,
    affected: new Map([...checked].map(([each, { records }]) => [each, records.filter(({ withdrawn }) => !withdrawn)])),
  };
}
