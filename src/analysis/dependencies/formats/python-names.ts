/** What the lock formats of Python share. */
import { parse as parseToml } from 'smol-toml';
import { stringsOf, tableAt } from '../../../languages/common/manifest-values.js';
import { manifestOf, type Lock, type LockSource } from '../format.js';

/** As PEP 503 compares names. */
export function normalizedName(name: string): string {
  return name.replace(/[-_.]+/g, '-').toLowerCase();
}

function namesIn(requirements: unknown): string[] {
  return stringsOf(requirements).map((requirement) => /[\w.-]+/.exec(requirement)?.[0] ?? '');
}

/** The names that the pyproject.toml beside a lock file declares. Extras ship, and groups do not. */
export function declaredInPyproject(source: LockSource): Omit<Lock, 'packages'> {
  const manifest = manifestOf(source, 'pyproject.toml', parseToml);
  if (!manifest) return { declared: undefined };
  const project = tableAt(manifest, 'project');
  const poetry = tableAt(manifest, 'tool', 'poetry');
  const { main, ...groups } = tableAt(poetry, 'group');
  const shipped = [
    ...[project['dependencies'], ...Object.values(tableAt(project, 'optional-dependencies'))].flatMap(namesIn),
    ...[poetry, main].flatMap((group) => Object.keys(tableAt(group, 'dependencies'))),
  ];
  const forDev = [
    ...Object.values(tableAt(manifest, 'dependency-groups')).flatMap(namesIn),
    ...Object.keys(tableAt(poetry, 'dev-dependencies')),
    ...Object.values(groups).flatMap((group) => Object.keys(tableAt(group, 'dependencies'))),
  ];
  return { declared: shipped.map(normalizedName), declaredForDev: forDev.map(normalizedName) };
}
