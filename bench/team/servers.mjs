// The same repositories behind a server without accounts and behind a team server, each a process of the built command.
import { execFileSync, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { loadInnerParts } from '../retrieval/inner-parts.mjs';

const PARTS = ['team/store/team-store', 'team/access/tokens', 'team/repositories/repositories', 'team/jobs/jobs'];

function environmentOf(home, more) {
  mkdirSync(home);
  return {
    PATH: process.env.PATH,
    HOME: home,
    SEXTANT_DATA_DIR: join(home, 'data'),
    SEXTANT_CACHE_DIR: join(home, 'cache'),
    ...more,
  };
}

async function launch(dist, env, ...words) {
  // What it logs is made and written, as in production, and then dropped.
  const child = spawn(process.execPath, [join(dist, 'cli.cjs'), ...words], {
    cwd: env.HOME,
    env,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  process.on('exit', () => child.kill('SIGKILL'));
  const ended = once(child, 'close');
  const [said] = await Promise.race([
    once(child.stdout, 'data'),
    ended.then(() => Promise.reject(new Error(`sextant ${words[0]} did not start.`))),
  ]);
  return { pid: child.pid, url: /http:[\w/.:]+/.exec(String(said))?.[0], stop: () => (child.kill(), ended) };
}

export async function plainServer({ dist, scratch }, roots, clients) {
  // With fewer open than there are, it would spend its time loading graphs.
  const env = environmentOf(join(scratch, 'plain'), { SEXTANT_OPEN_REPOSITORIES: `${roots.length + 1}` });
  for (const root of roots)
    execFileSync(process.execPath, [join(dist, 'cli.cjs'), 'repo', 'add', root], { env, stdio: 'ignore' });
  return { ...(await launch(dist, env, 'serve', '--port', '0')), headers: Array.from({ length: clients }, () => ({})) };
}

/** Each client is a user of their own, with a key and a session. */
async function seed({ now, newToken, insertRepository, addJob }, db, roots, clients) {
  const [created_at, org_id, headers] = [now(), 'org', []];
  await db
    .insertInto('organisations')
    .values({ id: org_id, slug: 'acme', name: 'Acme', default_access: 'READ_ONLY', created_at })
    .execute();
  for (let n = 0; n < clients; n++) {
    const [user_id, key, chat] = [`user${n}`, newToken('key'), randomUUID()];
    const [own, email] = [{ user_id, org_id, created_at }, `${user_id}@example.invalid`];
    await db
      .insertInto('users')
      .values({ id: user_id, email, name: user_id, password_hash: '', standing: 'standard', created_at })
      .execute();
    await db
      .insertInto('members')
      .values({ ...own, role: 'member' })
      .execute();
    await db
      .insertInto('api_keys')
      .values({ ...own, id: `key${n}`, hash: key.hash, name: 'load', hint: '' })
      .execute();
    await db
      .insertInto('runtime_sessions')
      .values({ ...own, id: chat, expires_at: now(86_400_000) })
      .execute();
    headers.push({ authorization: `Bearer ${key.token}`, 'x-sextant-session': chat, 'x-sextant-parent-session': chat });
  }
  for (const location of roots) {
    const repository = await insertRepository(
      db,
      { org_id, name: basename(location), kind: 'folder', location, branch: null },
      'user0',
    );
    await addJob(db, { kind: 'sync', repository });
  }
  return headers;
}

/** `databaseUrl` names an empty database. Without one the store is the embedded one. */
export async function teamServer({ dist, scratch }, roots, clients, databaseUrl) {
  const env = environmentOf(join(scratch, databaseUrl ? 'postgres' : 'embedded'), {
    ...(databaseUrl && { SEXTANT_DATABASE_URL: databaseUrl }),
    SEXTANT_TEAM_FOLDERS: dirname(roots[0]),
    SEXTANT_TEAM_JOBS: '1',
    // The limiter runs, and these clients, which never pause, stay under it.
    SEXTANT_RATE_LIMIT: '1000000',
  });
  const parts = await loadInnerParts(dist, PARTS);
  const store = await parts.TeamStore.open({ databaseUrl, dataFolder: env.SEXTANT_DATA_DIR });
  const headers = await store.change((db) => seed(parts, db, roots, clients));
  const api = ['serve', '--team', '--port', '0'];
  const worker = await launch(dist, env, ...(databaseUrl ? ['worker'] : api));
  let jobs;
  do {
    await sleep(500);
    // What a sync queues would otherwise run during the load.
    jobs = await store.read((db) => db.selectFrom('jobs').selectAll().execute());
  } while (jobs.some(({ finished_at }) => finished_at === null));
  await worker.stop();
  const failed = jobs.find(({ status }) => status !== 'done');
  if (failed) throw new Error(`A job failed: ${failed.error}`);
  const one = async (table, select) =>
    Number((await store.read((db) => db.selectFrom(table).select(select).executeTakeFirst())).value);
  const server = await launch(dist, env, ...api);
  return {
    ...server,
    headers,
    cache: join(env.SEXTANT_CACHE_DIR, 'team'),
    syncMs: jobs
      .filter(({ kind }) => kind === 'sync')
      .map((job) => Date.parse(job.finished_at) - Date.parse(job.started_at)),
    storedBytes: await one('blobs', ({ fn }) => fn.sum(fn('length', ['content'])).as('value')),
    audited: () => one('audit_entries', ({ fn }) => fn.countAll().as('value')),
    stop: () => server.stop().then(() => store.close()),
  };
}
