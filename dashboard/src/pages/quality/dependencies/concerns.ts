/** Joins what three tools know of each package. Invariant: a proposal follows from the facts beside it, and from nothing else. */
import type { Unused } from '../health/unused';
import type { Vulnerability } from '../security/answers';
import type { Licensed } from './licences';

export interface Concern {
  readonly name: string;
  readonly version: string | undefined;
  /** A lock file, or the manifest of a package that is only unused. */
  readonly file: string;
  readonly advisories: Vulnerability[];
  licence?: Licensed;
  unused?: Unused;
}

const SEVERITIES = ['low', 'unknown', 'medium', 'high', 'critical'];
const LICENCE_GRAVITY = { conflict: 4, review: 2, unknown: 0, compatible: 0 };

const folderOf = (path: string): string => path.slice(0, path.lastIndexOf('/') + 1);

function gravityOf({ advisories, licence, unused }: Concern): number {
  const flaws = advisories.map(({ severity }) => SEVERITIES.indexOf(severity) + 1);
  return Math.max(...flaws, licence ? LICENCE_GRAVITY[licence.verdict] : 0, unused ? 1 : 0);
}

/** The gravest first. An unknown licence alone is an open question, and no concern. */
export function concernsOf(
  advisories: readonly Vulnerability[],
  licences: readonly Licensed[],
  unused: readonly Unused[],
): Concern[] {
  const byPackage = new Map<string, Concern>();
  const concernOf = (name: string, version: string | undefined, file: string): Concern => {
    const key = JSON.stringify([name, version, file]);
    const concern = byPackage.get(key) ?? { name, version, file, advisories: [] };
    byPackage.set(key, concern);
    return concern;
  };
  for (const each of advisories) concernOf(each.package, each.version, each.file).advisories.push(each);
  for (const each of licences) concernOf(each.name, each.version ?? undefined, each.file).licence = each;
  for (const each of unused) {
    // Under a workspace's lock file, or in another version, something else may still need the package.
    const [only, another] = [...byPackage.values()].filter(
      ({ name, file }) => name === each.name && folderOf(file) === folderOf(each.file),
    );
    (only && !another ? only : concernOf(each.name, undefined, each.file)).unused = each;
  }
  return [...byPackage.values()].filter((each) => gravityOf(each) > 0).sort((a, b) => gravityOf(b) - gravityOf(a));
}

/** The declared packages that bring it in. None for one that is declared itself. */
export function introducersOf({ name, advisories: [first], licence }: Concern): readonly string[] {
  const roots = first?.roots ?? licence?.via.slice(0, 1) ?? [];
  return roots.includes(name) ? [] : roots;
}

export function proposalsOf(concern: Concern): string[] {
  const { advisories, licence, unused } = concern;
  const fixes = [...new Set(advisories.flatMap(({ fixed_in }) => fixed_in ?? []))];
  const roots = introducersOf(concern);
  // Each ecosystem orders versions its own way, so none is picked as the highest.
  const target = fixes.length === 1 ? `${fixes[0]} or later` : `a version with the fixes of ${fixes.join(' and ')}`;
  return [
    unused && (unused.confidence === 'high' ? 'Remove it.' : 'Check that nothing needs it, then remove it.'),
    fixes.length > 0 &&
      (roots.length > 0 ? `Upgrade ${roots.join(', ')} to bring in ${target}.` : `Upgrade to ${target}.`),
    advisories.some(({ fixed_in }) => fixed_in === null) && 'No fix is known: replace it, or guard its use.',
    licence?.verdict === 'conflict' && 'Replace it, or get it under another licence.',
    licence?.verdict === 'review' && 'Check its terms against how you distribute the project.',
  ].filter((each) => typeof each === 'string');
}
