import { foldersAbove } from '../../../../workspace/paths.js';
import type { Checkout } from '../../checkout.js';
import { lineIn } from '../shell.js';

/** The folder that holds the file's `test` or `spec` folder, or else its Gemfile. */
export function projectFolderOf(checkout: Checkout, path: string): string {
  const bundle = foldersAbove(path).find((folder) => checkout.has(folder, 'Gemfile', '.rspec')) ?? '';
  const holder = /^(.*?)\/?(?<![^/])(?:tests?|spec)\//.exec(path)?.[1] ?? '';
  return holder.length > bundle.length ? holder : bundle;
}

/** Through Bundler, where a Gemfile says which gems to use. */
export function rubyLine(checkout: Checkout, folder: string, words: readonly string[]): string {
  const isBundled = foldersAbove(`${folder}/`).some((above) => checkout.has(above, 'Gemfile'));
  return lineIn(folder, isBundled ? ['bundle', 'exec', ...words] : words);
}
