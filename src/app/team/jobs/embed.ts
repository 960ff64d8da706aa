/** The job that gives a synced revision its vectors. Each batch is stored as it is made, and searched from then on. */
import { Backlog } from '../../../analysis/semantic/backlog.js';
import { chunkCorpusOf } from '../../../analysis/semantic/corpus.js';
import { EmbeddingRun, type Workplace } from '../../../analysis/semantic/embedding-run.js';
import { StatusBoard } from '../../../analysis/semantic/status.js';
import type { Counts } from '../../../analysis/semantic/types.js';
import { shelfModelOf } from '../../../analysis/semantic/vectors.js';
import { ModelError } from '../../../search/models/embedder.js';
import { VectorStoreError } from '../../../search/vectors/vector-store.js';
import { updateHeld } from '../../../team/jobs/jobs.js';
import type { Running } from '../../../team/jobs/worker.js';
import type { ToolContext } from '../../../toolkit/tool.js';
import { InputError } from '../../../workspace/input-error.js';
import type { Team } from '../team.js';
import { embeddingPayloadOf } from '../tenants/embedding-state.js';
import { repositoryOfJob } from './job-repository.js';

const REPORT_EVERY_MS = 1000;

async function runToEnd(team: Team, { job, signal }: Running, place: Workplace, root: string): Promise<Counts> {
  const run = new EmbeddingRun(place, new StatusBoard(undefined, root));
  let [reporting, reported] = [Promise.resolve<unknown>(undefined), ''];
  const report = (): void => {
    const result = JSON.stringify(run.counts);
    if (result === reported) return;
    reported = result;
    reporting = reporting
      .then(() => team.store.write(null, (db) => updateHeld(db, job, { result })))
      .catch(team.onError);
  };
  const stop = (): void => void run.interrupt();
  signal.throwIfAborted();
  signal.addEventListener('abort', stop);
  const timer = setInterval(report, REPORT_EVERY_MS);
  try {
    report();
    run.start();
    await run.running;
    report();
    signal.throwIfAborted();
    if (run.error === undefined) return run.counts;
    team.onError(new Error(run.error));
    throw new InputError('embedding_failed', "The server could not embed it all; its operator's log says why.");
  } finally {
    clearInterval(timer);
    signal.removeEventListener('abort', stop);
    await Promise.all([run.close(), reporting]);
  }
}

/** Gives the counts, or null if a later sync or another model has overtaken it. */
export async function embed(team: Team, running: Running): Promise<Counts | null> {
  const { job, signal } = running;
  const repository = await repositoryOfJob(team, job);
  const { models, vectors } = team.graphs.tenantOf(repository);
  const isChosen = (): boolean => {
    try {
      return JSON.stringify(embeddingPayloadOf(repository, models.settings())) === job.payload;
    } catch (error) {
      if (error instanceof InputError) return false;
      throw error;
    }
  };
  const { embedding } = models.settings();
  if (!embedding || !isChosen()) return null;
  const work = async ({ project, snapshot, wait }: ToolContext): Promise<Counts | null> => {
    const embedder = await models.embedderFor(embedding);
    const store = await vectors.open(shelfModelOf(embedder));
    try {
      const backlog = new Backlog(project.root, store);
      await backlog.follow(await wait((report) => chunkCorpusOf(project, snapshot, report)));
      const counts = await runToEnd(
        team,
        running,
        { choice: job.payload, embedder, store, backlog, isChosen },
        project.root,
      );
      return backlog.hasWork ? null : counts;
    } finally {
      await store.close();
    }
  };
  return team.graphs
    .use(repository, (indexed) => indexed.inspect(work, { signal }))
    .catch((error: unknown) => {
      const isTold = error instanceof ModelError || error instanceof VectorStoreError;
      throw isTold ? new InputError('embedding_failed', error.message) : error;
    });
}
