/** A search of one worktree. Invariant: whatever goes wrong with the vectors, the words still answer, and it is said. */
import type { Snapshot } from '../../graph/snapshot.js';
import type { Project } from '../../indexer/derived/project.js';
import type { ProgressListener } from '../../indexer/progress.js';
import { ModelError } from '../../search/models/embedder.js';
import { VectorStoreError } from '../../search/vectors/vector-store.js';
import { InputError } from '../../workspace/input-error.js';
import { Closeness, vectorOf, type Query } from './closeness.js';
import { chunkCorpusOf, type ChunkCorpus } from './corpus.js';
import { rankChunks, type Hit, type Mode } from './fusion.js';
import type { EmbeddingStatus } from './types.js';
import { vectorsOf } from './vectors.js';
import { wordScoresOf } from './word-scores.js';

export interface ChunkQuestion {
  readonly query: Query;
  readonly mode: Mode;
  readonly count: number;
  readonly pathPart: string | undefined;
  readonly signal: AbortSignal | undefined;
}

export interface ChunkSearch {
  readonly corpus: ChunkCorpus;
  readonly hits: readonly Hit[];
  /** How they were ranked in the end. */
  readonly mode: Mode;
  readonly status: EmbeddingStatus;
  /** Why the vectors could not be used. */
  readonly problem?: string | undefined;
}

/** The message of an error that leaves a search to its words. Any other is thrown on. */
export function problemOf(error: unknown): string {
  if (error instanceof ModelError || error instanceof VectorStoreError || error instanceof InputError)
    return error.message;
  throw error;
}

async function closenessTo(
  query: Query,
  project: Project,
  corpus: ChunkCorpus,
  signal: AbortSignal | undefined,
): Promise<Closeness | undefined> {
  const worktree = vectorsOf(project);
  const vectors = await worktree.forQuestion(corpus, signal);
  if (!vectors || vectors.run.counts.embedded === 0) return undefined;
  const vector = await vectorOf(vectors.embedder, query, signal);
  const closeness = await Closeness.to(vector, vectors, corpus);
  if (!closeness.hasFoundLoss) return closeness;
  vectors.backlog.forget();
  await worktree.forQuestion(corpus, signal);
  return vectors.run.counts.embedded === 0 ? undefined : Closeness.to(vector, vectors, corpus);
}

/** Undefined without a model, or before the first vector. `use` may ask the store, and shares the limit on time. */
export function usingCloseness<Result>(
  { query, signal }: Pick<ChunkQuestion, 'query' | 'signal'>,
  project: Project,
  corpus: ChunkCorpus,
  use: (closeness: Closeness) => Promise<Result>,
): Promise<Result | undefined> {
  return vectorsOf(project).attempt(signal, async (limited) => {
    const closeness = await closenessTo(query, project, corpus, limited);
    return closeness && use(closeness);
  });
}

export async function searchChunks(
  project: Project,
  snapshot: Snapshot,
  question: ChunkQuestion,
  report: ProgressListener,
): Promise<ChunkSearch> {
  const { query, mode } = question;
  const corpus = await chunkCorpusOf(project, snapshot, report);
  let problem: string | undefined;
  let words: ReturnType<typeof wordScoresOf> | undefined;
  try {
    const rank = (meaning: Closeness): Promise<Hit[]> => {
      if (mode === 'fused') words = wordScoresOf(corpus, query.text);
      return rankChunks(corpus, query, { words, meaning }, question);
    };
    const hits = mode === 'lexical' ? undefined : await usingCloseness(question, project, corpus, rank);
    if (hits) return { corpus, hits, mode, status: await vectorsOf(project).sharedStatus() };
  } catch (error) {
    problem = problemOf(error);
  }
  const hits = await rankChunks(
    corpus,
    query,
    { words: words ?? wordScoresOf(corpus, query.text), meaning: undefined },
    question,
  );
  return { corpus, hits, mode: 'lexical', status: await vectorsOf(project).sharedStatus(), problem };
}
