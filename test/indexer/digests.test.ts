import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { Indexer } from '../../src/indexer/indexer.js';
import { temporaryFolder, unpack } from '../support/txtar.js';

const PROJECT = `
-- .sextant.yaml --
exclude: [hidden.md]
-- a.ts --
one
-- b.md --
two
-- bad.md --
fails
-- hidden.md --
three
`;

function open(root: string, cacheFolder: string) {
  const computed: string[] = [];
  const kind = {
    name: 'shouted',
    applies: (path: string) => !path.endsWith('.yaml'),
    compute(text: string, path: string) {
      computed.push(path);
      if (text.includes('fails')) throw new Error('no good');
      return Buffer.from(text.trim().toUpperCase());
    },
  };
  const indexer = new Indexer({ root, cacheFolder });
  onTestFinished(() => indexer.close());
  const digests = async () => indexer.project.digests(kind, await indexer.refresh());
  const read = async () => ({
    rows: [...(await digests()).values()].map(
      ({ path, bytes, problem }) => `${path} ${problem ?? Buffer.from(bytes).toString()}`,
    ),
    computed: computed.splice(0),
  });
  return { indexer, digests, read };
}

test('a file that was too large is read once the limit is raised', async () => {
  const root = unpack(`-- .sextant.yaml --\nmax_file_bytes: 2000\n-- a.md --\n${'a'.repeat(3000)}\n`);
  // Only then is the file's stamp trusted.
  await setTimeout(2100);
  const { read } = open(root, temporaryFolder());
  expect((await read()).rows).toEqual(['a.md oversized']);
  writeFileSync(join(root, '.sextant.yaml'), 'max_file_bytes: 4000\n');
  expect((await read()).computed).toEqual(['a.md']);
});

test('digests follow edits, additions and deletions, and a later process makes only those that changed', async () => {
  const [root, cache] = [unpack(PROJECT), temporaryFolder()];
  const first = open(root, cache);
  const bad = 'bad.md could not be parsed: no good';
  expect(await first.read()).toEqual({ rows: ['a.ts ONE', 'b.md TWO', bad], computed: ['a.ts', 'b.md', 'bad.md'] });
  expect(await first.digests()).toBe(await first.digests());

  writeFileSync(join(root, 'b.md'), 'owt\n');
  expect(await first.read()).toEqual({ rows: ['a.ts ONE', 'b.md OWT', bad], computed: ['b.md'] });
  writeFileSync(join(root, 'A.md'), 'new');
  rmSync(join(root, 'bad.md'));
  expect(await first.read()).toEqual({ rows: ['A.md NEW', 'a.ts ONE', 'b.md OWT'], computed: ['A.md'] });
  await first.indexer.close();

  writeFileSync(join(root, 'a.ts'), 'eno\n');
  expect(await open(root, cache).read()).toEqual({ rows: ['A.md NEW', 'a.ts ENO', 'b.md OWT'], computed: ['a.ts'] });
});
