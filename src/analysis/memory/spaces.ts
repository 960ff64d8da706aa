/**
 * The way into durable memory and a chat's, and the life of a chat.
 *
 * Invariant: every use of memory first deletes the scope's expired chats, and a closed chat takes no write.
 */
import type { TransactionOptions } from '../../records/engine.js';
import { chatOf, chatsIn, deleteChats, expiredChats, putChat, type ChatRow } from '../../records/memory/chats.js';
import type { Space } from '../../records/memory/tables.js';
import { isRecordsProblem } from '../../records/problems.js';
import { isTeamScope } from '../../records/scope.js';
import type { Records } from '../../records/store.js';
import type { Queries } from '../../records/tables.js';
import { InputError } from '../../workspace/input-error.js';
import { CHAT_DAYS, MAX_CHATS } from './limits.js';

/** One body of facts. */
export interface Memory extends Space {
  readonly records: Records;
}

const DAY_MS = 86_400_000;

export function durableMemory(records: Records): Memory {
  return { records, scope: records.scope, chat: '' };
}

export function chatMemory(records: Records, session: string): Memory {
  if (session === '') throw new InputError('invalid_argument', "A chat's memory needs the id of its session.");
  return { records, scope: records.scope, chat: session };
}

function newChat({ scope, chat }: Space): ChatRow {
  const expiry = new Date(Date.now() + CHAT_DAYS * DAY_MS).toISOString();
  return { scope, chat, expires_at: expiry, transcript_mark: '', is_closed: 0 };
}

export async function deleteExpired(db: Queries, scope: string): Promise<void> {
  await deleteChats(db, scope, await expiredChats(db, scope, new Date().toISOString()));
}

export async function readMemory<Result>(
  { records, scope, chat }: Memory,
  work: (db: Queries) => Promise<Result>,
  options?: TransactionOptions,
): Promise<Result> {
  const seen = await records.read(async (db) => {
    const expired = await expiredChats(db, scope, new Date().toISOString());
    return expired.length === 0 ? { result: await work(db) } : { expired };
  }, options);
  if ('result' in seen) return seen.result as Result;
  try {
    await records.write((db) => deleteExpired(db, scope), options);
  } catch (error) {
    // A store that cannot be written still answers for what has not expired.
    if (!isRecordsProblem(error) || seen.expired.includes(chat)) throw error;
  }
  return records.read(work, options);
}

async function openChat(db: Queries, space: Space): Promise<ChatRow> {
  const known = await chatOf(db, space);
  if (known?.is_closed)
    throw new InputError(
      'memory_closed',
      "This chat's memory has been closed, and takes nothing more; start a new chat.",
    );
  if (known) return known;
  if ((await chatsIn(db, space.scope)).filter(({ is_closed }) => !is_closed).length >= MAX_CHATS) {
    const remedy = `wait for some to expire, or ${isTeamScope(space.scope) ? 'close their sessions' : 'use `sextant memory forget --all --session ID`'}`;
    throw new InputError('memory_full', `${MAX_CHATS} chats have memory in this repository; ${remedy}.`);
  }
  const row = newChat(space);
  await putChat(db, row);
  return row;
}

/** A chat's days begin with its first write. `work` is given its row. */
export function writeMemory<Result>(
  memory: Memory,
  work: (db: Queries, chat: ChatRow | undefined) => Promise<Result>,
  options?: TransactionOptions,
): Promise<Result> {
  return memory.records.write(async (db) => {
    await deleteExpired(db, memory.scope);
    return work(db, memory.chat === '' ? undefined : await openChat(db, memory));
  }, options);
}

/** Deletes all that a chat holds in a scope: facts, vectors and jobs. What it has promoted stays. */
export function deleteChatMemory(records: Records, session: string, options?: TransactionOptions): Promise<void> {
  return records.write((db) => deleteChats(db, records.scope, [session]), options);
}

/** Deletes it, and refuses the chat's writes for as long as a chat lives. */
export function closeChatMemory(records: Records, session: string, options?: TransactionOptions): Promise<void> {
  const memory = chatMemory(records, session);
  return records.write(async (db) => {
    await deleteChats(db, memory.scope, [session]);
    await putChat(db, { ...newChat(memory), is_closed: 1 });
  }, options);
}
