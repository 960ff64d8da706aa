import { expect, onTestFinished, test } from 'vitest';
import { IndexedRepository } from '../../src/app/indexed-repository.js';
import { OUT_OF_TIME } from '../../src/app/non-answers.js';
import { OpenRepositories } from '../../src/app/repositories/open-repositories.js';
import { addRepository } from '../../src/app/repositories/registration.js';
import { unpack } from '../support/txtar.js';
import { largeRepository } from '../surfaces/built.js';
import { declaring, machine, open } from './machine.js';

const folderDeclaring = (...names: string[]) => unpack(declaring(...names), { useGit: false });

function poolOf(limit: number) {
  const pool = new OpenRepositories((root) => new IndexedRepository(root, { cacheFolder: false, watch: false }), limit);
  onTestFinished(() => pool.close());
  return { pool, touch: (root: string) => pool.use(root, async (repository) => repository) };
}

test('the least recently used is closed, and opened again on demand', async () => {
  const [a, b, c] = ['a', 'b', 'c'].map((name) => folderDeclaring(name));
  const { pool, touch } = poolOf(2);
  const [first, second] = [await touch(a), await touch(b)];
  expect(await touch(a)).toBe(first);
  await touch(c);
  expect([a, b, c].map((root) => pool.isOpen(root))).toEqual([true, false, true]);
  await expect(second.index()).rejects.toThrow('closed');
  const reopened = await touch(b);
  expect((await reopened.index()).files).toBe(1);
  await pool.close();
  await expect(reopened.index()).rejects.toThrow('closed');
  await expect(touch(a)).rejects.toThrow('closed');
});

test('one that is in use is not closed, whatever the limit', async () => {
  const [a, b] = ['a', 'b'].map((name) => folderDeclaring(name));
  const { pool } = poolOf(1);
  const files = await pool.use(a, async (outer) => {
    await expect(pool.use(b, () => Promise.reject(new Error('failed')))).rejects.toThrow('failed');
    return (await outer.index()).files;
  });
  expect([files, pool.isOpen(a), pool.isOpen(b)]).toEqual([1, true, false]);
});

test('a search of more repositories than stay open covers all, the best first, within its budget', async () => {
  machine();
  for (let n = 10; n < 20; n++) await addRepository(folderDeclaring('payA', 'payB', 'payC', 'payD'), `acme/r${n}`);
  await addRepository(folderDeclaring('pay'), 'zoo');
  const { repository, ask } = await open(folderDeclaring('unrelated'));
  const { data } = await repository.call('search_all_repos', { query: 'pay' });
  expect(data).toMatchObject({ searched: 12, totals: { items: 31 }, states: [] });
  expect(await ask('search_all_repos', { query: 'pay', per_repo: 1, limit: 2 })).toMatch(
    /^11 matches from 11 of 12 repositories searched, 2 shown\nzoo\n {2}pay .*\nacme\/r10 \(best 1 of \d+\)\n.*\ntruncated: 9 of 11/,
  );
  const args = { query: 'pay', repo_prefix: 'ACME/r1', max_tokens: 256 };
  const cut = await repository.call('search_all_repos', args, { format: 'json' });
  expect(JSON.stringify(cut.data).length).toBeLessThanOrEqual(1024);
  expect(cut.data).toMatchObject({ searched: 10, states: ['truncated'] });
  expect(await ask('search_all_repos', { query: 'nothing', repo: 'zoo' })).toMatch(
    /^no symbol matches in 1 repository;/,
  );
  expect(await ask('search', { query: 'unrelated' })).toContain('function unrelated()');
  await repository.close();
  await expect(repository.call('repo_status', { repo: 'zoo' })).rejects.toThrow('closed');
});

test('one that is still indexing when time runs out is named, and the next call has it', async () => {
  machine();
  await addRepository(largeRepository(100), 'large');
  const { repository, ask } = await open(folderDeclaring('step1'));
  await repository.index();
  const clock = new AbortController();
  const { data } = await repository.call(
    'search_all_repos',
    { query: 'step1' },
    { signal: clock.signal, onProgress: ({ phase }) => phase === 'linking' && clock.abort(OUT_OF_TIME) },
  );
  expect(data).toMatchObject({
    items: [{ repo: repository.root }],
    not_searched: [{ repo: 'large', state: 'indexing', reason: expect.stringMatching(/^linking \d+ of 100 files$/) }],
    states: ['indexing'],
  });
  expect(await ask('search_all_repos', { query: 'step1' })).toContain('src/part1.ts');
  const cancelled = { signal: AbortSignal.abort('enough') };
  await expect(repository.call('search_all_repos', { query: 'step1' }, cancelled)).rejects.toBe('enough');
});
