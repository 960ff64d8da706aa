/** Deletes what has expired. It is refused already, so no server needs to hear of this. */
import { now, type TeamStore } from '../store/team-store.js';
import { sweepAttempts } from './attempts.js';

export async function sweepAccounts(store: TeamStore): Promise<void> {
  for (const table of ['logins', 'invitations', 'setup_tokens'] as const)
    await store.write('sweep accounts', (db) => db.deleteFrom(table).where('expires_at', '<=', now()).execute());
  await sweepAttempts(store);
}
