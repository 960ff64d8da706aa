import { execFile } from 'node:child_process';
import { expect, test, vi } from 'vitest';
import { addDueJobs } from '../../../src/team/repositories/schedule.js';
import { refusal } from '../../http/support.js';
import { CLI, scratchEnv, SHOP } from '../../surfaces/built.js';
import { onEachStore } from '../support.js';
import { gitHost, headOf, teamWith } from './support.js';

const TOKEN = 'token-of-the-provider';
const LISTS = {
  github: '/api/v3/orgs/team/repos',
  gitlab: '/api/v4/groups/team/projects',
  forgejo: '/api/v1/users/team/repos',
};

/** It gives two repositories to a page, in the words of any of the three. */
async function hostedBy(kind: keyof typeof LISTS, variables: Record<string, string>) {
  const [host, listed] = [await gitHost(), [] as Record<string, unknown>[]];
  host.hooks.answer = ({ url, headers }, response) => {
    const { pathname, searchParams } = new URL(url, 'http://host');
    if (!pathname.startsWith('/api/')) return false;
    if (headers.authorization !== `Bearer ${TOKEN}`) return response.writeHead(401).end();
    if (pathname !== LISTS[kind]) return response.writeHead(404).end();
    const end = 2 * Number(searchParams.get('page'));
    const page = listed
      .slice(end - 2, end)
      .map(({ path, fork, archived }) =>
        kind === 'gitlab'
          ? { path_with_namespace: path, forked_from_project: fork && {}, archived }
          : { full_name: path, fork, archived },
      );
    return response.end(JSON.stringify(page));
  };
  const server = await teamWith({ ...variables, ...host.allowed });
  return { host, listed, server, acme: await server.tenant('acme'), url: `${host.origin}/team` };
}

test.each(['gitlab', 'forgejo'] as const)("%s's listing is read", async (provider) => {
  const { listed, acme, url } = await hostedBy(provider, {});
  listed.push({ path: 'team/a', fork: true }, { path: 'team/b', archived: true }, { path: 'team/c' });
  expect((await acme.person.post(`${acme.base}/providers`, { url, provider, credential: TOKEN })).body).toMatchObject({
    added: ['127.0.0.1/team/c'],
    skipped: [{ reason: 'fork' }, { reason: 'archived' }],
  });
});

onEachStore((newStore) => {
  test("a provider's repositories are added as they appear, with its credential, and one that was removed stays so", async () => {
    const { host, listed, server, acme, url } = await hostedBy('github', await newStore());
    const [providers, shop] = [`${acme.base}/providers`, host.repository('team/shop', SHOP, TOKEN)];
    listed.push({ path: 'team/fork', fork: true }, { path: 'other/x' }, { path: 'team/shop' });
    expect(await acme.person.post(providers, { url })).toMatchObject(refusal(400, 'missing_argument'));
    expect((await acme.person.post(providers, { url, provider: 'github' })).text).toContain('needs a valid credential');
    const { body } = await acme.person.post(providers, { url, provider: 'github', credential: TOKEN });
    expect(body).toMatchObject({ added: [shop.name], skipped: [{ reason: 'fork' }] });
    await acme.sync(shop.api);
    expect((await acme.agent.call('search', { query: 'checkout' })).body.revision).toBe(headOf(shop.root));

    const rival = await server.tenant('rival');
    const foreign = await rival.person.post(`${rival.base}/providers/${body.id}/refresh`);
    expect(foreign).toMatchObject(refusal(404, 'unknown_provider'));

    await acme.person.delete(`${shop.api}?confirm=${shop.name}`);
    const late = host.repository('team/late', SHOP, TOKEN);
    listed.push({ path: 'team/late' });
    await server.store.write(null, (db) => db.updateTable('providers').set({ next_at: '2000' }).execute());
    for (const job of await addDueJobs(server.store)) await server.team.announce(job);
    const repositories = async () => (await acme.person.get(`${acme.base}/repositories`)).body.repositories;
    await vi.waitUntil(async () => (await repositories())[0]?.state === 'synced', { timeout: 30_000 });
    expect(await repositories()).toMatchObject([{ name: late.name, provider_id: body.id }]);

    expect((await acme.person.delete(`${providers}/${body.id}`)).body.repositories_kept).toBe(1);
    expect((await acme.sync(late.api)).error).toContain('it needs a credential');
    expect(JSON.stringify(await server.rows('audit_entries'))).not.toContain(TOKEN);
  });
});

test('`sextant team repo` and `sextant team providers`', async () => {
  const { host, listed, server, acme, url } = await hostedBy('github', {});
  const shop = host.repository('team/shop', SHOP, TOKEN);
  const env = scratchEnv({
    SEXTANT_SERVER_URL: server.url,
    SEXTANT_API_TOKEN: acme.login,
    SEXTANT_GIT_CREDENTIAL: TOKEN,
  });
  // Not at once, since this process is the server.
  const team = (line: string) =>
    new Promise<string>((resolve) => {
      execFile(process.execPath, [CLI, 'team', ...line.split(' ')], { env }, (error, stdout, stderr) =>
        resolve(error ? `exit ${error.code}: ${stderr}` : stdout),
      );
    });
  expect(await team(`repo add ${shop.url} --wait`)).toMatch(/^exit 1: .*failed: .*it needs a credential/);
  expect((await acme.agent.call('ingestion_report')).text).toMatch(/its last sync failed: .*it needs a credential/);
  expect(await team('repo set shop --credential --exclude checkout.ts x --wait')).toContain(
    `exclude: checkout.ts  x\nstate: synced\nrevision: ${headOf(shop.root)}`,
  );
  const { run_id } = JSON.parse(await team('repo sync shop --wait --json'));
  expect(await team('repo ingestion shop')).toMatch(new RegExp(`${run_id} +done .* 2 +1 +0 +1 +0 `));
  expect(await team(`repo ingestion shop ${run_id} --limit 1`)).toMatch(
    /checkout.ts +skipped +excluded.*\n.*--offset 1/,
  );
  expect(await team('repo list')).toMatch(/team\/shop +synced/);
  expect(await team('repo stop shop')).toContain('No sync');
  expect(await team(`repo remove shop --confirm ${shop.name}`)).toBe(`Removed ${shop.name}.\n`);

  listed.push({ path: 'team/fork', fork: true });
  const [id] = /provider-\w+/.exec(await team(`providers add ${url} --provider github --credential`));
  expect(await team(`providers set ${id} --forks`)).toContain('also adds: forks\n');
  expect(await team(`providers refresh ${id}`)).toContain('added: 1\n  127.0.0.1/team/fork\n');
  expect(await team(`providers remove ${id}`)).toContain('stay: 1');
});
