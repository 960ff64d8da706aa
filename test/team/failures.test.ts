/** Two API processes and two workers of the built command, on one PostgreSQL that crashes. */
import { once } from 'node:events';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { addJob } from '../../src/team/jobs/jobs.js';
import { openQueue } from '../../src/team/jobs/queue.js';
import { TeamStore } from '../../src/team/store/team-store.js';
import { CAN_TEST_POSTGRES, usePostgres } from '../support/postgres.js';
import { unpack } from '../support/txtar.js';
import { scratchEnv, start } from '../surfaces/built.js';
import { clientOf, seeding } from './support.js';

const FILES = 150;

/** Every file calls the hub, once in the first version and twice in the second. A mix of the two has another count. */
function saveVersion(root: string, calls: number) {
  writeFileSync(join(root, 'hub.ts'), `export function hub() { return ${calls}; }`);
  const filler = Array.from({ length: 40 }, (_, n) => `export const pad${n} = (a: number) => a + ${n * calls};`).join(
    '\n',
  );
  for (let n = 0; n < FILES; n++)
    writeFileSync(join(root, `f${n}.ts`), `import { hub } from './hub';\n${'hub();\n'.repeat(calls)}${filler}`);
}

describe.runIf(CAN_TEST_POSTGRES)('postgres', () => {
  const postgres = usePostgres();

  test('a worker whose job ends while the database is away goes on to the next', async () => {
    const queue = await openQueue(await postgres.newDatabase(), () => {});
    onTestFinished(() => queue.close());
    const ended: string[] = [];
    await queue.send('first');
    await queue.work(1, async (id) => {
      if (id === 'first') await postgres.stop('crash');
      ended.push(id);
    });
    await vi.waitUntil(() => ended.length > 0, { timeout: 30_000 });
    await postgres.start();
    await queue.send('second');
    await vi.waitFor(() => expect(ended).toEqual(['first', 'second']), { timeout: 30_000 });
  });

  test('a worker killed in a sync and a crash of the database lose no acknowledged write, and show no half of a graph', async () => {
    const [databaseUrl, root] = [await postgres.newDatabase(), unpack('-- hub.ts --\n', { useGit: false })];
    const launch = async (...words: string[]) => {
      const env = scratchEnv({
        SEXTANT_DATABASE_URL: databaseUrl,
        SEXTANT_TEAM_LEASE_SECONDS: '3',
        SEXTANT_TEAM_FOLDERS: root,
        SEXTANT_RATE_LIMIT: '0',
      });
      const process = start(root, words, env);
      const [said] = await Promise.race([
        once(process.child.stdout, 'data'),
        process.ended.then(({ stderr }) => Promise.reject(new Error(stderr))),
      ]);
      return { ...process, cache: env.SEXTANT_CACHE_DIR, url: /http:\S+/.exec(String(said))?.[0] };
    };
    const api = ['serve', '--team', '--port', '0'];
    const [first, second, ...workers] = await Promise.all([
      launch(...api),
      launch(...api),
      launch('worker'),
      launch('worker'),
    ]);
    const store = await TeamStore.open({ databaseUrl, dataFolder: '' });
    onTestFinished(() => store.close());
    const seed = seeding(store, first.url);
    const org = await seed.organisation('acme');
    const owner = await seed.user('owner', org, 'owner');
    const agents = [owner.agent, clientOf(second.url, owner.agent.headers)];
    const repository = await seed.folder(org, 'shop', root, owner);
    // Nothing tells the queue of it, as if the process that saved it had died at once.
    const requestSync = () => store.write(null, (db) => addJob(db, { kind: 'sync', repository }));
    saveVersion(root, 1);
    expect(await seed.ended(await requestSync())).toMatchObject({ status: 'done' });

    const [acknowledged, seen, failures] = [[] as string[], new Set<string>(), new Set<string>()];
    const traffic = { isOn: true };
    const drive = async (agent, name: string) => {
      for (let step = 0; traffic.isOn; step++) {
        const triples = [{ subject: 'load', predicate: 'WROTE', object: `${name} ${step}` }];
        const [write, read] = await Promise.all([
          agent.call('upsert_graph_triples', { triples }),
          agent.call('find_references', { symbol: 'hub', max_tokens: 256 }),
        ]);
        if (write.status === 200) acknowledged.push(`${name} ${step}`);
        if (read.status === 200) seen.add(`${read.body.revision} ${read.body.totals.references}`);
        for (const { status, body } of [write, read]) if (status !== 200) failures.add(`${status} ${body.error.code}`);
        await sleep(40);
      }
    };
    const driven = Promise.all(agents.map((agent, at) => drive(agent, `server${at}`)));
    // After a failure the servers are killed under it.
    driven.catch(() => {});
    await vi.waitUntil(() => seen.size === 1, { timeout: 60_000 });

    saveVersion(root, 2);
    const job = await requestSync();
    const hasCheckedOut = ({ cache }) => {
      try {
        return readdirSync(join(cache, 'team'), { recursive: true }).some((path) =>
          /scratch-.*hub\.ts$/.test(String(path)),
        );
      } catch {
        return false;
      }
    };
    const busy = await vi.waitUntil(() => workers.find(hasCheckedOut), { timeout: 60_000, interval: 5 });
    busy.child.kill('SIGKILL');
    await postgres.stop('crash');
    await vi.waitUntil(() => failures.size > 0, { timeout: 60_000 });
    await postgres.start();
    const ended = await seed.ended(job);
    expect([ended.status, ended.attempts > 1]).toEqual(['done', true]);
    const before = acknowledged.length;
    await vi.waitUntil(() => seen.size > 1 && acknowledged.length > before + 4, { timeout: 60_000 });
    traffic.isOn = false;
    await driven;
    expect([first, second, ...workers].filter(({ child }) => child.exitCode !== null)).toEqual([]);

    expect([...seen].map((each) => Number(each.split(' ')[1]))).toEqual([FILES, 2 * FILES]);
    expect([...failures].filter((each) => !/^503 (?:store|audit)_unavailable$/.test(each))).toEqual([]);
    const [stored, audited] = await store.read((db) =>
      Promise.all([
        db.selectFrom('memory_entities').select('name').execute(),
        db
          .selectFrom('audit_entries')
          .select('arguments')
          .where('operation', '=', 'upsert_graph_triples')
          .where('outcome', '=', 'ok')
          .execute(),
      ]),
    );
    expect(stored.map(({ name }) => name)).toEqual(expect.arrayContaining(acknowledged));
    expect(audited.length).toBeGreaterThanOrEqual(acknowledged.length);
    const answers = await Promise.all(agents.map((agent) => agent.call('read_symbol', { symbol: 'hub' })));
    for (const { text } of answers) expect(text).toContain('return 2');
  }, 240_000);
});
