/** pylock.toml (PEP 751). Its graph is optional, and most tools leave it out. */
import { parse as parseToml } from 'smol-toml';
import { stringOf } from '../../../languages/common/manifest-values.js';
import { namedEntries, requireVersion, type LockedPackage, type LockFormat } from '../format.js';
import { declaredInPyproject, normalizedName } from './python-names.js';

export const pylock: LockFormat = {
  ecosystem: 'PyPI',
  read(source) {
    const lock = parseToml(source.text);
    requireVersion(lock['lock-version'], [1]);
    const packages = namedEntries(lock['packages']).map((entry): LockedPackage => ({
      key: normalizedName(entry.name),
      name: normalizedName(entry.name),
      version: stringOf(entry['version']),
      isFromRegistry: !['vcs', 'directory', 'archive'].some((place) => place in entry),
      needs: namedEntries(entry['dependencies']).map(({ name }) => normalizedName(name)),
    }));
    return { packages, ...declaredInPyproject(source) };
  },
};
