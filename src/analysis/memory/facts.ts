/** Saves, loads and deletes facts, inside the caller's transaction. */
import { isDeepStrictEqual } from 'node:util';
import {
  anchorsWith,
  deleteFacts,
  factCount,
  factsWithIds,
  linksWithEnd,
  putFacts,
  type FactRow,
  type Link,
} from '../../records/memory/facts.js';
import type { Space } from '../../records/memory/tables.js';
import { isTeamScope } from '../../records/scope.js';
import type { Queries } from '../../records/tables.js';
import { InputError } from '../../workspace/input-error.js';
import { deleteUnused, entitiesById, entitiesNamed, storeEntities } from './entities.js';
import { MAX_ALIASES, MAX_CHAT_FACTS, MAX_DURABLE_FACTS } from './limits.js';
import { entityIdOf, factIdOf, keyOf, SIDES } from './model.js';
import type { Anchor, Draft, Entity, MemoryFact, Side } from './model.js';

export interface Saved {
  readonly facts: readonly MemoryFact[];
  /** How many of them were not there before. */
  readonly added: number;
  /** The facts that `replace` took away. */
  readonly replaced: readonly MemoryFact[];
}

// An entity that many predicates point at is described by none of them.
const MAX_ROLES = 4;

function endsOf({ subject_id, object_id }: Link): string[] {
  return [subject_id, object_id];
}

/** In the order of the rows. One whose entity is missing, as after half an import, is left out. */
export async function factsOf(db: Queries, space: Space, rows: readonly FactRow[]): Promise<MemoryFact[]> {
  const entities = await entitiesById(db, space, rows.flatMap(endsOf));
  const anchors = new Map(rows.map(({ id }): [string, Anchor[]] => [id, []]));
  for (const { fact_id, ...anchor } of await anchorsWith(db, space, 'fact_id', [...anchors.keys()], 2 * rows.length))
    anchors.get(fact_id)?.push(anchor);
  return rows.flatMap((row) => {
    const { id, predicate, actor, client, source, saved_at, origin_session_id } = row;
    const [subject, object] = endsOf(row).map((end) => entities.get(end));
    const provenance = { actor, client, source, saved_at, origin_session_id };
    return subject && object ? { id, subject, predicate, object, provenance, anchors: anchors.get(id) ?? [] } : [];
  });
}

/** In the order of the ids, without those that name nothing. */
export async function loadFacts(db: Queries, space: Space, ids: readonly string[]): Promise<MemoryFact[]> {
  const rows = new Map((await factsWithIds(db, space, ids)).map((row) => [row.id, row]));
  return factsOf(
    db,
    space,
    [...new Set(ids)].flatMap((id) => rows.get(id) ?? []),
  );
}

export async function removeFacts(db: Queries, space: Space, facts: readonly MemoryFact[]): Promise<void> {
  const [ids, ends] = [facts.map(({ id }) => id), facts.flatMap(({ subject, object }) => [subject.id, object.id])];
  await deleteFacts(db, space, ids);
  await deleteUnused(db, space, ends);
}

function described(entity: Entity, draft: Draft, side: Side): Entity {
  const keys = new Set([keyOf(entity.name)]);
  const aliases = [...entity.aliases, ...(draft[`${side}_aliases`] ?? [])].filter(
    (alias) => keys.size < keys.add(keyOf(alias)).size,
  );
  if (aliases.length > MAX_ALIASES) {
    const cause = `${JSON.stringify(entity.name)} would have ${aliases.length} aliases, and may have ${MAX_ALIASES}`;
    throw new InputError('invalid_argument', `${cause}. Nothing was saved.`);
  }
  const roles = [...new Set([...entity.roles, ...(side === 'object' ? [draft.predicate] : [])])].slice(0, MAX_ROLES);
  return { ...entity, type: draft[`${side}_type`] || entity.type, aliases, roles };
}

/** Saves the entities of the drafts, and gives the row of each draft. An alias of one entity alone stands for it. */
async function rowsFor(db: Queries, space: Space, drafts: readonly Draft[]): Promise<FactRow[]> {
  const known = await entitiesNamed(db, space, [
    ...new Set(drafts.flatMap(({ subject, object }) => [subject, object])),
  ]);
  const before = new Map([...known.values()].flat().map((entity) => [entity.id, entity]));
  const after = new Map<string, Entity>();
  const newAliases = new Map<string, Set<string>>();
  const idFor = (draft: Draft, side: Side): string => {
    const name = draft[side];
    const ownId = entityIdOf(name);
    const holders = new Set([...(known.get(name) ?? []).map(({ id }) => id), ...(newAliases.get(keyOf(name)) ?? [])]);
    const id = holders.size === 1 && !after.has(ownId) ? ([...holders][0] as string) : ownId;
    const entity = after.get(id) ?? before.get(id) ?? { id, name, type: '', aliases: [], roles: [] };
    after.set(id, described(entity, draft, side));
    for (const key of draft[`${side}_aliases`]?.map(keyOf) ?? [])
      newAliases.set(key, (newAliases.get(key) ?? new Set<string>()).add(id));
    return id;
  };
  const rows = drafts.map((draft) => {
    const [subject_id = '', object_id = ''] = SIDES.map((side) => idFor(draft, side));
    const { predicate, provenance } = draft;
    const id = factIdOf(space.chat, subject_id, predicate, object_id);
    return { id, subject_id, predicate, object_id, ...provenance };
  });
  const entities = [...after.values()];
  const changed = entities.filter((entity) => !isDeepStrictEqual(entity, before.get(entity.id)));
  await storeEntities(db, space, entities, changed);
  return rows;
}

function slotOf({ subject_id, predicate }: Link): string {
  return `${subject_id} ${predicate}`;
}

async function checkTotal(db: Queries, space: Space): Promise<void> {
  const [holder, most] = space.chat === '' ? ['A repository', MAX_DURABLE_FACTS] : ['A chat', MAX_CHAT_FACTS];
  if ((await factCount(db, space)) > most) {
    const remedy = isTeamScope(space.scope) ? 'POST …/memory/forget' : '`sextant memory forget`';
    throw new InputError('memory_full', `${holder} keeps at most ${most} facts; use ${remedy} first.`);
  }
}

/** As if the drafts were saved one after the other. */
export async function saveDrafts(db: Queries, space: Space, drafts: readonly Draft[]): Promise<Saved> {
  const rows = await rowsFor(db, space, drafts);
  const replacing = rows.filter((_, at) => drafts[at]?.replace);
  const lastReplacing = new Map(rows.flatMap((row, at) => (drafts[at]?.replace ? [[slotOf(row), at] as const] : [])));
  const kept = new Map<string, { row: FactRow; anchors: readonly Anchor[] }>();
  rows.forEach((row, at) => {
    if (at >= (lastReplacing.get(slotOf(row)) ?? 0)) kept.set(row.id, { row, anchors: drafts[at]?.anchors ?? [] });
  });
  const slots = { ids: replacing.map((row) => row.subject_id), predicates: replacing.map((row) => row.predicate) };
  const rivals = await linksWithEnd(db, space, { end: 'subject_id', ...slots }, MAX_DURABLE_FACTS);
  const lost = rivals.flatMap((link) => (lastReplacing.has(slotOf(link)) && !kept.has(link.id) ? link.id : []));
  const replaced = await loadFacts(db, space, lost);
  const added = kept.size - (await factsWithIds(db, space, [...kept.keys()])).length;

  await putFacts(
    db,
    space,
    Array.from(kept.values(), ({ row }) => row),
    [...kept].flatMap(([fact_id, { anchors }]) => anchors.map((anchor) => ({ ...anchor, fact_id }))),
  );
  await removeFacts(db, space, replaced);
  await deleteUnused(db, space, rows.filter(({ id }) => !kept.has(id)).flatMap(endsOf));
  if (added > replaced.length) await checkTotal(db, space);
  return { facts: await loadFacts(db, space, [...kept.keys()]), added, replaced };
}
