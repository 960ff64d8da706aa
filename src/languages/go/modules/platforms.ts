/** Build configurations, and the search for the one that is nearest to the configured one and compiles a file. */
import type { ResolutionSettings } from '../../../facts/modules.js';
import { ARCHITECTURES, SYSTEMS, type Constraint } from './build-constraints.js';

export interface Platform {
  readonly os: string;
  readonly arch: string;
  /** The tags whose value is the opposite of their default, sorted. */
  readonly flipped: readonly string[];
}

// The search tries every subset of a condition's own tags.
const MAX_FLIPPED_TAGS = 8;
const COST = { tag: 2, arch: 3, os: 4, unusualPort: 20 };

const NOT_UNIX = new Set(['windows', 'js', 'wasip1', 'plan9', 'zos', 'nacl']);
const IMPLIED_SYSTEM: Readonly<Record<string, string>> = { android: 'linux', ios: 'darwin', illumos: 'solaris' };
const ONLY_ARCHITECTURE: Readonly<Record<string, string>> = { js: 'wasm', wasip1: 'wasm', aix: 'ppc64', zos: 's390x' };
const RELEASE_TAG = /^go1\.(\d+)$/;
// What the toolchain of Go 1.26 sets unasked.
const DEFAULT_TAG = /^(gc|goexperiment\.(regabiwrappers|regabiargs|dwarf5|greenteagc|randomizedheapbase64))$/;

export function keyOfPlatform({ os, arch, flipped }: Platform): string {
  return [os, arch, ...flipped].join(',');
}

export function platformOfKey(key: string): Platform {
  const [os = '', arch = '', ...flipped] = key.split(',');
  return { os, arch, flipped };
}

export function configuredPlatform({ os, arch, tags }: ResolutionSettings['build']): Platform {
  const plain = { os, arch, flipped: [] };
  return { os, arch, flipped: [...new Set(tags)].filter((tag) => !isTagSet(plain, tag)).sort() };
}

export function isTagSet({ os, arch, flipped }: Platform, tag: string): boolean {
  if (tag === os || tag === arch || tag === IMPLIED_SYSTEM[os] || tag === `${arch}.v1`) return true;
  if (tag === 'unix' && !NOT_UNIX.has(os)) return true;
  const release = RELEASE_TAG.exec(tag)?.[1];
  // A toolchain that lacks one release lacks the later ones too.
  if (release !== undefined) return !flipped.some((other) => Number(RELEASE_TAG.exec(other)?.[1]) <= Number(release));
  if (tag === 'gc' && flipped.includes('gccgo')) return false;
  return DEFAULT_TAG.test(tag) !== flipped.includes(tag);
}

function isUsualPort(os: string, arch: string): boolean {
  const only = ONLY_ARCHITECTURE[os];
  return only === undefined ? arch !== 'wasm' : arch === only;
}

function isFlippable(tag: string): boolean {
  return tag !== 'ignore' && tag !== 'unix' && !SYSTEMS.includes(tag) && !ARCHITECTURES.includes(tag);
}

export function nearestPlatform(configured: Platform, constraint: Constraint): Platform | undefined {
  const holdsOn = (platform: Platform): boolean => constraint.holds((tag) => isTagSet(platform, tag));
  if (holdsOn(configured)) return configured;
  let subsets: string[][] = [[]];
  for (const tag of constraint.tags.filter(isFlippable).slice(0, MAX_FLIPPED_TAGS)) {
    subsets = [...subsets, ...subsets.map((subset) => [...subset, tag])];
  }
  let best: Platform | undefined;
  let bestCost = Infinity;
  for (const os of new Set([configured.os, ...SYSTEMS])) {
    for (const arch of new Set([configured.arch, ...ARCHITECTURES])) {
      const portCost =
        (os === configured.os ? 0 : COST.os) +
        (arch === configured.arch ? 0 : COST.arch) +
        (isUsualPort(os, arch) ? 0 : COST.unusualPort);
      for (const subset of subsets) {
        const cost = portCost + subset.length * COST.tag;
        if (cost >= bestCost) continue;
        const flipped = [
          ...configured.flipped.filter((tag) => !subset.includes(tag)),
          ...subset.filter((tag) => !configured.flipped.includes(tag)),
        ];
        const platform = { os, arch, flipped: flipped.sort() };
        if (holdsOn(platform)) [best, bestCost] = [platform, cost];
      }
    }
  }
  return best;
}
