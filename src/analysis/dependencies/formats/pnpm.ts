/** pnpm-lock.yaml, versions 5, 6 and 9. They spell a key `/name/1.0.0_peer`, `/name@1.0.0(peer)` and `name@1.0.0(peer)`. */
import { parseAllDocuments } from 'yaml';
import { stringOf, tableAt, type Table } from '../../../languages/common/manifest-values.js';
import { joinPath } from '../../../languages/common/module-paths.js';
import { requireVersion, tableFrom, type LockedPackage, type LockFormat } from '../format.js';
import { DEV_FIELDS, isRegistryRange, splitAtName } from './node-manifest.js';

const SHIPPED_FIELDS = ['dependencies', 'optionalDependencies'];

function withoutPeers(key: string): string {
  return key.replace(/\(.*/, '');
}

function nameAndVersionOf(key: string, format: number): readonly string[] {
  if (format === 5) return /^[^/]*\/((?:@[^/]+\/)?[^/]+)\/([^_]+)/.exec(key)?.slice(1) ?? [key];
  return splitAtName(withoutPeers(format === 6 ? key.replace(/^[^/]*\//, '') : key));
}

/** Of several documents, the last is the project's: one before it locks pnpm's own plugins. */
function parseLock(text: string): Table {
  // The check for repeated keys is quadratic, and the failsafe schema keeps a version such as 1.10 a string.
  const document = parseAllDocuments(text, { schema: 'failsafe', uniqueKeys: false, logLevel: 'error' }).at(-1);
  if (document?.errors[0]) throw document.errors[0];
  return tableFrom(document?.toJS());
}

export const pnpm: LockFormat = {
  ecosystem: 'npm',
  read(source) {
    const lock = parseLock(source.text);
    const format = requireVersion(lock['lockfileVersion'], [5, 6, 9]);
    const details = tableAt(lock, 'packages');
    const snapshots = format === 9 ? tableAt(lock, 'snapshots') : details;
    const importers = Object.entries('importers' in lock ? tableAt(lock, 'importers') : { '.': lock });
    const members = new Set(importers.map(([folder]) => joinPath(source.folder, folder)));
    const packages: LockedPackage[] = [];

    const keysOf = (entry: unknown, fields: readonly string[], folder = '.'): string[] =>
      fields.flatMap((field) =>
        Object.entries(tableAt(entry, field)).flatMap(([name, value]) => {
          const reference = stringOf(value) ?? stringOf(tableAt(value)['version']) ?? '';
          if (!reference.startsWith('link:')) {
            const usual = `${format === 9 ? '' : '/'}${name}${format === 5 ? '/' : '@'}${reference}`;
            // An alias or a place is referred to by its whole key.
            return Object.hasOwn(snapshots, usual) ? usual : reference;
          }
          const target = joinPath(joinPath(source.folder, folder), reference.slice('link:'.length));
          if (members.has(target)) return [];
          packages.push({ key: `link:${target}`, name, version: undefined, isFromRegistry: false });
          return `link:${target}`;
        }),
      );

    for (const [key, snapshot] of Object.entries(snapshots)) {
      const entry = tableAt(details[key] ?? details[withoutPeers(key)]);
      const [name = key, version = ''] = nameAndVersionOf(key, format);
      const resolution = tableAt(entry, 'resolution');
      const isFromRegistry = !('type' in resolution || 'name' in entry) && isRegistryRange(version);
      const folder = stringOf(resolution['directory']);
      if (folder !== undefined) source.covers(joinPath(source.folder, `${folder}/package.json`));
      packages.push({
        key,
        name: stringOf(entry['name']) ?? name,
        version: stringOf(entry['version']) ?? (isFromRegistry ? version : undefined),
        isFromRegistry,
        needs: keysOf(snapshot, SHIPPED_FIELDS),
      });
    }
    for (const folder of members) source.covers(joinPath(folder, 'package.json'));
    const declaredIn = (fields: readonly string[]): string[] =>
      importers.flatMap(([folder, importer]) => keysOf(importer, fields, folder));
    return { packages, declared: declaredIn(SHIPPED_FIELDS), declaredForDev: declaredIn(DEV_FIELDS) };
  },
};
