/** uv.lock. A reference gives a version only where the name has several. */
import { parse as parseToml } from 'smol-toml';
import { stringOf, stringsOf, tableAt, type Table } from '../../../languages/common/manifest-values.js';
import { joinPath } from '../../../languages/common/module-paths.js';
import { namedEntries, requireVersion, type LockedPackage, type LockFormat, type NamedEntry } from '../format.js';

function folderOf(entry: Table): string | undefined {
  const { editable, virtual, directory } = tableAt(entry, 'source');
  return stringOf(editable ?? virtual ?? directory);
}

export const uv: LockFormat = {
  ecosystem: 'PyPI',
  read(source) {
    const lock = parseToml(source.text);
    requireVersion(lock['version'], [1]);
    const entries = namedEntries(lock['package'] ?? lock['distribution']);
    const versions = new Map(entries.map((entry) => [entry.name, stringOf(entry['version'])]));
    const keyOf = ({ name, version }: NamedEntry): string => `${name} ${stringOf(version) ?? versions.get(name)}`;
    const keysIn = (...lists: unknown[]): string[] => lists.flatMap(namedEntries).map(keyOf);
    // The lock file holds only the extras that something asks for.
    const needsOf = (entry: Table): string[] =>
      keysIn(entry['dependencies'], ...Object.values(tableAt(entry, 'optional-dependencies')));
    const manifest = tableAt(lock, 'manifest');
    const members = new Set(stringsOf(manifest['members']));
    const isOwn = (entry: NamedEntry): boolean => members.has(entry.name) || folderOf(entry) === '.';
    for (const folder of entries.flatMap((entry) => folderOf(entry) ?? []))
      source.covers(joinPath(source.folder, `${folder}/pyproject.toml`));
    const own = entries.filter(isOwn);
    const groups = [tableAt(manifest, 'dependency-groups'), ...own.map((entry) => tableAt(entry, 'dev-dependencies'))];
    return {
      packages: entries
        .filter((entry) => !isOwn(entry))
        .map((entry): LockedPackage => ({
          key: keyOf(entry),
          name: entry.name,
          version: stringOf(entry['version']),
          isFromRegistry: 'registry' in tableAt(entry, 'source'),
          needs: needsOf(entry),
        })),
      declared: [...own.flatMap(needsOf), ...keysIn(manifest['requirements'])],
      declaredForDev: groups.flatMap((group) => keysIn(...Object.values(group))),
    };
  },
};
