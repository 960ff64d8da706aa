/** Two organisations, and every kind of caller. What each may do is written here, apart from the policy. */
import { newToken } from '../../../src/team/access/tokens.js';
import { now } from '../../../src/team/store/team-store.js';
import { committed } from '../../hooks/support.js';
import { SHOP } from '../../surfaces/built.js';
import { bearer, clientOf, inChat, startTeam, type openTeam } from '../support.js';

type Server = Awaited<ReturnType<typeof openTeam>>;

export interface Caller {
  name: string;
  client: ReturnType<typeof clientOf>;
  /** What it has: any of account, person, platform, membership, insider, management, chat, read, write and admin. */
  has: Set<string>;
}

/** One organisation with a synced repository. */
export async function worldOn(store: Record<string, string>) {
  const [server, shop] = [
    await startTeam({ ...store, SEXTANT_RATE_LIMIT: '0', SEXTANT_TEAM_TREND: 'on' }),
    committed(SHOP),
  ];
  const org = await server.organisation('acme');
  const founder = await server.user('founder', org, 'owner');
  const repo = await server.folder(org, 'shop', shop.root, founder);
  await server.sync(repo);
  const theirs = committed(`${SHOP}-- src/canary.ts --\nexport function checkoutCanary() {}\n`);
  return { server, org, repo, founder, addRival: () => rivalOf(server, shop.root, theirs.root) };
}

export async function callersOf(server: Server, org, repo, rival): Promise<Caller[]> {
  const callers: Caller[] = [];
  const add = (name: string, client, has = '') => callers.push({ name, client, has: new Set(has.split(' ')) });
  const change = (table, column, id, values) =>
    server.store.change((db) => db.updateTable(table).set(values).where(column, '=', id).execute());
  const member = async (name: string, role: string, level?: string) => {
    const user = await server.user(name, org, role);
    if (level) await server.grant(repo, user.id, level);
    return user;
  };
  const inTeam = async (user, level: string) => {
    await server.insert('team_members', { org_id: org.id, team_id: `${user.id}-${level}`, user_id: user.id });
    await server.grant(repo, `${user.id}-${level}`, level, 'team');
  };
  const GUEST = 'account membership chat';
  const IN = `${GUEST} insider`;

  add('nobody', server.anyone);
  add('a made-up key', clientOf(server.url, bearer(newToken('key').token)));
  const root = await server.user('root', org, 'owner', 'root');
  add("root's key", root.agent, 'account');
  add('root', root.person, 'account person platform');
  add(
    'a platform admin who is no member',
    (await server.user('operator', org, undefined, 'admin')).person,
    'account person platform',
  );

  add('an owner', (await member('owner', 'owner')).person, `${IN} person management read admin`);
  add("an admin's key, with NONE", (await member('admin', 'admin', 'NONE')).agent, `${IN} management admin`);
  add('a member by default', (await member('member', 'member')).agent, `${IN} read`);
  const writer = await member('writer', 'member');
  await Promise.all(['READ', 'WRITE'].map((level) => inTeam(writer, level)));
  add('a member of two teams', writer.agent, `${IN} read write`);
  const barred = await member('barred', 'member', 'NONE');
  await inTeam(barred, 'ADMIN');
  add('a member whose own NONE beats a team', barred.agent, IN);
  const keeper = await member('keeper', 'member', 'ADMIN');
  add("a repository's admin", keeper.person, `${IN} person read write admin`);
  // Another user's, since the person leaves the organisation in the end.
  add("a repository admin's key", (await member('deputy', 'member', 'ADMIN')).agent, `${IN} read write admin`);
  add('a guest', (await member('guest', 'guest')).agent, GUEST);
  add('a guest with READ', (await member('visitor', 'guest', 'READ')).agent, `${GUEST} read`);
  add('a guest with ADMIN', (await member('contractor', 'guest', 'ADMIN')).agent, `${GUEST} read write admin`);

  const lapsed = async (name: string, table: string, column: string, values: object, has = '') => {
    const user = await member(name.replaceAll(' ', '-'), 'owner', 'ADMIN');
    await change(table, column, user.id, values);
    add(name, user.agent, has);
  };
  const FULL = 'account membership insider management read write admin';
  await lapsed('a revoked key', 'api_keys', 'user_id', { revoked_at: now() });
  await lapsed('an expired key', 'api_keys', 'user_id', { expires_at: now(-1) });
  await lapsed('a suspended user', 'users', 'id', { suspended_at: now() });
  await lapsed('a suspended member', 'members', 'user_id', { suspended_at: now() }, 'account');
  await lapsed('a member who has left', 'members', 'user_id', { org_id: rival.org.id }, 'account');
  await lapsed('a closed session', 'runtime_sessions', 'user_id', { closed_at: now() }, FULL);
  await lapsed('an expired session', 'runtime_sessions', 'user_id', { expires_at: now(-1) }, FULL);
  await lapsed('a session of another organisation', 'runtime_sessions', 'user_id', { org_id: rival.org.id }, FULL);
  const own = await member('own', 'owner', 'ADMIN');
  const keyed = clientOf(server.url, bearer(own.key));
  add('no session', keyed, FULL);
  add('no parent session', keyed.with({ 'x-sextant-session': own.chat }), FULL);
  add('a forged parent', own.agent.with({ 'x-sextant-parent-session': keeper.chat }), FULL);
  add('an unregistered session', keyed.with(inChat('never-registered')), FULL);
  add("a colleague's session", keyed.with(inChat(keeper.chat)), FULL);

  const asOurs = { 'x-sextant-organisation': org.slug };
  add("another organisation's owner", rival.owner.person.with(asOurs), 'account person');
  const both = await server.user('both', rival.org, 'owner');
  await server.insert('members', { org_id: org.id, user_id: both.id, role: 'owner', created_at: now() });
  add("an owner's key for another organisation", both.agent.with(asOurs), 'account');
  return callers;
}

/** It has our code under our name, a repository of its own, and records that all say "canary". */
async function rivalOf(server: Server, shared: string, own: string) {
  const org = await server.organisation('canary-corp');
  const owner = await server.user('canary-owner', org, 'owner');
  const repos = [await server.folder(org, 'shop', shared, owner), await server.folder(org, 'shop-canary', own, owner)];
  const jobs = await Promise.all(repos.map((each) => server.sync(each)));
  const saved = [];
  for (const [tool, args] of Object.entries({
    upsert_graph_triples: { triples: [{ subject: 'checkout', predicate: 'USES', object: 'canary' }] },
    submit_review: {
      title: 'canary',
      summary: 'canary',
      comments: [{ file: 'src/checkout.ts', line: 2, body: 'canary' }],
    },
    code_annotate: { symbol: 'checkout', purpose: 'canary' },
    architecture_propose: { title: 'checkout canary', body: 'canary', implements: ['checkout'] },
    start_controlled_change: { description: 'canary', allowed_files: ['src/checkout.ts'] },
  }))
    saved.push(await owner.agent.call(tool, { ...args, repo: 'shop' }));
  const triples = [{ subject: 'checkout', predicate: 'SAID', object: 'canary' }];
  saved.push(await owner.agent.post('/api/v1/repos/shop/session-memory', { triples }));
  await server.insert('teams', { org_id: org.id, id: 'team-theirs', name: 'canary', created_at: now() });
  const refused = saved.find(({ status }) => status !== 200);
  if (refused) throw new Error(refused.text);
  const [, review] = /"(rev-\w+)"/.exec(saved[1].text)!;
  const ids = {
    review_id: review,
    session: owner.chat,
    user: owner.id,
    key: owner.keyId,
    team: 'team-theirs',
    run: jobs[0].id,
    job: jobs[0].id,
  };
  return { org, owner, ids };
}
