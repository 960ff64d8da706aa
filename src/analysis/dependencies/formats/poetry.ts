/** poetry.lock, format versions 1 and 2. */
import { parse as parseToml } from 'smol-toml';
import { stringOf, stringsOf, tableAt } from '../../../languages/common/manifest-values.js';
import { joinPath } from '../../../languages/common/module-paths.js';
import { namedEntries, requireVersion, type LockedPackage, type LockFormat } from '../format.js';
import { declaredInPyproject, normalizedName } from './python-names.js';

export const poetry: LockFormat = {
  ecosystem: 'PyPI',
  read(source) {
    const lock = parseToml(source.text);
    // Poetry 1.0 wrote no version.
    requireVersion('metadata' in lock ? (tableAt(lock, 'metadata')['lock-version'] ?? 1) : undefined, [1, 2]);
    const packages = namedEntries(lock['package']).map((entry): LockedPackage => {
      const name = normalizedName(entry.name);
      const { type, url } = tableAt(entry, 'source');
      if (type === 'directory') source.covers(joinPath(source.folder, `${stringOf(url)}/pyproject.toml`));
      // Version 2.0 states neither.
      const groups = stringsOf(entry['groups'] ?? entry['category']);
      return {
        key: name,
        name,
        version: stringOf(entry['version']),
        isFromRegistry: type === undefined || type === 'legacy',
        needs: Object.keys(tableAt(entry, 'dependencies')).map(normalizedName),
        isDev: groups.length > 0 ? !groups.includes('main') : undefined,
      };
    });
    return { packages, ...declaredInPyproject(source) };
  },
};
