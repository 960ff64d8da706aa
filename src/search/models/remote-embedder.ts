/** Embeddings from an OpenAI-compatible endpoint or from Ollama. */
import type { ModelSetting } from '../../toolchain/settings/settings.js';
import { ModelError, RefusedError, ResizedError, type Embedder, type Purpose } from './embedder.js';
import { baseUrlOf, postToModel, type Patience } from './endpoint.js';
import { habitsOf, normalised } from './families.js';

// Far below OpenAI's limits on a request, and what small local servers take.
const BATCH_SIZE = 32;
const MAX_CHARACTERS = 6000;
// A text that is refused at this length is not refused for its length.
const MIN_CHARACTERS = 200;
const PROBE = 'size';

const PATIENCE: Readonly<Record<Purpose, Patience>> = {
  query: { attempts: 2, timeLimitMs: 15_000, outlastsSilence: false, longestPauseMs: 1000 },
  // Ollama loads a model at its first request.
  document: { attempts: 6, timeLimitMs: 180_000, outlastsSilence: true, longestPauseMs: 60_000 },
};

function listsIn(answer: unknown, provider: ModelSetting['provider']): unknown[] {
  const { embeddings, data } = (answer ?? {}) as Record<string, unknown>;
  if (provider === 'ollama') return Array.isArray(embeddings) ? embeddings : [];
  const items = (Array.isArray(data) ? data : []) as ({ index?: unknown; embedding?: unknown } | null)[];
  return items.map((_, at) => items.find((item, position) => (item?.index ?? position) === at)?.embedding);
}

function isVector(value: unknown): value is number[] {
  return Array.isArray(value) && value.length > 0 && value.every((each) => Number.isFinite(each));
}

async function request(
  setting: ModelSetting,
  input: readonly string[],
  purpose: Purpose,
  signal?: AbortSignal,
): Promise<Float32Array[]> {
  const { provider, model, dimensions } = setting;
  const path = provider === 'ollama' ? '/api/embed' : '/embeddings';
  let answer: unknown;
  try {
    answer = await postToModel(setting, { path, body: { model, input, dimensions } }, PATIENCE[purpose], signal);
  } catch (error) {
    // Servers differ in how many texts they take and how long, and few say.
    const [first = ''] = input;
    if (!(error instanceof RefusedError)) throw error;
    if (input.length === 1 && first.length <= MIN_CHARACTERS) {
      if (purpose === 'query') throw error;
      // A server that takes another text objects to this one alone, as a content filter does.
      return (await request(setting, [PROBE], 'query', signal)).map((vector) => vector.fill(0));
    }
    if (input.length === 1) return request(setting, [wellFormed(first.slice(0, first.length >> 1))], purpose, signal);
    const half = await request(setting, input.slice(0, input.length >> 1), purpose, signal);
    return [...half, ...(await request(setting, input.slice(input.length >> 1), purpose, signal))];
  }
  const lists = listsIn(answer, provider);
  if (lists.length === input.length && lists.every(isVector)) return lists.map(normalised);
  throw new ModelError(
    `${new URL(baseUrlOf(setting)).origin} did not give a vector for each text; check that ${model} is an embedding model.`,
    false,
  );
}

/** A cut may leave half a character, which servers refuse. */
function wellFormed(text: string): string {
  return Buffer.from(text).toString();
}

/** It asks for one vector, to learn the size. */
export async function openRemoteEmbedder(setting: ModelSetting): Promise<Embedder> {
  const { prefixes, isProse } = habitsOf(setting.model);
  const [{ length: dimensions } = []] = await request(setting, [PROBE], 'query');
  return {
    identity: `${setting.provider} ${baseUrlOf(setting)} ${setting.model}`,
    dimensions,
    reads: isProse ? 'words' : 'code',
    batchSize: BATCH_SIZE,
    async embed(texts, purpose, signal) {
      const input = texts.map(
        (text) => wellFormed(`${prefixes[purpose]}${text}`.slice(0, MAX_CHARACTERS)).trim() || '.',
      );
      const vectors = await request(setting, input, purpose, signal);
      const odd = vectors.find(({ length }) => length !== dimensions);
      if (!odd) return vectors;
      throw new ResizedError(
        `${setting.model} now gives vectors of ${odd.length} numbers, not ${dimensions}; the repository is embedded anew.`,
        false,
      );
    },
  };
}
