/** Folders that a package manager fills. Their untracked files are left out even when nobody ignored them. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { baseNameOf, folderOf } from './paths.js';

export const PACKAGE_FOLDER_NAMES: readonly string[] = ['node_modules', 'site-packages'];

/** Tells whether a folder is, or lies in, such a folder below the root. It remembers its answers. */
export function createInstalledCheck(root: string): (folder: string) => boolean {
  const known = new Map([['', false]]);
  return function isInstalled(folder: string): boolean {
    let installed = known.get(folder);
    if (installed === undefined) {
      installed =
        isInstalled(folderOf(folder)) ||
        PACKAGE_FOLDER_NAMES.includes(baseNameOf(folder)) ||
        existsSync(join(root, folder, 'pyvenv.cfg'));
      known.set(folder, installed);
    }
    return installed;
  };
}
