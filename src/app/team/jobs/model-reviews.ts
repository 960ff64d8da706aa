/** The jobs in which the operator's model writes a review, which is saved as the organisation's. */
import type { ChatModel } from '../../../search/models/chat/chat-model.js';
import type { Admission } from '../../../team/access/admission.js';
import { addJob, type Job } from '../../../team/jobs/jobs.js';
import type { Running } from '../../../team/jobs/worker.js';
import { isListing, isNotice, type Part } from '../../../toolkit/report.js';
import type { Caller, ToolContext } from '../../../toolkit/tool.js';
import type { TriageOptions } from '../../../toolsets/reviews/model-work/triage.js';
import { InputError } from '../../../workspace/input-error.js';
import type { Team } from '../team.js';
import { repositoryOfJob } from './job-repository.js';

export type ReviewKind = 'triage' | 'briefing';
type Options = Omit<TriageOptions, 'tell'>;

interface Payload extends Pick<Caller, 'actor' | 'client'> {
  readonly options: Options;
}

// Each costs the operator money, and keeps a worker from every other organisation's jobs.
const MAX_WAITING = 5;

/** Throws at once what would make the job fail. */
export async function requestReview(
  team: Team,
  admission: Admission,
  kind: ReviewKind,
  options: Options = {},
): Promise<Job> {
  const { repo: repository, person, claims } = admission;
  team.models.usedBy(repository.org_id).chatModel(`A ${kind}`);
  if (repository.snapshot_id === null)
    throw new InputError('not_synced', `${repository.name} has not been synced yet; ask again once it has.`);
  const payload: Payload = { actor: person.user.email, client: claims.client, options };
  const job = await team.store.write('jobs', async (db) => {
    const added = await addJob(db, { kind, repository, payload });
    const waiting = await db
      .selectFrom('jobs')
      .select('id')
      .where((eb) => eb.and({ repo_id: repository.id, kind, status: 'queued' }))
      .execute();
    if (waiting.length <= MAX_WAITING) return added;
    throw new InputError(
      'too_many_jobs',
      `${MAX_WAITING} jobs of this kind wait for ${repository.name}; ask again once one has run.`,
    );
  });
  await team.announce(job);
  return job;
}

async function write(kind: ReviewKind, context: ToolContext, model: ChatModel, options: Options): Promise<Part[]> {
  return kind === 'triage'
    ? (await import('../../../toolsets/reviews/model-work/triage.js')).writeTriage(context, model, options)
    : (await import('../../../toolsets/reviews/model-work/briefing.js')).writeBriefing(context, model);
}

function reviewIdIn(parts: readonly Part[]): string | undefined {
  const reviews = parts.map((part) => (isListing(part) || isNotice(part) ? undefined : part.data.review));
  return (reviews.find(Boolean) as { id: string } | undefined)?.id;
}

export async function reviewByModel(team: Team, kind: ReviewKind, { job, signal }: Running): Promise<object> {
  const { actor, client, options } = JSON.parse(job.payload) as Payload;
  const repository = await repositoryOfJob(team, job);
  const tenant = team.graphs.tenantOf(repository);
  const model = tenant.models.chatModel(`A ${kind}`);
  const caller: Caller = { actor, client, session: job.id, surface: 'http', switchedOff: new Set() };
  return team.graphs.use(repository, async (indexed) => {
    try {
      const parts = await indexed.inspect((context) => write(kind, context, model, options), {
        signal,
        caller,
        tenantAt: () => tenant,
      });
      return { review_id: reviewIdIn(parts), revision: tenant.revision };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      throw new InputError(
        error.code,
        error.message.replaceAll(`${indexed.root}/`, '').replaceAll(indexed.root, () => tenant.name),
      );
    }
  });
}
