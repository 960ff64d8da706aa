/**
 * Has Node load the source itself, from files that are compiled once a run. Vitest's own loader takes several times as
 * long in each process, and makes every use of an import a call.
 */
import { readdirSync, rmSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { build } from 'esbuild';
import type { Plugin } from 'vitest/config';

const CHECKOUT = join(import.meta.dirname, '..', '..');
const SOURCE = join(CHECKOUT, 'src');
// As deep as `src`, so that the code finds `dist` and its packages.
const COMPILED = join(CHECKOUT, '.compiled');

export async function setup() {
  rmSync(COMPILED, { recursive: true, force: true });
  const names = readdirSync(SOURCE, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.ts'));
  await build({
    entryPoints: names.map((name) => join(SOURCE, name)),
    outbase: SOURCE,
    outdir: COMPILED,
    format: 'esm',
    target: 'node20',
    sourcemap: true,
    sourcesContent: false,
  });
}

export const compiledSource: Plugin = {
  name: 'compiled-source',
  enforce: 'pre',
  config: () => ({ test: { server: { deps: { external: [/\/\.compiled\//] } } } }),
  resolveId(specifier, importer) {
    if (importer === undefined || !specifier.startsWith('.')) return undefined;
    const file = resolve(dirname(importer), specifier);
    return file.startsWith(SOURCE + sep) ? join(COMPILED, relative(SOURCE, file)).replaceAll(sep, '/') : undefined;
  },
};
