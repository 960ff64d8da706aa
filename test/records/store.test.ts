import { execFileSync } from 'node:child_process';
import { copyFileSync, existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { recordsOf } from '../../src/analysis/records.js';
import { LocalStore } from '../../src/records/local-store.js';
import { MIGRATIONS } from '../../src/records/migrations/index.js';
import { chunksOfRun, saveRun } from '../../src/records/runs.js';
import { localScopeOf } from '../../src/records/scope.js';
import { SqliteEngine } from '../../src/records/sqlite-engine.js';
import { RecordStore } from '../../src/records/store.js';
import type { Queries } from '../../src/records/tables.js';
import { Database } from '../../src/storage/database.js';
import { dataFolder } from '../../src/storage/folders.js';
import { openProject } from '../support/ask.js';
import { has, homeAt, keptMode, modeOf, slashed } from '../support/platform.js';
import { unpack } from '../support/txtar.js';

const CHUNKS = [{ hash: 'h', content: Uint8Array.of(0, 49, 255) }];
const save = (id: string) => (db: Queries) => saveRun(db, 's', id, CHUNKS);
const ids = async (db: Queries) =>
  (await db.selectFrom('runs').select('id').orderBy('id').execute()).map(({ id }) => id);

function scratch() {
  const folder = join(unpack('-- keep --\n'), 'data');
  const store = new LocalStore(folder);
  onTestFinished(() => store.close());
  return { folder, file: join(folder, 'records.db'), store };
}

test('a read sees empty tables and creates nothing; a write makes a private file', async () => {
  const { folder, file, store } = scratch();
  expect([await store.read(ids), existsSync(folder)]).toEqual([[], false]);
  await store.write(save('a'));
  expect(await store.read((db) => chunksOfRun(db, 's', 'a'))).toEqual(CHUNKS);
  expect(await store.read((db) => chunksOfRun(db, 'other scope', 'a'))).toBeUndefined();
  expect([folder, file].map(modeOf)).toEqual([0o700, 0o600].map(keptMode));
});

test('nothing is left by a write that throws or is given up, by a read, or by queries that outlive their transaction', async () => {
  const { store } = scratch();
  await expect(store.write((db) => save('a')(db).then(() => Promise.reject(new Error('no'))))).rejects.toThrow('no');
  const caller = new AbortController();
  const givenUp = store.write((db) => save('b')(db).then(() => caller.abort(new Error('gone'))), caller);
  await expect(givenUp).rejects.toThrow('gone');
  await expect(store.read(save('c'))).rejects.toThrow('readonly');
  const { kept } = await store.write(async (db) => ({ kept: db }));
  await expect(save('d')(kept)).rejects.toThrow('is over');
  expect(await store.read(ids)).toEqual([]);
});

test('every table has a scope, and only portable types', async () => {
  const tables = await scratch().store.read((db) => db.introspection.getTables());
  const subjects = tables.filter(({ name }) => name !== 'schema_migrations');
  expect(subjects.length).toBeGreaterThan(3);
  for (const { columns } of subjects) {
    expect(columns.map(({ name }) => name)).toContain('scope');
    for (const { dataType } of columns) expect(dataType).toMatch(/^(?:text|integer|double precision|bytea)$/i);
  }
});

test.each(MIGRATIONS.map((_, at) => at + 1))('a store of %i migrations opens whole', async (count) => {
  const { file, store } = scratch();
  const earlier = new RecordStore(new SqliteEngine(file), MIGRATIONS.slice(0, count));
  await earlier.write(save('a'));
  await earlier.close();
  expect(await store.read((db) => chunksOfRun(db, 's', 'a'))).toEqual(CHUNKS);
});

test('a migration that fails leaves nothing, and a newer store is refused untouched, even while it is open', async () => {
  const { file, store } = scratch();
  await store.write(save('a'));
  const create = (db) => db.schema.createTable('later').addColumn('scope', 'text').execute();
  const withNext = (apply) => new RecordStore(new SqliteEngine(file), [...MIGRATIONS, { number: 999, apply }]);
  await expect(withNext((db) => create(db).then(() => create(db))).read(ids)).rejects.toThrow('already exists');
  expect(await store.read(ids)).toEqual(['a']);
  expect(await withNext(create).read(ids)).toEqual(['a']);
  const before = readFileSync(file);
  await expect(store.write(save('b'))).rejects.toMatchObject({ code: 'records_newer' });
  await expect(store.read(ids)).rejects.toThrow(/newer release.*upgrade/);
  expect(readFileSync(file).equals(before)).toBe(true);
});

test.each([
  ['text', () => Buffer.from('not a database, but long enough to have a header'.repeat(9))],
  ['cut in a page', (whole: Buffer) => whole.subarray(0, -100)],
  ['cut at a page', (whole: Buffer) => whole.subarray(0, 8192)],
  ['overwritten', (whole: Buffer) => Buffer.from(whole).fill(7, 4096)],
])('a damaged store is reported and kept, and works again once restored: %s', async (_, damage) => {
  const { file, store } = scratch();
  await store.write(save('a'));
  await store.close();
  copyFileSync(file, `${file}.backup`);
  const damaged = damage(readFileSync(file));
  writeFileSync(file, damaged);
  await expect(store.write(save('b'))).rejects.toMatchObject({ code: 'records_damaged' });
  await expect(store.read(ids)).rejects.toThrow(file);
  expect(readFileSync(file).equals(damaged)).toBe(true);
  (has('a way to remove an open database') ? renameSync : copyFileSync)(`${file}.backup`, file);
  expect(await store.read(ids)).toEqual(['a']);
});

test("another program's database, and a folder that cannot be made, are refused", async () => {
  const { file, store } = scratch();
  Database.open(file, { schemaVersion: 1, schema: 'CREATE TABLE theirs (a)' }).close();
  await expect(store.write(save('a'))).rejects.toThrow("another program's tables");
  await expect(new LocalStore(join(file, 'below')).write(save('a'))).rejects.toThrow(/ENOTDIR.*SEXTANT_DATA_DIR/);
});

test.each(['read', 'write'] as const)("a write waits for another's %s lock while timers run", async (mode) => {
  const { file, store } = scratch();
  await store.write(save('a'));
  const other = Database.openDurable(file, 0);
  other.begin(mode);
  const impatient = new RecordStore(new SqliteEngine(file, 20));
  await expect(impatient.write(save('never'))).rejects.toMatchObject({ code: 'records_busy' });
  const waiting = store.write(save('b'));
  await sleep(50);
  other.close();
  await waiting;
  expect(await store.read(ids)).toEqual(['a', 'b']);
});

test('worktrees share a scope; other repositories and inner roots do not', () => {
  const root = unpack('-- src/a.ts --\n', { useGit: true });
  const git = (...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@t', ...args], { cwd: root });
  git('commit', '-q', '--allow-empty', '-m', 'first');
  const linked = join(unpack('-- keep --\n'), 'linked');
  git('worktree', 'add', '-q', '--detach', linked);
  mkdirSync(join(linked, 'src'), { recursive: true });
  expect([linked, join(linked, 'src')].map(localScopeOf)).toEqual([root, join(root, 'src')].map(localScopeOf));
  const apart = [root, join(root, 'src'), unpack('-- a --\n', { useGit: true }), unpack('-- a --\n')];
  expect(new Set(apart.map(localScopeOf)).size).toBe(4);
});

test("a project's records are in the data folder, and outlive its release", async () => {
  const { folder, store } = scratch();
  vi.stubEnv('SEXTANT_DATA_DIR', folder);
  onTestFinished(() => void vi.unstubAllEnvs());
  const { project } = await openProject('-- a.ts --\n');
  const writing = recordsOf(project).write(save('a'));
  project.release();
  await writing;
  expect([await recordsOf(project).read(ids), await store.read(ids)]).toEqual([['a'], ['a']]);
  expect(dataFolder({ XDG_DATA_HOME: '/xdg' })).toBe(join('/xdg/sextant'));
  expect(slashed(dataFolder(homeAt('/home/u')))).toMatch(/^\/home\/u\/.*sextant$/);
});
