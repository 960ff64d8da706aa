/**
 * Deletes the memory of chats that have ended.
 *
 * Invariant: `cleaned_at` is set only once no call of the chat can still be running, and nothing of it is left.
 */
import { sql } from 'kysely';
import { closeChatMemory } from '../../../analysis/memory/spaces.js';
import { groupedBy } from '../../../facts/grouping.js';
import { batchesOf } from '../../../records/batches.js';
import { deleteChats } from '../../../records/memory/chats.js';
import type { Space } from '../../../records/memory/tables.js';
import { DASHBOARD_CHAT_PREFIX } from '../../../team/access/admission.js';
import { now, repositoryOfScope, type TeamStore } from '../../../team/store/team-store.js';

// A call that was admitted just before the end may still write, for as long as a call may take.
const SETTLING_MS = 2 * 60_000;
const CHATS_A_ROUND = 200;

/** A chat's id is unique on the server, so it is looked for in every scope at once. */
function spacesOf(store: TeamStore, chats: readonly string[]): Promise<Space[]> {
  return store.read((db) =>
    db.selectFrom('memory_chats').select(['scope', 'chat']).where('chat', 'in', chats).execute(),
  );
}

async function deleteSpaces(store: TeamStore, spaces: readonly Space[]): Promise<void> {
  for (const [scope, own] of groupedBy(spaces, (space) => space.scope)) {
    const chats = own.map(({ chat }) => chat);
    await store.recordsOf(repositoryOfScope(scope)).write((db) => deleteChats(db, scope, chats));
  }
}

/** In every repository where it has any. A job of the chat that is running then saves nothing. */
export async function closeMemoryOf(store: TeamStore, chat: string): Promise<void> {
  for (const { scope } of await spacesOf(store, [chat]))
    await closeChatMemory(store.recordsOf(repositoryOfScope(scope)), chat);
}

async function endedSessions(store: TeamStore, before: string): Promise<string[]> {
  const rows = await store.read((db) =>
    db
      .selectFrom('runtime_sessions')
      .select('id')
      .where('cleaned_at', 'is', null)
      .where((eb) => eb.or([eb('closed_at', '<=', before), eb('expires_at', '<=', before)]))
      .limit(CHATS_A_ROUND)
      .execute(),
  );
  return rows.map(({ id }) => id);
}

/** A dashboard's chat lasts as long as its sign-in. */
function endedDashboardChats(store: TeamStore): Promise<Space[]> {
  return store.read((db) => {
    const signedIn = db
      .selectFrom('logins')
      .select(sql<string>`${sql.lit(DASHBOARD_CHAT_PREFIX)} || id`.as('chat'))
      .where('expires_at', '>', now());
    return db
      .selectFrom('memory_chats')
      .select(['scope', 'chat'])
      .where('chat', 'like', `${DASHBOARD_CHAT_PREFIX}%`)
      .where('chat', 'not in', signedIn)
      .execute();
  });
}

export async function cleanEndedChats(store: TeamStore, before = now(-SETTLING_MS)): Promise<void> {
  for (let ids; (ids = await endedSessions(store, before)).length > 0;) {
    await deleteSpaces(store, await spacesOf(store, ids));
    for (const batch of batchesOf(ids))
      await store.write('sessions', (db) =>
        db.updateTable('runtime_sessions').set({ cleaned_at: now() }).where('id', 'in', batch).execute(),
      );
  }
  // SQLite's LIKE ignores case, and a runtime may name its chat "Dashboard:1".
  const ended = (await endedDashboardChats(store)).filter(({ chat }) => chat.startsWith(DASHBOARD_CHAT_PREFIX));
  await deleteSpaces(store, ended);
}
