/** What callers do to a memory: save, list, forget and promote. Each is one transaction, and needs no surface. */
import type { TransactionOptions } from '../../records/engine.js';
import { chatOf, chatsIn, factCountsOfChats } from '../../records/memory/chats.js';
import { ENDS, factCount, linksWithEnd, newestFacts } from '../../records/memory/facts.js';
import type { Records } from '../../records/store.js';
import type { Queries } from '../../records/tables.js';
import { InputError } from '../../workspace/input-error.js';
import { anchorsFor, isCodeType, type Code } from './anchors.js';
import { cleaned } from './cleaning.js';
import { entitiesNamed } from './entities.js';
import { factsOf, loadFacts, removeFacts, saveDrafts, type Saved } from './facts.js';
import { MAX_DURABLE_FACTS, MAX_TRIPLES } from './limits.js';
import { provenanceOf, SIDES, type Author, type Draft, type MemoryFact, type Triple } from './model.js';
import { durableMemory, readMemory, writeMemory, type Memory } from './spaces.js';

export interface Prepared {
  readonly drafts: readonly Draft[];
  readonly isRedacted: boolean;
  /** Names whose type says that they are code, and that no one symbol has. */
  readonly unresolved: readonly string[];
}

export interface Kept extends Saved {
  /** Of the chat. */
  readonly expiresAt: string | undefined;
}

export interface FactPage {
  /** The newest first. */
  readonly facts: readonly MemoryFact[];
  readonly total: number;
  /** The `after` of the next page, if there is one. */
  readonly next: string | undefined;
  readonly expiresAt: string | undefined;
  readonly isClosed: boolean;
}

/** An entity keeps its type, so a later triple need not repeat it for the name to be read as code. */
async function withKnownTypes(memory: Memory, triples: readonly Triple[]): Promise<Triple[]> {
  const names = triples.flatMap(({ subject, object }) => [subject, object]);
  const known = memory.records.exist() ? await readMemory(memory, (db) => entitiesNamed(db, memory, names)) : undefined;
  const given = new Map(
    triples.flatMap((t) => SIDES.flatMap((side) => (t[`${side}_type`] ? [[t[side], t[`${side}_type`]] as const] : []))),
  );
  const typeOf = (name: string): string | undefined => given.get(name) ?? known?.get(name)?.[0]?.type;
  return triples.map((triple) => ({
    ...triple,
    subject_type: typeOf(triple.subject),
    object_type: typeOf(triple.object),
  }));
}

/** Redacts the triples, and pins the code that they name. */
export async function prepare(
  memory: Memory,
  code: Code,
  author: Author,
  given: { readonly triples: readonly Triple[]; readonly source?: string | undefined },
): Promise<Prepared> {
  const { triples, source, isRedacted } = cleaned(given.triples, given.source);
  const anchors = await anchorsFor(code, await withKnownTypes(memory, triples));
  const provenance = provenanceOf(author, source);
  const drafts = triples.map((triple, at) => ({ ...triple, provenance, anchors: anchors[at] ?? [] }));
  const unresolved = drafts.flatMap((draft) =>
    SIDES.flatMap((side) =>
      isCodeType(draft[`${side}_type`] ?? '') && !draft.anchors.some((each) => each.side === side) ? draft[side] : [],
    ),
  );
  return { drafts, isRedacted, unresolved: [...new Set(unresolved)] };
}

export function save(memory: Memory, drafts: readonly Draft[], options?: TransactionOptions): Promise<Kept> {
  return writeMemory(
    memory,
    async (db, chat) => ({ ...(await saveDrafts(db, memory, drafts)), expiresAt: chat?.expires_at }),
    options,
  );
}

/** A page stays right while others write, since `after` names a fact and not a position. */
export async function listFacts(
  memory: Memory,
  { limit, after }: { readonly limit: number; readonly after?: string | undefined },
): Promise<FactPage> {
  const [, saved_at, id] = /^([\dTZ:.-]{24})_(fact-[\da-f]+)$/.exec(after ?? '') ?? [];
  if (after !== undefined && id === undefined)
    throw new InputError('invalid_argument', '"after" must be the "next" of an earlier page.');
  return readMemory(memory, async (db) => {
    const rows = await newestFacts(db, memory, limit + 1, saved_at && id ? { saved_at, id } : undefined);
    const [last, chat] = [rows.length > limit ? rows[limit - 1] : undefined, await chatOf(db, memory)];
    return {
      facts: await factsOf(db, memory, rows.slice(0, limit)),
      total: await factCount(db, memory),
      next: last && `${last.saved_at}_${last.id}`,
      expiresAt: chat?.expires_at,
      isClosed: chat?.is_closed === 1,
    };
  });
}

async function loadAll(db: Queries, memory: Memory, ids: readonly string[]): Promise<MemoryFact[]> {
  const facts = await loadFacts(db, memory, ids);
  const found = new Set(facts.map(({ id }) => id));
  const missing = ids.find((id) => !found.has(id));
  if (missing === undefined) return facts;
  const holder = memory.chat === '' ? "The repository's memory" : "This chat's memory";
  throw new InputError(
    'unknown_fact',
    `${holder} has no fact ${JSON.stringify(missing.slice(0, 80))}. Nothing was changed.`,
  );
}

async function factIdsAbout(db: Queries, memory: Memory, name: string): Promise<string[]> {
  const ids = (await entitiesNamed(db, memory, [name])).get(name)?.map(({ id }) => id) ?? [];
  if (ids.length !== 1) {
    const [code, count] =
      ids.length === 0 ? ['unknown_entity', 'No entity is'] : ['ambiguous_entity', 'Several entities are'];
    throw new InputError(code, `${count} called ${JSON.stringify(name.slice(0, 80))}. Nothing was changed.`);
  }
  const links = [];
  for (const end of ENDS) links.push(await linksWithEnd(db, memory, { end, ids }, MAX_DURABLE_FACTS));
  return links.flat().map(({ id }) => id);
}

/** Deletes the facts with those ids and all that name `entity`, and gives them. One that is unknown refuses all. */
export function forget(
  memory: Memory,
  { ids, entity }: { readonly ids: readonly string[]; readonly entity?: string | undefined },
  options?: TransactionOptions,
): Promise<MemoryFact[]> {
  const remove = async (db: Queries): Promise<MemoryFact[]> => {
    const facts = await loadAll(db, memory, [
      ...ids,
      ...(entity === undefined ? [] : await factIdsAbout(db, memory, entity)),
    ]);
    await removeFacts(db, memory, facts);
    return facts;
  };
  return writeMemory(memory, remove, options);
}

function tripleOf({ subject, predicate, object }: MemoryFact): Triple {
  return {
    subject: subject.name,
    subject_type: subject.type,
    subject_aliases: subject.aliases,
    predicate,
    object: object.name,
    object_type: object.type,
    object_aliases: object.aliases,
  };
}

export interface Promotion {
  readonly ids: readonly string[];
  readonly drafts: readonly Draft[];
}

/** The durable copies of some facts of a chat, under the name of whoever asks. */
export async function preparePromotion(
  chat: Memory,
  code: Code,
  author: Author,
  ids: readonly string[],
): Promise<Promotion> {
  if (ids.length === 0 || ids.length > MAX_TRIPLES)
    throw new InputError('invalid_argument', `Give 1 to ${MAX_TRIPLES} facts to promote, not ${ids.length}.`);
  const facts = await readMemory(chat, (db) => loadAll(db, chat, ids));
  // An extracted fact has no anchors yet. One that has keeps them, so that promotion does not clear its flag.
  const anchors = await anchorsFor(code, facts.map(tripleOf));
  const drafts = facts.map((fact, at) => ({
    ...tripleOf(fact),
    provenance: provenanceOf({ ...author, session: chat.chat }, fact.provenance.source),
    anchors: fact.anchors.length > 0 ? fact.anchors : (anchors[at] ?? []),
  }));
  return { ids, drafts };
}

/** The chat keeps its own facts. */
export function promote(chat: Memory, { ids, drafts }: Promotion, options?: TransactionOptions): Promise<Kept> {
  const durable = durableMemory(chat.records);
  const copy = async (db: Queries): Promise<Kept> => {
    // The chat may have been closed meanwhile.
    await loadAll(db, chat, ids);
    return { ...(await saveDrafts(db, durable, drafts)), expiresAt: undefined };
  };
  return writeMemory(durable, copy, options);
}

export interface ChatSummary {
  readonly session: string;
  readonly facts: number;
  readonly expiresAt: string;
  readonly isClosed: boolean;
}

/** The latest first. It names every chat, so it is for the machine's own user alone. */
export function chatsOf(records: Records): Promise<ChatSummary[]> {
  return readMemory(durableMemory(records), async (db) => {
    const counts = await factCountsOfChats(db, records.scope);
    return (await chatsIn(db, records.scope))
      .map(({ chat, expires_at, is_closed }) => ({
        session: chat,
        facts: counts.get(chat) ?? 0,
        expiresAt: expires_at,
        isClosed: is_closed === 1,
      }))
      .sort((a, b) => Date.parse(b.expiresAt) - Date.parse(a.expiresAt));
  });
}
