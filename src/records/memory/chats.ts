/** The chats that have memory, and their jobs. */
import { batchesOf } from '../batches.js';
import type { Queries } from '../tables.js';
import { within, type MemoryTables, type Space } from './tables.js';

export type ChatRow = MemoryTables['memory_chats'];
export type JobRow = MemoryTables['memory_jobs'];
export type JobSummary = Omit<JobRow, 'turns'>;

const OF_A_CHAT = [
  'memory_jobs',
  'memory_anchors',
  'memory_shelves',
  'memory_postings',
  'memory_facts',
  'memory_entities',
  'memory_chats',
] as const;
const JOB_SUMMARY = [
  ...(['scope', 'chat', 'id', 'status', 'turn_count', 'actor', 'client', 'source', 'created_at'] as const),
  ...(['finished_at', 'holder', 'held_until', 'attempts', 'parts_done', 'parts_unreadable'] as const),
  ...(['facts_saved', 'facts_dropped', 'error'] as const),
];

export function chatsIn(db: Queries, scope: string): Promise<ChatRow[]> {
  return db.selectFrom('memory_chats').selectAll().where('scope', '=', scope).execute();
}

export function chatOf(db: Queries, space: Space): Promise<ChatRow | undefined> {
  return db.selectFrom('memory_chats').selectAll().where(within(space)).executeTakeFirst();
}

export async function factCountsOfChats(db: Queries, scope: string): Promise<Map<string, number>> {
  const all = db.selectFrom('memory_facts').where('scope', '=', scope).where('chat', '>', '').groupBy('chat');
  const rows = await all.select(({ fn }) => ['chat', fn.countAll().as('count')]).execute();
  return new Map(rows.map(({ chat, count }) => [chat, Number(count)]));
}

export async function expiredChats(db: Queries, scope: string, now: string): Promise<string[]> {
  const all = db.selectFrom('memory_chats').select('chat').where('scope', '=', scope);
  return (await all.where('expires_at', '<=', now).execute()).map(({ chat }) => chat);
}

export async function putChat(db: Queries, row: ChatRow): Promise<void> {
  await db.deleteFrom('memory_chats').where(within(row)).execute();
  await db.insertInto('memory_chats').values(row).execute();
}

/** With all that they hold. Durable memory is no chat, and is never touched. */
export async function deleteChats(db: Queries, scope: string, chats: readonly string[]): Promise<void> {
  for (const batch of batchesOf(chats.filter((chat) => chat !== '')))
    for (const table of OF_A_CHAT)
      await db.deleteFrom(table).where('scope', '=', scope).where('chat', 'in', batch).execute();
}

export async function insertJob(db: Queries, row: JobRow): Promise<void> {
  await db.insertInto('memory_jobs').values(row).execute();
}

export function jobWithId(db: Queries, scope: string, id: string): Promise<JobRow | undefined> {
  return db.selectFrom('memory_jobs').selectAll().where('scope', '=', scope).where('id', '=', id).executeTakeFirst();
}

/** The oldest first. */
export function jobsIn(
  db: Queries,
  scope: string,
  { chat, isUnfinished }: { readonly chat?: string | undefined; readonly isUnfinished?: boolean },
): Promise<JobSummary[]> {
  let query = db.selectFrom('memory_jobs').select(JOB_SUMMARY).where('scope', '=', scope);
  if (chat !== undefined) query = query.where('chat', '=', chat);
  if (isUnfinished) query = query.where('status', 'in', ['queued', 'running']);
  return query.orderBy('created_at').orderBy('id').execute();
}

export async function updateJob(db: Queries, scope: string, id: string, changes: Partial<JobRow>): Promise<void> {
  await db.updateTable('memory_jobs').set(changes).where('scope', '=', scope).where('id', '=', id).execute();
}

export async function deleteJobs(db: Queries, scope: string, ids: readonly string[]): Promise<void> {
  for (const batch of batchesOf(ids))
    await db.deleteFrom('memory_jobs').where('scope', '=', scope).where('id', 'in', batch).execute();
}
