/** What Sextant reads back from its own files is what it wrote, or nothing, however they were damaged. */
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { CallLog } from '../../src/app/call-log/call-log.js';
import { withLoggedCalls } from '../../src/app/call-log/reader.js';
import { dayOf } from '../../src/app/call-log/segments.js';
import { Session } from '../../src/app/session.js';
import { DigestFile } from '../../src/indexer/derived/digest-file.js';
import { FactStore } from '../../src/indexer/fact-store.js';
import { Indexer } from '../../src/indexer/indexer.js';
import { Database } from '../../src/storage/database.js';
import { entriesInOrder } from '../../src/team/audit/entries.js';
import { sessionsIn, statisticsOf } from '../../src/team/audit/usage.js';
import { dump } from '../support/graph.js';
import { has } from '../support/platform.js';
import { temporaryFolder, unpack } from '../support/txtar.js';
import { damageTo, mutationsOf, runs } from './mutations.js';

const KEYS = ['a.ts', 'b.ts', 'c.ts'];
const bytesOf = (text: string) => new TextEncoder().encode(text);
const factsOf = (key: string) => ({
  header: { key },
  errorLines: [],
  surface: bytesOf(`surface of ${key}`),
  bodies: bytesOf(key),
  symbols: bytesOf(key),
});

function storeFacts(folder: string) {
  const store = new FactStore(folder);
  for (const key of KEYS) store.put(key, factsOf(key), false);
  store.save();
  store.close();
  return join(folder, 'facts.db');
}

function storedFacts(folder: string) {
  const store = new FactStore(folder);
  store.sweep(Infinity, () => new Set(KEYS));
  const found = KEYS.map((key) => store.get(key));
  store.close();
  return found;
}

test("damaged facts are missed, never another file's, and writing over them throws nothing", () => {
  const folder = temporaryFolder();
  const file = storeFacts(folder);
  const property = fc.property(damageTo(readFileSync(file)), (bytes) => {
    if (has('a way to remove an open database')) rmSync(file);
    writeFileSync(file, bytes);
    const found = storedFacts(folder);
    expect(found).toEqual(KEYS.map((key, at) => found[at] && factsOf(key)));
    storeFacts(folder);
  });
  fc.assert(property, runs(40));
});

test('whole facts that are found under another key are missed', () => {
  const folder = temporaryFolder();
  const database = Database.openDurable(storeFacts(folder), 0);
  database.run("UPDATE OR REPLACE facts SET key = 'b.ts' WHERE key = 'a.ts'");
  database.close();
  expect(storedFacts(folder)).toEqual([undefined, undefined, factsOf('c.ts')]);
});

test('damaged digests are missed, and can be stored again', () => {
  const file = join(temporaryFolder(), 'digests');
  const rowOf = (path: string) => ({ stamp: path, digest: { path, hash: path, bytes: bytesOf(`about ${path}`) } });
  const fill = (keys: string[]) => {
    const digests = new DigestFile(file);
    const rows = digests.load();
    for (const [path, row] of rows) expect(row).toEqual(rowOf(path));
    for (const key of keys) if (!rows.has(key)) rows.set(key, rowOf(key));
    digests.save(rows);
  };
  for (const key of KEYS) fill([key]);
  const property = fc.property(damageTo(readFileSync(file)), (bytes) => {
    writeFileSync(file, bytes);
    fill(KEYS);
    expect(new DigestFile(file).load()).toEqual(new Map(KEYS.map((key) => [key, rowOf(key)])));
  });
  fc.assert(property, runs(50));
});

test('a saved index that is damaged, also in a later save, gives the graph of the files as they are', async () => {
  const others = [1, 2, 3].map((n) => `-- other${n}.ts --\nimport { one } from './lib';\none();\n`).join('');
  const root = unpack(`-- lib.ts --\nexport function one() {}\n-- main.ts --\n${others}`, { useGit: false });
  const cacheFolder = temporaryFolder();
  const indexed = async () => {
    const indexer = new Indexer({ root, cacheFolder });
    const lines = dump(await indexer.refresh());
    await indexer.close();
    return lines;
  };
  await indexed();
  writeFileSync(join(root, 'main.ts'), "import { one } from './lib';\n\none();\n");
  const expected = await indexed();
  const [log] = readdirSync(cacheFolder, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.log'));
  const property = fc.asyncProperty(damageTo(readFileSync(join(cacheFolder, log))), async (bytes) => {
    writeFileSync(join(cacheFolder, log), bytes);
    expect(await indexed()).toEqual(expected);
  });
  await fc.assert(property, runs(10));
});

test('a damaged line of the call log costs no other, and no total', async () => {
  vi.stubEnv('SEXTANT_DATA_DIR', temporaryFolder());
  const root = temporaryFolder();
  const session = new Session({ root, cacheFolder: false });
  onTestFinished(() => session.close());
  const scope = await session.scope();
  const log = new CallLog(() => Promise.resolve(root));
  await log.record('search', { query: 'café' }, { session: 'chat' }, () => Promise.resolve({ text: 'x', data: {} }));
  await log.flush();
  const file = join(log.dataFolder, 'calls', `${dayOf(Date.now())}.000001.jsonl`);
  const line = readFileSync(file, 'utf8').trim();
  const whole = line.replace('"search"', '"whole"');
  const entry = JSON.parse(line);
  const oddValues = ['', '\0', '\ud83d', '"\ud83d"', '"\0"', 'x'.repeat(5000), -1, Number.MAX_SAFE_INTEGER, null];
  const odd = Object.keys(entry).flatMap((key) => oddValues.map((value) => JSON.stringify({ ...entry, [key]: value })));
  const damaged = fc.oneof(mutationsOf(line), damageTo(bytesOf(line)), fc.noBias(fc.constantFrom(...odd)));
  const property = fc.asyncProperty(fc.array(damaged, { minLength: 20, maxLength: 20 }), async (lines) => {
    writeFileSync(file, Buffer.concat([...lines, whole].flatMap((each) => [Buffer.from(each), Buffer.from('\n')])));
    await withLoggedCalls(log, { scope, session: 'chat', seesAll: true, hidesChatIds: false }, async (calls) => {
      const { by_tool } = await statisticsOf(calls);
      expect(by_tool.find(({ tool }) => tool === 'whole')).toMatchObject({ calls: 1, bytes: 1 });
      expect((await sessionsIn(calls, { limit: 5 })).items).toMatchObject([{ session_id: 'chat' }]);
      const { items } = await entriesInOrder(calls, { limit: 100 });
      expect(items.filter(({ bytes, duration_ms }) => bytes < 0 || duration_ms < 0)).toEqual([]);
    });
  });
  await fc.assert(property, runs(20));
});

test('a durable store with a name that is not UTF-8 is refused, and left as it is', () => {
  const file = storeFacts(temporaryFolder());
  const damaged = readFileSync(file, 'latin1').replace('checksum', 'check\xffum');
  writeFileSync(file, damaged, 'latin1');
  expect(() => Database.openDurable(file, 0)).toThrow('its schema is damaged');
  expect(readFileSync(file, 'latin1')).toBe(damaged);
});
