/** A repository's jobs, and the reviews that the operator's model writes. */
import * as z from 'zod';
import { SEVERITIES } from '../../../../analysis/security/model.js';
import { PRIVATE_JOBS } from '../../../../app/team/jobs/memory.js';
import { requestReview } from '../../../../app/team/jobs/model-reviews.js';
import type { Team } from '../../../../app/team/team.js';
import type { Repository } from '../../../../team/access/principal.js';
import type { Job } from '../../../../team/jobs/jobs.js';
import { integer, text } from '../../../../toolkit/arguments.js';
import { InputError } from '../../../../workspace/input-error.js';
import type { Route } from '../../route.js';
import { teamRoute } from '../team-route.js';

const BASE = '/api/v1/repos/{repo}';
const [USUAL_PAGE, MAX_PAGE, MAX_FINDINGS] = [50, 200, 200];

function shown({ id, kind, status, attempts, result, error, created_at, started_at, finished_at }: Job): object {
  return {
    job_id: id,
    kind,
    status,
    attempts,
    result: JSON.parse(result ?? 'null') as unknown,
    error,
    created_at,
    started_at,
    finished_at,
  };
}

/** The newest first. */
async function jobsOf(
  { store }: Team,
  { org_id, id: repo_id }: Repository,
  only: { id?: string; kind?: string },
  limit: number,
): Promise<Job[]> {
  // PostgreSQL refuses some characters, which no id or kind has.
  if (!Object.values(only).every((word) => /^[\w-]+$/.test(word))) return [];
  return store.read((db) =>
    db
      .selectFrom('jobs')
      .selectAll()
      .where((eb) => eb.and({ ...only, org_id, repo_id }))
      .where('kind', 'not in', PRIVATE_JOBS)
      .orderBy('created_at', 'desc')
      .limit(limit)
      .execute(),
  );
}

export function jobRoutes(team: Team): Route[] {
  return [
    teamRoute({
      method: 'GET',
      path: `${BASE}/jobs`,
      operationId: 'list_jobs',
      summary: "The repository's latest jobs, the newest first",
      access: { need: 'read' },
      input: {
        kind: text().optional().describe('sync, trend, embed, triage or briefing'),
        limit: integer(1, MAX_PAGE).optional().describe(`Default ${USUAL_PAGE}, at most ${MAX_PAGE}`),
      },
      answer: async ({ kind, limit = USUAL_PAGE }, { repo }) => ({
        jobs: (await jobsOf(team, repo, kind === undefined ? {} : { kind }, limit)).map(shown),
      }),
    }),
    teamRoute({
      method: 'GET',
      path: `${BASE}/jobs/{job}`,
      operationId: 'get_job',
      summary: 'How one job stands',
      access: { need: 'read' },
      input: { job: text() },
      async answer({ job: id }, { repo }) {
        const [job] = await jobsOf(team, repo, { id }, 1);
        if (!job) throw new InputError('unknown_job', 'The repository has no such job.');
        return shown(job);
      },
    }),
    teamRoute({
      method: 'POST',
      path: `${BASE}/triage`,
      operationId: 'request_triage',
      summary: "Have the server's model judge the security findings, and save that as a review",
      access: { need: 'write' },
      status: 202,
      input: {
        path: text().optional().describe('Only this file or folder'),
        min_severity: z.enum(SEVERITIES).optional().describe('Default medium'),
        limit: integer(1, MAX_FINDINGS).optional().describe('How many findings the model is asked about. Default 25'),
      },
      answer: async (options, admission) => shown(await requestReview(team, admission, 'triage', options)),
    }),
    teamRoute({
      method: 'POST',
      path: `${BASE}/briefing`,
      operationId: 'request_briefing',
      summary: "Have the server's model describe the repository, and save that as a report",
      access: { need: 'write' },
      status: 202,
      input: {},
      answer: async (_, admission) => shown(await requestReview(team, admission, 'briefing')),
    }),
  ];
}
