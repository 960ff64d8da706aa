/** packages.lock.json, versions 1 and 2. Each target framework is resolved apart, and names are compared without case. */
import { XMLParser } from 'fast-xml-parser';
import { listOf, stringOf, tableAt } from '../../../languages/common/manifest-values.js';
import { baseNameOf, folderOf } from '../../../workspace/paths.js';
import {
  manifestOf,
  requireVersion,
  tableFrom,
  type LockedPackage,
  type LockFormat,
  type LockSource,
} from '../format.js';

const TEST_SDK = 'microsoft.net.test.sdk';

/** The references that a project keeps to itself, as it does analysers and build tools. */
function privateReferences(source: LockSource): Set<string> {
  const parser = new XMLParser({
    ignoreAttributes: false,
    attributeNamePrefix: '',
    isArray: (name) => name === 'ItemGroup' || name === 'PackageReference',
  });
  const references = [...source.paths]
    .filter((path) => /\.(?:cs|fs|vb)proj$/.test(path) && folderOf(path) === source.folder)
    .map((path) => manifestOf(source, baseNameOf(path), (text): unknown => parser.parse(text)))
    .flatMap((project) => listOf(tableAt(project, 'Project')['ItemGroup']))
    .flatMap((group) => listOf(tableAt(group)['PackageReference']).map((reference) => tableAt(reference)));
  return new Set(
    references
      .filter((reference) => stringOf(reference['PrivateAssets'])?.toLowerCase() === 'all')
      .map((reference) => stringOf(reference['Include'])?.toLowerCase() ?? ''),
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
