/** What every `VectorStore` must do. A store may be approximate, and may keep as little as 8 bits of a number. */
import { describe, expect, onTestFinished, test } from 'vitest';
import {
  type Neighbour,
  type Shelf,
  UNUSED_DAYS,
  type VectorRow,
  type VectorStore,
  VectorStoreError,
} from '../../src/search/vectors/vector-store.js';

export type OpenStore = (shelf: Shelf) => Promise<VectorStore>;

export const SHELF: Shelf = { scope: 'repository', identity: 'model', dimensions: 64 };
const TOLERANCE = 0.02;

export const keyOf = (number: number) => number.toString(16).padStart(16, '0');
export const keysOf = (rows: readonly { key: string }[]) => rows.map(({ key }) => key);
const daysOn = (days: number) => new Date(Date.now() + days * 86_400_000);

// These go through millions of numbers, and a typed array's own methods make a call for each.
function cosine(a: Float32Array, b: Float32Array) {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += a[at]! * b[at]!;
  return sum;
}

function unit(vector: Float32Array) {
  const [length, scaled] = [Math.sqrt(cosine(vector, vector)), vector.slice()];
  for (let at = 0; at < scaled.length; at++) scaled[at] /= length;
  return scaled;
}

function addNoise(vector: Float32Array, seed: number) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  for (let at = 0; at < vector.length; at++) {
    state = (Math.imul(state ^ (state >>> 15), 0x2c1b3c6d) + 0x297a2d39) | 0;
    vector[at] += Math.fround(state / 2 ** 31);
  }
  return vector;
}

/** Seeded, and gathered around 23 topics, as the vectors of real text are. */
export function vectorOf(seed: number, dimensions = SHELF.dimensions) {
  const topic = addNoise(new Float32Array(dimensions), -2 - (seed % 23));
  return unit(addNoise(topic, seed));
}

/** A tenth of them are in each of the folders `src/part0/` to `src/part9/`. */
export function rowsOf(count: number, dimensions = SHELF.dimensions): VectorRow[] {
  return Array.from({ length: count }, (_, at) => ({
    key: keyOf(at),
    path: `src/part${at % 10}/file${at}.ts`,
    vector: vectorOf(at, dimensions),
  }));
}

/** Holds `nearest` to an exact scan of the rows: the count, the filter, the order, each similarity, and the recall. */
export async function checkNearest(store: VectorStore, rows: VectorRow[], count: number, pathPart?: string) {
  const matching = rows.filter(({ path }) => path.includes(pathPart ?? ''));
  const size = Math.min(count, matching.length);
  const queries = [1, 2, 3, 4, 5].map((seed) => vectorOf(1e6 + seed, rows[0]!.vector.length));
  let hits = 0;
  for (const query of queries) {
    const exact = new Map(matching.map(({ key, vector }) => [key, cosine(query, vector)]));
    const found = await store.nearest(query, count, pathPart);
    expect(found).toHaveLength(size);
    expect(new Set(keysOf(found)).size).toBe(size);
    expectSimilarities(found, exact);
    const similarities = found.map(({ similarity }) => similarity);
    expect(similarities).toEqual(similarities.toSorted((a, b) => b - a));
    const least = [...exact.values()].sort((a, b) => b - a)[size - 1]!;
    hits += found.filter(({ key }) => exact.get(key)! >= least).length;
  }
  expect(hits).toBeGreaterThanOrEqual(0.9 * size * queries.length);
}

function expectSimilarities(found: Neighbour[], exact: Map<string, number>) {
  expect(found.filter(({ key, similarity }) => !(Math.abs(similarity - exact.get(key)!) <= TOLERANCE))).toEqual([]);
}

/** `newPlace` makes an empty folder or database for one test, and gives the way to open shelves in it. */
export function describeVectorStore(newPlace: () => OpenStore | Promise<OpenStore>) {
  async function place() {
    const open = await newPlace();
    return async (shelf: Partial<Shelf> = {}) => {
      const store = await open({ ...SHELF, ...shelf });
      onTestFinished(() => store.close());
      return store;
    };
  }

  async function storeWith(rows: VectorRow[]) {
    const store = await (await place())({ dimensions: rows[0]?.vector.length ?? SHELF.dimensions });
    await store.add(rows);
    return store;
  }

  describe('as any vector store', () => {
    test('answers when it is empty, and takes empty lists', async () => {
      const store = await storeWith([]);
      await store.keep([]);
      expect(await store.missing([])).toEqual([]);
      expect(await store.missing([keyOf(1)])).toEqual([keyOf(1)]);
      expect(await store.nearest(vectorOf(1), 5)).toEqual([]);
      expect(await store.compare(vectorOf(1), [keyOf(1)])).toEqual([]);
      expect(await store.compare(vectorOf(1), [])).toEqual([]);
    });

    test('gives the missing keys in their order, and tells all 64 bits apart', async () => {
      const stored = [
        '0000000000000000',
        '7fffffffffffffff',
        '8000000000000000',
        'ffffffffffffffff',
        '00000000000001e3',
      ];
      const absent = ['fffffffffffffffe', '0000000000001000', '8000000000000001', '0000000100000000'];
      const store = await storeWith(stored.map((key, at) => ({ key, path: 'a.ts', vector: vectorOf(at) })));
      expect(await store.missing([absent[0]!, ...stored, ...absent.slice(1)])).toEqual(absent);
      expect(keysOf(await store.nearest(vectorOf(0), 9)).sort()).toEqual(stored.toSorted());
    });

    test('leaves a key that is there as it is', async () => {
      const [row, other] = rowsOf(2) as [VectorRow, VectorRow];
      const store = await storeWith([row]);
      await store.add([{ key: row.key, path: 'moved.ts', vector: vectorOf(7) }, other, other]);
      const found = await store.nearest(row.vector, 5);
      expect(keysOf(found)).toEqual([row.key, other.key]);
      expect(found[0]!.similarity).toBeGreaterThan(1 - TOLERANCE);
      expect(await store.nearest(row.vector, 5, 'moved')).toEqual([]);
    });

    test('adds nothing of a batch that has a vector of the wrong size', async () => {
      const rows = rowsOf(300);
      const store = await storeWith([]);
      const wrong = { key: keyOf(300), path: 'a.ts', vector: vectorOf(1, 32) };
      await expect(store.add([...rows, wrong])).rejects.toThrow(VectorStoreError);
      expect(await store.missing(keysOf(rows))).toEqual(keysOf(rows));
      await expect(store.nearest(wrong.vector, 1)).rejects.toThrow(VectorStoreError);
    });

    test('finds the nearest rows, and fills the count under any filter', async () => {
      const rows = rowsOf(1500);
      const store = await storeWith(rows);
      for (const pathPart of [undefined, '', 'src/', 'part3/', 'file14', '/file77.ts', 'nowhere'])
        await checkNearest(store, rows, 20, pathPart);
      await checkNearest(store, rows, 1200);
      await checkNearest(store, rows, 5000);
      expect(await store.nearest(vectorOf(1), 0)).toEqual([]);
      expect(keysOf(await store.nearest(rows[700]!.vector, 1))).toEqual([keyOf(700)]);
    });

    test('fills the count when many rows have the same vector', async () => {
      const store = await storeWith(rowsOf(1200).map((row) => ({ ...row, vector: vectorOf(0) })));
      expect(new Set(keysOf(await store.nearest(vectorOf(0), 1100))).size).toBe(1100);
    });

    test.for([3, 385, 3072])('takes vectors of %i dimensions', async (dimensions) => {
      const rows = rowsOf(40, dimensions);
      await checkNearest(await storeWith(rows), rows, 20);
    });

    test('takes a part of a path as plain text', async () => {
      const names = ['a%b', 'a_b', 'axb', 'AXB', "it's", '"q"', 'a\\b', 'a\\\\b', '\\x61', '[a]*?', '{a,b}'];
      const paths = [...names, 'NULL', '$1', 'é/日本語/😀', 'É', 'line\nbreak', `${'long/'.repeat(2000)}end`];
      const rows = paths.map((path, at) => ({ key: keyOf(at), path, vector: vectorOf(at) }));
      const store = await storeWith(rows);
      for (const part of [...paths, '%', '_', "'", '"', '\\', '\0', '.', '*', '本', "' OR '1'='1", 'b\0a', 'b\na']) {
        const expected = keysOf(rows.filter(({ path }) => path.includes(part)));
        expect({ part, keys: keysOf(await store.nearest(vectorOf(0), 99, part)).sort() }).toEqual({
          part,
          keys: expected,
        });
      }
    });

    test('compares a query with those of the keys that it has', async () => {
      const rows = rowsOf(30);
      const query = rows[4]!.vector.map((value) => -value);
      const found = await (await storeWith(rows)).compare(query, [9, 99, 4, 27].map(keyOf));
      expect(keysOf(found).sort()).toEqual([4, 9, 27].map(keyOf));
      expectSimilarities(found, new Map(rows.map(({ key, vector }) => [key, cosine(query, vector)])));
    });

    test('keeps repositories, models and sizes apart, and clears only its own', async () => {
      const open = await place();
      const shelves = [{}, { scope: "C:\\o'ther/日本" }, { identity: 'other/"model"' }, { dimensions: 32 }];
      const stores = [];
      for (const [at, shelf] of shelves.entries()) {
        stores.push(await open(shelf));
        await stores[at]!.add([{ key: keyOf(at), path: 'a.ts', vector: vectorOf(at, shelf.dimensions) }]);
      }
      await stores[0]!.clear();
      for (const [at, store] of stores.entries())
        expect(keysOf(await store.nearest(vectorOf(0, shelves[at]!.dimensions), 9))).toEqual(at ? [keyOf(at)] : []);
    });

    test('shows what another user of the shelf adds and clears', async () => {
      const open = await place();
      const [first, second] = [await open(), await open()];
      const rows = rowsOf(3);
      expect(await second.nearest(vectorOf(0), 9)).toEqual([]);
      await first.add(rows);
      await checkNearest(second, rows, 9);
      await first.clear();
      expect(await second.missing(keysOf(rows))).toEqual(keysOf(rows));
      await second.add(rows.slice(1));
      await checkNearest(first, rows.slice(1), 9);
    });

    test('keeps its rows when it is closed', async () => {
      const open = await newPlace();
      const rows = rowsOf(20);
      const first = await open(SHELF);
      await first.add(rows);
      await first.close();
      const second = await open(SHELF);
      onTestFinished(() => second.close());
      await checkNearest(second, rows, 99);
    });

    test('is first used by several at once, who add the same rows in different orders', async () => {
      const open = await place();
      const rows = rowsOf(400);
      const use = async (at: number) => {
        const store = await open({ identity: `model ${at % 2}` });
        await store.add(at < 3 ? rows : rows.toReversed());
        await store.keep(keysOf(rows.slice(at)));
        return store.nearest(vectorOf(0), 999);
      };
      for (const found of await Promise.all([0, 1, 2, 3, 4, 5].map(use))) expect(found).toHaveLength(rows.length);
    });

    test('deletes a row only when every call for the whole time has left it out', async () => {
      const rows = rowsOf(3);
      const [always, once, never] = keysOf(rows) as [string, string, string];
      const store = await storeWith(rows);
      await store.keep([always], daysOn(0));
      await store.keep([always, once], daysOn(5));
      await store.keep([always], daysOn(6));
      await store.keep([always], daysOn(UNUSED_DAYS - 1));
      expect(await store.missing(keysOf(rows))).toEqual([]);
      await store.keep([always], daysOn(UNUSED_DAYS + 1));
      expect(await store.missing(keysOf(rows))).toEqual([never]);
      await store.keep([always], daysOn(UNUSED_DAYS + 7));
      expect(keysOf(await store.nearest(vectorOf(0), 9))).toEqual([always]);
      await store.add(rows);
      await store.keep(keysOf(rows), daysOn(10 * UNUSED_DAYS));
      await checkNearest(store, rows, 9);
    });

    test("deletes the repository's rows of a model that is no longer used, and no other repository's", async () => {
      const open = await place();
      const rows = rowsOf(2);
      const shelves = [{}, { identity: 'abandoned' }, { identity: 'still used' }, { scope: 'other', identity: 'old' }];
      const stores = await Promise.all(shelves.map((shelf) => open(shelf)));
      for (const store of stores) {
        await store.add(rows);
        await store.keep(keysOf(rows), daysOn(0));
      }
      const missingCounts = () =>
        Promise.all(shelves.map(async (shelf) => (await (await open(shelf)).missing(keysOf(rows))).length));
      await stores[2]!.keep(keysOf(rows), daysOn(UNUSED_DAYS - 1));
      expect(await missingCounts()).toEqual([0, 0, 0, 0]);
      await stores[0]!.keep(keysOf(rows), daysOn(UNUSED_DAYS + 1));
      expect(await missingCounts()).toEqual([0, 2, 0, 0]);
      await stores[1]!.add(rows);
      expect(await missingCounts()).toEqual([0, 0, 0, 0]);
    });

    test('takes 100,000 keys at once', async () => {
      const rows = rowsOf(200);
      const keys = Array.from({ length: 100_000 }, (_, at) => keyOf(100_099 - at));
      const store = await storeWith(rows);
      expect((await store.missing(keys)).join()).toBe(keys.slice(0, -100).join());
      expect(await store.compare(vectorOf(0), keys)).toHaveLength(100);
      await store.keep(keys, daysOn(0));
      await store.keep(keys, daysOn(UNUSED_DAYS + 1));
      expect(await store.missing(keysOf(rows))).toEqual(keysOf(rows.slice(0, 100)));
    });
  });
}
