/** Each ecosystem's order of versions. */
import { compare as comparePep440, parse as parsePep440 } from '@renovatebot/pep440';
import { Version as GemVersion } from '@renovatebot/ruby-semver/dist/ruby/version.js';
import parseSemver from 'semver/functions/parse.js';
import { compareMaven } from './maven.js';

/** Undefined when either is no version of the ecosystem. */
export type VersionOrder = (a: string, b: string) => number | undefined;

function orderBy<Parsed>(
  parse: (version: string) => Parsed | null | undefined,
  compare: (a: Parsed, b: Parsed) => number | undefined,
): VersionOrder {
  return (a, b) => {
    const [left, right] = [parse(a), parse(b)];
    return left && right ? compare(left, right) : undefined;
  };
}

function compareNumbers(a: readonly number[], b: readonly number[]): number {
  for (let at = 0; at < Math.max(a.length, b.length); at++) {
    const difference = (a[at] ?? 0) - (b[at] ?? 0);
    if (difference !== 0) return difference;
  }
  return 0;
}

/** Databases, and go.mod for Go itself, leave out a final `.0`. */
export const semverOrder = orderBy(
  (version) => {
    const whole = version.replace(/^v?(\d+)(\.\d+)?(?=$|[-+a-z])/, (_, major: string, minor?: string) => {
      return `${major}${minor ?? '.0'}.0`;
    });
    return parseSemver(whole, { loose: true });
  },
  (a, b) => a.compare(b),
);

/** SemVer with a fourth number, and labels in any case. */
const nugetOrder = orderBy(
  (version) => {
    const [, numbers, label = ''] = /^(\d+(?:\.\d+){0,3})(-[\w.-]+)?(?:\+.*)?$/.exec(version.toLowerCase()) ?? [];
    return numbers === undefined ? undefined : { numbers: numbers.split('.').map(Number), label: `0.0.0${label}` };
  },
  (a, b) => compareNumbers(a.numbers, b.numbers) || semverOrder(a.label, b.label),
);

// By first letter: dev, alpha, beta, RC, stable, patch.
const STABILITIES = 'dabrsp';
const COMPOSER_VERSION =
  /^v?(\d+(?:\.\d+){0,3})(?:[._-]?(stable|beta|b|rc|alpha|a|patch|pl|p)((?:[.-]?\d+)*))?([.-]?dev)?(?:\+.*)?$/;

/** A branch, such as `dev-main` or `2.x-dev`, has no place in the order. */
const composerOrder = orderBy(
  (version) => {
    const [, numbers, stability, count = '', dev] = COMPOSER_VERSION.exec(version.toLowerCase()) ?? [];
    if (numbers === undefined) return undefined;
    const rank = STABILITIES.indexOf(stability?.charAt(0) ?? (dev ? 'd' : 's'));
    return { numbers: numbers.split('.').map(Number), label: [rank, ...(count.match(/\d+/g) ?? []).map(Number)], dev };
  },
  (a, b) => compareNumbers(a.numbers, b.numbers) || compareNumbers(a.label, b.label) || Number(!a.dev) - Number(!b.dev),
);

const ORDERS = new Map<string, VersionOrder>([
  ['npm', semverOrder],
  ['Go', semverOrder],
  ['crates.io', semverOrder],
  ['PyPI', orderBy((version) => parsePep440(version) && version, comparePep440)],
  [
    'RubyGems',
    orderBy(
      (version) => (GemVersion.isCorrect(version) ? GemVersion.create(version) : undefined),
      (a, b) => a.compare(b),
    ),
  ],
  ['Maven', compareMaven],
  ['NuGet', nugetOrder],
  ['Packagist', composerOrder],
]);

export const ORDERED_ECOSYSTEMS: readonly string[] = [...ORDERS.keys()];

export function orderOf(ecosystem: string): VersionOrder {
  return ORDERS.get(ecosystem) ?? (() => undefined);
}
