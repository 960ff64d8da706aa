/**
 * Reads any table that has the columns of `audit_entries`, and whose ids begin as `firstIdAt` has them.
 *
 * Invariant: a query reads a bounded stretch of ids, however long the log is.
 */
import type { Kysely, SelectQueryBuilder } from 'kysely';
import { clipped } from '../../toolkit/wording.js';
import type { TeamTables } from '../store/tables.js';

export type Call = TeamTables['audit_entries'];

/** Some rows of such a table, with nothing selected yet. Narrow it with `where`. */
export type Calls = SelectQueryBuilder<{ calls: Call }, 'calls', object>;

const DAY_MS = 86_400_000;
const MAX_NAME_LENGTH = 80;

export function callsIn<Schema>(db: Kysely<Schema>, table: keyof Schema & string): Calls {
  return (db as unknown as Kysely<{ calls: Call }>).selectFrom(`${table} as calls` as 'calls');
}

/** It sorts before the ids of that millisecond, and after those of earlier ones. */
export function firstIdAt(ms: number): string {
  return Math.max(0, ms).toString(36).padStart(9, '0');
}

/** Of today and the days before it, in UTC. */
export function startOfLastDays(days: number): number {
  return (Math.floor(Date.now() / DAY_MS) - days + 1) * DAY_MS;
}

/** A caller can make up any name for a tool. */
export function loggedName(name: string): string {
  return clipped(name.replace(/[^ -~]/g, '?'), MAX_NAME_LENGTH);
}

export interface Stretch {
  readonly calls: Calls;
  /** Its oldest row, if older ones were left out. */
  readonly cutAt: Pick<Call, 'id' | 'at'> | undefined;
}

/** `calls` must be narrowed only by what an index covers, so that finding the end of the stretch is cheap. */
export async function newest(calls: Calls, most: number): Promise<Stretch> {
  const [last, older] = await calls
    .select(['id', 'at'])
    .orderBy('id', 'desc')
    .limit(2)
    .offset(most - 1)
    .execute();
  return last && older ? { calls: calls.where('id', '>=', last.id), cutAt: last } : { calls, cutAt: undefined };
}
