/** How OSV spells packages and versions. */
import type { Dependency } from '../dependencies/model.js';

/** Invariant: these three fields are all that may leave the machine. */
export interface Release {
  readonly ecosystem: string;
  readonly name: string;
  readonly version: string;
}

/** The same for every spelling that the ecosystem's registry takes for one package. */
export function canonicalName(ecosystem: string, name: string): string {
  if (ecosystem === 'PyPI') return name.toLowerCase().replace(/[-_.]+/g, '-');
  return ecosystem === 'NuGet' || ecosystem === 'Packagist' ? name.toLowerCase() : name;
}

/** Undefined for what OSV cannot know: a path, git or workspace package, or one with no exact version. */
export function releaseOf({ ecosystem, name, version, isFromRegistry }: Dependency): Release | undefined {
  if (!isFromRegistry || version === undefined) return undefined;
  return {
    ecosystem,
    // OSV finds a NuGet package only by its own capitals.
    name: ecosystem === 'NuGet' ? name : canonicalName(ecosystem, name),
    version: ecosystem === 'Go' || ecosystem === 'Packagist' ? version.replace(/^v(?=\d)/, '') : version,
  };
}

export function keyOf({ ecosystem, name, version }: Release): string {
  return JSON.stringify([ecosystem, canonicalName(ecosystem, name), version]);
}
