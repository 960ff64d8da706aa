/** Team servers of the tests' own, on either store, with accounts put straight into it. */
import { randomUUID } from 'node:crypto';
import { existsSync, mkdtempSync, realpathSync, statfsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { describe, inject, onTestFinished, vi } from 'vitest';
import { startWorker } from '../../src/app/team/worker.js';
import { newId } from '../../src/records/ids.js';
import { httpSettingsOf } from '../../src/surfaces/http/settings.js';
import { startTeamServer } from '../../src/surfaces/http/team/run.js';
import { newToken } from '../../src/team/access/tokens.js';
import { openQueue } from '../../src/team/jobs/queue.js';
import { insertRepository } from '../../src/team/repositories/repositories.js';
import { teamSettingsOf } from '../../src/team/settings.js';
import { now, TeamStore } from '../../src/team/store/team-store.js';
import { ERAS } from '../http/support.js';
import { removeFolder } from '../support/platform.js';
import { CAN_TEST_POSTGRES, runSql } from '../support/postgres.js';

const MEMORY = '/dev/shm';
const hasRoom = ({ bavail, bsize }) => bavail * bsize > 2 ** 30;
// Each request waits for its audit entry to be on the disk, which no test can tell from memory.
const SCRATCH = existsSync(MEMORY) && hasRoom(statfsSync(MEMORY)) ? MEMORY : tmpdir();

/** The variables that choose a new store with no rows. With `bare`, the server has to make the tables too. */
export type NewStore = (state?: 'bare') => Promise<Record<string, string>>;

async function newDatabase(template = 'template1') {
  const [shared, name] = [inject('postgres'), `test_${randomUUID().replaceAll('-', '')}`];
  await runSql(shared, `CREATE DATABASE ${name} TEMPLATE ${template}`);
  return new URL(name, shared).href;
}

async function makeTemplate() {
  const databaseUrl = await newDatabase();
  await (await TeamStore.open({ databaseUrl, dataFolder: '' })).close();
  await (await openQueue(databaseUrl, console.error)).close();
  return new URL(databaseUrl).pathname.slice(1);
}

let migrated: Promise<string> | undefined;

/**
 * Runs a suite on the embedded store and on PostgreSQL. Each has a protocol era of its own, for a test of a client,
 * which cannot tell the stores apart.
 */
export function onEachStore(suite: (newStore: NewStore, era: string) => void) {
  describe('embedded', () => {
    suite(async () => ({}), ERAS[0]);
  });
  describe.runIf(CAN_TEST_POSTGRES)('postgres', () => {
    const newStore: NewStore = async (state) => ({
      SEXTANT_DATABASE_URL: await newDatabase(state === 'bare' ? undefined : await (migrated ??= makeTemplate())),
    });
    suite(newStore, ERAS[1]);
  });
}

export function clientOf(url: string, headers: Record<string, string> = {}) {
  const send = async (method: string, path: string, body?: unknown) => {
    const response = await fetch(url + path, {
      method,
      headers: { 'content-type': 'application/json', ...headers },
      ...(body !== undefined && { body: JSON.stringify(body) }),
    });
    const text = await response.text();
    const isJson = response.headers.get('content-type')?.includes('json');
    return { status: response.status, headers: response.headers, text, body: isJson ? JSON.parse(text) : text };
  };
  return {
    headers,
    send,
    get: (path: string) => send('GET', path),
    post: (path: string, body: unknown = {}) => send('POST', path, body),
    put: (path: string, body: unknown = {}) => send('PUT', path, body),
    delete: (path: string) => send('DELETE', path),
    call: (tool: string, args: object = {}) => send('POST', `/tools/${tool}`, args),
    with: (more: Record<string, string>) => clientOf(url, { ...headers, ...more }),
  };
}

export const bearer = (token: string) => ({ authorization: `Bearer ${token}` });
export const inChat = (id: string) => ({ 'x-sextant-session': id, 'x-sextant-parent-session': id });

export function seeding(store: TeamStore, url: string) {
  const insert = (table, row) => store.change((db) => db.insertInto(table).values(row).execute());
  return {
    insert,
    async organisation(slug: string, default_access = 'READ_ONLY') {
      const row = { id: newId('org'), slug, name: slug, default_access, created_at: now() };
      await insert('organisations', row);
      return row;
    },
    /** `agent` has a key and a registered chat, and `person` is signed in. Without a role, the user is no member. */
    async user(name: string, org: { id: string }, role?: string, standing = 'standard') {
      const [id, key, login, chat, keyId] = [
        newId('user'),
        newToken('key'),
        newToken('login'),
        randomUUID(),
        newId('key'),
      ];
      const [created_at, expires_at, own] = [now(), now(3_600_000), { user_id: id, org_id: org.id }];
      const email = `${name}@example.test`;
      await store.change(async (db) => {
        await db.insertInto('users').values({ id, email, name, password_hash: '', standing, created_at }).execute();
        if (role)
          await db
            .insertInto('members')
            .values({ ...own, role, created_at })
            .execute();
        await db
          .insertInto('api_keys')
          .values({ ...own, id: keyId, hash: key.hash, name, hint: '', created_at })
          .execute();
        await db
          .insertInto('logins')
          .values({ id: newId('login'), user_id: id, hash: login.hash, created_at, expires_at })
          .execute();
        await db
          .insertInto('runtime_sessions')
          .values({ ...own, id: chat, created_at, expires_at })
          .execute();
      });
      const agent = clientOf(url, { ...bearer(key.token), ...inChat(chat) });
      return {
        id,
        email,
        key: key.token,
        keyId,
        login: login.token,
        chat,
        agent,
        person: clientOf(url, bearer(login.token)),
      };
    },
    grant: (repo: { org_id: string; id: string }, subject_id: string, level: string, kind = 'user') =>
      insert('grants', { org_id: repo.org_id, repo_id: repo.id, subject_id, kind, level }),
    /** `admin` administers it. It is not synced. */
    folder: (org: { id: string }, name: string, location: string, admin: { id: string }) =>
      store.change((db) =>
        insertRepository(db, { org_id: org.id, name, kind: 'folder', location, branch: null }, admin.id),
      ),
    /** The job's row once it has ended. */
    ended: ({ id }: { id: string }) =>
      vi.waitUntil(
        () =>
          store.read((db) =>
            db
              .selectFrom('jobs')
              .selectAll()
              .where('id', '=', id)
              .where('finished_at', 'is not', null)
              .executeTakeFirst(),
          ),
        { timeout: 50_000, interval: 30 },
      ),
  };
}

/** With a worker, in this process. The caller closes it. */
export async function openTeam(variables: Record<string, string>, flags = {}) {
  const folder = realpathSync(mkdtempSync(join(SCRATCH, 'sextant-team-')));
  const env = {
    SEXTANT_DATA_DIR: join(folder, 'data'),
    SEXTANT_CACHE_DIR: join(folder, 'cache'),
    SEXTANT_TEAM_FOLDERS: [...new Set([tmpdir(), SCRATCH])].join(delimiter),
    SEXTANT_LOG_LEVEL: 'error',
    SEXTANT_ANONYMOUS_RATE_LIMIT: '0',
    SEXTANT_TEAM_TREND: 'off',
    ...variables,
  };
  const server = await startTeamServer(httpSettingsOf({ port: 0, team: true, ...flags }, env), teamSettingsOf(env));
  const { team, url } = server;
  const worker = team.settings.databaseUrl === undefined ? undefined : await startWorker(team);
  const seed = seeding(team.store, url);
  return {
    ...server,
    ...seed,
    env,
    store: team.store,
    anyone: clientOf(url),
    sync: async (repository) => seed.ended(await team.request({ kind: 'sync', repository })),
    async close() {
      await worker?.stop();
      await server.close();
      removeFolder(folder);
    },
  };
}

/** For one test. */
export async function startTeam(variables: Record<string, string>, flags = {}) {
  const server = await openTeam(variables, flags);
  onTestFinished(() => server.close());
  return server;
}
