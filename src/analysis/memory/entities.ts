/** From names to entities, and what follows when an entity changes or goes. */
import {
  deleteEntities,
  deletePostings,
  entitiesWithIds,
  insertPostings,
  putEntities,
  rarePostings,
} from '../../records/memory/entities.js';
import { unusedAmong } from '../../records/memory/facts.js';
import type { Space } from '../../records/memory/tables.js';
import type { Queries } from '../../records/tables.js';
import { squeezed } from '../../search/words.js';
import { entityIdOf, entityOf, keyOf, type Entity } from './model.js';
import { dropVectors } from './sketches.js';
import { phraseOf, phraseTermOf, postingsOf } from './terms.js';

// Far more than a batch of names has holders, unless one alias was given to thousands of entities.
const MAX_HOLDERS = 5000;

export async function entitiesById(db: Queries, space: Space, ids: readonly string[]): Promise<Map<string, Entity>> {
  return new Map((await entitiesWithIds(db, space, ids)).map((row) => [row.id, entityOf(row)]));
}

/** For each name: the entity of that name, or else those that have it as an alias. */
export async function entitiesNamed(
  db: Queries,
  space: Space,
  names: readonly string[],
): Promise<Map<string, Entity[]>> {
  const own = await entitiesById(db, space, names.map(entityIdOf));
  const others = names.filter((name) => !own.has(entityIdOf(name))).map((name) => phraseTermOf(phraseOf(name)));
  const holderIds = (await rarePostings(db, space, others, MAX_HOLDERS)).map(({ entity_id }) => entity_id);
  const byAlias = new Map<string, Entity[]>();
  for (const entity of (await entitiesById(db, space, holderIds)).values())
    for (const key of entity.aliases.map(keyOf)) byAlias.set(key, [...(byAlias.get(key) ?? []), entity]);
  return new Map(
    names.map((name) => {
      const entity = own.get(entityIdOf(name));
      return [name, entity ? [entity] : (byAlias.get(keyOf(name)) ?? [])];
    }),
  );
}

/** `changed` are those of them that are new, or read differently now. */
export async function storeEntities(
  db: Queries,
  space: Space,
  entities: readonly Entity[],
  changed: readonly Entity[],
): Promise<void> {
  const now = new Date().toISOString();
  const rows = entities.map(({ id, name, type, aliases, roles }) => ({
    id,
    name,
    type,
    type_key: squeezed(type),
    saved_at: now,
    aliases: JSON.stringify(aliases),
    roles: JSON.stringify(roles),
  }));
  const ids = changed.map(({ id }) => id);
  await dropVectors(db, space, ids);
  await deletePostings(db, space, ids);
  await putEntities(db, space, rows);
  await insertPostings(db, space, changed.flatMap(postingsOf));
}

/** An entity lasts only while a fact names it. */
export async function deleteUnused(db: Queries, space: Space, ids: readonly string[]): Promise<void> {
  const unused = await unusedAmong(db, space, ids);
  await dropVectors(db, space, unused);
  await deleteEntities(db, space, unused);
}
