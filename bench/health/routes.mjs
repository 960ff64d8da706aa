// Compares the routes that Sextant finds in a clone with those that the application's framework listed.
// The listing has `METHOD path` a line, with `dependency` after a route that a dependency adds. `ANY` is any method.
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { readJson, root } from '../../scripts/project.mjs';
import { runBenchmark } from '../performance/command-line.mjs';

const MIN_LISTED = 0.95;

const options = { clone: { type: 'string' }, listing: { type: 'string' }, verbose: { type: 'boolean' } };

/** A tool's answer is cut to a budget, so the analysis is bundled beside the build's workers and asked directly. */
async function loadAnalysis(dist) {
  const outfile = join(dist, 'routes.js');
  const contents = `export { exposuresOf } from './src/analysis/exposure/index.ts';
    export { Indexer } from './src/indexer/indexer.ts';`;
  await build({
    stdin: { contents, resolveDir: root },
    outfile,
    bundle: true,
    platform: 'node',
    format: 'esm',
    mainFields: ['module', 'main'],
    external: Object.keys(readJson(root, 'package.json').dependencies),
    banner: {
      js: "import { createRequire as require_ } from 'node:module'; const require = require_(import.meta.url);",
    },
  });
  return import(pathToFileURL(outfile).href);
}

function readListing(path) {
  const lines = readFileSync(path, 'utf8').split('\n');
  return [...new Set(lines.map((line) => line.trim()).filter(Boolean))].map((line) => {
    const [method, name, origin] = line.split(/\s+/);
    if (!/^[A-Z]+$/.test(method) || name === undefined) throw new Error(`${path}: "${line}" is not "METHOD path".`);
    return { method, name, isDependency: origin === 'dependency' };
  });
}

const fits = (route, found) => route.name === found.name && (route.method === 'ANY' || route.method === found.method);

await runBenchmark({ options, fixed: [] }, async ({ clone, listing, verbose, dist }) => {
  if (!clone || !listing) throw new Error('Give --clone FOLDER and --listing FILE.');
  const routes = readListing(listing);
  const own = routes.filter(({ isDependency }) => !isDependency);
  if (own.length === 0) throw new Error(`${listing} lists no route of the application's own.`);
  const { exposuresOf, Indexer } = await loadAnalysis(dist);
  const indexer = new Indexer({ root: resolve(clone), cacheFolder: false });
  const { exposures, incomplete } = await exposuresOf(indexer.project, await indexer.refresh());
  await indexer.close();

  const found = exposures.filter(({ kind }) => kind === 'http');
  const missed = own.filter((route) => !found.some((each) => fits(route, each)));
  const invented = found.filter((each) => !routes.some((route) => fits(route, each)));
  for (const { method, name, handlers, inline, guards } of verbose ? found : [])
    console.log(`${method} ${name} -> ${inline ? 'inline' : handlers.map(({ id }) => id).join()} [${guards.join()}]`);
  for (const { method, name } of missed) console.log(`missed: ${method} ${name}`);
  for (const { method, name, path, line } of invented) console.log(`invented: ${method} ${name} at ${path}:${line}`);
  for (const gap of incomplete) console.log(`incomplete: ${gap}`);
  const handled = found.filter(({ handlers, inline }) => inline || handlers.length > 0);
  console.log(
    `${own.length - missed.length} of ${own.length} listed, ${invented.length} invented, ` +
      `${handled.length} of ${found.length} with a handler, ${routes.length - own.length} added by dependencies`,
  );
  return invented.length === 0 && 1 - missed.length / own.length >= MIN_LISTED;
});
