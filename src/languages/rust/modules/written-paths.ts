/** The paths by which people name a file's module, as far as Cargo's usual layout tells. */
import { childPath } from '../../common/module-paths.js';

const MANIFEST_NAME = /^\s*name\s*=\s*["']([\w-]+)["']/gm;

/** One for `crate`, and one for each name that the manifest gives a crate. */
export function modulePathsOf(path: string, readText: (path: string) => string | undefined): string[][] {
  const [, folder = '', inside = path] = /^(?:(.*)\/)?src\/(.*)$/.exec(path) ?? [];
  const modules = inside
    .replace(/(?:^(?:lib|main)|\/mod)?\.rs$/, '')
    .split('/')
    .filter((name) => name !== '');
  const names = [...(readText(childPath(folder, 'Cargo.toml')) ?? '').matchAll(MANIFEST_NAME)];
  return ['crate', ...names.map(([, name = '']) => name.replaceAll('-', '_'))].map((root) => [root, ...modules]);
}
