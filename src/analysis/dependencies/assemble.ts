/** From a lock file's entries to dependencies: one for each name and version, linked, and marked by what reaches it. */
import { comparePaths } from '../../workspace/paths.js';
import type { Lock } from './format.js';
import type { Dependency, Ecosystem } from './model.js';

type Draft = { -readonly [Key in keyof Dependency]: Dependency[Key] };

function compareDependencies(left: Dependency, right: Dependency): number {
  return comparePaths(left.name, right.name) || comparePaths(left.version ?? '', right.version ?? '');
}

export function assemble(lock: Lock, ecosystem: Ecosystem, file: string): Dependency[] {
  const needs = new Map<string, string[]>();
  for (const entry of lock.packages) needs.set(entry.key, [...(needs.get(entry.key) ?? []), ...(entry.needs ?? [])]);
  const reachedFrom = (starts: readonly string[]): Set<string> => {
    const reached = new Set(starts);
    for (const key of reached) for (const needed of needs.get(key) ?? []) reached.add(needed);
    return reached;
  };
  const forDev = lock.declaredForDev ?? [];
  const needed = new Set([...forDev, ...[...needs.values()].flat()]);
  const declared = lock.declared ?? [...needs.keys()].filter((key) => !needed.has(key));
  const direct = new Set([...declared, ...forDev]);
  const developing = reachedFrom(forDev);
  // What nothing is known to reach counts as shipped, which is the safe mistake.
  const shipped = reachedFrom([...declared, ...[...needs.keys()].filter((key) => !developing.has(key))]);

  const byIdentity = new Map<string, Draft>();
  const byKey = new Map<string, Draft[]>();
  const uses = new Map<Draft, string[]>();
  for (const { key, name, version, isFromRegistry, isDev, license, needs: keys = [] } of lock.packages) {
    const identity = `${name}\0${version}\0${isFromRegistry}`;
    const draft = byIdentity.get(identity) ?? {
      ecosystem,
      name,
      version,
      file,
      isDirect: false,
      isDev: true,
      isFromRegistry,
      dependsOn: [],
    };
    draft.isDirect ||= direct.has(key);
    draft.isDev &&= isDev ?? !shipped.has(key);
    if (license) draft.license ??= license;
    byIdentity.set(identity, draft);
    byKey.set(key, [...(byKey.get(key) ?? []), draft]);
    uses.set(draft, [...(uses.get(draft) ?? []), ...keys]);
  }
  for (const [draft, keys] of uses) {
    const used = new Set(keys.flatMap((key) => byKey.get(key) ?? []));
    used.delete(draft);
    draft.dependsOn = [...used].sort(compareDependencies);
  }
  return [...byIdentity.values()].sort(compareDependencies);
}
