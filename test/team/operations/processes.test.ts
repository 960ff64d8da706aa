/** The built command, as an operator runs, watches and stops it. */
import { describe, expect, onTestFinished, test } from 'vitest';
import { teamSettingsOf } from '../../../src/team/settings.js';
import { TeamStore } from '../../../src/team/store/team-store.js';
import { committed } from '../../hooks/support.js';
import { startChat } from '../../support/chat.js';
import { saveSettings, startEndpoint } from '../../support/models.js';
import { needs } from '../../support/platform.js';
import { CAN_TEST_POSTGRES, usePostgres } from '../../support/postgres.js';
import { temporaryFolder } from '../../support/txtar.js';
import { CHECKOUT, scratchEnv, SHOP, start } from '../../surfaces/built.js';
import { addJob } from '../../../src/team/jobs/jobs.js';
import { bearer, clientOf, onEachStore, seeding, startTeam } from '../support.js';
import { REPO, soon } from './support.js';

const TOKEN = 'token-of-the-operator';

async function launch(args: string[], env: Record<string, string>) {
  const { child, ended } = start(CHECKOUT, args, env);
  let [out, log] = ['', ''];
  child.stdout.on('data', (text) => (out += text));
  child.stderr.on('data', (text) => (log += text));
  await Promise.race([
    soon(() => /listens on|running/.test(out) && log.includes('/metrics')),
    ended.then(({ stderr }) => Promise.reject(new Error(stderr))),
  ]);
  const own = clientOf(/"url":"(.*?)\/metrics"/.exec(log)![1]!);
  const lines = () =>
    log
      .split('\n')
      .filter((line) => line.startsWith('{'))
      .map((line) => JSON.parse(line));
  const metrics = async () => (await own.with(bearer(TOKEN)).get('/metrics')).text;
  return { child, ended, own, lines, metrics, url: /listens on (\S+)/.exec(out)?.[1] ?? '' };
}

function gate() {
  let open = () => {};
  const passed = new Promise<void>((resolve) => (open = resolve));
  return { open, passed };
}

onEachStore((newStore) => {
  test('it counts and logs its work, and loses none of it to SIGTERM', async () => {
    needs('signals');
    const env = scratchEnv({
      ...(await newStore('bare')),
      SEXTANT_DATA_DIR: temporaryFolder(),
      SEXTANT_METRICS_PORT: '0',
      SEXTANT_METRICS_TOKEN: TOKEN,
      SEXTANT_METRICS_ORGS: '1',
      SEXTANT_LLM_RATES: 'input=1000000, output=2000000',
      SEXTANT_SHUTDOWN_NOTICE_SECONDS: '1',
      SEXTANT_TEAM_LEASE_SECONDS: '3',
    });
    const { root } = committed(SHOP);
    env.SEXTANT_TEAM_FOLDERS = root;
    const api = await launch(['serve', '--team', '--port', '0'], env);
    const worker = env.SEXTANT_DATABASE_URL ? await launch(['worker'], env) : api;
    const store = await TeamStore.open(teamSettingsOf(env));
    onTestFinished(() => store.close());
    const seed = seeding(store, api.url);
    const org = await seed.organisation('acme');
    const owner = await seed.user('owner', org, 'owner');
    const repository = await seed.folder(org, 'shop', root, owner);
    await seed.ended(await store.write('jobs', (db) => addJob(db, { kind: 'sync', repository })));

    let isHeld = false;
    const [chat, endpoint] = [await startChat(() => !isHeld && 'It is a small shop.'), await startEndpoint()];
    saveSettings(env, { llm: chat.setting });
    await seed.ended({ id: (await owner.agent.post(`${REPO}/briefing`)).body.job_id });
    await owner.agent.call('recall_context', { query: 'private words' });
    const call = { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name: 'private_name', arguments: {} } };
    const reply = await owner.agent.with({ accept: 'application/json, text/event-stream' }).post('/mcp', call);
    await (await seed.user('other', await seed.organisation('second'), 'owner')).agent.call('repo_list');
    await owner.agent.get('/private_path');
    isHeld = true;
    const held = (await owner.agent.post(`${REPO}/briefing`)).body.job_id;
    await soon(() => chat.asked.length === 2);

    expect((await api.own.with(bearer(owner.key)).get('/metrics')).status).toBe(401);
    const [ofApi, ofWorker] = [await api.metrics(), await worker.metrics()];
    const [own, model] = [`org="${org.id}"`, `org="${org.id}",provider="openai",model="tiny"`];
    expect(ofApi.split('\n')).toEqual(
      expect.arrayContaining([
        `sextant_requests_total{${own},kind="tool",operation="unknown",outcome="failed"} 1`,
        `sextant_requests_total{${own},kind="route",operation="request_briefing",outcome="ok"} 2`,
        'sextant_requests_total{org="other",kind="tool",operation="repo_list",outcome="ok"} 1',
        `sextant_memory_recalls_total{${own}} 1`,
        `sextant_mcp_bytes_total{${own},direction="in",tool="transport"} ${JSON.stringify(call).length}`,
        `sextant_mcp_bytes_total{${own},direction="out",tool="transport"} ${Buffer.byteLength(reply.text)}`,
        'sextant_http_responses_total{status="404"} 1',
        'sextant_queue_jobs{kind="briefing",status="running"} 1',
        expect.stringMatching(/^sextant_cache_bytes [1-9]/),
      ]),
    );
    expect(ofWorker.split('\n')).toEqual(
      expect.arrayContaining([
        `sextant_jobs_total{${own},kind="sync",status="done"} 1`,
        `sextant_model_tokens_total{${model},type="input"} 11`,
        `sextant_model_cost_total{${model}} 25`,
      ]),
    );
    expect(ofApi + ofWorker).not.toMatch(new RegExp(`private_|shop|cache_read"|${owner.chat}`));

    // A question that is still waiting for the model when the signal comes.
    const answer = gate();
    endpoint.intercept = () => answer.passed.then(() => false);
    saveSettings(env, { llm: chat.setting, embedding: { provider: 'openai', model: 'words', url: endpoint.url } });
    const slow = owner.agent.call('search_codebase', { query: 'private words' });
    await soon(() => endpoint.asked.length > 0);
    for (const each of new Set([api, worker])) each.child.kill('SIGTERM');
    await soon(async () => (await api.own.get('/ready')).body.error?.code === 'stopping');
    await soon(() =>
      clientOf(api.url)
        .get('/health')
        .then(
          () => false,
          () => true,
        ),
    );
    answer.open();
    expect((await slow).status).toBe(200);
    expect([(await api.ended).status, (await worker.ended).status]).toEqual([0, 0]);
    const left = await store.read(async (db) => [
      await db.selectFrom('audit_entries').selectAll().where('operation', '=', 'search_codebase').executeTakeFirst(),
      await db.selectFrom('jobs').selectAll().where('id', '=', held).executeTakeFirst(),
    ]);
    expect(left).toMatchObject([{ outcome: 'ok' }, { status: 'queued', attempts: 0 }]);

    const lines = [...api.lines(), ...worker.lines()];
    for (const line of [
      { level: 'info', msg: 'request', operation: 'recall_context', repo: 'shop', user_id: owner.id },
      { msg: 'request', operation: 'search_codebase', outcome: 'ok' },
      { level: 'warn', msg: 'refused', status: 404 },
      { msg: 'job', job_id: held, status: 'queued' },
    ])
      expect(lines).toContainEqual(expect.objectContaining(line));
    expect(JSON.stringify(lines)).not.toMatch(new RegExp(`private[_ ]|${owner.key}|${owner.chat}|${TOKEN}`));
  });
});

describe.runIf(CAN_TEST_POSTGRES)('postgres', () => {
  const postgres = usePostgres();

  test('a server is alive but not ready while its database is down', async () => {
    const { anyone } = await startTeam({
      SEXTANT_DATABASE_URL: await postgres.newDatabase(),
      SEXTANT_LOG_LEVEL: 'silent',
    });
    const statuses = async () => [(await anyone.get('/health')).status, (await anyone.get('/ready')).status];
    await postgres.stop();
    expect(await statuses()).toEqual([200, 503]);
    await postgres.start();
    expect(await statuses()).toEqual([200, 200]);
  });
});
