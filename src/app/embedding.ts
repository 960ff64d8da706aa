/** Embedding as a command runs it: to the end, or until it is stopped. */
import { setTimeout as delay } from 'node:timers/promises';
import { chunkCorpusOf } from '../analysis/semantic/corpus.js';
import { problemOf } from '../analysis/semantic/search.js';
import { embeddingStatusAt, StatusBoard } from '../analysis/semantic/status.js';
import type { Counts, EmbeddingStatus } from '../analysis/semantic/types.js';
import { vectorsOf } from '../analysis/semantic/vectors.js';
import { readSettings } from '../toolchain/settings/settings.js';
import type { ToolContext } from '../toolkit/tool.js';
import { InputError } from '../workspace/input-error.js';
import { chosenCacheFolder } from './cache-setting.js';
import type { Progress } from './types.js';

const POLL_MS = 200;
// A run looks for the request four times a second.
const STOP_PATIENCE_MS = 5000;

function boardOf(root: string): StatusBoard {
  return new StatusBoard(chosenCacheFolder() || undefined, root);
}

/** As of the latest run or search. It indexes nothing. */
export function embeddingStatusOf(root: string): EmbeddingStatus {
  return embeddingStatusAt(chosenCacheFolder() || undefined, root);
}

/** Throws `InputError` unless there is a model, and a place that keeps its vectors. */
export function requireModel(root: string): void {
  const { embedding, database_url: url } = readSettings(root);
  if (embedding && url === undefined && chosenCacheFolder() === false)
    throw new InputError('bad_setting', 'SEXTANT_CACHE is off, so no vector would be kept; turn it on.');
  if (embedding) return;
  const remedy = 'choose one with `sextant config embedding Xenova/all-MiniLM-L6-v2`';
  throw new InputError('no_model', `No embedding model is set; ${remedy}.`);
}

export async function stopEmbedding(root: string): Promise<EmbeddingStatus> {
  boardOf(root).setStopped(true);
  const deadline = performance.now() + STOP_PATIENCE_MS;
  while (embeddingStatusOf(root).phase === 'stopping' && performance.now() < deadline) await delay(POLL_MS / 4);
  return embeddingStatusOf(root);
}

export function resumeEmbedding(root: string): void {
  boardOf(root).setStopped(false);
}

/** Another process that is at work already is waited for, with its progress. Throws `InputError` if it fails. */
export async function embedAll(
  { project, snapshot, wait }: ToolContext,
  { rebuild }: { readonly rebuild: boolean },
  onProgress: ((progress: Progress) => void) | undefined,
): Promise<EmbeddingStatus> {
  const report = ({ chunks = 0, embedded = 0 }: Partial<Counts>): void =>
    onProgress?.({ phase: 'embedding', done: embedded, total: chunks });
  const worktree = vectorsOf(project);
  const corpus = await wait((progress) => chunkCorpusOf(project, snapshot, progress));
  try {
    const vectors = await worktree.open(corpus);
    if (!vectors) return worktree.status;
    const { run, store, backlog, choice, isChosen } = vectors;
    while (worktree.board.isTakenByAnother(choice)) {
      report(worktree.status);
      await delay(POLL_MS, undefined, { signal: project.signal });
    }
    if (rebuild) await store.clear();
    backlog.forget();
    await backlog.follow(corpus);
    run.onProgress(report);
    run.start();
    await (run.running ?? run.post());
    if (!isChosen())
      throw new InputError('embedding_failed', 'The settings changed, so embedding has stopped; run this again.');
    if (run.error === undefined) return worktree.status;
    const { chunks, embedded } = run.counts;
    throw new InputError(
      'embedding_failed',
      `${run.error} ${embedded} of ${chunks} chunks are kept; run this again to go on.`,
    );
  } catch (error) {
    throw new InputError('embedding_failed', problemOf(error));
  }
}
