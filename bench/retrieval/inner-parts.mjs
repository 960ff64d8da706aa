// The library does not export its inner parts, so a benchmark that needs some bundles them beside the build's workers.
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { readJson, root } from '../../scripts/project.mjs';

/** `modules` are paths below `src/`, without their extension. */
export async function loadInnerParts(dist, modules) {
  const outfile = join(dist, `${randomUUID()}.js`);
  await build({
    stdin: { contents: modules.map((name) => `export * from './src/${name}.ts';`).join('\n'), resolveDir: root },
    outfile,
    bundle: true,
    format: 'esm',
    platform: 'node',
    mainFields: ['module', 'main'],
    external: Object.keys(readJson(root, 'package.json').dependencies),
    banner: {
      js: "import { createRequire as __createRequire } from 'node:module'; const require = __createRequire(import.meta.url);",
    },
  });
  return import(pathToFileURL(outfile).href);
}
