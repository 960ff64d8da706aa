import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join, resolve } from 'node:path';
import { buildSync } from 'esbuild';
import { expect, onTestFinished, test } from 'vitest';
import { LocalStore } from '../../src/records/local-store.js';
import { MIGRATIONS } from '../../src/records/migrations/index.js';
import { Database } from '../../src/storage/database.js';
import { temporaryFolder } from '../support/txtar.js';

// Each write numbers itself by counting the runs, so two that overlapped would clash, and a lost one would leave a gap.
const WRITER = `
import { writeSync } from 'node:fs';
import { once } from 'node:events';
import { LocalStore } from './src/records/local-store.ts';
import { saveRun } from './src/records/runs.ts';
const store = new LocalStore(process.argv[2]);
writeSync(1, 'ready\\n');
await once(process.stdin, 'data');
for (let left = Number(process.argv[3]); left > 0; left--) {
  const id = await store.write(async (db) => {
    const id = String((await db.selectFrom('runs').select('id').execute()).length);
    await saveRun(db, 's', id, [{ hash: id, content: new Uint8Array(100_000) }]);
    return id;
  });
  writeSync(1, id + '\\n');
}
process.exit();
`;

function writersIn(folder: string) {
  const outfile = join(temporaryFolder(), 'writer.mjs');
  buildSync({
    stdin: { contents: WRITER, resolveDir: resolve('.') },
    bundle: true,
    platform: 'node',
    format: 'esm',
    outfile,
  });
  return async (writes: number) => {
    const env = { ...process.env, NODE_PATH: resolve('node_modules') };
    const child = spawn(process.execPath, [outfile, folder, String(writes)], {
      env,
      stdio: ['pipe', 'pipe', 'inherit'],
    });
    onTestFinished(() => void child.kill('SIGKILL'));
    const ended = once(child, 'close');
    await once(child.stdout, 'data');
    let output = '';
    child.stdout.on('data', (text) => (output += text));
    return { child, ended, acknowledged: () => output.split('\n').slice(0, -1).map(Number) };
  };
}

async function contentsOf(folder: string) {
  const store = new LocalStore(folder);
  const runs = await store.read((db) => db.selectFrom('runs').select('id').execute());
  await store.close();
  const file = Database.openDurable(join(folder, 'records.db'), 1000);
  const counts = file.get('SELECT (SELECT count(*) FROM manifest_chunks), (SELECT count(*) FROM schema_migrations)');
  expect([file.get('SELECT * FROM pragma_integrity_check'), counts]).toEqual([
    ['ok'],
    [runs.length, MIGRATIONS.length],
  ]);
  expect(file.get('SELECT * FROM pragma_journal_mode')).toEqual(['delete']);
  file.close();
  return runs.map(({ id }) => Number(id)).sort((a, b) => a - b);
}

test('eight processes that start together migrate once, and write one at a time', async () => {
  const folder = join(temporaryFolder(), 'new', 'data');
  const start = writersIn(folder);
  const writers = await Promise.all(Array.from({ length: 8 }, () => start(10)));
  for (const { child } of writers) child.stdin.write('go');
  expect((await Promise.all(writers.map(({ ended }) => ended))).map(([code]) => code)).toEqual(writers.map(() => 0));
  const all = Array.from({ length: 80 }, (_, n) => n);
  expect(writers.flatMap(({ acknowledged }) => acknowledged()).sort((a, b) => a - b)).toEqual(all);
  expect(await contentsOf(folder)).toEqual(all);
});

test('a killed writer loses nothing that it was told was written, and leaves no half of a write', async () => {
  const folder = temporaryFolder();
  const start = writersIn(folder);
  for (const delay of [0, 3, 7, 13, 29]) {
    const { child, ended, acknowledged } = await start(Infinity);
    child.stdin.write('go');
    await once(child.stdout, 'data');
    setTimeout(() => child.kill('SIGKILL'), delay);
    expect(await ended).toEqual([null, 'SIGKILL']);
    const stored = await contentsOf(folder);
    expect(stored).toEqual(stored.map((_, n) => n));
    expect([0, 1]).toContain(stored.length - 1 - acknowledged().at(-1)!);
  }
});
