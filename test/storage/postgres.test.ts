import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { inspect, promisify } from 'node:util';
import { build } from 'esbuild';
import { describe, expect, onTestFinished, test } from 'vitest';
import { requireExtension } from '../../src/storage/postgres-extension.js';
import { openPostgres, type Postgres, PostgresError, type TimeLimits } from '../../src/storage/postgres.js';
import { CAN_TEST_POSTGRES, runSql, usePostgres } from '../support/postgres.js';
import { temporaryFolder } from '../support/txtar.js';

async function open(url: string, limits?: TimeLimits) {
  const database = await openPostgres(url, limits);
  onTestFinished(() => database.close());
  return database;
}

const ask = (database: Postgres, sql = 'SELECT 1 AS one') => database.transaction((session) => session.query(sql));

async function expectFailure(url: string, message: RegExp, secret: string, limits?: TimeLimits) {
  const error = await open(url, limits)
    .then(ask)
    .catch((error: unknown) => error);
  expect(error).toBeInstanceOf(PostgresError);
  expect((error as Error).message).toMatch(message);
  expect(inspect(error, { depth: null, showHidden: true })).not.toContain(secret);
}

describe('a database URL', () => {
  test.for([
    'mysql://me:hunter2@127.0.0.1/db',
    'host=127.0.0.1 password=hunter2',
    'postgres://me:hunter2@127.0.0.1:port/db',
    'postgres://me:12/hunter2@127.0.0.1/db',
    'postgres://me:12?hunter2@127.0.0.1/db',
    'postgres://me:hunter2#1@127.0.0.1/db',
  ])('is refused without being repeated: %s', async (url) => {
    const error = await openPostgres(url).catch((error: unknown) => error);
    expect(String(error)).toMatch(/malformed.*percent-encoded/);
    expect(inspect(error)).not.toContain('hunter2');
  });

  test.for([
    [' postgresql://me:hunter2@127.0.0.1:6543/db?sslmode=require\n', 'postgres://me@127.0.0.1:6543/db'],
    ['postgres://me@[::1]:6543/db?password=hunter2', 'postgres://me@[::1]:6543/db'],
    ['postgres://me:hun@ter2@127.0.0.1:6543/db', 'postgres://me@127.0.0.1:6543/db'],
  ])('is shown without its password: %s', async ([url, location]) => {
    expect((await open(url!)).location).toBe(location);
  });

  test('that names a missing certificate says so', async () => {
    const url = `postgres://me@127.0.0.1/db?sslrootcert=${join(temporaryFolder(), 'absent.pem')}`;
    await expect(openPostgres(url)).rejects.toThrow(/cannot be read.*absent\.pem/);
  });

  test('of a server that never answers fails in its time', async () => {
    const silent = createServer((socket) => socket.resume()).listen(0, '127.0.0.1');
    onTestFinished(() => void silent.close());
    await once(silent, 'listening');
    const url = `postgres://me:hunter2@127.0.0.1:${(silent.address() as AddressInfo).port}/db`;
    await expectFailure(url, /cannot be reached.*timeout/, 'hunter2', { connectMs: 100, statementMs: 100 });
  });
});

describe.runIf(CAN_TEST_POSTGRES)('a connection to PostgreSQL', () => {
  const postgres = usePostgres();

  test('names the cause and the remedy when it is refused', async () => {
    await expectFailure(postgres.url('postgres', 'postgres', 'hunter2'), /refused the password.*Correct/, 'hunter2');
    await expectFailure(postgres.url('absent'), /no such database.*CREATE DATABASE/, postgres.password);
    await expectFailure(`${postgres.url('postgres')}?sslmode=require`, /not offer TLS/, postgres.password);
  });

  test('names an extension that the server lacks', async () => {
    const extension = { name: 'absent', product: 'pgabsent', oldestVersion: '1.2' };
    await expect(requireExtension(await open(postgres.url('postgres')), extension)).rejects.toThrow(
      /lacks pgabsent\. Install pgabsent 1\.2 or later/,
    );
  });

  test('says that the server is down, and works again once it is up', async () => {
    onTestFinished(() => postgres.start());
    const database = await open(postgres.url('postgres'));
    await ask(database);
    await postgres.stop();
    await expectFailure(postgres.url('postgres'), /cannot be reached.*Check that it is running/, postgres.password);
    await expect(ask(database)).rejects.toMatchObject({ code: 'ECONNREFUSED', isPassing: true });
    await postgres.start();
    expect(await ask(database)).toEqual([{ one: 1 }]);
  });

  test('runs a transaction again that a crash cut short, and it takes effect once', async () => {
    const url = await postgres.newDatabase();
    await runSql(url, 'CREATE TABLE runs (run int)');
    let runs = 0;
    const database = await open(url);
    await database.transaction(async (session) => {
      await session.query('INSERT INTO runs VALUES ($1)', [++runs]);
      if (runs === 1) await postgres.restart('crash');
      await session.query('SELECT 1');
    });
    expect(await runSql(url, 'SELECT run FROM runs')).toEqual([{ run: 2 }]);
  });

  test('ends a statement that takes too long, and goes on', async () => {
    const database = await open(postgres.url('postgres'), { connectMs: 20_000, statementMs: 300 });
    await expect(ask(database, 'SELECT pg_sleep(50)')).rejects.toThrow(/too busy.*statement timeout/);
    expect(await ask(database)).toEqual([{ one: 1 }]);
  });

  test('lets running transactions finish when it is closed, and takes no more', async () => {
    const database = await open(postgres.url('postgres'));
    const running = Promise.all(Array.from({ length: 12 }, () => ask(database)));
    await database.close();
    expect(await running).toHaveLength(12);
    await expect(ask(database)).rejects.toThrow(/has been closed/);
  });

  test('keeps no process alive, whether it has logged in or not', async () => {
    const folder = temporaryFolder();
    const outfile = join(folder, 'program.cjs');
    const contents = `
      import { openPostgres } from './src/storage/postgres.ts';
      openPostgres(process.argv[2])
        .then((database) => database.transaction((session) => session.query('SELECT 1')))
        .then(() => 'answered', (error) => error.message)
        .then(console.log);`;
    await build({ stdin: { contents, resolveDir: process.cwd() }, outfile, bundle: true, platform: 'node' });
    const run = async (url: string) =>
      (await promisify(execFile)(process.execPath, [outfile, url], { env: { HOME: folder }, timeout: 20_000 })).stdout;
    expect(await run(postgres.url('postgres'))).toBe('answered\n');
    expect(await run(postgres.url('postgres', 'postgres', ''))).toMatch(/wants a password.*PGPASSWORD/);
  });
});
