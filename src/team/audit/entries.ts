/** The audit log, a page at a time. */
import { pageOf, type Page, type Paging } from '../store/paging.js';
import type { TeamQueries } from '../store/tables.js';
import { callsIn, firstIdAt, newest, type Call, type Calls } from './calls.js';

type Matching<Column extends keyof Call> = { readonly [Name in Column]?: NonNullable<Call[Name]> | undefined };

/** What an index finds. `since` is inclusive, `until` is not, and both are in milliseconds. */
export interface Reach extends Matching<'user_id' | 'session_id'> {
  readonly org_id: string;
  readonly since?: number | undefined;
  readonly until?: number | undefined;
}

export interface EntryFilter extends Matching<'key_id' | 'kind' | 'operation' | 'repo' | 'outcome'> {
  /** Operations that only read. They are left out where they succeeded for a signed-in person. */
  readonly hiddenViews?: readonly string[] | undefined;
}
export type Entry = Omit<Call, 'org_id' | 'arguments'> & { readonly arguments: unknown };

// The most that one page looks through for a filter that no index covers.
const MAX_SCANNED = 20_000;

function matching(calls: Calls, values: Matching<keyof Call>): Calls {
  const given = Object.entries(values) as [keyof Call, string | undefined][];
  return given.reduce((rest, [column, value]) => (value === undefined ? rest : rest.where(column, '=', value)), calls);
}

export function auditedCalls(db: TeamQueries, { since, until, ...columns }: Reach): Calls {
  return matching(callsIn(db, 'audit_entries'), columns)
    .$if(since !== undefined, (calls) => calls.where('id', '>=', firstIdAt(since ?? 0)))
    .$if(until !== undefined, (calls) => calls.where('id', '<', firstIdAt(until ?? 0)));
}

function entryOf({ org_id: _org, arguments: json, ...entry }: Call): Entry {
  return { ...entry, arguments: JSON.parse(json) as unknown };
}

/** A page may be short, or empty, and still have a cursor. */
export async function newestEntries(
  calls: Calls,
  filter: EntryFilter,
  { cursor, limit }: Paging,
  mostScanned = MAX_SCANNED,
): Promise<Page<Entry>> {
  const rest = cursor === undefined ? calls : calls.where('id', '<', cursor);
  const isFiltered = Object.values(filter).some((value) => value !== undefined);
  const stretch = isFiltered ? await newest(rest, mostScanned) : { calls: rest, cutAt: undefined };
  const { hiddenViews = [], ...values } = filter;
  const rows = await matching(stretch.calls, values)
    .$if(hiddenViews.length > 0, (all) =>
      all.where((eb) =>
        eb.or([eb('key_id', 'is not', null), eb('outcome', '!=', 'ok'), eb('operation', 'not in', hiddenViews)]),
      ),
    )
    .selectAll()
    .orderBy('id', 'desc')
    .limit(limit + 1)
    .execute();
  const { items, next_cursor } = pageOf(rows.map(entryOf), limit, ({ id }) => id);
  return { items, next_cursor: next_cursor ?? stretch.cutAt?.id ?? null };
}

export async function entriesInOrder(calls: Calls, { cursor = '', limit }: Paging): Promise<Page<Entry>> {
  const rows = await calls
    .selectAll()
    .where('id', '>', cursor)
    .orderBy('id')
    .limit(limit + 1)
    .execute();
  return pageOf(rows.map(entryOf), limit, ({ id }) => id);
}

/** Adds each row's email, that of a former member too. */
export async function withEmails<Row extends Pick<Call, 'user_id'>>(
  db: TeamQueries,
  rows: readonly Row[],
): Promise<(Row & { email: string | null })[]> {
  const ids = [...new Set(rows.map(({ user_id }) => user_id ?? ''))];
  const users =
    ids.length === 0 ? [] : await db.selectFrom('users').select(['id', 'email']).where('id', 'in', ids).execute();
  const emails = new Map(users.map(({ id, email }) => [id, email]));
  return rows.map((row) => ({ ...row, email: emails.get(row.user_id ?? '') ?? null }));
}
