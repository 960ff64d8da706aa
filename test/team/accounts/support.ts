import { afterAll, beforeAll } from 'vitest';
import { hashOfPassword } from '../../../src/team/accounts/passwords.js';
import { bearer, clientOf, openTeam, type NewStore } from '../support.js';

export const ACCOUNTS = '/api/v1/accounts';
export const PASSWORD = 'marble otter lantern';

let hash: Promise<string> | undefined;
let made = 0;

export const codeOf = ({ status, body }) => `${status} ${body.error?.code ?? ''}`.trim();

/** One server for a suite. Each test takes an organisation of its own, whose people all have `PASSWORD`. */
export function useServer(newStore: NewStore) {
  let server: Awaited<ReturnType<typeof openTeam>>;
  beforeAll(async () => {
    server = await openTeam({ ...(await newStore()), SEXTANT_RATE_LIMIT: '0', SEXTANT_TRUSTED_PROXIES: '127.0.0.1' });
  }, 60_000);
  afterAll(() => server.close());
  return async () => {
    const number = ++made;
    const org = await server.organisation(`org${number}`);
    const user = async (name: string, role?: string, standing?: string) => {
      const seeded = await server.user(`${name}${number}`, org, role, standing);
      const password_hash = await (hash ??= hashOfPassword(PASSWORD));
      await server.store.change((db) =>
        db.updateTable('users').set({ password_hash }).where('id', '=', seeded.id).execute(),
      );
      return seeded;
    };
    // The header only names the caller; every request goes to the test's own server.
    const from = (host: number) => server.anyone.with({ 'x-forwarded-for': `198.51.${number}.${host}` });
    const as = (token: string) => clientOf(server.url, bearer(token));
    return { server, org, path: `${ACCOUNTS}/orgs/${org.slug}`, user, owner: await user('owner', 'owner'), from, as };
  };
}
