/** Cargo.lock, versions 1 to 4. It does not tell a workspace's members from path dependencies, nor what is for tests. */
import { parse as parseToml } from 'smol-toml';
import { groupedBy } from '../../../facts/grouping.js';
import { stringOf, stringsOf, tableAt, type Table } from '../../../languages/common/manifest-values.js';
import { pathBelow } from '../../../languages/common/module-paths.js';
import { baseNameOf, childOf, folderOf } from '../../../workspace/paths.js';
import {
  manifestOf,
  namedEntries,
  requireVersion,
  type LockedPackage,
  type LockFormat,
  type LockSource,
  type NamedEntry,
} from '../format.js';

/** By crate. Cargo makes every path dependency below the root a member, unless the root excludes it. */
function memberManifests(source: LockSource, local: ReadonlySet<string>): Map<string, Table> {
  const root = manifestOf(source, 'Cargo.toml', parseToml);
  const excluded = stringsOf(tableAt(root, 'workspace')['exclude']).map((folder) => folder.replace(/^\.\/|\/$/g, ''));
  const members = new Map<string, Table>();
  for (const path of source.paths) {
    const below = baseNameOf(path) === 'Cargo.toml' ? pathBelow(source.folder, folderOf(path)) : undefined;
    if (below === undefined || (below !== '' && source.paths.has(childOf(folderOf(path), 'Cargo.lock')))) continue;
    // A crate that the lock file does not hold is not resolved by it.
    const manifest = manifestOf({ ...source, covers() {} }, 'Cargo.toml', parseToml, folderOf(path)) ?? {};
    const name = stringOf(tableAt(manifest, 'package')['name']) ?? '';
    if (!local.has(name)) continue;
    source.covers(path);
    if (!excluded.some((folder) => pathBelow(folder, below) !== undefined))
      members.set(name, { ...manifest, inherited: tableAt(root, 'workspace', 'dependencies') });
  }
  return members;
}

/** Each crate's name, with the requirement on its version. */
function requirementsIn(manifest: Table, tables: readonly string[]): (readonly [string, string])[] {
  return [manifest, ...Object.values(tableAt(manifest, 'target'))]
    .flatMap((scope) => tables.flatMap((table) => Object.entries(tableAt(scope, table))))
    .map(([name, written]) => {
      const value = tableAt(written)['workspace'] === true ? tableAt(manifest, 'inherited')[name] : written;
      const { package: renamed, version = value } = tableAt(value);
      return [stringOf(renamed) ?? name, stringOf(version) ?? ''];
    });
}

/** Cargo locks one version of a crate for each of these: `1` for 1.4.2, and `0.4` for 0.4.8. */
function seriesOf(version: string): string | undefined {
  return /^[=^~\s]*((?:0\.)*[1-9]\d*)/.exec(version)?.[1];
}

export const cargo: LockFormat = {
  ecosystem: 'crates.io',
  read(source) {
    const lock = parseToml(source.text);
    requireVersion(lock['version'] ?? ('package' in lock || 'root' in lock ? 1 : undefined), [1, 2, 3, 4]);
    const entries = [...namedEntries(lock['package']), ...namedEntries('root' in lock ? [lock['root']] : [])];
    const byName = groupedBy(entries, ({ name }) => name);
    const originOf = (entry: Table): string => stringOf(entry['source'])?.replace(/#.*/, '') ?? '';
    const keyOf = (entry: NamedEntry): string => `${entry.name} ${stringOf(entry['version'])} ${originOf(entry)}`;
    const neededBy = (entry: Table): NamedEntry[] =>
      stringsOf(entry['dependencies']).flatMap((reference) => {
        const [name = '', version, origin] = reference.split(' ');
        const candidates = (byName.get(name) ?? []).filter((each) => (version ?? each['version']) === each['version']);
        const wanted = origin?.replace(/^\(|#.*|\)$/g, '') ?? '';
        return candidates.find((each) => originOf(each) === wanted) ?? candidates;
      });

    const local = entries.filter((entry) => !('source' in entry));
    const members = memberManifests(source, new Set(local.map(({ name }) => name)));
    const own = new Set(local.filter(({ name }) => members.size === 0 || members.has(name)));
    const [declared, declaredForDev]: [string[], string[]] = [[], []];
    for (const member of own) {
      const manifest = members.get(member.name) ?? {};
      const shipped = requirementsIn(manifest, ['dependencies', 'build-dependencies']);
      const forDev = requirementsIn(manifest, ['dev-dependencies']);
      for (const needed of neededBy(member)) {
        const series = seriesOf(stringOf(needed['version']) ?? '');
        const isAsked = ([name, range]: readonly [string, string]): boolean =>
          name === needed.name && (seriesOf(range) ?? series) === series;
        (forDev.some(isAsked) && !shipped.some(isAsked) ? declaredForDev : declared).push(keyOf(needed));
      }
    }
    const packages = entries
      .filter((entry) => !own.has(entry))
      .map((entry): LockedPackage => ({
        key: keyOf(entry),
        name: entry.name,
        version: stringOf(entry['version']),
        isFromRegistry: /^(?:registry|sparse)\+/.test(originOf(entry)),
        needs: neededBy(entry).map(keyOf),
      }));
    return { packages, declared, declaredForDev };
  },
};
