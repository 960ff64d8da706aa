/** packages.lock.json, versions 1 and 2. Each target framework is resolved apart, and names are compared without case. */
import { stringOf, tableAt } from '../../../languages/common/manifest-values.js';
import { folderOf } from '../../../workspace/paths.js';
import { requireVersion, tableFrom, type LockedPackage, type LockFormat, type LockSource } from '../format.js';

const TEST_SDK = 'microsoft.net.test.sdk';
const REFERENCE = /<PackageReference\b[^>]*?(?:\/>|>[^]*?<\/PackageReference>)/g;

/** The references that a project keeps to itself, as it does analysers and build tools. */
function privateReferences(source: LockSource): Set<string> {
  return new Set(
    [...source.paths]
      .filter((path) => /\.(?:cs|fs|vb)proj$/.test(path) && folderOf(path) === source.folder)
      .flatMap((path) => (source.textOf(path) ?? '').replace(/<!--[^]*?-->/g, '').match(REFERENCE) ?? [])
      .filter((reference) => /\bPrivateAssets\s*(?:=\s*["']|>)\s*all\b/i.test(reference))
      .flatMap((reference) => /\bInclude\s*=\s*["']([^"']+)/.exec(reference)?.[1]?.toLowerCase() ?? []),
  );
}

export const nuget: LockFormat = {
  ecosystem: 'NuGet',
  read(source) {
    const lock = tableFrom(JSON.parse(source.text));
    requireVersion(lock['version'], [1, 2]);
    const kept = privateReferences(source);
    const packages: LockedPackage[] = [];
    const [declared, declaredForDev]: [string[], string[]] = [[], []];
    for (const [target, entries] of Object.entries(tableAt(lock, 'dependencies'))) {
      // A target such as `net8.0/linux-x64` lists only what it adds to its framework.
      const keyOf = (name: string): string => `${target.replace(/\/.*/, '')} ${name.toLowerCase()}`;
      for (const [name, value] of Object.entries(tableAt(entries))) {
        const entry = tableAt(value);
        const needs = Object.keys(tableAt(entry, 'dependencies')).map(keyOf);
        if (entry['type'] === 'Project') declared.push(...needs);
        else
          packages.push({ key: keyOf(name), name, version: stringOf(entry['resolved']), isFromRegistry: true, needs });
        if (entry['type'] === 'Direct') (kept.has(name.toLowerCase()) ? declaredForDev : declared).push(keyOf(name));
      }
    }
    return packages.some(({ name }) => name.toLowerCase() === TEST_SDK)
      ? { packages, declared: [], declaredForDev: [...declared, ...declaredForDev] }
      : { packages, declared, declaredForDev };
  },
};
