import { appendFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { InputError, openRepository, type Progress } from '../../src/app/index.js';
import { git, temporaryFolder, unpack } from '../support/txtar.js';
import { largeRepository, SHOP } from '../surfaces/built.js';

afterEach(() => void vi.unstubAllEnvs());

async function open(root: string, cacheFolder: string | false = false) {
  const repository = await openRepository({ root, cacheFolder });
  onTestFinished(() => repository.close());
  return repository;
}

test('every call sees what was saved before it, and writes nothing into the repository', async () => {
  const root = unpack(SHOP);
  const repository = await open(root, temporaryFolder());
  const callers = async () =>
    (await repository.call('get_call_graph', { symbol: 'checkout', direction: 'callers' })).text;
  const before = git(root, 'status', '--porcelain', '--ignored');
  expect(await callers()).not.toContain('retry');
  expect(git(root, 'status', '--porcelain', '--ignored')).toBe(before);
  appendFileSync(join(root, 'src/checkout.ts'), 'function retry() { checkout(new DiskStore()); }\n');
  expect(await callers()).toContain('retry');
});

test('refuses bad arguments before it indexes', async () => {
  const repository = await open(unpack(SHOP));
  const onProgress = vi.fn<(progress: Progress) => void>();
  await expect(repository.call('search', { qeury: 'x' }, { onProgress })).rejects.toBeInstanceOf(InputError);
  await expect(repository.call('serach', {}, { onProgress })).rejects.toThrow('did you mean "search"?');
  expect(onProgress).not.toHaveBeenCalled();
});

/** Saves the file again each time the indexer has just read it, so that the answer finds it changed. */
async function readWhileWriting(writes: number) {
  const root = unpack('-- a.ts --\nexport function version() { return 0; }');
  let written = 0;
  const onProgress = ({ phase }: Progress) => {
    if (phase === 'linking' && written < writes)
      writeFileSync(join(root, 'a.ts'), `export function version() { return ${++written}; }\n`);
  };
  const answer = await (await open(root)).call('read_symbol', { symbol: 'version' }, { onProgress });
  return { answer, written };
}

test('a file saved between indexing and answering is indexed again', async () => {
  expect((await readWhileWriting(1)).answer.text).toContain('return 1;');
});

test('a file that keeps changing gives `stale` after five attempts', async () => {
  expect(await readWhileWriting(Infinity)).toEqual({
    answer: { text: expect.stringMatching(/^stale: a\.ts /), data: { states: ['stale'], file: 'a.ts' } },
    written: 5,
  });
});

test('a caller that gives up, or whose listener throws, does not disturb another', async () => {
  const repository = await open(largeRepository(60));
  const cancel = new AbortController();
  const outcomes = await Promise.allSettled([
    repository.index({ signal: cancel.signal, onProgress: ({ done }) => done > 0 && cancel.abort('enough') }),
    repository.index({ onProgress: ({ done }) => done > 0 && JSON.parse('{') }),
    repository.index(),
  ]);
  expect(outcomes).toMatchObject([{ reason: 'enough' }, { reason: { name: 'SyntaxError' } }, { value: { files: 60 } }]);
});

test('closing saves the index, and a closed repository refuses work', async () => {
  const [root, cache] = [unpack(SHOP), temporaryFolder()];
  const first = await open(root, cache);
  expect((await first.index()).parsed).toBeGreaterThan(0);
  const records = [...(await first.export())];
  await first.close();
  await expect(first.index()).rejects.toThrow('closed');

  const second = await open(root, cache);
  expect((await second.index()).parsed).toBe(0);
  expect([...(await second.export())]).toEqual(records);
});

test.each([
  ['off', false],
  ['on', true],
])('SEXTANT_CACHE=%s decides whether the index reaches the disk', async (setting, isKept) => {
  const cache = temporaryFolder();
  vi.stubEnv('SEXTANT_CACHE_DIR', cache).stubEnv('SEXTANT_CACHE', setting);
  const repository = await openRepository({ root: unpack(SHOP) });
  expect((await repository.index()).files).toBe(2);
  await repository.close();
  expect(readdirSync(cache).length > 0).toBe(isKept);
});
