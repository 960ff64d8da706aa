import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Database } from '../../src/storage/database.js';
import { keptMode, modeOf } from '../support/platform.js';
import { temporaryFolder } from '../support/txtar.js';
import { holdLock } from './other-process.js';

const OPTIONS = { schemaVersion: 1, schema: 'CREATE TABLE items (key PRIMARY KEY, value);', busyTimeoutMs: 20 };
const INSERT = 'INSERT INTO items VALUES (?, ?)';
const KEYS = 'SELECT key FROM items ORDER BY key';

function open(file = join(temporaryFolder(), 'new folder', 'é #1?.db')) {
  const database = Database.open(file, OPTIONS);
  onTestFinished(() => database.close());
  return { database, file };
}

function failure(kind: string) {
  return expect.objectContaining({ name: 'StorageError', kind });
}

test.each([
  ['text', "'); DROP TABLE items; -- 🎉"],
  ['text', ''],
  ['integer', Number.MAX_SAFE_INTEGER],
  ['integer', -1],
  ['real', 1.5],
  ['null', null],
  ['blob', new Uint8Array(0)],
  ['blob', Uint8Array.of(9, 0, 255, 9).subarray(1, 3)],
])('a value of type %s comes back as it went in', (type, value) => {
  const { database } = open();
  database.run('INSERT INTO items VALUES (1, ?)', [value]);
  expect(database.get('SELECT value, typeof(value) FROM items')).toStrictEqual([value, type]);
  expect(database.all('SELECT value FROM items')).toStrictEqual([[value]]);
});

test('half of a surrogate pair comes back as the replacement character', () => {
  const { database } = open();
  database.run(INSERT, [1, 'a\uD83Cb']);
  expect(database.get('SELECT value FROM items')).toEqual(['a\uFFFDb']);
});

test('text that would come back cut short is refused', () => {
  expect(() => open().database.run(INSERT, [1, 'a\0b'])).toThrow(/NUL must be stored as a blob/);
});

test('rows outlive the connection, in a private folder and a rollback journal', () => {
  const { database, file } = open();
  database.transaction('write', () => {
    for (let key = 0; key < 250; key++) database.run(INSERT, [key, null]);
  });
  database.close();
  expect(() => database.get(KEYS)).toThrow(/closed/);
  const again = open(file).database;
  expect(again.all(KEYS)).toHaveLength(250);
  expect(again.get('SELECT key FROM items WHERE key = ?', [250])).toBeUndefined();
  expect(again.get('PRAGMA journal_mode')).toEqual(['delete']);
  expect(modeOf(dirname(file))).toBe(keptMode(0o700));
});

test('a failed transaction writes nothing and leaves the connection usable', () => {
  const { database } = open();
  const insertTwice = () => [1, 1].forEach((key) => database.run(INSERT, [key, null]));
  expect(() => database.transaction('write', insertTwice)).toThrow(failure('other'));
  database.transaction('write', () => database.run(INSERT, [2, null]));
  expect(database.all(KEYS)).toEqual([[2]]);
});

test('a query keeps no lock, even when its rows go unread', async () => {
  const { database, file } = open();
  for (const key of [1, 2]) database.run(INSERT, [key, null]);
  database.run(KEYS);
  expect(database.get(`${KEYS} DESC`)).toEqual([2]);
  await expect(holdLock(file, 'BEGIN EXCLUSIVE')).resolves.toBeDefined();
});

test.each(['run', 'get', 'all'] as const)(
  '%s is busy under a lock, and keeps none of its own after',
  async (method) => {
    const { database, file } = open();
    database.all(KEYS);
    const release = await holdLock(file, 'BEGIN EXCLUSIVE');
    expect(() => database[method](KEYS)).toThrow(failure('busy'));
    expect(() => database[method](INSERT, [1, null])).toThrow(failure('busy'));
    await release();
    database.transaction('write', () => database.run('INSERT INTO items VALUES (2, 2)'));
    await holdLock(file, 'BEGIN EXCLUSIVE').then((kill) => kill());
    expect(database.all(KEYS)).toEqual([[2]]);
  },
);

test('a commit that a reader blocks is rolled back', async () => {
  const { database, file } = open();
  const release = await holdLock(file, 'BEGIN; CREATE TEMP TABLE copy AS SELECT * FROM items');
  expect(() => database.transaction('write', () => database.run(INSERT, [1, null]))).toThrow(failure('busy'));
  await release();
  database.transaction('write', () => database.run(INSERT, [2, null]));
  await holdLock(file, 'BEGIN EXCLUSIVE').then((kill) => kill());
  expect(database.all(KEYS)).toEqual([[2]]);
});

test('a file of another version is refused and left whole', () => {
  const { database, file } = open();
  database.run(INSERT, [1, null]);
  expect(() => Database.open(file, { ...OPTIONS, schemaVersion: 2 })).toThrow(/has schema version 1, not 2/);
  expect(open(file).database.all(KEYS)).toEqual([[1]]);
});

test('failures to open have their kind', () => {
  const folder = temporaryFolder();
  const notes = join(folder, 'notes');
  writeFileSync(notes, 'not a database\n'.repeat(100));
  expect(() => open(notes)).toThrow(failure('corrupt'));
  expect(() => open(join(notes, 'below.db'))).toThrow(failure('unwritable'));
  expect(() => open(folder)).toThrow(failure('unwritable'));
});
