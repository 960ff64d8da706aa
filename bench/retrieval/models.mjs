// Embedding a set takes minutes, so its checkout and its vectors are kept between runs.
import { mkdirSync, mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { cacheFolder } from '../accuracy/corpora.mjs';
import { run } from '../performance/processes.mjs';
import { sextant } from '../performance/tools.mjs';

export const RECOMMENDED_MODEL = 'Xenova/all-MiniLM-L6-v2';
export const KEPT_FOLDER = join(cacheFolder, '.retrieval');

/** The environment of a user who has chosen `model` as `sextant config embedding` takes it, or none. */
export async function environmentWith(model, dist, scratch) {
  mkdirSync(KEPT_FOLDER, { recursive: true });
  // The rest is needed to reach npm and the model's hub.
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('SEXTANT_'));
  const env = {
    ...Object.fromEntries(inherited),
    SEXTANT_CACHE_DIR: join(KEPT_FOLDER, 'cache'),
    SEXTANT_CONFIG_DIR: mkdtempSync(join(scratch, 'settings-')),
    SEXTANT_DATA_DIR: join(scratch, 'data'),
  };
  if (model) await run({ tool: sextant(dist), root: process.cwd(), env }, ['config', 'embedding', model]);
  return env;
}

/** Gives the workspace and its number of chunks. */
export async function embedded(root, env, dist) {
  const workspace = { tool: sextant(dist), root, env };
  console.error(`Embedding what is missing of ${root}.`);
  const { stdout } = await run(workspace, ['embed', '--json', '--root', root]);
  const { status, chunks } = JSON.parse(stdout);
  if (status !== 'indexed') throw new Error(`${root} is not embedded: ${stdout}`);
  return { workspace, chunks };
}
