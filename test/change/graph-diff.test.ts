import { readdirSync, readFileSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { idsOf } from '../support/ask.js';
import { openRepository } from './support.js';

const UTIL = 'export function trim(text: string) {}\nexport function pad() {}\n';
const MAIN = "import * as util from '../lib/util';\nexport function main() {\n  util.trim('');\n}\n";

async function twoRevisions() {
  const repository = await openRepository(
    `-- lib/util.ts --\n${UTIL}-- app/main.ts --\n${MAIN}-- old/gone.py --\ndef gone(): pass\n`,
  );
  await repository.write({
    'lib/util.ts': UTIL.replace('pad()', 'pad(width = 1)'),
    'app/main.ts': `\n\n${MAIN.replace("trim('')", 'pad()')}`,
    'old/gone.py': null,
  });
  repository.commit();
  return repository;
}

test('symbols, signatures and edges between two commits, with the tree and the index untouched', async () => {
  const { root, write, refresh, data } = await twoRevisions();
  await write({ 'app/main.ts': 'export const unrelated = 1;\n' });
  // A stale stamp is what tempts git to rewrite its index.
  utimesSync(join(root, 'lib/util.ts'), 1, 1);
  await refresh();
  const state = () =>
    readdirSync(root, { recursive: true, encoding: 'utf8' }).map((path) => {
      const stats = statSync(join(root, path));
      return [path, stats.mtimeMs, stats.isFile() && readFileSync(join(root, path), 'latin1')];
    });
  const untouched = state();
  const diff = await data('graph_diff', { base: 'HEAD~', head: 'HEAD' });
  expect(idsOf(diff.changed_symbols)).toEqual(['lib/util.ts#pad', 'app/main.ts#main']);
  expect(idsOf(diff.removed_symbols)).toEqual(['old/gone.py#gone']);
  expect(diff.edges).toMatchObject([
    { status: 'removed', kind: 'calls', source: 'app/main.ts#main', target: 'lib/util.ts#trim', line: 3 },
    { status: 'added', kind: 'calls', source: 'app/main.ts#main', target: 'lib/util.ts#pad', line: 5 },
  ]);
  expect(idsOf((await data('graph_diff', { base: 'HEAD' })).added_symbols)).toEqual(['app/main.ts#unrelated']);
  expect(state()).toEqual(untouched);
});

test('the base is taken as it is, so the comparison can run backwards', async () => {
  const { data } = await twoRevisions();
  expect(idsOf((await data('graph_diff', { base: 'HEAD', head: 'HEAD~' })).added_symbols)).toEqual([
    'old/gone.py#gone',
  ]);
  expect((await data('graph_diff', { base: 'HEAD...HEAD~' })).summary.files).toBe(0);
});

test('moved lines and a moved file change no symbol and no edge', async () => {
  const { write, data } = await twoRevisions();
  const main = MAIN.replace("trim('')", 'pad()');
  await write({
    'app/main.ts': null,
    'cmd/main.ts': main,
    'lib/util.ts': `// Text.\n${UTIL.replace('pad()', 'pad(width = 1)')}`,
  });
  const diff = await data('graph_diff', { base: 'HEAD' });
  expect(diff.summary).toMatchObject({ files: 2, added: 0, removed: 0, edges_added: 0, edges_removed: 0 });
  expect(diff.changed_symbols).toMatchObject([{ id: 'cmd/main.ts', kind: 'module' }]);
});

test('path keeps a folder of either revision, and the edges into it', async () => {
  const { data, refusal, refresh } = await twoRevisions();
  await refresh();
  expect((await data('graph_diff', { base: 'HEAD~', path: 'old' })).summary).toMatchObject({
    files: 1,
    removed: 1,
    edges_added: 0,
  });
  expect((await data('graph_diff', { base: 'HEAD~', path: 'lib/*.ts' })).summary).toMatchObject({
    files: 1,
    changed: 1,
    edges_added: 1,
  });
  expect(await refusal('graph_diff', { base: 'HEAD~', path: 'nowhere' })).toContain('"nowhere"');
});
