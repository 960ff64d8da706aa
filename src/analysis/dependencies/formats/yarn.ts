/** yarn.lock, classic and Berry. A key is a name with the range that asked for it. Only package.json tells what is for development. */
import { parse as parseYaml } from 'yaml';
import { stringOf, type Table } from '../../../languages/common/manifest-values.js';
import { tableFrom, type LockedPackage, type LockFormat } from '../format.js';
import {
  DEV_FIELDS,
  isRegistryRange,
  rangesIn,
  SHIPPED_FIELDS,
  splitAtName,
  workspaceManifests,
} from './node-manifest.js';

/** The classic format is YAML but for two things: a heading is a list, and no colon comes before a value. */
function classicAsYaml(text: string): string {
  return text
    .replace(/^([^\s#].*):[ \t]*$/gm, (_, heading: string) => `? ${JSON.stringify(heading.replaceAll('"', ''))}\n:`)
    .replace(/^( +(?:"[^"]*"|[^\s"#]\S*)) +(?=\S)/gm, '$1: ');
}

function identityOf(descriptor: string, entry: Table): Pick<LockedPackage, 'name' | 'isFromRegistry'> | undefined {
  const [name, range] = splitAtName(stringOf(entry['resolution']) ?? descriptor);
  if (range.startsWith('workspace:')) return undefined;
  if (range.startsWith('patch:')) return { name, isFromRegistry: /^patch:@?[^@]+@npm(?:%3A|:)/.test(range) };
  const isAlias = /^npm:@?[^@]+@|^npm:[a-z@]/i.test(range);
  return { name: isAlias ? splitAtName(range.slice(4))[0] : name, isFromRegistry: isRegistryRange(range) };
}

export const yarn: LockFormat = {
  ecosystem: 'npm',
  read(source) {
    const text = /^__metadata:/m.test(source.text) ? source.text : classicAsYaml(source.text);
    // The check for repeated keys is quadratic. A project without dependencies has a file of comments.
    const lock = tableFrom(parseYaml(text, { schema: 'failsafe', uniqueKeys: false, logLevel: 'error' }) ?? {});
    const entries = Object.entries(lock)
      .filter(([descriptors]) => descriptors !== '__metadata')
      .map(([descriptors, entry]) => ({ descriptors: descriptors.split(/, */), entry: tableFrom(entry) }));
    const keys = new Map<string, string>();
    const keysByName = new Map<string, string[]>();
    for (const { descriptors } of entries) {
      const [key = ''] = descriptors;
      for (const descriptor of descriptors) {
        const [name] = splitAtName(descriptor);
        // Berry binds a relative path to its user after `::`.
        keys.set(descriptor.replace(/::.*/, ''), key);
        keysByName.set(name, [...(keysByName.get(name) ?? []), key]);
      }
    }
    // `resolutions` and catalogs lock another range than the one that was asked for. The name then has to do.
    const keysOf = (entry: Table, fields: readonly string[]): string[] =>
      rangesIn(entry, fields).flatMap(
        ([name, range]) =>
          keys.get(`${name}@${range}`) ?? keys.get(`${name}@npm:${range}`) ?? keysByName.get(name) ?? [],
      );
    const installed = SHIPPED_FIELDS.filter((field) => field !== 'peerDependencies');
    const packages = entries.flatMap(({ descriptors: [key = ''], entry }): LockedPackage[] => {
      const identity = identityOf(key, entry);
      if (!identity) return [];
      const stated = stringOf(entry['version']);
      const version = stated === '0.0.0-use.local' ? undefined : stated;
      // Yarn's built-in patches are entries that nothing names. The entry of the plain package decides for both.
      const isDev = /@patch:.*builtin</.test(key) || undefined;
      return [{ key, ...identity, version, isDev, needs: isDev ? [] : keysOf(entry, installed) }];
    });
    const manifests = workspaceManifests(source);
    const members = new Set(manifests?.map(({ name }) => name));
    const missing = (manifests ?? [])
      .flatMap((manifest) => rangesIn(manifest, [...installed, ...DEV_FIELDS]))
      .flatMap(([name]) => (keysByName.has(name) || members.has(name) ? [] : name));
    if (missing.length > 0) source.problem(`lacks ${[...new Set(missing)].join(', ')}; run yarn install`);
    return {
      packages,
      declared: manifests?.flatMap((manifest) => keysOf(manifest, installed)),
      declaredForDev: manifests?.flatMap((manifest) => keysOf(manifest, DEV_FIELDS)) ?? [],
    };
  },
};
