import { expect, test } from 'vitest';
import { now } from '../../../src/team/store/team-store.js';
import { onEachStore } from '../support.js';
import { ACCOUNTS, codeOf, PASSWORD, useServer } from './support.js';

const [ACCEPT, PREVIEW, PLATFORM, ME] = ['invitations/accept', 'invitations/preview', 'platform', 'me'].map(
  (name) => `${ACCOUNTS}/${name}`,
);
const SHOP = '/api/v1/repos/shop';

onEachStore((newStore) => {
  const world = useServer(newStore);

  test('the platform founds an organisation, and has no way in once it has an owner', async () => {
    const { user, from, as } = await world();
    const root = await user('root', undefined, 'root');
    const create = (slug: string, owner_email: string) =>
      root.person.post(`${PLATFORM}/orgs`, { slug, owner_email, default_access: 'NONE' });
    expect(codeOf(await create('new', root.email))).toBe('400 invalid_argument');
    for (const slug of ['Has Space', 'org-0123456789ab'])
      expect(codeOf(await create(slug, 'a@example.test'))).toBe('400 invalid_argument');
    const lost = (await create('new', 'typo@example.test')).body.invitation;
    expect(codeOf(await create('new', 'a@example.test'))).toBe('409 name_taken');
    const reinvite = () =>
      root.person.post(`${PLATFORM}/orgs/new/owner-invitation`, { owner_email: 'Ada@example.test' });
    const { token } = (await reinvite()).body.invitation;
    expect(codeOf(await from(1).post(PREVIEW, { token: lost.token }))).toBe('404 unknown_invitation');

    const accept = () => from(1).post(ACCEPT, { token, password: PASSWORD, name: 'Ada', return_token: true });
    const answers = await Promise.all([accept(), accept()]);
    const [joined, ...others] = answers.filter(({ status }) => status === 200);
    expect(others).toEqual([]);
    const ada = as(joined.body.token);
    expect((await ada.get(ME)).body).toMatchObject({
      user: { email: 'ada@example.test', name: 'Ada' },
      organisations: [{ slug: 'new', role: 'owner', default_access: 'NONE' }],
    });
    expect((await ada.get(`${ACCOUNTS}/orgs/new/audit`)).body.entries).toMatchObject([
      { operation: 'join_organisation', email: 'ada@example.test' },
    ]);
    expect(codeOf(await reinvite())).toBe('409 already_owned');
    expect((await root.person.get(`${PLATFORM}/orgs?limit=1`)).body).toMatchObject({
      organisations: [{ slug: 'new', members: 1 }],
      next_cursor: 'new',
    });
  });

  test('platform admins suspend and promote anyone but root', async () => {
    const { server, path, user, owner, from } = await world();
    const [root, admin] = [await user('root', undefined, 'root'), await user('admin')];
    const change = (actor, { email }, body) => actor.person.put(`${PLATFORM}/users/${email}`, body).then(codeOf);
    expect(await change(root, admin, { standing: 'admin' })).toBe('200');
    for (const body of [{ standing: 'standard' }, { suspended: true }])
      expect(await change(admin, root, body)).toBe('403 forbidden');
    expect(await change(admin, admin, { standing: 'root' })).toBe('400 invalid_argument');
    expect(await change(admin, owner, { suspended: true })).toBe('409 last_owner');
    expect(await change(admin, owner, { suspended: true, force: true })).toBe('200');
    expect((await from(1).post(`${ACCOUNTS}/login`, { email: owner.email, password: PASSWORD })).text).toContain(
      'suspended',
    );
    expect(codeOf(await owner.agent.get(path))).toBe('401 unauthorized');
    await change(admin, owner, { suspended: false });
    expect([(await owner.agent.get(path)).status, (await owner.person.get(path)).status]).toEqual([200, 401]);

    const { token } = (await admin.person.post(`${PLATFORM}/orgs`, { slug: 'unowned', owner_email: admin.email })).body
      .invitation;
    await change(root, admin, { standing: 'standard' });
    expect(codeOf(await admin.person.post(ACCEPT, { token }))).toBe('404 unknown_invitation');

    const emails = [];
    for (let cursor = ''; cursor !== null;) {
      const { body, text } = await root.person.get(`${PLATFORM}/users?limit=2&cursor=${cursor}`);
      expect(text).not.toContain('argon');
      emails.push(...body.users.map(({ email }) => email));
      cursor = body.next_cursor;
    }
    const stored = await server.store.read((db) => db.selectFrom('users').select('email').orderBy('email').execute());
    expect(emails).toEqual(stored.map(({ email }) => email));
  });

  test('an invitation neither shows nor opens an account that exists', async () => {
    const { path, owner, user, from, org } = await world();
    const [known, other, root] = [await user('known'), await user('other'), await user('root', undefined, 'root')];
    const invite = async (email: string) => (await owner.person.post(`${path}/invitations`, { email })).body.invitation;
    const [forKnown, forNew] = [await invite(known.email), await invite('new@example.test')];
    expect(Object.keys(forKnown)).toEqual(Object.keys(forNew));
    const weakly = ({ token }) => from(1).post(ACCEPT, { token, password: 'short' });
    expect((await weakly(forKnown)).text).toBe((await weakly(forNew)).text);
    const { token } = forKnown;
    expect(codeOf(await from(1).post(ACCEPT, { token, password: 'the inviter chose this' }))).toBe('401 unauthorized');
    expect(codeOf(await from(1).post(ACCEPT, { token }))).toBe('400 missing_argument');
    for (const client of [other.person, known.agent])
      expect(codeOf(await client.post(ACCEPT, { token }))).toBe('403 forbidden');
    expect((await known.person.post(ACCEPT, { token })).body.invitation).toMatchObject({
      role: 'member',
      organisation: { id: org.id },
    });
    expect(codeOf(await known.person.post(ACCEPT, { token }))).toBe('404 unknown_invitation');
    expect(
      (await from(1).post(ACCEPT, { token: (await invite(other.email)).token, password: PASSWORD })).body.user.id,
    ).toBe(other.id);
    expect(codeOf(await root.person.post(ACCEPT, { token: (await invite(root.email)).token }))).toBe('403 forbidden');
    expect(codeOf(await owner.person.post(`${path}/invitations`, { email: known.email }))).toBe('409 already_member');
    expect((await owner.person.get(`${path}/invitations`)).text).not.toMatch(/sxi_|hash/);
  });

  test('an invitation ends when it expires, is revoked or replaced, or its maker could no longer make it', async () => {
    const { server, path, owner, user, from } = await world();
    const second = await user('second', 'owner');
    const invite = async (name: string, role = 'member', by = owner) =>
      (await by.person.post(`${path}/invitations`, { email: `${name}@example.test`, role })).body.invitation;
    const areOpen = (...all) =>
      Promise.all(all.map(async ({ token }) => (await from(1).post(PREVIEW, { token })).status === 200));
    const [expired, revoked, replaced, kept] = [
      await invite('a'),
      await invite('b'),
      await invite('c'),
      await invite('c'),
    ];
    await server.store.change((db) =>
      db
        .updateTable('invitations')
        .set({ expires_at: now(-1) })
        .where('id', '=', expired.id)
        .execute(),
    );
    await owner.person.delete(`${path}/invitations/${revoked.email}`);
    const theirs = [await invite('d', 'owner', second), await invite('e', 'admin', second)];
    await owner.person.put(`${path}/members/${second.id}`, { role: 'admin' });
    expect(await areOpen(expired, revoked, replaced, kept, ...theirs)).toEqual([
      false,
      false,
      false,
      true,
      false,
      true,
    ]);
    await owner.person.delete(`${path}/members/${second.id}`);
    expect(await areOpen(kept, theirs[1])).toEqual([true, false]);
  });

  test('only an owner makes or unmakes owners, and the last active one stays', async () => {
    const { path, owner, user } = await world();
    const [admin, second] = [await user('admin', 'admin'), await user('second', 'owner')];
    const change = (actor, { id }, body) => actor.person.put(`${path}/members/${id}`, body);
    const { id } = (await owner.person.post(`${path}/invitations`, { email: 'o@example.test', role: 'owner' })).body
      .invitation;
    const byAdmin = await Promise.all([
      change(admin, admin, { role: 'owner' }),
      change(admin, second, { role: 'member' }),
      change(admin, second, { suspended: true }),
      admin.person.delete(`${path}/members/${second.id}`),
      admin.person.post(`${path}/invitations`, { email: 'x@example.test', role: 'owner' }),
      admin.person.post(`${path}/invitations`, { email: 'o@example.test' }),
      admin.person.delete(`${path}/invitations/${id}`),
    ]);
    expect(new Set(byAdmin.map(codeOf))).toEqual(new Set(['403 forbidden']));
    await change(owner, second, { suspended: true });
    expect(codeOf(await second.agent.get(path))).toBe('403 forbidden');
    const alone = [
      change(owner, owner, { role: 'admin' }),
      change(owner, owner, { suspended: true }),
      owner.person.delete(`${path}/membership`),
    ];
    expect(new Set((await Promise.all(alone)).map(codeOf))).toEqual(new Set(['409 last_owner']));
    await change(owner, second, { suspended: false });
    const leaving = await Promise.all([owner, second].map(({ person }) => person.delete(`${path}/membership`)));
    expect(leaving.map(codeOf).sort()).toEqual(['200', '409 last_owner']);
  });

  test('the view of effective access says why, and agrees with the policy', async () => {
    const { server, org, path, owner, user } = await world();
    const [plain, teamed, barred, guest, paused] = [
      await user('plain', 'member'),
      await user('teamed', 'member'),
      await user('barred', 'member'),
      await user('guest', 'guest'),
      await user('paused', 'member'),
    ];
    await server.folder(org, 'shop', '/nowhere', owner);
    for (const [name, level] of [
      ['Back end/API', 'ADMIN'],
      ['readers', 'read'],
    ]) {
      await owner.person.post(`${path}/teams`, { name });
      for (const { email } of [teamed, barred, barred])
        await owner.person.put(`${path}/teams/${encodeURIComponent(name)}/members/${email}`);
      await owner.person.put(`${SHOP}/grants/teams/${encodeURIComponent(name)}`, { level });
    }
    expect(codeOf(await owner.person.post(`${path}/teams`, { name: 'READERS' }))).toBe('409 name_taken');
    await teamed.person.put(`${SHOP}/grants/users/${barred.email}`, { level: 'NONE' });
    await owner.person.put(`${path}/members/${paused.id}`, { suspended: true });
    const view = async () =>
      Object.fromEntries(
        (await owner.agent.get(`${SHOP}/access`)).body.members.map(({ user_id, level, reason, teams }) => [
          user_id,
          [level, reason, ...teams].join(' '),
        ]),
      );
    expect(await view()).toEqual({
      [owner.id]: 'ADMIN direct',
      [plain.id]: 'READ default',
      [teamed.id]: 'ADMIN team Back end/API',
      [barred.id]: 'NONE direct',
      [guest.id]: 'NONE guest',
      [paused.id]: 'NONE suspended',
    });
    const tries = () =>
      Promise.all([plain, teamed, barred].map(({ agent }) => agent.get(`${SHOP}/grants`).then(codeOf)));
    expect(await tries()).toEqual(['403 forbidden', '200', '404 unknown_repo']);

    await owner.person.delete(`${SHOP}/grants/users/${barred.id}`);
    await owner.person.delete(`${path}/teams/${encodeURIComponent('back end/api')}`);
    await owner.person.delete(`${path}/teams/readers/members/${teamed.id}`);
    await owner.person.put(`${path}/teams/readers`, { name: 'visitors' });
    await owner.person.put(path, { default_access: 'NONE' });
    expect(await view()).toMatchObject({ [teamed.id]: 'NONE default', [barred.id]: 'READ team visitors' });
    expect(await tries()).toEqual(['404 unknown_repo', '404 unknown_repo', '403 forbidden']);
    expect((await owner.person.get(`${SHOP}/grants`)).body.grants.map(({ subject }) => subject)).toEqual([
      'visitors',
      owner.email,
    ]);
  });

  test('no padding keeps what a request did out of its audit entry', async () => {
    const { server, org, path, owner, user } = await world();
    const member = await user('member', 'member');
    const padding = new URLSearchParams(Array.from({ length: 30 }, (_, n) => [`p${n}`, 'x'.repeat(300)]));
    const padded = await owner.person.put(`${path}/members/${member.email}?${padding}`, { role: 'admin' });
    expect(codeOf(padded)).toBe('400 invalid_argument');
    await server.folder(org, 'shop', '/nowhere', owner);
    await owner.agent.call('get_pr_context', { files: Array(20).fill('y'.repeat(300)), base: 'main' });
    await owner.agent.call('ast_grep_dump', { source: 'charge(card)', lang: 'ts' });
    const { entries } = (await owner.person.get(`${path}/audit`)).body;
    expect(entries.map((entry) => entry.arguments)).toMatchObject([
      { source: { bytes: 12 }, lang: 'ts' },
      { base: 'main', '…': { sha256: expect.any(String) } },
      { user: member.email, role: 'admin' },
    ]);
  });

  test("another organisation's ids are refused as ids that do not exist", async () => {
    const [{ server, org, path, owner }, rival] = [await world(), await world()];
    await server.folder(org, 'shop', '/nowhere', owner);
    await owner.person.post(`${path}/teams`, { name: 'ours' });
    const { team } = (await rival.owner.person.post(`${rival.path}/teams`, { name: 'theirs' })).body;
    const { invitation } = (await rival.owner.person.post(`${rival.path}/invitations`, { email: 'x@example.test' }))
      .body;
    for (const [method, prefix, id, body] of [
      ['PUT', `${SHOP}/grants/users`, rival.owner.id, { level: 'READ' }],
      ['PUT', `${SHOP}/grants/teams`, team.id, { level: 'READ' }],
      ['PUT', `${path}/teams/ours/members`, rival.owner.email, {}],
      ['PUT', `${path}/members`, rival.owner.id, { role: 'guest' }],
      ['DELETE', `${path}/members`, rival.owner.email],
      ['DELETE', `${path}/teams`, team.id],
      ['DELETE', `${path}/keys`, rival.owner.keyId],
      ['DELETE', `${path}/invitations`, invitation.id],
    ]) {
      const [theirs, none] = await Promise.all(
        [id, 'none-such'].map((each) => owner.person.send(method, `${prefix}/${each}`, body)),
      );
      expect([theirs.status, theirs.text.replace(id, 'none-such')]).toEqual([404, none.text]);
    }
  });

  test('a member who is removed and comes back has no grant, team or key', async () => {
    const { server, org, path, owner, user } = await world();
    const member = await user('member', 'member');
    await server.grant(await server.folder(org, 'shop', '/nowhere', owner), member.id, 'ADMIN');
    await owner.person.post(`${path}/teams`, { name: 'core' });
    await owner.person.put(`${path}/teams/core/members/${member.id}`);
    expect(codeOf(await owner.person.delete(`${path}/members/${member.email}`))).toBe('200');
    const { token } = (await owner.person.post(`${path}/invitations`, { email: member.email })).body.invitation;
    await member.person.post(ACCEPT, { token });
    expect((await member.person.get(`${path}/teams`)).body.teams).toMatchObject([{ name: 'core', members: [] }]);
    expect(codeOf(await member.person.get(`${SHOP}/grants`))).toBe('403 forbidden');
    expect((await member.agent.get(path)).text).toContain('revoked');
  });

  test('a key is shown once, knows one organisation, and is revoked by its owner, a manager or itself', async () => {
    const [{ server, org, path, owner, user, as }, second] = [await world(), await world()];
    const member = await user('member', 'member');
    await server.insert('members', { org_id: second.org.id, user_id: member.id, role: 'guest', created_at: now() });
    const make = async (body = {}) => (await member.person.post(`${path}/keys`, { name: 'laptop', ...body })).body.key;
    const keys = [await make({ expires_in_days: 2 }), await make(), await make()];
    expect((Date.parse(keys[0].expires_at) - Date.now()) / 3_600_000).toBeCloseTo(48, 0);
    expect((await as(keys[0].token).get(ME)).body.organisations).toMatchObject([{ id: org.id }]);
    const listed = await member.person.get(`${path}/keys`);
    expect(listed.body.keys.map(({ email }) => email)).toEqual(Array(4).fill(member.email));
    expect(listed.text).not.toMatch(/sxk_|hash/);
    expect((await owner.person.get(`${path}/keys`)).body.keys).toHaveLength(5);
    expect(codeOf(await member.person.delete(`${path}/keys/${owner.keyId}`))).toBe('404 unknown_key');
    expect(codeOf(await owner.agent.delete(`${path}/keys/${keys[0].id}`))).toBe('404 unknown_key');
    for (const [at, client] of [member.person, owner.person, as(keys[2].token)].entries()) {
      expect((await client.delete(`${path}/keys/${keys[at].id}`)).body.key.status).toBe('revoked');
      expect(codeOf(await as(keys[at].token).get(ME))).toBe('401 unauthorized');
    }
    expect((await member.person.get(`${path}/keys`)).body.keys).toHaveLength(1);
    expect((await member.person.get(`${path}/keys?include_ended=true`)).body.keys).toHaveLength(4);
  });
});
