/**
 * Keys for the things that linking can read. Linking records them; an update computes the same keys for what changed.
 * Each kind has its own seed, so that equal strings of different kinds differ.
 */
import { hashText } from './hash.js';

export const readKey = {
  /** Whether a file or folder exists, and a source file's header. */
  entry: (path: string): number => hashText(path, 1),
  /** Which files lie directly in a folder. */
  listing: (folder: string): number => hashText(folder, 2),
  /** Which files have a base name. */
  named: (baseName: string): number => hashText(baseName, 3),
  /** The text of a manifest. */
  text: (path: string): number => hashText(path, 4),
  /** A file, or the folder of a package, as the scope of `declarations`. */
  scope: (path: string): number => hashText(path, 5),
  /** All declarations with this simple name in a scope, or that there are none. */
  declarations: (scope: number, name: string): number => hashText(name, scope),
  /** Which files declare a global name. */
  global: (name: string): number => hashText(name, 6),
} as const;

/** Stands for a file's wildcard imports, unnamed imports, re-exported modules and list of public names. */
export const MODULE_SHAPE = '@module';

/** Stands for which members there are, for those who enumerate the members of `owner`. */
export function memberListName(owner: string): string {
  return `@members ${owner}`;
}
