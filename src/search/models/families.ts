/** What some families of models need, and do not say in their files. */
import type { Purpose } from './embedder.js';

export interface Habits {
  readonly prefixes: Readonly<Record<Purpose, string>>;
  /** Whether the first token stands for the text, rather than the mean of all. */
  readonly poolsFirst: boolean;
  /** Whether it has learnt prose alone. */
  readonly isProse: boolean;
}

const FOR_SEARCH = { query: 'Represent this sentence for searching relevant passages: ', document: '' };

const FAMILIES: readonly (readonly [RegExp, Partial<Habits>])[] = [
  [/(?:^|[/-])e5-(?:small|base|large)/i, { prefixes: { query: 'query: ', document: 'passage: ' }, isProse: true }],
  [/bge-(?:small|base|large)-en|arctic-embed|mxbai-embed/i, { prefixes: FOR_SEARCH, poolsFirst: true, isProse: true }],
  [/nomic-embed-text/i, { prefixes: { query: 'search_query: ', document: 'search_document: ' } }],
  [/minilm|mpnet/i, { isProse: true }],
];

export function habitsOf(model: string): Habits {
  const own = FAMILIES.find(([pattern]) => pattern.test(model.replaceAll('\\', '/')))?.[1];
  return { prefixes: { query: '', document: '' }, poolsFirst: false, isProse: false, ...own };
}

export function isZero(vector: Float32Array): boolean {
  return vector.every((value) => value === 0);
}

/** A vector of zeros stays as it is, and one that holds what is not a number becomes one. */
export function normalised(values: ArrayLike<number>): Float32Array {
  const vector = Float32Array.from(values);
  const length = Math.sqrt(vector.reduce((sum, value) => sum + value * value, 0));
  return length > 0 && length < Infinity ? vector.map((value) => value / length) : vector.fill(0);
}
