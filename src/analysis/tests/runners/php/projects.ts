import { foldersAbove } from '../../../../workspace/paths.js';
import type { Checkout } from '../../checkout.js';
import { pathFrom } from '../shell.js';

export const PHPUNIT_SETTINGS = ['phpunit.xml', 'phpunit.xml.dist', 'phpunit.dist.xml'];

export function folderWith(checkout: Checkout, path: string, names: readonly string[]): string | undefined {
  return foldersAbove(path).find((folder) => checkout.has(folder, ...names));
}

/** The program as Composer has installed it or will, or else the one on the PATH. */
export function programIn(checkout: Checkout, folder: string, name: string): string {
  const path = `vendor/bin/${name}`;
  const isRequired = (above: string): boolean => checkout.text(above, 'composer.json').includes(`/${name}"`);
  const home = folderWith(checkout, `${folder}/`, [path]) ?? foldersAbove(`${folder}/`).find(isRequired);
  return home === undefined ? name : pathFrom(folder, `${home}/${path}`);
}
