/** Proposed decisions, and links from a record to its code. The records themselves are files of the repository. */
import type { Queries } from './tables.js';

export interface ArchitectureTables {
  architecture_proposals: {
    scope: string;
    id: string;
    type: 'adr' | 'standard' | 'rfc';
    status: 'proposed' | 'draft';
    title: string;
    body: string;
    /** A JSON list of names. */
    components: string;
    /** A JSON list of `{kind, path}`: the records that it would supersede or implement. */
    relations: string;
    /** A JSON list of paths and symbol ids, as they are to be written in its file. */
    places: string;
    author: string;
    client: string;
    created_at: string;
    state: 'open' | 'written' | 'withdrawn';
    closed_at: string | null;
    /** The file that it was written out as. */
    path: string | null;
  };
  architecture_links: {
    scope: string;
    id: string;
    /** The record's path, or a proposal's id. */
    record: string;
    /** Such as `ADR-0007`. It finds the record again once its file is renamed. */
    record_label: string;
    /** Null for a link to a file or a folder. */
    symbol_id: string | null;
    /** The path, or the symbol's id in the graph, when the link was made. */
    place: string;
    note: string;
    author: string;
    client: string;
    created_at: string;
  };
}

export type ProposalRow = ArchitectureTables['architecture_proposals'];
export type LinkRow = ArchitectureTables['architecture_links'];

export function proposalsIn(db: Queries, scope: string): Promise<ProposalRow[]> {
  return db.selectFrom('architecture_proposals').selectAll().where('scope', '=', scope).execute();
}

export async function insertProposal(db: Queries, row: ProposalRow): Promise<void> {
  await db.insertInto('architecture_proposals').values(row).execute();
}

/** Gives whether it was still open. */
export async function closeProposal(
  db: Queries,
  scope: string,
  id: string,
  end: Pick<ProposalRow, 'state' | 'path'>,
): Promise<boolean> {
  const { numUpdatedRows } = await db
    .updateTable('architecture_proposals')
    .set({ ...end, closed_at: new Date().toISOString() })
    .where('scope', '=', scope)
    .where('id', '=', id)
    .where('state', '=', 'open')
    .executeTakeFirstOrThrow();
  return numUpdatedRows > 0n;
}

export function linksIn(db: Queries, scope: string): Promise<LinkRow[]> {
  return db.selectFrom('architecture_links').selectAll().where('scope', '=', scope).execute();
}

export async function insertLink(db: Queries, row: LinkRow): Promise<void> {
  await db.insertInto('architecture_links').values(row).execute();
}

/** Gives whether there was one. */
export async function deleteLink(db: Queries, scope: string, id: string): Promise<boolean> {
  const { numDeletedRows } = await db
    .deleteFrom('architecture_links')
    .where('scope', '=', scope)
    .where('id', '=', id)
    .executeTakeFirstOrThrow();
  return numDeletedRows > 0n;
}
