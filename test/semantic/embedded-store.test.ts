import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { EmbeddedStore } from '../../src/search/vectors/embedded-store.js';
import { temporaryFolder } from '../support/txtar.js';
import { checkNearest, describeVectorStore, keysOf, rowsOf, SHELF } from './store-contract.js';

describeVectorStore(() => {
  const folder = temporaryFolder();
  return async (shelf) => new EmbeddedStore(join(folder, Buffer.from(shelf.scope).toString('hex')), shelf);
});

test('a search that goes through the sketches finds the nearest, also of rows that came later', async () => {
  const [store, rows] = [new EmbeddedStore(undefined, SHELF), rowsOf(24_000)];
  for (const [from, to] of [
    [0, 9000],
    [9000, 12_000],
    [12_000, 24_000],
  ]) {
    await store.add(rows.slice(from, to));
    await checkNearest(store, rows.slice(0, to), 20);
  }
  await checkNearest(store, rows, 20, 'file1');
});

test('a damaged file is replaced by an empty one', async () => {
  const [folder, rows] = [temporaryFolder(), rowsOf(5)];
  const store = new EmbeddedStore(folder, SHELF);
  await store.add(rows);
  await store.close();
  for (const name of readdirSync(folder)) writeFileSync(join(folder, name), 'not a database'.repeat(500));
  expect(await store.missing(keysOf(rows))).toEqual(keysOf(rows));
  await store.add(rows);
  await checkNearest(store, rows, 5);
  await store.close();
});
