/** The driver aborts at text that is not UTF-8, so a fault here ends the test's process. */
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { lookUp } from '../../src/analysis/advisories/lookup.js';
import { parseRecord } from '../../src/analysis/advisories/record.js';
import { AdvisoryStore } from '../../src/analysis/advisories/store.js';
import { LocalStore } from '../../src/records/local-store.js';
import { chunksOfRun, saveRun } from '../../src/records/runs.js';
import { EmbeddedStore } from '../../src/search/vectors/embedded-store.js';
import { Database } from '../../src/storage/database.js';
import { damageTo, runs } from '../strain/mutations.js';
import { has } from '../support/platform.js';
import { temporaryFolder } from '../support/txtar.js';

const OPTIONS = { schemaVersion: 1, schema: 'CREATE TABLE items (key PRIMARY KEY, value)' };

function open(file: string) {
  const database = Database.open(file, OPTIONS);
  onTestFinished(() => database.close());
  return database;
}

function holding(...values: string[]) {
  const file = join(temporaryFolder(), 'items.db');
  const database = open(file);
  for (const row of values.entries()) database.run('INSERT INTO items VALUES (?, ?)', row);
  database.close();
  return file;
}

/** Overwrites the start of a text wherever the file has it, and gives the file's new bytes. */
function overwrite(file: string, text: string, bytes = '\xff') {
  const whole = readFileSync(file, 'latin1');
  expect(whole).toContain(text);
  const damaged = whole.replaceAll(text, bytes + text.slice(bytes.length));
  writeFileSync(file, damaged, 'latin1');
  return damaged;
}

const damageIn = (file: string) =>
  expect.objectContaining({ kind: 'corrupt', message: `${file}: a text in it is damaged` });

test.each([
  ['a byte that UTF-8 never has', '\xff'],
  ['a continuation alone', '\x80'],
  ['a character that is cut short', '\xe2\x82'],
  ['an overlong character', '\xc0\xaf'],
  ['half of a surrogate pair', '\xed\xa0\xbc'],
  ['a NUL', '\0'],
])('%s is damage, and the other rows can still be read', (_, bytes) => {
  const file = holding('victim', 'é \uFFFD 🎉');
  overwrite(file, 'victim', bytes);
  const database = open(file);
  expect(() => database.get('SELECT value FROM items WHERE key = 0')).toThrow(damageIn(file));
  expect(database.get('SELECT value FROM items WHERE key = 1')).toEqual(['é \uFFFD 🎉']);
});

test.each([
  'SELECT * FROM items',
  "SELECT 'returning ' || value FROM items",
  'WITH some AS (SELECT value FROM items) SELECT json_group_array(value) FROM some',
  "SELECT 'a' UNION ALL SELECT (SELECT max(value) FROM items)",
  'UPDATE items SET key = key + 10 RETURNING *',
  'delete from "items" returning "value" as "gone"',
])('%s meets the damage, and changes nothing', (sql) => {
  const file = holding('victim');
  const damaged = overwrite(file, 'victim');
  const database = open(file);
  expect(() => database.all(sql)).toThrow(damageIn(file));
  expect(() => database.query(sql, [])).toThrow(damageIn(file));
  expect(readFileSync(file, 'latin1')).toBe(damaged);
});

test('checked rows keep their order and their names, and follow a table that gains a column', () => {
  const database = open(holding('b', 'é', 'a', '10'));
  const all = 'SELECT * FROM items ORDER BY value DESC';
  expect(database.all(all).map(([key]) => key)).toEqual([1, 0, 2, 3]);
  expect(database.all(`${all} LIMIT ? OFFSET ?`, [1, 2])).toEqual([[2, 'a']]);
  expect(database.all('SELECT value, value FROM items WHERE key = 3')).toEqual([['10', '10']]);
  const { rows } = database.query('DELETE FROM items WHERE key = ? RETURNING key, value AS gone', [1]);
  expect(rows).toEqual([{ key: 1, gone: 'é' }]);
  database.run("ALTER TABLE items ADD COLUMN note DEFAULT 'new'");
  expect(database.query(all, []).rows[0]).toEqual({ key: 0, value: 'b', note: 'new' });
});

test('damaged records are named, and left as they are', async () => {
  const folder = temporaryFolder();
  const file = join(folder, 'records.db');
  const store = new LocalStore(folder);
  onTestFinished(() => store.close());
  await store.write((db) => saveRun(db, 's', 'a', [{ hash: 'victim', content: Uint8Array.of(1) }]));
  await store.close();
  const damaged = overwrite(file, 'victim');
  const refusal = { code: 'records_damaged', message: expect.stringContaining(file) };
  await expect(store.read((db) => chunksOfRun(db, 's', 'a'))).rejects.toMatchObject(refusal);
  const write = store.write((db) => saveRun(db, 's', 'b', []).then(() => chunksOfRun(db, 's', 'a')));
  await expect(write).rejects.toMatchObject(refusal);
  expect(readFileSync(file, 'latin1')).toBe(damaged);
});

const VECTORS = ['one', 'two', 'six'].map((key) => ({ key, path: `${key}.ts`, vector: Float32Array.of(1, -1) }));
const KEYS = VECTORS.map(({ key }) => key);

/** Stores the vectors that the folder lacks, and says which those were. */
async function fillVectors(folder: string) {
  const store = new EmbeddedStore(folder, { scope: 's', identity: 'model', dimensions: 2 });
  const missing = await store.missing(KEYS);
  await store.add(VECTORS);
  await store.close();
  return { file: store.location, missing };
}

test('vectors with a damaged path are made again', async () => {
  const folder = temporaryFolder();
  overwrite((await fillVectors(folder)).file, 'two.ts');
  expect((await fillVectors(folder)).missing).toEqual(KEYS);
  expect((await fillVectors(folder)).missing).toEqual([]);
});

test('vectors can be stored after any damage, or their file is named', async () => {
  const folder = temporaryFolder();
  const { file } = await fillVectors(folder);
  const property = fc.asyncProperty(damageTo(readFileSync(file)), async (bytes) => {
    if (has('a way to remove an open database')) rmSync(file);
    writeFileSync(file, bytes);
    const outcome = await fillVectors(folder).then(
      (filled) => filled.file,
      (error) => error.message,
    );
    expect(outcome).toContain(file);
  });
  await fc.assert(property, runs(60));
});

test.each([
  ['is not UTF-8', '\xff'],
  ['is not JSON', '"'],
])('advisories with a text that %s are named, and begun anew by a write that reads it', async (_, bytes) => {
  const folder = temporaryFolder();
  const file = join(folder, 'advisories', 'osv-1.db');
  const release = { ecosystem: 'npm', name: 'left-pad', version: '1.0.0' };
  const record = parseRecord({ id: 'GHSA-1', modified: '2024-01-01T00:00:00Z', summary: 'victim' });
  const update = () =>
    AdvisoryStore.write(folder, async (store) =>
      store.saveAnswers([{ release, ids: [record.id] }], [store.record(record.id) ?? record], Date.now()),
    );
  const look = () => lookUp(folder, { dependencies: [{ ...release, isFromRegistry: true }], problems: [] }, 'Update.');
  await update();
  overwrite(file, 'victim', bytes);
  expect(look()).toMatchObject({ state: 'unavailable', note: expect.stringContaining(file) });
  expect(look().note).toContain('Delete that file. Update.');
  await update();
  expect([...look().affected.values()]).toEqual([[record]]);
});
