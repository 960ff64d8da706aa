/** composer.lock. Names are compared without case, and a package can stand in for those that it provides or replaces. */
import { stringOf, stringsOf, tableAt, type Table } from '../../../languages/common/manifest-values.js';
import { joinPath } from '../../../languages/common/module-paths.js';
import { manifestOf, namedEntries, tableFrom, type LockedPackage, type LockFormat } from '../format.js';

function namesIn(entry: Table | undefined, field: string): string[] {
  return Object.keys(tableAt(entry, field)).map((name) => name.toLowerCase());
}

export const composer: LockFormat = {
  ecosystem: 'Packagist',
  read(source) {
    const lock = tableFrom(JSON.parse(source.text));
    if (!Array.isArray(lock['packages'])) throw new Error('it has no list of packages');
    const forDev = new Set(namedEntries(lock['packages-dev']));
    const entries = [...namedEntries(lock['packages']), ...forDev];
    const providers = new Map<string, string[]>();
    for (const entry of entries)
      for (const name of [entry.name.toLowerCase(), ...namesIn(entry, 'provide'), ...namesIn(entry, 'replace')])
        providers.set(name, [...(providers.get(name) ?? []), entry.name]);
    const keysOf = (entry: Table | undefined, field: string): string[] =>
      namesIn(entry, field).flatMap((name) => providers.get(name) ?? []);
    const packages = entries.map((entry): LockedPackage => {
      const { type, url } = tableAt(entry, 'dist');
      if (type === 'path') source.covers(joinPath(source.folder, `${stringOf(url)}/composer.json`));
      return {
        key: entry.name,
        name: entry.name.toLowerCase(),
        version: stringOf(entry['version']),
        // Only a registry asks to be told of downloads.
        isFromRegistry: 'notification-url' in entry,
        needs: keysOf(entry, 'require'),
        isDev: forDev.has(entry),
        license: stringsOf(entry['license']).join(' OR '),
      };
    });
    const manifest = manifestOf(source, 'composer.json', JSON.parse);
    return {
      packages,
      declared: manifest && keysOf(manifest, 'require'),
      declaredForDev: keysOf(manifest, 'require-dev'),
    };
  },
};
