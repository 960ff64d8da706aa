/**
 * Finds the workspace files that a diff's names mean.
 *
 * Invariant: no path that comes out of here leads outside the root.
 */
import { isAbsolute } from 'node:path';
import { InputError } from '../../../workspace/input-error.js';
import { childOf, pathWithin, toWorkspacePath } from '../../../workspace/paths.js';
import { enclosingWorktree } from '../../../workspace/root.js';
import type { Patch } from './parse.js';

function withoutFolder(name: string): string {
  return name.slice(name.indexOf('/') + 1);
}

/** The paths that a name may be, the likeliest first. `diff -r old new` puts a folder before each. */
function readingsOf(name: string, other: string | undefined): string[] {
  if (name.startsWith('./')) return [name.slice(2)];
  if (isAbsolute(name) || !name.includes('/')) return [name];
  const rest = withoutFolder(name);
  const hasPrefix =
    other !== undefined && other !== name ? withoutFolder(other) === rest : other === undefined && /^[ab]\//.test(name);
  if (hasPrefix) return [rest, name];
  return name.startsWith('../') ? [name] : [name, rest];
}

interface Readings {
  readonly patch: Patch;
  readonly from: readonly string[];
  readonly to: readonly string[];
}

function readingsOfPatch(patch: Patch): Readings {
  const { from, to } = patch;
  const of = (name: string | undefined, other: string | undefined): string[] =>
    name === undefined ? [] : readingsOf(name.replaceAll('\\', '/'), other?.replaceAll('\\', '/'));
  return { patch, from: of(from, to), to: of(to, from) };
}

export interface Placed {
  readonly patches: readonly Patch[];
  /** How many files of the worktree that the diff changes are not below the root. */
  readonly elsewhere: number;
}

export function placePatches(root: string, patches: readonly Patch[], exists: (path: string) => boolean): Placed {
  const all = patches.map(readingsOfPatch);
  const prefix = `${pathWithin(enclosingWorktree(root) ?? root, root)}/`;
  // Git writes paths from the top of the worktree, unless it was told `--relative`.
  const isFromTop =
    prefix !== '/' && all.some(({ from, to }) => [...from, ...to].some((name) => name.startsWith(prefix)));
  const placeOf = (given: readonly string[]): string | undefined => {
    const names = isFromTop
      ? given.flatMap((name) => (name.startsWith(prefix) ? name.slice(prefix.length) : []))
      : given;
    const inside = names.flatMap((name) => pathInside(root, name) ?? []);
    const [first] = names;
    if (first === undefined) return undefined;
    const found = inside.find(exists) ?? pathInside(root, first);
    if (found) return found;
    throw new InputError(
      'outside_root',
      `The diff names "${first.slice(0, 200)}", which is not a path inside the root ${root}.`,
    );
  };
  const placed = all.flatMap(({ patch, from, to }): Patch | [] => {
    if (patch.action === 'edit') {
      const path = placeOf([...to, ...from]);
      return path === undefined ? [] : { ...patch, from: patch.from && path, to: patch.to && path };
    }
    const moved = { ...patch, from: placeOf(from), to: placeOf(to) };
    if (moved.from !== undefined && moved.to !== undefined) return moved;
    // What crosses the root's edge is added or removed, with a text that the diff does not hold.
    const isLost = moved.to === undefined && (moved.from === undefined || patch.action === 'copy');
    return isLost ? [] : { ...moved, action: 'edit', isOpaque: true, hunks: [] };
  });
  return { patches: placed, elsewhere: patches.length - placed.length };
}

function pathInside(root: string, name: string): string | undefined {
  try {
    // The last part is not followed, since a diff may be about a link itself.
    const cut = name.lastIndexOf('/') + 1;
    const [folder, base] = [toWorkspacePath(root, name.slice(0, cut)), name.slice(cut)];
    return ['', '.', '..'].includes(base) ? undefined : childOf(folder, base);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
