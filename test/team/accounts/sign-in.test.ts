import { expect, test } from 'vitest';
import { requireGoodPassword } from '../../../src/team/accounts/passwords.js';
import { setupNotice } from '../../../src/team/accounts/setup.js';
import { sweepAccounts } from '../../../src/team/accounts/sweep.js';
import { teamSettingsOf } from '../../../src/team/settings.js';
import { now } from '../../../src/team/store/team-store.js';
import { hashOfToken } from '../../../src/team/access/tokens.js';
import { onEachStore, startTeam } from '../support.js';
import { ACCOUNTS, codeOf, PASSWORD, useServer } from './support.js';

const [LOGIN, SETUP, ME] = ['login', 'setup', 'me'].map((name) => `${ACCOUNTS}/${name}`);
const tally = (responses) => responses.reduce((all, { status }) => ({ ...all, [status]: (all[status] ?? 0) + 1 }), {});

test.each([
  'short one',
  'x'.repeat(257),
  'aaaaaaaaaaaaaa',
  'Password1234!',
  '123456789012',
  'qwertyuiop123',
  'lovelace@example.test',
  'Lovelace1815',
])('the password %s is refused', (password) =>
  expect(() => requireGoodPassword(password, 'lovelace@example.test')).toThrow(/password/),
);

test.each([PASSWORD, 'my password is a marble', 'kT9#vq2LmZ0x', '春の海ひねもすのたりのたりかな'])(
  'the password %s is taken',
  (password) => expect(() => requireGoodPassword(password, 'lovelace@example.test')).not.toThrow(),
);

test.each([
  ['SEXTANT_TRUSTED_PROXIES', '1'],
  ['SEXTANT_TRUSTED_PROXIES', 'true'],
  ['SEXTANT_SETUP_TOKEN', 'short'],
])('%s=%s is refused by name', (name, value) => expect(() => teamSettingsOf({ [name]: value })).toThrow(name));

onEachStore((newStore) => {
  const world = useServer(newStore);

  test('of two servers that race with their own tokens, one makes root', async () => {
    const first = await startTeam(await newStore());
    const servers = [first, await startTeam(first.env)];
    const tokens = await Promise.all(
      servers.map(async ({ store }) => /sxs_\w+/.exec(await setupNotice(store, undefined))[0]),
    );
    const setUp = (at: number, token: string) =>
      servers[at].anyone.post(SETUP, { token, email: `Root${at}@example.test`, password: PASSWORD });
    expect(codeOf(await setUp(0, 'sxs_wrong'))).toBe('401 unauthorized');
    expect((await first.anyone.get(SETUP)).body).toEqual({ needs_setup: true });
    const answers = await Promise.all([setUp(0, tokens[1]), setUp(1, tokens[0])]);
    expect(answers.map(codeOf).sort()).toEqual(['201', '409 already_set_up']);
    const users = await first.store.read((db) => db.selectFrom('users').selectAll().execute());
    expect(users).toMatchObject([
      { standing: 'root', password_hash: expect.stringMatching(/^\$argon2id\$v=19\$m=19456,t=2,p=1\$/) },
    ]);
    expect((await first.anyone.get(SETUP)).body).toEqual({ needs_setup: false });
    expect(await setupNotice(first.store, undefined)).toBeUndefined();
  }, 60_000);

  test("the operator's token is the only one, and a forwarded address counts for nothing without a trusted proxy", async () => {
    const token = 'chosen-by-the-operator';
    const { store, anyone } = await startTeam({ ...(await newStore()), SEXTANT_SETUP_TOKEN: token });
    expect(await setupNotice(store, token)).not.toContain(token);
    const [other] = /sxs_\w+/.exec(await setupNotice(store, undefined));
    const setUp = (given: string, host = 0) =>
      anyone
        .with({ 'x-forwarded-for': `198.51.100.${host}` })
        .post(SETUP, { token: given, email: 'root@example.test', password: PASSWORD });
    expect(tally(await Promise.all(Array.from({ length: 12 }, (_, n) => setUp(other, n))))).toEqual({
      401: 10,
      429: 2,
    });
    await store.write(null, (db) =>
      db
        .updateTable('attempts')
        .set({ reset_at: now(-1) })
        .execute(),
    );
    expect(codeOf(await setUp(token))).toBe('201');
  }, 60_000);

  test('a browser gets a cookie and no token, a program the reverse, and signing out ends it', async () => {
    const { server, owner, org, from } = await world();
    const given = { email: ` ${owner.email.toUpperCase()}`, password: PASSWORD };
    const local = await server.anyone.post(LOGIN, given);
    const cookie = local.headers.get('set-cookie');
    expect(cookie).toMatch(/^sextant_login=sxl_\w+; Path=\/; Expires=[^;]+; HttpOnly; SameSite=Strict$/);
    expect(local.text).not.toMatch(/sxl_|argon/);
    expect((await from(1).post(LOGIN, given)).headers.get('set-cookie')).toContain('; Secure');
    const program = await server.anyone.post(LOGIN, { ...given, return_token: true });
    expect([program.body.token, program.headers.get('set-cookie')]).toEqual([expect.stringMatching(/^sxl_/), null]);

    const browser = server.anyone.with({ cookie: cookie.split(';')[0] });
    expect((await browser.get(ME)).body).toMatchObject({
      user: { id: owner.id },
      organisations: [{ slug: org.slug, role: 'owner' }],
    });
    expect((await browser.post(`${ACCOUNTS}/logout`)).headers.get('set-cookie')).toContain('Max-Age=0');
    expect(codeOf(await browser.get(ME))).toBe('401 unauthorized');
  });

  test('an unknown email is refused as a wrong password is, and the log names the user and keeps no password', async () => {
    const { owner, user, from } = await world();
    const wrong = await from(1).post(LOGIN, { email: owner.email, password: 'another long secret' });
    for (const given of [
      { email: 'nobody@example.test', password: PASSWORD },
      { email: PASSWORD, password: 'x'.repeat(100_000) },
    ])
      expect(await from(1).post(LOGIN, given)).toMatchObject({ status: 401, text: wrong.text });
    await from(1).post(LOGIN, { email: owner.email, password: PASSWORD });
    const { text, body } = await (
      await user('operator', undefined, 'admin')
    ).person.get(`${ACCOUNTS}/platform/audit?operation=sign_in&limit=4`);
    expect(body.entries.map(({ outcome, email }) => [outcome, email])).toEqual([
      ['ok', owner.email],
      ['denied', null],
      ['denied', null],
      ['denied', null],
    ]);
    expect(text).not.toMatch(/otter|another long/);
  });

  test('guesses sent at once stop at the limit, and one address cannot lock the owner out', async () => {
    const { owner, from } = await world();
    const answers = await Promise.all(
      Array.from({ length: 25 }, (_, n) => from(1).post(LOGIN, { email: owner.email, password: `guess ${n}` })),
    );
    expect(tally(answers)).toEqual({ 401: 10, 429: 15 });
    const right = { email: owner.email, password: PASSWORD };
    const refused = await from(1).post(LOGIN, right);
    expect(codeOf(refused)).toBe('429 rate_limited');
    expect(Number(refused.headers.get('retry-after'))).toBeGreaterThan(800);
    const madeUp = from(1).with({ 'x-forwarded-for': `203.0.113.9, ${from(1).headers['x-forwarded-for']}` });
    expect(codeOf(await madeUp.post(LOGIN, right))).toBe('429 rate_limited');
    expect(codeOf(await from(2).post(LOGIN, right))).toBe('200');
  }, 30_000);

  test('an account is limited across addresses, and an IPv6 network as one address', async () => {
    const { server, owner, from } = await world();
    // One that is too long costs no hash.
    const given = { email: owner.email, password: 'x'.repeat(300) };
    expect(tally(await Promise.all(Array.from({ length: 53 }, (_, n) => from(n).post(LOGIN, given))))).toEqual({
      401: 50,
      429: 3,
    });
    const preview = (n: number) =>
      server.anyone
        .with({ 'x-forwarded-for': `2001:db8::${n}` })
        .post(`${ACCOUNTS}/invitations/preview`, { token: 'sxi_wrong' });
    expect(tally(await Promise.all(Array.from({ length: 102 }, (_, n) => preview(n))))).toEqual({ 404: 100, 429: 2 });
  }, 30_000);

  test('a new password ends the other sign-ins, and matches however its letters are composed', async () => {
    const { owner, from, as } = await world();
    const signIn = (password: string) => from(1).post(LOGIN, { email: owner.email, password, return_token: true });
    const other = as((await signIn(PASSWORD)).body.token);
    const change = (current_password: string, new_password: string) =>
      owner.person.put(`${ME}/password`, { current_password, new_password });
    expect(codeOf(await change('not it', 'crème brûlée tonight'))).toBe('403 wrong_password');
    expect(codeOf(await change(PASSWORD, 'short'))).toBe('400 weak_password');
    expect((await change(PASSWORD, 'crème brûlée tonight')).body).toEqual({ ended_sign_ins: 1 });
    const after = [
      await other.get(ME),
      await owner.person.get(ME),
      await signIn(PASSWORD),
      await signIn('crème brûlée tonight'.normalize('NFD')),
    ];
    expect(after.map(({ status }) => status)).toEqual([401, 200, 401, 200]);
  });

  test('the chore deletes what has expired, and nothing else', async () => {
    const { server, org, owner } = await world();
    const [old, fresh] = [now(-1), now(60_000)].map((at) => ({ at, id: hashOfToken(at) }));
    for (const { at, id } of [old, fresh]) {
      const row = { id, hash: id, created_at: at, expires_at: at };
      await server.insert('logins', { ...row, user_id: owner.id });
      await server.insert('invitations', { ...row, org_id: org.id, email: id, role: 'guest', invited_by: owner.id });
      await server.insert('setup_tokens', { hash: id, expires_at: at });
      await server.insert('attempts', { key: id, count: 1, reset_at: at });
    }
    await sweepAccounts(server.store);
    for (const [table, column] of [
      ['logins', 'hash'],
      ['invitations', 'hash'],
      ['setup_tokens', 'hash'],
      ['attempts', 'key'],
    ])
      expect(
        await server.store.read((db) =>
          db.selectFrom(table).select(column).where(column, 'in', [old.id, fresh.id]).execute(),
        ),
      ).toEqual([{ [column]: fresh.id }]);
  });
});
