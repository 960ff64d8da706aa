/** Runtime sessions. Invariant: an id is bound to one user and one organisation for good, and the server never makes one. */
import { InputError } from '../../workspace/input-error.js';
import { now, type TeamStore } from '../store/team-store.js';
import { DASHBOARD_CHAT_PREFIX } from './admission.js';
import type { Chat } from './directory.js';

export interface Participant {
  readonly user_id: string;
  readonly org_id: string;
}

const LIFETIME_MS = 7 * 24 * 60 * 60_000;
const SESSION_ID = /^[A-Za-z\d._:-]{1,128}$/;

function isOf(chat: Chat | undefined, { user_id, org_id }: Participant): chat is Chat {
  return chat?.user_id === user_id && chat.org_id === org_id;
}

/** Registering again changes nothing, not even the expiry. */
export async function registerChat(store: TeamStore, participant: Participant, id: unknown): Promise<Chat> {
  if (typeof id !== 'string' || !SESSION_ID.test(id))
    throw new InputError(
      'invalid_argument',
      '"session_id" must be 1 to 128 ASCII letters, digits and the signs . _ : -',
    );
  const row = {
    ...participant,
    id,
    created_at: now(),
    expires_at: now(LIFETIME_MS),
    closed_at: null,
    cleaned_at: null,
  };
  const chat = id.startsWith(DASHBOARD_CHAT_PREFIX)
    ? undefined
    : await store.write(null, async (db) => {
        await db
          .insertInto('runtime_sessions')
          .values(row)
          .onConflict((conflict) => conflict.doNothing())
          .execute();
        return db.selectFrom('runtime_sessions').selectAll().where('id', '=', id).executeTakeFirst();
      });
  if (isOf(chat, participant) && chat.closed_at === null && chat.expires_at > now()) return chat;
  throw new InputError('session_taken', 'This session id cannot be registered; open a new chat.');
}

export function closeChat(store: TeamStore, participant: Participant, id: string): Promise<Chat> {
  return store.change(async (db) => {
    const chat = SESSION_ID.test(id)
      ? await db.selectFrom('runtime_sessions').selectAll().where('id', '=', id).executeTakeFirst()
      : undefined;
    if (!isOf(chat, participant))
      throw new InputError('unknown_session', 'You have registered no such session in this organisation.');
    const closed_at = chat.closed_at ?? now();
    await db.updateTable('runtime_sessions').set({ closed_at }).where('id', '=', id).execute();
    return { ...chat, closed_at };
  });
}
