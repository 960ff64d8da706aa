/** What the records store adds to the files: proposals, and links to code. */
import { compareText, type CodeSymbol } from '../../graph/model.js';
import type { Snapshot } from '../../graph/snapshot.js';
import type { Project } from '../../indexer/derived/project.js';
import { linksIn, proposalsIn, type LinkRow, type ProposalRow } from '../../records/architecture.js';
import { isRecordsProblem } from '../../records/problems.js';
import { folderOf } from '../../workspace/paths.js';
import { reviewedLinksOf } from '../identity/reviewed-links.js';
import { baselineFor } from '../identity/sync.js';
import { recordsOf } from '../records.js';
import type { Catalog } from './catalog.js';
import type { ArchitectureRecord, RecordFacts, RelationKind } from './model.js';
import { readRecord } from './reading/read-record.js';

export interface Proposal {
  readonly row: ProposalRow;
  /** Its relations lead to the files' records, and none leads back: a proposal changes nothing about them. */
  readonly record: ArchitectureRecord;
}

export interface ProposedRelation {
  readonly kind: Extract<RelationKind, 'supersedes' | 'implements'>;
  readonly path: string;
}

export interface Saved {
  /** The newest first. */
  readonly proposals: readonly Proposal[];
  readonly links: readonly LinkRow[];
  /** By a link's `symbol_id`. */
  readonly symbols: ReadonlyMap<string, CodeSymbol | undefined>;
  /** Why the store could not be read. The files are answered from all the same. */
  readonly problem?: string | undefined;
}

interface Reading {
  readonly linksOnly?: boolean;
  /** The working tree's, where the symbols are wanted from an earlier snapshot. Ids are matched only against this. */
  readonly present?: Snapshot | undefined;
}

/** The symbols that permanent ids mean now. An id whose symbol has gone has none. */
async function symbolsWithIds(
  project: Project,
  snapshot: Snapshot,
  present: Snapshot,
  ids: readonly string[],
): Promise<Saved['symbols']> {
  if (ids.length === 0) return new Map();
  const links = await reviewedLinksOf(recordsOf(project), await baselineFor(project, present));
  const symbolOf = (locator: string | undefined): CodeSymbol | undefined =>
    locator === undefined ? undefined : snapshot.symbolWithId(locator);
  return new Map(ids.map((id) => [id, symbolOf(links.follow(id)?.locator)]));
}

/** A link follows its record through a rename of the file, and from a proposal to the file that it became. */
export function recordOfLink(link: LinkRow, { finder }: Catalog, { proposals }: Saved): ArchitectureRecord | undefined {
  const proposal = proposals.find(({ row }) => row.id === link.record);
  if (proposal) return finder.at(proposal.row.path ?? '') ?? proposal.record;
  const renamed = finder.labelled(link.record_label).filter(({ path }) => folderOf(path) === folderOf(link.record));
  return finder.at(link.record) ?? (renamed.length === 1 ? renamed[0] : undefined);
}

export function relationsOfProposal({ relations }: ProposalRow): ProposedRelation[] {
  return JSON.parse(relations) as ProposedRelation[];
}

// A proposal's text never changes, so its id is enough of a key.
const newBodies = (): Map<string, RecordFacts> => new Map();

function proposalOf(row: ProposalRow, catalog: Catalog, bodies: Map<string, RecordFacts>): Proposal {
  const { scope, id, type, status, title, body } = row;
  const key = `${scope} ${id}`;
  const read = bodies.get(key) ?? readRecord(`# ${title}\n${body}`, 'proposal.md');
  bodies.set(key, read);
  const listed = (JSON.parse(row.places) as string[]).map((text) => ({ text, line: 0 }));
  const facts = {
    ...read,
    title,
    status,
    statusField: undefined,
    date: row.created_at.slice(0, 10),
    relations: [],
    listed,
  };
  const components = JSON.parse(row.components) as string[];
  const bare = {
    id,
    label: id,
    number: undefined,
    type,
    path: '',
    hash: '',
    home: '',
    facts,
    status,
    binds: false,
    components,
    relations: [],
  };
  const relations = relationsOfProposal(row).flatMap(({ kind, path }) => {
    const other = catalog.finder.at(path);
    return other ? { kind, other, statedIn: bare, line: 0 } : [];
  });
  return { row, record: { ...bare, relations } };
}

const newestFirst = (a: ProposalRow | LinkRow, b: ProposalRow | LinkRow): number =>
  compareText(b.created_at, a.created_at) || compareText(a.id, b.id);

/** `linksOnly` spares reading the proposals that are still background. */
export async function savedOf(
  project: Project,
  snapshot: Snapshot,
  catalog: Catalog,
  { linksOnly = false, present = snapshot }: Reading = {},
): Promise<Saved> {
  const records = recordsOf(project);
  try {
    const [rows, links] = await records.read(
      async (db) => [await proposalsIn(db, records.scope), await linksIn(db, records.scope)] as const,
    );
    const wanted = rows.filter(({ state }) => !linksOnly || state === 'written').sort(newestFirst);
    const proposals = wanted.map((row) => proposalOf(row, catalog, project.held(newBodies)));
    const symbols = await symbolsWithIds(
      project,
      snapshot,
      present,
      links.flatMap(({ symbol_id }) => symbol_id ?? []),
    );
    return { proposals, links: links.sort(newestFirst).reverse(), symbols };
  } catch (error) {
    if (isRecordsProblem(error)) return { proposals: [], links: [], symbols: new Map(), problem: error.message };
    throw error;
  }
}

export function openProposalsOf({ proposals }: Saved): ArchitectureRecord[] {
  return proposals.flatMap(({ row, record }) => (row.state === 'open' ? record : []));
}
