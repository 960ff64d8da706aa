/** Vectors for memory. Invariant: a model that fails or is slow costs a call its search by meaning, and nothing else. */
import { unembedded } from '../../records/memory/vectors.js';
import { ModelError, type Embedder } from '../../search/models/embedder.js';
import { baseUrlOf, isLoopback } from '../../search/models/endpoint.js';
import { redacted } from '../../records/redaction.js';
import { spaced } from '../../search/words.js';
import type { Models } from '../semantic/types.js';
import { entitiesById } from './entities.js';
import type { Entity } from './model.js';
import type { QueryVector } from './recall/by-meaning.js';
import { storeVectors } from './sketches.js';
import { readMemory, type Memory } from './spaces.js';
import { namesOf, wordsOfPredicate } from './terms.js';

/** Opens the model when it is first needed. Throws `ModelError`. */
export type Embedding = () => Promise<Embedder>;

export interface Indexed {
  readonly embedded: number;
  /** False when time ran out, or the model failed. */
  readonly isComplete: boolean;
  readonly failure?: string;
}

// Enough to load a local model.
const PATIENCE_MS = 10_000;
const MAX_QUERY_LENGTH = 2000;
const ENTITIES_A_ROUND = 256;

/** The user's model, if there is one. A chat is private, so its words go to no other machine. */
export function embeddingFor(models: Models, { chat }: Pick<Memory, 'chat'>): Embedding | undefined {
  const { embedding } = models.settings();
  if (!embedding) return undefined;
  const isLocal = embedding.provider === 'local' || isLoopback(new URL(baseUrlOf(embedding)));
  return isLocal || chat === '' ? () => models.embedderFor(embedding) : undefined;
}

/** Opening a model takes no signal, so it is raced. */
async function inTime<Result>(
  limitMs: number,
  signal: AbortSignal | undefined,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const overdue = new AbortController();
  const timer = setTimeout(() => overdue.abort(new ModelError('The embedding model took too long.', true)), limitMs);
  const late = new Promise<never>((_, fail) =>
    overdue.signal.addEventListener('abort', () => fail(overdue.signal.reason)),
  );
  try {
    return await Promise.race([work(AbortSignal.any([overdue.signal, ...(signal ? [signal] : [])])), late]);
  } finally {
    clearTimeout(timer);
  }
}

/** Or why there is none. */
export async function embedQuery(
  embedding: Embedding,
  query: string,
  signal: AbortSignal | undefined,
): Promise<QueryVector | string> {
  try {
    return await inTime(PATIENCE_MS, signal, async (limit) => {
      const embedder = await embedding();
      const [vector] = await embedder.embed([redacted(query.slice(0, MAX_QUERY_LENGTH))], 'query', limit);
      return { model: embedder.identity, vector: vector as Float32Array };
    });
  } catch (error) {
    if (error instanceof ModelError) return `ranked by words alone: ${error.message}`;
    throw error;
  }
}

function textOf(entity: Entity, { reads }: Embedder): string {
  const text = [...namesOf(entity), entity.type, ...entity.roles.map(wordsOfPredicate)].filter(Boolean).join(', ');
  return reads === 'words' ? spaced(text) : text;
}

/** Gives how many it embedded, or undefined when none was left. */
async function embedSome(memory: Memory, embedder: Embedder, signal: AbortSignal): Promise<number | undefined> {
  const { identity, batchSize } = embedder;
  const pending = await readMemory(memory, async (db) =>
    entitiesById(db, memory, await unembedded(db, memory, identity, ENTITIES_A_ROUND)),
  );
  if (pending.size === 0) return undefined;
  const texts = Array.from(pending.values(), (entity) => textOf(entity, embedder));
  const vectors: Float32Array[] = [];
  for (let at = 0; at < texts.length; at += batchSize)
    vectors.push(...(await embedder.embed(texts.slice(at, at + batchSize), 'document', signal)));
  // An entity may have changed or gone meanwhile, and its chat may have been closed.
  return memory.records.write(
    async (db) => {
      const present = await entitiesById(db, memory, [...pending.keys()]);
      const current = [...pending.keys()].flatMap((id, at) => {
        const entity = present.get(id);
        return entity && textOf(entity, embedder) === texts[at] ? { id, vector: vectors[at] as Float32Array } : [];
      });
      await storeVectors(db, memory, identity, current);
      return current.length;
    },
    { signal },
  );
}

/** Throws `ModelError`. */
export async function isIndexed(memory: Memory, embedding: Embedding): Promise<boolean> {
  const { identity } = await inTime(PATIENCE_MS, undefined, embedding);
  return (await readMemory(memory, (db) => unembedded(db, memory, identity, 1))).length === 0;
}

/** Embeds the entities that have no vector of this model. What it has done stays, however it ends. */
export async function indexMemory(
  memory: Memory,
  embedding: Embedding,
  { limitMs = PATIENCE_MS, signal }: { readonly limitMs?: number; readonly signal?: AbortSignal | undefined } = {},
): Promise<Indexed> {
  let embedded = 0;
  try {
    await inTime(limitMs, signal, async (limit) => {
      const embedder = await embedding();
      for (let count; (count = await embedSome(memory, embedder, limit)) !== undefined;) embedded += count;
    });
    return { embedded, isComplete: true };
  } catch (error) {
    if (error instanceof ModelError) return { embedded, isComplete: false, failure: error.message };
    throw error;
  }
}
