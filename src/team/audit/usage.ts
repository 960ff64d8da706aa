/** Adds up tool calls by session, tool and day. It knows nothing of accounts, or of which table holds the calls. */
import { sql, type AliasedRawBuilder } from 'kysely';
import { groupedBy } from '../../facts/grouping.js';
import { BYTES_PER_TOKEN } from '../../toolkit/budget.js';
import { pageOf, type Page, type Paging } from '../store/paging.js';
import type { Calls } from './calls.js';

const SUMMED = ['calls', 'failures', 'bytes', 'duration_ms'] as const;
// PostgreSQL gives counts and sums as text.
type Sums = Record<(typeof SUMMED)[number], number | string>;

/** `failures` were refused or failed. `tokens` is an estimate from `bytes`. */
export type Totals = Readonly<Record<keyof Sums | 'tokens', number>>;

export interface SessionUsage extends Totals {
  readonly session_id: string;
  readonly user_id: string | null;
  readonly first_at: string;
  readonly last_at: string;
  /** Each list has the most used first. */
  readonly clients: readonly Use[];
  readonly tools: readonly Use[];
  readonly repositories: readonly Use[];
}

interface Use {
  readonly name: string;
  readonly calls: number;
}

export interface Statistics {
  readonly totals: Totals;
  readonly by_tool: readonly (Totals & { readonly tool: string })[];
  /** In UTC. A day without calls is left out. */
  readonly by_day: readonly (Totals & { readonly day: string })[];
}

// More than there are tools. A caller can make up any number of names, and each is logged.
const MAX_NAMES = 200;

const sum = <Name extends keyof Sums>(name: Name, of: string): AliasedRawBuilder<Sums[Name], Name> =>
  sql<Sums[Name]>`sum(${sql.raw(of)})`.as(name);
const SUMS = [
  sum('calls', '1'),
  sum('failures', "case when outcome in ('denied', 'failed') then 1 else 0 end"),
  sum('bytes', 'bytes'),
  sum('duration_ms', 'duration_ms'),
] as const;

function totalsOf(rows: readonly Sums[]): Totals {
  const [calls = 0, failures = 0, bytes = 0, duration_ms = 0] = SUMMED.map((name) =>
    rows.reduce((total, row) => total + Number(row[name]), 0),
  );
  return { calls, failures, bytes, tokens: Math.ceil(bytes / BYTES_PER_TOKEN), duration_ms };
}

function mostUsed<Row extends Sums>(rows: readonly Row[], nameOf: (row: Row) => string | null): (Totals & Use)[] {
  return [...groupedBy(rows, nameOf)]
    .flatMap(([name, own]) => (name === null ? [] : { name, ...totalsOf(own) }))
    .sort((a, b) => b.calls - a.calls || (a.name < b.name ? -1 : 1))
    .slice(0, MAX_NAMES);
}

/** The one with the latest call first. */
export async function sessionsIn(calls: Calls, { cursor, limit }: Paging): Promise<Page<SessionUsage>> {
  const latest = await calls
    .select((eb) => ['session_id', eb.fn.max('id').as('last_id')])
    .where('session_id', 'is not', null)
    .groupBy('session_id')
    .$if(cursor !== undefined, (query) => query.having((eb) => eb.fn.max('id'), '<', cursor ?? ''))
    .orderBy('last_id', 'desc')
    .limit(limit + 1)
    .execute();
  const { items, next_cursor } = pageOf(latest, limit, ({ last_id }) => last_id);
  const ids = items.map(({ session_id }) => session_id ?? '');
  if (ids.length === 0) return { items: [], next_cursor };
  const columns = ['session_id', 'user_id', 'client', 'operation', 'repo'] as const;
  const groups = await calls
    .select(columns)
    .select(SUMS)
    .select((eb) => [eb.fn.min('at').as('first_at'), eb.fn.max('at').as('last_at')])
    .where('session_id', 'in', ids)
    .groupBy(columns)
    .execute();
  const bySession = groupedBy(groups, ({ session_id }) => session_id);
  const usageOf = (session_id: string): SessionUsage => {
    const rows = bySession.get(session_id) ?? [];
    const times = rows.flatMap(({ first_at, last_at }) => [first_at, last_at]).sort();
    const uses = (column: 'client' | 'operation' | 'repo'): Use[] =>
      mostUsed(rows, (row) => row[column]).map((use) => ({ name: use.name, calls: use.calls }));
    return {
      session_id,
      user_id: rows[0]?.user_id ?? null,
      first_at: times[0] ?? '',
      last_at: times.at(-1) ?? '',
      ...totalsOf(rows),
      clients: uses('client'),
      tools: uses('operation'),
      repositories: uses('repo'),
    };
  };
  return { items: ids.map(usageOf), next_cursor };
}

export async function statisticsOf(calls: Calls): Promise<Statistics> {
  const date = sql<string>`substr(${sql.ref('at')}, 1, 10)`;
  const rows = await calls
    .select(['operation', date.as('day')])
    .select(SUMS)
    .groupBy(['operation', date])
    .execute();
  return {
    totals: totalsOf(rows),
    by_tool: mostUsed(rows, ({ operation }) => operation).map(({ name, ...totals }) => ({ tool: name, ...totals })),
    by_day: [...groupedBy(rows, ({ day }) => day)]
      .map(([day, own]) => ({ day, ...totalsOf(own) }))
      .sort((a, b) => (a.day < b.day ? -1 : 1)),
  };
}
