import { mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { expect, test, vi } from 'vitest';
import { REPOSITORY_COMMANDS } from '../../../src/surfaces/cli/team/commands/repositories.js';
import { withoutServerPaths } from '../../../src/team/jobs/job-error.js';
import { committed, git } from '../../hooks/support.js';
import { refusal } from '../../http/support.js';
import { makeLink } from '../../support/platform.js';
import { unpack } from '../../support/txtar.js';
import { SHOP } from '../../surfaces/built.js';
import { onEachStore } from '../support.js';
import { apiOf, commit, headOf, teamWith } from './support.js';

const API = apiOf('shop');

test.each([
  ['./src', `If the server runs on this machine, give ${resolve('src')}`],
  ['code/shop', "the folder's whole path on the server"],
  ['example.com/acme/shop', 'Give a URL such as https://'],
])('`team repo add %s` says what to give instead, and asks no server', (source, advice) => {
  const add = REPOSITORY_COMMANDS.find(({ usage }) => usage.startsWith('repo add'));
  const run = () => add.run({ source }, undefined);
  expect(run).toThrow(`"${source}" is neither a URL nor an absolute path.`);
  expect(run).toThrow(advice);
});

test.each([
  ["fatal: '/mnt/my code/shop/.git' is damaged", "fatal: '…' is damaged"],
  ['cannot open /mnt/code/shop/x: Permission denied', 'cannot open …: Permission denied'],
  ['/var/our cache/scratch-a1/tree/shop/src/a.ts is gone.', 'src/a.ts is gone.'],
  ['no room in /var/our cache/scratch-a1/index.', 'no room in ….'],
  [String.raw`cannot lock C:\cache\team\x`, 'cannot lock …'],
  ["unable to access 'https://host:8443/a/b.git/': 500"],
  ['It has no branch named release/1, and src/*/a.ts or **/b.ts is fine.'],
])("a job's error names no path of the server: %s", (message, expected = message) => {
  expect(withoutServerPaths(message, ['/var/our cache'])).toBe(expected);
});

onEachStore((newStore) => {
  test('a folder must be one that the operator allows for that organisation, at every sync', async () => {
    const mount = unpack('-- open/app/a.py --\ndef plain(): pass\n-- open/theirs/a.py --\n-- closed/a.py --\n', {
      useGit: false,
    });
    const [open, outside] = [join(mount, 'open'), committed(SHOP)];
    makeLink(join(mount, 'closed'), join(open, 'link'));
    mkdirSync(join(open, 'pointer'));
    writeFileSync(join(open, 'pointer/.git'), `gitdir: ${outside.root}/.git\n`);
    const SEXTANT_TEAM_FOLDERS = [open, `rival=${open}/theirs`].join(delimiter);
    const server = await teamWith({ ...(await newStore()), SEXTANT_TEAM_FOLDERS });
    const [acme, rival] = [await server.tenant('acme'), await server.tenant('rival')];
    expect((await acme.person.get(`${acme.base}/sources`)).body.folders).toEqual([open]);

    const places = ['closed', 'missing', 'open/link', 'open/../closed', 'open/theirs', 'open', 'open/app/a.py'];
    const refused = await Promise.all(places.map((place) => acme.add({ folder: `${mount}/${place}` })));
    expect(refused[0]).toMatchObject(refusal(403, 'source_refused'));
    expect(new Set(refused.map(({ text }) => text)).size).toBe(1);
    expect((await acme.add({ folder: join(open, 'pointer') })).text).toContain('.git leads to');
    expect(await acme.add({ folder: join(open, 'app'), branch: 'main' })).toMatchObject(
      refusal(400, 'invalid_argument'),
    );
    expect(await server.rows('repositories')).toEqual([]);

    expect((await rival.add({ folder: join(open, 'theirs') })).status).toBe(201);
    await acme.run(acme.add({ folder: join(open, 'app') }));
    renameSync(join(open, 'app'), join(open, 'was-app'));
    makeLink(join(mount, 'closed'), join(open, 'app'));
    const failed = await acme.sync(apiOf('app'));
    expect((await acme.agent.call('search', { query: 'plain' })).text).toContain('a.py');
    expect((await acme.agent.call('repo_status')).body).toMatchObject({
      stale: true,
      sync: { state: 'failed', last_failure: { run_id: failed.id, error: expect.stringContaining('no folder') } },
    });
  });

  test('patterns narrow the index of one organisation, and a graph is shared only under equal ones', async () => {
    const server = await teamWith(await newStore());
    const [acme, rival] = [await server.tenant('acme'), await server.tenant('rival')];
    const { root } = committed(
      `${SHOP}-- tools/a b.py --\ndef tool(): pass\n-- .sextant.yaml --\nexclude: [checkout.ts]\n`,
    );
    const sources = async ({ person }) => {
      const { last_successful } = (await person.get(`${API}/ingestion`)).body;
      const { files } = (await person.get(`${API}/ingestion/${last_successful.run_id}`)).body;
      return files.filter(({ reason }) => reason === 'source').map(({ file }) => file);
    };
    const finds = async ({ agent }, symbol) => (await agent.call('read_symbol', { symbol })).status === 200;
    const added = acme.add({ folder: root, name: 'shop', exclude: [' a b.py ', '!checkout.ts'] });
    expect((await added).body).toMatchObject({ exclude: ['a b.py', '!checkout.ts'], embedding: { status: 'off' } });
    await acme.run(added);
    await rival.run(rival.add({ folder: root, name: 'shop' }));
    expect([await sources(acme), await sources(rival)]).toEqual([['src/store.ts'], ['src/store.ts', 'tools/a b.py']]);
    expect([await finds(acme, 'tool'), await finds(rival, 'tool')]).toEqual([false, true]);
    expect((await acme.agent.call('ingestion_report', { file: 'tools/a b.py' })).body.detail).toBe(
      `the repository's settings: exclude has "a b.py"`,
    );

    const set = (body) => acme.person.put(`${API}/settings`, body);
    expect(await set({ include: ['../x'] })).toMatchObject(refusal(400, 'invalid_argument'));
    expect((await set({ exclude: ['a b.py', '!checkout.ts'] })).body.run_id).toBeNull();
    await acme.run(set({ exclude: [] }));
    expect(await server.rows('snapshots')).toHaveLength(2);
    expect(await finds(acme, 'tool')).toBe(true);
    await acme.run(set({ include: ['tools/'] }));
    expect([await finds(acme, 'encodeItem'), await finds(rival, 'encodeItem')]).toEqual([false, true]);
  });

  test('each sync gets a trend point and follows permanent ids, and the status names the synced revision', async () => {
    const server = await teamWith({ ...(await newStore()), SEXTANT_TEAM_TREND: 'on' });
    const [acme, { root, replace }] = [await server.tenant('acme'), committed(SHOP)];
    const measured = (count: number) =>
      vi.waitUntil(async () => (await server.rows('trend_points')).length === count, { timeout: 40_000 });
    await acme.run(acme.add({ folder: root, name: 'shop' }));
    await measured(1);
    expect(await server.rows('identity_files')).toHaveLength(2);
    const first = headOf(root);
    git(root, 'mv', 'src/checkout.ts', 'src/order.ts');
    replace('src/store.ts', 'trim', 'toLowerCase');
    const second = commit(root);
    await acme.sync(API);
    await measured(2);
    const { points } = (await acme.agent.call('repo_trend')).body;
    expect(points.map((point) => point.commit)).toEqual([second, first]);
    expect(JSON.stringify(await server.rows('identity_places'))).toContain('src/checkout.ts');

    const { synced_at } = (await acme.person.get(`${API}/settings`)).body;
    expect((await acme.agent.call('repo_status')).body).toMatchObject({
      git: { commit: second, branch: null },
      indexed_at: synced_at,
      stale: false,
      sync: { state: 'synced', last_failure: null },
    });

    await acme.run(acme.person.put(`${API}/settings`, { exclude: ['order.ts'] }));
    const [narrowed] = (await acme.agent.call('repo_trend')).body.points;
    expect([narrowed.commit, narrowed.lines]).toEqual([second, points[0].lines - 4]);
  });
});
