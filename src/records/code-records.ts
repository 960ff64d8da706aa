/** What people and agents have said of symbols. Invariant: a row is never changed or deleted. */
import type { Queries } from './tables.js';

export type Relation = 'same-symbol' | 'copy' | 'distinct';

export interface CodeRecordTables {
  /** `endpoints` and `supersedes` are JSON: the two symbols as they were, and the ids of earlier reviews. */
  identity_reviews: {
    scope: string;
    id: string;
    from_id: string;
    to_id: string;
    relation: Relation;
    reason: string;
    endpoints: string;
    supersedes: string;
    actor: string;
    created_at: string;
  };
  /** `symbol_ids` has those of this repository, with spaces between. `endpoints` and `claims` are JSON. */
  code_records: {
    scope: string;
    id: string;
    kind: 'annotation' | 'reuse';
    symbol_ids: string;
    endpoints: string;
    claims: string;
    actor: string;
    client: string;
    created_at: string;
  };
}

export type IdentityReviewRow = CodeRecordTables['identity_reviews'];
export type CodeRecordRow = CodeRecordTables['code_records'];

export function identityReviewsIn(db: Queries, scope: string): Promise<IdentityReviewRow[]> {
  return db.selectFrom('identity_reviews').selectAll().where('scope', '=', scope).execute();
}

// SQLite refuses an expression that is a thousand deep.
const MAX_SYMBOLS = 500;

/** The latest first. With `symbolIds`, only those about one of them. */
export function latestCodeRecords(
  db: Queries,
  scope: string,
  symbolIds: readonly string[] | undefined,
  limit: number,
): Promise<CodeRecordRow[]> {
  const all = db.selectFrom('code_records').selectAll().where('scope', '=', scope);
  const chosen = symbolIds
    ? all.where((eb) => eb.or(symbolIds.slice(0, MAX_SYMBOLS).map((id) => eb('symbol_ids', 'like', `%${id}%`))))
    : all;
  return chosen.orderBy('created_at', 'desc').orderBy('id').limit(limit).execute();
}

export async function countOf(db: Queries, table: keyof CodeRecordTables, scope: string): Promise<number> {
  const counted = db.selectFrom(table).select(({ fn }) => fn.countAll().as('count'));
  return Number((await counted.where('scope', '=', scope).executeTakeFirstOrThrow()).count);
}

export async function insertIdentityReview(db: Queries, row: IdentityReviewRow): Promise<void> {
  await db.insertInto('identity_reviews').values(row).execute();
}

export async function insertCodeRecord(db: Queries, row: CodeRecordRow): Promise<void> {
  await db.insertInto('code_records').values(row).execute();
}
