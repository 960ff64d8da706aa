/**
 * What agents remember: facts that join two entities, for a repository or for one chat.
 *
 * Invariant: every query names a `Space`, so nothing of one chat can show in another, or in durable memory.
 */
import { sql, type Compilable, type Expression, type RawBuilder, type SqlBool } from 'kysely';
import type { Queries } from '../tables.js';

export interface Space {
  readonly scope: string;
  /** The session's id, or empty for the repository's durable memory. */
  readonly chat: string;
}

export interface Provenance {
  actor: string;
  client: string;
  source: string;
  saved_at: string;
  origin_session_id: string;
}

export interface MemoryTables {
  memory_chats: Space & {
    expires_at: string;
    /** Stands for the last turn of the client's transcript that has been offloaded. */
    transcript_mark: string;
    is_closed: 0 | 1;
  };
  memory_entities: Space & {
    id: string;
    name: string;
    type: string;
    /** The type, however it is cased and joined. */
    type_key: string;
    aliases: string;
    /** The predicates that it is the object of, which say what it is. */
    roles: string;
    saved_at: string;
    /** The model that made `vector`, or empty. */
    embedded_by: string;
    /** The shelf that holds its sketch, or empty. */
    shelf: string;
    vector: Uint8Array | null;
  };
  memory_facts: Space & Provenance & { id: string; subject_id: string; predicate: string; object_id: string };
  /** `length` is the entity's count of terms, so that a term's best holders can be read first. */
  memory_postings: Space & { entity_id: string; term: number; length: number };
  /** Sketches of many vectors to a row, since reading a row costs far more than comparing a sketch. */
  memory_shelves: Space & { id: string; model: string; sketches: Uint8Array };
  /** The code that one end of a fact named when it was saved. `symbol_id` and `pin` are empty for a file. */
  memory_anchors: Space & { fact_id: string; side: 'subject' | 'object'; path: string; symbol_id: string; pin: string };
  memory_jobs: Space & {
    id: string;
    status: 'queued' | 'running' | 'done' | 'failed';
    /** Empty once the job has ended. */
    turns: string;
    turn_count: number;
    actor: string;
    client: string;
    source: string;
    created_at: string;
    finished_at: string;
    /** Only the run that wrote this may save the job's facts. */
    holder: string;
    /** After this, whoever was to run the job is taken for dead. */
    held_until: string;
    attempts: number;
    parts_done: number;
    parts_unreadable: number;
    facts_saved: number;
    facts_dropped: number;
    error: string;
  };
}

export function within({ scope, chat }: Space): RawBuilder<SqlBool> {
  return sql<SqlBool>`scope = ${scope} and chat = ${chat}`;
}

/** The rows of several queries, each with its own order and limit, in one statement. Their order is not kept. */
export async function rowsOfEach<Row>(
  db: Queries,
  queries: readonly (Expression<Row> & Compilable<Row>)[],
): Promise<Row[]> {
  if (queries.length === 0) return [];
  const parts = queries.map((query) => sql`select * from ${query} as part`);
  return (await sql<Row>`${sql.join(parts, sql` union all `)}`.execute(db)).rows;
}
