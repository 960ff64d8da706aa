/**
 * The tables that map specifiers to paths: `paths` of a tsconfig, and `exports` and `imports` of a package.
 *
 * A runtime stops at the first matching condition. Here every matching target is listed, because the first is often
 * a build product that the repository does not hold.
 */
import { isObject } from '../../../workspace/strings/json.js';
import { listOf, type Table } from '../../common/manifest-values.js';

export interface KeyMatch {
  readonly key: string;
  /** Puts the text that the key's `*` matched into a target. */
  readonly expand: (target: string) => string;
}

/** An exact key wins, then the pattern with the longest prefix, then the longest pattern. */
export function matchKey(table: Table, specifier: string): KeyMatch | undefined {
  if (Object.hasOwn(table, specifier)) return { key: specifier, expand: (target) => target };
  let best: { key: string; star: number; matched: string } | undefined;
  for (const key of Object.keys(table)) {
    const star = key.indexOf('*');
    if (star === -1 || specifier.length < key.length - 1) continue;
    const suffix = key.slice(star + 1);
    if (!specifier.startsWith(key.slice(0, star)) || !specifier.endsWith(suffix)) continue;
    if (best && (star < best.star || (star === best.star && key.length <= best.key.length))) continue;
    best = { key, star, matched: specifier.slice(star, specifier.length - suffix.length) };
  }
  if (!best) return undefined;
  const { key, matched } = best;
  return { key, expand: (target) => target.split('*').join(matched) };
}

function isSourceCondition(condition: string): boolean {
  return /(^|[/:-])source$/.test(condition);
}

/** Returns false once a `null` target has closed the entry. */
function collectTargets(value: unknown, isActive: (condition: string) => boolean, targets: string[]): boolean {
  if (typeof value === 'string') targets.push(value);
  for (const item of listOf(value)) collectTargets(item, isActive, targets);
  if (!isObject(value)) return value !== null;
  const conditions = Object.keys(value);
  const others = conditions.filter((condition) => !isSourceCondition(condition) && isActive(condition));
  return [...conditions.filter(isSourceCondition), ...others].every((condition) =>
    collectTargets(value[condition], isActive, targets),
  );
}

/** The targets of a specifier in `exports` or `imports`, best first. */
export function targetsOf(map: Table, specifier: string, isActive: (condition: string) => boolean): string[] {
  const match = matchKey(map, specifier);
  if (!match) return [];
  const targets: string[] = [];
  collectTargets(map[match.key], isActive, targets);
  return targets.map(match.expand);
}

/** Spells out the short forms of `exports`, which describe the main entry alone. */
export function exportMapOf(exports: unknown): Table | undefined {
  if (isObject(exports) && Object.keys(exports).some((key) => key.startsWith('.'))) return exports;
  return typeof exports === 'string' || (typeof exports === 'object' && exports) ? { '.': exports } : undefined;
}
