/**
 * Limits guesses at passwords and tokens, across all servers.
 *
 * Invariant: a guess is counted before it is looked at, and taken back if it was right. So guesses that are sent at
 * once get no further than guesses sent in a row.
 */
import { counted } from '../../toolkit/wording.js';
import { InputError } from '../../workspace/input-error.js';
import { hashOfToken } from '../access/tokens.js';
import type { TeamQueries } from '../store/tables.js';
import { now, type TeamStore } from '../store/team-store.js';

export interface Guesser {
  readonly network: string;
  /** An email, whether or not it has an account. */
  readonly account?: string;
}

const WINDOW_MS = 15 * 60_000;
// One address is stopped long before the account is, so it cannot lock the owner out.
const MOST = { accountFromNetwork: 10, account: 50, network: 100 };
const TURN = 'attempts';

export class TooManyAttempts extends InputError {
  constructor(readonly retryAfterSeconds: number) {
    super('rate_limited', `Too many attempts; try again in ${counted(Math.ceil(retryAfterSeconds / 60), 'minute')}.`);
  }
}

const accountKey = (account: string): string => `account:${hashOfToken(account)}`;

function limitsOf({ network, account }: Guesser): Map<string, number> {
  const networkKey = `network:${hashOfToken(network)}`;
  const limits = new Map([[networkKey, MOST.network]]);
  if (account === undefined) return limits;
  const key = accountKey(account);
  return limits.set(key, MOST.account).set(`${key}:${networkKey}`, MOST.accountFromNetwork);
}

async function count(db: TeamQueries, limits: ReadonlyMap<string, number>): Promise<void> {
  const keys = [...limits.keys()];
  await db.deleteFrom('attempts').where('key', 'in', keys).where('reset_at', '<=', now()).execute();
  const counts = await db
    .insertInto('attempts')
    .values(keys.map((key) => ({ key, count: 1, reset_at: now(WINDOW_MS) })))
    .onConflict((conflict) => conflict.column('key').doUpdateSet((eb) => ({ count: eb('attempts.count', '+', 1) })))
    .returningAll()
    .execute();
  const waits = counts
    .filter((row) => row.count > (limits.get(row.key) ?? 0))
    .map(({ reset_at }) => Math.ceil((Date.parse(reset_at) - Date.now()) / 1000));
  // This undoes the transaction, so that a refused guess counts against nobody.
  if (waits.length > 0) throw new TooManyAttempts(Math.max(1, ...waits));
}

/** `check` gives undefined for a wrong guess. */
export async function guess<Found>(
  store: TeamStore,
  guesser: Guesser,
  check: () => Promise<Found | undefined>,
): Promise<Found | undefined> {
  const limits = limitsOf(guesser);
  await store.write(TURN, (db) => count(db, limits));
  const found = await check();
  if (found !== undefined)
    await store.write(TURN, (db) =>
      db
        .updateTable('attempts')
        .set((eb) => ({ count: eb('count', '-', 1) }))
        .where('key', 'in', [...limits.keys()])
        .where('count', '>', 0)
        .execute(),
    );
  return found;
}

export async function forgetAttemptsAt(store: TeamStore, account: string): Promise<void> {
  await store.write(TURN, (db) =>
    db
      .deleteFrom('attempts')
      .where('key', 'like', `${accountKey(account)}%`)
      .execute(),
  );
}

export async function sweepAttempts(store: TeamStore): Promise<void> {
  await store.write(TURN, (db) => db.deleteFrom('attempts').where('reset_at', '<=', now()).execute());
}
