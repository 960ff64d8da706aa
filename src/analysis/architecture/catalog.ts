/**
 * The records of a worktree, joined to each other.
 *
 * Invariant: only an accepted decision or an active standard binds, and only until an accepted record supersedes it.
 */
import { groupedBy } from '../../facts/grouping.js';
import type { Snapshot } from '../../graph/snapshot.js';
import type { Digest, DigestKind, Digests } from '../../indexer/derived/digests.js';
import type { Project } from '../../indexer/derived/project.js';
import type { ProgressListener } from '../../indexer/progress.js';
import { baseNameOf, folderOf } from '../../workspace/paths.js';
import { joined } from '../documents/links/paths.js';
import { isElsewhere, PREFIXES, RecordFinder } from './finder.js';
import { locationsOf, PROSE_EXTENSION, stemOf, type Location, type Locations } from './locations.js';
import { chainOf, INVERSES, relatedBy } from './model.js';
import type { ArchitectureRecord, RecordFacts, RecordType, Relation, StatedRelation, Status } from './model.js';
import { readRecord } from './reading/read-record.js';

export interface LooseEnd {
  readonly record: ArchitectureRecord;
  readonly stated: StatedRelation;
  /** None, or the several that it may mean. */
  readonly candidates: readonly ArchitectureRecord[];
}

export interface Catalog {
  /** By path. */
  readonly records: readonly ArchitectureRecord[];
  readonly finder: RecordFinder;
  readonly looseEnds: readonly LooseEnd[];
  readonly unread: readonly { readonly path: string; readonly problem: string }[];
  /** Files among the decisions that have no number, status or decision. */
  readonly passedOver: readonly string[];
  readonly locations: Locations;
}

type Draft = { -readonly [Key in keyof ArchitectureRecord]: ArchitectureRecord[Key] } & { relations: Relation[] };

const DATED = /^(?:19|20)\d\d-?[01]\d-?[0-3]\d(?!\d)/;
const NUMBERED = /^((?:[a-z]+[-_])?(?:adr|rfc|std)(?:[-_][a-z]+(?=[-_]))?)?[-_ ]?(\d{1,5})(?!\d)/i;
const DOCUMENTATION = /(?:^|\/)(?:docs?|documentation|\.github|architecture|contrib(?:uting)?)(?:\/|$)/i;

function labelOf(
  path: string,
  type: RecordType,
  { statedId, titlePrefix }: RecordFacts,
): Pick<Draft, 'label' | 'number'> {
  const stem = stemOf(path);
  const spellings = [DATED.test(stem) ? '' : stem, statedId ?? '', titlePrefix.replace(/[[#]/g, '')];
  const [, prefix = '', digits] = spellings.map((each) => NUMBERED.exec(each)).find(Boolean) ?? [];
  if (type === 'overview') return { label: path, number: undefined };
  if (digits === undefined)
    return { label: statedId && /^[\w.-]+$/.test(statedId) ? statedId : stem, number: undefined };
  return { label: `${prefix.length > 3 ? prefix : PREFIXES[type]}-${digits}`, number: Number(digits) };
}

function typeOf(path: string, { type, isCertain }: Location, facts: RecordFacts): RecordType | undefined {
  if (facts.isStub) return undefined;
  if (facts.statedType) return facts.statedType;
  const hasStatus = facts.status !== 'unknown';
  if (type === 'overview') {
    const isDecision = hasStatus && (facts.decision !== undefined || /^\d{3}/.test(stemOf(path)));
    if (isDecision || /^\W?ADR/i.test(facts.titlePrefix)) return 'adr';
    return isCertain ? type : undefined;
  }
  return isCertain || hasStatus || (type === 'adr' && facts.decision) ? type : undefined;
}

const decodedFacts = new WeakMap<Digest, RecordFacts>();

function draftOf(digest: Digest, location: Location, { defaultStatus }: Locations): Draft | undefined {
  const { path, hash, bytes } = digest;
  let facts = decodedFacts.get(digest);
  if (!facts) decodedFacts.set(digest, (facts = JSON.parse(new TextDecoder().decode(bytes)) as RecordFacts));
  const type = typeOf(path, location, facts);
  if (!type) return undefined;
  const isRule = type === 'adr' || type === 'standard';
  const status = !facts.statusField && isRule ? ((defaultStatus as Status | undefined) ?? 'unknown') : facts.status;
  const docsAt = location.folder.search(DOCUMENTATION);
  const isLoneOverview = /^architecture$/i.test(stemOf(path));
  const home =
    docsAt >= 0 ? location.folder.slice(0, docsAt) : isLoneOverview ? location.folder : folderOf(location.folder);
  const groups = folderOf(path).slice(location.folder.length).split('/');
  const components = [...facts.components, baseNameOf(home), ...groups.filter((name) => !/\d{3}/.test(name))];
  const { label, number } = labelOf(path, type, facts);
  return {
    id: label,
    label,
    number,
    type,
    path,
    hash,
    home,
    facts,
    status: status === 'accepted' && type === 'standard' ? 'active' : status,
    binds: false,
    components: [...new Set(components)].filter((name) => name !== ''),
    relations: [],
  };
}

/** Gives the references that lead to no one record. */
function relate(drafts: readonly Draft[], finder: RecordFinder, exists: (path: string) => boolean): LooseEnd[] {
  const looseEnds: LooseEnd[] = [];
  const add = (record: Draft, relation: Relation): void => {
    if (!relatedBy(record, relation.kind).includes(relation.other)) record.relations.push(relation);
  };
  for (const record of drafts) {
    for (const stated of record.facts.relations) {
      const { kind, line, target, label } = stated;
      const candidates = finder.resolve(stated, record.path);
      const [other] = candidates.length === 1 ? (candidates as Draft[]) : [];
      if (other === record) continue;
      if (other) {
        add(record, { kind, other, statedIn: record, line });
        add(other, { kind: INVERSES[kind], other: record, statedIn: record, line });
        continue;
      }
      const file = target?.replace(/#.*/, '');
      const isOfRecord =
        file === undefined ||
        (!isElsewhere(file) &&
          (label !== undefined || PROSE_EXTENSION.test(file)) &&
          !exists(`${folderOf(record.path)}/${file}`));
      // `Implements RFC 7519` and `See also` often point outside the repository.
      if (isOfRecord && kind !== 'relates_to' && kind !== 'implements') looseEnds.push({ record, stated, candidates });
    }
  }
  return looseEnds;
}

const ONCE_ACCEPTED = new Set<Status>(['accepted', 'active', 'superseded', 'partly_superseded', 'deprecated']);

/** The successors that have taken effect. In a cycle none has, since that would be choosing between them. */
export function successorsOf(record: ArchitectureRecord): ArchitectureRecord[] {
  return relatedBy(record, 'superseded_by').filter(
    (other) => ONCE_ACCEPTED.has(other.status) && !chainOf(other, 'superseded_by').includes(record),
  );
}

function settle(drafts: readonly Draft[]): void {
  for (const record of drafts) {
    const own = record.facts.relations.filter(({ kind }) => kind === 'superseded_by');
    const isAnnounced = relatedBy(record, 'superseded_by').some(
      ({ status }) => status === 'proposed' || status === 'draft',
    );
    // Its own text names a successor, though its status was left as it was.
    if (own.length > 0 && !isAnnounced && /^(?:accepted|active|unknown)$/.test(record.status))
      record.status = 'superseded';
  }
  for (const record of drafts) {
    const { type, status } = record;
    const isInForce = (type === 'adr' && status === 'accepted') || (type === 'standard' && status === 'active');
    record.binds = isInForce && successorsOf(record).length === 0;
  }
}

function catalogFrom(digests: readonly Digest[], locations: Locations, exists: (path: string) => boolean): Catalog {
  const drafts: Draft[] = [];
  const unread: Catalog['unread'][number][] = [];
  const passedOver: string[] = [];
  for (const digest of digests) {
    const { path, problem } = digest;
    const location = locations.files.get(path);
    if (!location) continue;
    const draft = problem === undefined ? draftOf(digest, location, locations) : undefined;
    if (draft) drafts.push(draft);
    else if (problem !== undefined) unread.push({ path, problem });
    else if (location.type === 'adr') passedOver.push(path);
  }
  for (const namesakes of groupedBy(drafts, ({ label }) => label).values())
    for (const draft of namesakes.length > 1 ? namesakes : []) draft.id = draft.path;
  const finder = new RecordFinder(drafts);
  const looseEnds = relate(drafts, finder, exists);
  settle(drafts);
  return { records: drafts, finder, looseEnds, unread, passedOver, locations };
}

class Shelf {
  locations: Locations | undefined;
  latest: { readonly digests: Digests; readonly catalog: Catalog } | undefined;
  readonly kind: DigestKind = {
    name: 'architecture',
    applies: (path) => this.locations?.files.has(path) ?? false,
    compute: (text, path) => new TextEncoder().encode(JSON.stringify(readRecord(text, path))),
  };
}

const newShelf = (): Shelf => new Shelf();

/** `without` names files that are to count as absent. */
export async function catalogOf(
  project: Project,
  snapshot: Snapshot,
  report?: ProgressListener,
  without: ReadonlySet<string> = new Set(),
): Promise<Catalog> {
  const shelf = project.held(newShelf);
  const locations = (shelf.locations = await locationsOf(project));
  const digests = await project.digests(shelf.kind, snapshot, report);
  const exists = (path: string): boolean => project.view().entries.has(joined('', path));
  if (without.size > 0)
    return catalogFrom(
      [...digests.values()].filter(({ path }) => !without.has(path)),
      locations,
      exists,
    );
  if (shelf.latest?.digests !== digests || shelf.latest.catalog.locations !== locations)
    shelf.latest = { digests, catalog: catalogFrom([...digests.values()], locations, exists) };
  return shelf.latest.catalog;
}
