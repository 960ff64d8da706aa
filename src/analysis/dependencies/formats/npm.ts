/** package-lock.json and npm-shrinkwrap.json, versions 1 to 3. A package's key is the folder that it is installed in. */
import { stringOf, stringsOf, tableAt, type Table } from '../../../languages/common/manifest-values.js';
import { foldersUp, joinPath } from '../../../languages/common/module-paths.js';
import { baseNameOf, childOf } from '../../../workspace/paths.js';
import { requireVersion, tableFrom, type LockedPackage, type LockFormat } from '../format.js';
import {
  DEV_FIELDS,
  isRegistryRange,
  nodeManifestOf,
  rangesIn,
  SHIPPED_FIELDS,
  splitAtName,
  workspaceCheck,
} from './node-manifest.js';

const INSTALLED = /^(?:.*\/)?node_modules\//;
// Registries serve `name/-/name-1.0.0.tgz`, except GitHub's, which serves `download/@scope/name/1.0.0/hash`.
const REGISTRY_ARCHIVE = /^https?:.*\/(?:-\/.+\.tgz|download\/@[^/]+\/[^/]+\/\d)/;

/** Version 1 nests its entries. This spells them as the later versions do. */
function flattened(dependencies: Table, parent: string): [string, Table][] {
  return Object.entries(dependencies).flatMap(([name, value]): [string, Table][] => {
    const entry = tableAt(value);
    const folder = childOf(parent, `node_modules/${name}`);
    const stated = stringOf(entry['version']) ?? '';
    const [realName, version] = stated.startsWith('npm:') ? splitAtName(stated.slice(4)) : [name, stated];
    const place = isRegistryRange(version) ? { version } : { version: undefined, resolved: `place:${version}` };
    const flat = { ...entry, name: realName, dependencies: entry['requires'], ...place };
    return [[folder, flat], ...flattened(tableAt(entry, 'dependencies'), folder)];
  });
}

export const npm: LockFormat = {
  ecosystem: 'npm',
  read(source) {
    const lock = tableFrom(JSON.parse(source.text));
    // Shrinkwrap files from before npm 5 have the first version's shape, and no number.
    const isNested = requireVersion(lock['lockfileVersion'] ?? ('dependencies' in lock ? 1 : ''), [1, 2, 3]) === 1;
    const entries = new Map(
      isNested
        ? flattened(tableAt(lock, 'dependencies'), '')
        : Object.entries(tableFrom(lock['packages'])).map(([folder, entry]) => [folder, tableAt(entry)]),
    );
    const root = entries.get('') ?? nodeManifestOf(source);
    const isWorkspace = workspaceCheck(root);
    const keysOf = (folder: string, entry: Table | undefined, fields: readonly string[]): string[] =>
      rangesIn(entry, fields).flatMap(([name]) => {
        const found = foldersUp(folder)
          .map((above) => childOf(above, `node_modules/${name}`))
          .find((candidate) => entries.has(candidate));
        const target = entries.get(found ?? 'node_modules');
        return (target?.['link'] === true ? stringOf(target['resolved']) : found) ?? [];
      });

    const own = new Map([['', root]]);
    const packages: LockedPackage[] = [];
    for (const [folder, entry] of entries) {
      if (folder === '' || entry['link'] === true || entry['extraneous'] === true) continue;
      const isInstalled = INSTALLED.test(folder);
      if (!isInstalled) source.covers(joinPath(source.folder, `${folder}/package.json`));
      if (!isInstalled && isWorkspace(folder)) {
        own.set(folder, entry);
        continue;
      }
      const resolved = stringOf(entry['resolved']);
      packages.push({
        key: folder,
        name: stringOf(entry['name']) ?? (isInstalled ? folder.replace(INSTALLED, '') : baseNameOf(folder)),
        version: stringOf(entry['version']),
        isFromRegistry: isInstalled && (resolved === undefined || REGISTRY_ARCHIVE.test(resolved)),
        needs: keysOf(folder, entry, isInstalled ? SHIPPED_FIELDS : [...SHIPPED_FIELDS, ...DEV_FIELDS]),
        isDev: entry['dev'] === true,
        license: stringsOf(entry['license']).join(' OR '),
      });
    }
    const declaredIn = (fields: readonly string[]): string[] =>
      [...own].flatMap(([folder, entry]) => keysOf(folder, entry, fields));
    return { packages, declared: root && declaredIn(SHIPPED_FIELDS), declaredForDev: declaredIn(DEV_FIELDS) };
  },
};
