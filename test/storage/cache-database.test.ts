import { execFile } from 'node:child_process';
import { existsSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { CacheDatabase } from '../../src/storage/cache-database.js';
import { needs } from '../support/platform.js';
import { temporaryFolder } from '../support/txtar.js';
import { cacheScript, holdLock } from './other-process.js';

const OPTIONS = { schemaVersion: 1, schema: 'CREATE TABLE items (key PRIMARY KEY, value);' };

function open(file = join(temporaryFolder(), 'cache', 'facts.db'), options = OPTIONS) {
  const cache = new CacheDatabase(file, options);
  onTestFinished(() => cache.close());
  return { cache, file };
}

function put(cache: CacheDatabase, key: string) {
  return cache.attempt('write', (database) => {
    database.run('INSERT INTO items VALUES (?, ?)', [key, new Uint8Array(50_000).fill(7)]);
    return true;
  });
}

function keys(cache: CacheDatabase) {
  return cache.attempt('read', (database) => database.all('SELECT * FROM items ORDER BY key').map(([key]) => key));
}

test('touches the disk only when first used', () => {
  const { cache, file } = open();
  expect(existsSync(dirname(file))).toBe(false);
  expect(put(cache, 'a')).toBe(true);
  expect(keys(open(file).cache)).toEqual(['a']);
});

const overwrite = (start: number, end?: number) => (file: string) =>
  writeFileSync(file, readFileSync(file).fill(0xab, start, end));
const respell = (word: string, as: string) => (file: string) =>
  writeFileSync(file, readFileSync(file, 'latin1').replace(word, as), 'latin1');

test.each([
  ['cut in half', (file: string) => truncateSync(file, 8 * 4096)],
  ['cut within its last page', (file: string) => truncateSync(file, statSync(file).size - 100)],
  ['cut within its header', (file: string) => truncateSync(file, 30)],
  ['emptied', (file: string) => truncateSync(file, 0)],
  ['overwritten', overwrite(0)],
  ['damaged in its format number', overwrite(44, 48)],
  ['damaged in its schema', overwrite(100, 4096)],
  ['given another name for a column', respell('(key ', '(kex ')],
  ['given a name for a column that is not UTF-8', respell('value', 'val\xffe')],
  ['robbed of its tables', (file: string) => writeFileSync(file, readFileSync(file).fill(0, 103, 105))],
  ['damaged in its rows', overwrite(4096)],
])('a file that was %s starts afresh', (_name, damage) => {
  const { cache, file } = open();
  put(cache, 'old');
  cache.close();
  damage(file);
  expect(keys(cache)).toEqual([]);
  expect(put(cache, 'new')).toBe(true);
  expect([keys(cache), cache.problem]).toEqual([['new'], undefined]);
});

test('a file of another version starts afresh', () => {
  const { cache, file } = open();
  put(cache, 'old');
  expect(keys(open(file, { ...OPTIONS, schemaVersion: 2 }).cache)).toEqual([]);
});

test('a cache folder deleted while in use comes back', () => {
  needs('a way to remove an open database');
  const { cache, file } = open();
  put(cache, 'old');
  rmSync(dirname(file), { recursive: true });
  expect(put(cache, 'new')).toBe(true);
  expect(keys(open(file).cache)).toEqual(['new']);
});

test('gives way to another process, and recovers from its death in mid-write', async () => {
  const { cache, file } = open();
  put(cache, 'a');
  const spill = "PRAGMA cache_size = 1; BEGIN EXCLUSIVE; INSERT INTO items VALUES ('lost', zeroblob(1000000))";
  const kill = await holdLock(file, spill);
  expect([put(cache, 'b'), keys(cache), keys(open(file).cache)]).toEqual([undefined, undefined, undefined]);
  expect(cache.problem).toMatch(/^.*facts\.db: database is locked.*another process is using it\.$/);
  await kill();
  expect([keys(cache), cache.problem]).toEqual([['a'], undefined]);
});

test('a folder that cannot be made is a problem, not an error', () => {
  const blocker = join(temporaryFolder(), 'file');
  writeFileSync(blocker, '');
  const { cache } = open(join(blocker, 'cache', 'facts.db'));
  expect(put(cache, 'a')).toBeUndefined();
  expect(cache.problem).toMatch(/^.*ENOTDIR.*set SEXTANT_CACHE_DIR.*$/);
});

test.each([
  ['full', 'PRAGMA max_page_count = 20', /disk is full.*SEXTANT_CACHE_DIR/],
  ['read-only', 'PRAGMA query_only = 1', /readonly.*SEXTANT_CACHE_DIR/],
])('a %s store keeps what it has', (_name, pragma, problem) => {
  const { cache } = open();
  put(cache, 'a');
  cache.attempt('read', (database) => database.run(pragma));
  expect(put(cache, 'b')).toBeUndefined();
  expect(cache.problem).toMatch(problem);
  expect(keys(cache)).toEqual(['a']);
});

test("the caller's own error passes through and undoes its writes", () => {
  const { cache } = open();
  const failing = () =>
    cache.attempt('write', (database) => {
      database.run("INSERT INTO items VALUES ('a', 1)");
      throw new RangeError('mine');
    });
  expect(failing).toThrow(RangeError);
  expect(keys(cache)).toEqual([]);
});

test('processes that start together on a new file lose no write that they were told succeeded', async () => {
  const { cache, file } = open();
  const script = cacheScript(
    temporaryFolder(),
    `const cache = new CacheDatabase(process.argv[2], ${JSON.stringify(OPTIONS)});
     for (let saved = 0; saved < 25; ) {
       const insert = (database) => database.run('INSERT INTO items SELECT count(*), null FROM items') ?? true;
       if (cache.attempt('write', insert)) saved++;
       else if (!cache.problem.includes('another process')) throw new Error(cache.problem);
     }`,
  );
  await Promise.all([1, 2, 3, 4].map(() => promisify(execFile)(process.execPath, [...script, file])));
  expect(keys(cache)).toEqual([...Array(100).keys()]);
});
