/** A scratch PostgreSQL with pgvector. Its programs are in the folder SEXTANT_TEST_POSTGRES, or else on the PATH. */
import { type ChildProcess, execFileSync, spawn, spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { afterAll, beforeAll } from 'vitest';

/** Debian keeps the server's programs off the PATH, and `pg_config` knows where. */
function findPrograms() {
  const config = join(process.env.SEXTANT_TEST_POSTGRES ?? '', 'pg_config');
  const { status, stdout } = spawnSync(config, ['--bindir', '--sharedir'], { encoding: 'utf8' });
  if (status !== 0) return undefined;
  const [programs = '', shared = ''] = stdout.split(/\r?\n/);
  return existsSync(join(shared, 'extension', 'vector.control')) ? programs : undefined;
}

const PROGRAMS = findPrograms();
const NOT_FOUND = 'PostgreSQL with pgvector was not found on the PATH or in the folder SEXTANT_TEST_POSTGRES';
if (!PROGRAMS) console.warn(`${NOT_FOUND}, so its tests are skipped. They fail in CI.`);
export const CAN_TEST_POSTGRES = PROGRAMS !== undefined || process.env.CI === 'true';

/** PostgreSQL refuses to run as root. */
function account() {
  if (process.getuid?.() !== 0) return undefined;
  const id = (flag: string) => Number(execFileSync('id', [flag, 'nobody'], { encoding: 'utf8' }));
  return { uid: id('-u'), gid: id('-g') };
}

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** Runs SQL on a connection of its own, and gives the rows of the last statement. */
export async function runSql(url: string, sql: string, values?: unknown[]) {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return [await client.query(sql, values)].flat().at(-1)!.rows;
  } finally {
    await client.end();
  }
}

export class ScratchPostgres {
  readonly password = randomBytes(12).toString('hex');
  private folder = '';
  private port = 0;
  private server: ChildProcess | undefined;
  private databases = 0;

  /** As the superuser, unless another is named. */
  url(database: string, user = 'postgres', password = this.password) {
    return `postgres://${user}:${encodeURIComponent(password)}@127.0.0.1:${this.port}/${database}`;
  }

  /** The URL of an empty database, in which pgvector is not yet turned on. `options` are those of CREATE DATABASE. */
  async newDatabase(options = '') {
    const name = `test_${++this.databases}`;
    await runSql(this.url('postgres'), `CREATE DATABASE ${name} ${options}`);
    return this.url(name);
  }

  async create() {
    if (!PROGRAMS) throw new Error(`${NOT_FOUND}.`);
    this.folder = mkdtempSync(join(tmpdir(), 'sextant-postgres-'));
    const owner = account();
    if (owner) chownSync(this.folder, owner.uid, owner.gid);
    writeFileSync(join(this.folder, 'password'), this.password);
    const flags = [
      '-U',
      'postgres',
      '-A',
      'scram-sha-256',
      '--pwfile=password',
      '-E',
      'UTF8',
      '--no-locale',
      '--no-sync',
    ];
    execFileSync(join(PROGRAMS, 'initdb'), ['-D', 'data', ...flags], { ...owner, cwd: this.folder, stdio: 'pipe' });
    this.port = await freePort();
    await this.start();
  }

  /** On the same port as before. Does nothing if it is running. */
  async start() {
    if (this.server) return;
    const settings = ['listen_addresses=127.0.0.1', 'unix_socket_directories=', 'fsync=off', 'autovacuum=off'];
    const flags = ['-D', 'data', '-p', String(this.port), ...settings.flatMap((setting) => ['-c', setting])];
    const server = spawn(join(PROGRAMS!, 'postgres'), flags, {
      ...account(),
      cwd: this.folder,
      env: { ...process.env, LC_ALL: 'C' },
      stdio: ['ignore', 'ignore', 'pipe'],
    });
    this.server = server;
    const stopWithUs = () => server.kill('SIGQUIT');
    process.once('exit', stopWithUs);
    await new Promise<void>((resolve, reject) => {
      let log = '';
      server.stderr.on('data', (text) => {
        log = (log + text).slice(-10_000);
        if (log.includes('ready to accept connections')) resolve();
      });
      server.once('error', reject).once('close', () => {
        this.server = undefined;
        process.off('exit', stopWithUs);
        reject(new Error(`PostgreSQL did not start:\n${log}`));
      });
    });
  }

  /** A crash writes nothing out, so the next start recovers from the log. */
  async stop(how: 'cleanly' | 'crash' = 'cleanly') {
    if (!this.server) return;
    const closed = once(this.server, 'close');
    this.server.kill(how === 'crash' ? 'SIGQUIT' : 'SIGINT');
    await closed;
  }

  async restart(how?: 'cleanly' | 'crash') {
    await this.stop(how);
    await this.start();
  }

  async destroy() {
    await this.stop('crash');
    if (this.folder) await rm(this.folder, { recursive: true, force: true });
  }
}

/** One server for the tests of the enclosing `describe.runIf(CAN_TEST_POSTGRES)`. */
export function usePostgres() {
  const postgres = new ScratchPostgres();
  beforeAll(() => postgres.create());
  afterAll(() => postgres.destroy());
  return postgres;
}
