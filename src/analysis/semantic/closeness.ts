/**
 * How close chunks are to a query in meaning.
 *
 * Models spread their cosines differently, so closeness is counted in standard deviations above the cosine of an
 * arbitrary chunk. One set of weights then serves them all.
 */
import { splitIntoChunks } from '../../search/chunks/split.js';
import { modelTextOf } from '../../search/chunks/model-text.js';
import { RefusedError, type Embedder } from '../../search/models/embedder.js';
import { isZero, normalised } from '../../search/models/families.js';
import { withoutSecrets } from '../documents/secrets.js';
import { linesOfTask } from '../ranking/task-text.js';
import type { ChunkCorpus } from './corpus.js';
import type { OpenVectors } from './vectors.js';

export interface Query {
  readonly text: string;
  /** Code is compared as chunks are with each other. */
  readonly isCode: boolean;
}

/** A chunk, by its file's number and its position there. */
export interface Place {
  readonly file: number;
  readonly position: number;
}

export interface Close extends Place {
  readonly closeness: number;
}

const SAMPLE_SIZE = 200;
// Below this a sample says little, and these figures of a typical model stand in for the rest.
const PRIOR = { size: 10, mean: 0.1, deviation: 0.1 };
const MAX_QUERY_CHARACTERS = 2000;
const MAX_CODE_WINDOWS = 8;
// Other branches' rows are passed over, so the store may have to be asked again for more.
const WIDENINGS = 3;

// A search of several repositories asks for one query many times at once.
const asking = new WeakMap<Query, Promise<Float32Array>>();

async function embedQuery(
  embedder: Embedder,
  { text, isCode }: Query,
  signal: AbortSignal | undefined,
): Promise<Float32Array> {
  const texts = isCode
    ? splitIntoChunks(withoutSecrets(text), [])
        .slice(0, MAX_CODE_WINDOWS)
        .map((chunk) => modelTextOf(embedder.reads, { path: '', isProse: false }, chunk))
    : [linesOfTask(text).join('\n').slice(0, MAX_QUERY_CHARACTERS)];
  const vectors = await embedder.embed(texts, 'query', signal);
  const sum = new Float32Array(embedder.dimensions);
  for (const vector of vectors) vector.forEach((value, at) => ((sum[at] as number) += value));
  if (isZero(sum)) throw new RefusedError('The model gives a vector of zeros for this query.', false);
  return normalised(sum);
}

export function vectorOf(embedder: Embedder, query: Query, signal: AbortSignal | undefined): Promise<Float32Array> {
  if (!asking.has(query)) asking.set(query, embedQuery(embedder, query, signal));
  return asking.get(query) as Promise<Float32Array>;
}

export class Closeness {
  private constructor(
    private readonly vectors: OpenVectors,
    private readonly corpus: ChunkCorpus,
    private readonly query: Float32Array,
    private readonly mean: number,
    private readonly deviation: number,
    /** Whether the store lacks a vector that it had, as after the cache was cleared. */
    readonly hasFoundLoss: boolean,
  ) {}

  static async to(query: Float32Array, vectors: OpenVectors, corpus: ChunkCorpus): Promise<Closeness> {
    const { files, starts, size } = corpus;
    const [keys, step] = [new Set<string>(), Math.ceil(size / SAMPLE_SIZE)];
    files.forEach((file, number) => {
      const start = starts[number] as number;
      for (let at = (step - (start % step)) % step; at < file.table.count; at += step) {
        const key = file.table.keys[at] as string;
        if (vectors.backlog.isEmbedded(file, key)) keys.add(key);
      }
    });
    const sample = (await vectors.store.compare(query, [...keys])).map(({ similarity }) => similarity);
    const doubt = Math.max(PRIOR.size - sample.length, 0);
    const mean = sample.reduce((sum, each) => sum + each, doubt * PRIOR.mean) / (sample.length + doubt);
    const squares = sample.reduce((sum, each) => sum + (each - mean) ** 2, doubt * PRIOR.deviation ** 2);
    const deviation = Math.sqrt(squares / (sample.length + doubt)) || PRIOR.deviation;
    return new Closeness(vectors, corpus, query, mean, deviation, sample.length < keys.size);
  }

  /** The nearest first. */
  async nearest(count: number, pathPart: string | undefined): Promise<Close[]> {
    for (let [asked, widenings] = [count, 0]; ; [asked, widenings] = [asked * 4, widenings + 1]) {
      const neighbours = await this.vectors.store.nearest(this.query, asked, pathPart);
      const found = neighbours.flatMap(({ key, similarity }) => {
        const owner = this.vectors.backlog.fileWith(key);
        const file = owner && this.corpus.numberOf(owner.info.path);
        const position = this.corpus.files[file ?? -1]?.table.keys.indexOf(key) ?? -1;
        return file === undefined || position < 0 ? [] : this.#closeOf({ file, position }, similarity);
      });
      if (2 * found.length >= count || neighbours.length < asked || widenings === WIDENINGS)
        return found.slice(0, count);
    }
  }

  /** Those of the places that have a vector. */
  async of(places: readonly Place[]): Promise<Close[]> {
    const keyAt = ({ file, position }: Place): string => this.corpus.files[file]?.table.keys[position] ?? '';
    const compared = await this.vectors.store.compare(this.query, [...new Set(places.map(keyAt))]);
    const similarities = new Map(compared.map(({ key, similarity }) => [key, similarity]));
    return places.flatMap((place) => {
      const similarity = similarities.get(keyAt(place));
      return similarity === undefined ? [] : this.#closeOf(place, similarity);
    });
  }

  #closeOf({ file, position }: Place, similarity: number): Close {
    return { file, position, closeness: (similarity - this.mean) / this.deviation };
  }
}
