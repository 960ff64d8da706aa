/** The work of `offload_turns`, and what answers say of its jobs. */
import { dispatchOffload, resumeOffloads } from '../../../analysis/memory/offload/dispatch.js';
import { isUnfinished, type Offload } from '../../../analysis/memory/offload/queue.js';
import { jobsOf } from '../../../analysis/memory/offload/worker.js';
import { recordsOf } from '../../../analysis/records.js';
import type { JobSummary } from '../../../records/memory/chats.js';
import type { WriteContext } from '../../../toolkit/define-tool.js';
import { detail, type Part } from '../../../toolkit/report.js';
import { REDACTION } from '../../../toolkit/rows/stored-text.js';
import type { ToolContext } from '../../../toolkit/tool.js';
import { counted } from '../../../toolkit/wording.js';
import { memoryOf } from './memory-scope.js';
import { jobRow } from './rows.js';

const JOBS_IN_A_RECALL = 3;

export async function commitOffload(offload: Offload, context: WriteContext): Promise<Part[]> {
  const { project, caller, signal } = context;
  const memory = memoryOf('session', context);
  const { id, turnCount, isRedacted, model: name } = await dispatchOffload(project, memory, caller, offload, signal);
  return [
    {
      text: `${id} queued: ${name} will read ${counted(turnCount, 'turn')}. Keep what matters until recall_context says it is done.`,
      data: { job_id: id, status: 'queued', turns: turnCount, model: name, redacted: isRedacted },
    },
    ...(isRedacted ? [REDACTION] : []),
  ];
}

/** The newest first. Looking at them is what takes up a job whose process has died. */
async function latestJobs({ project }: Pick<ToolContext, 'project'>, chat: string | undefined): Promise<JobSummary[]> {
  const jobs = await jobsOf(recordsOf(project), chat);
  await resumeOffloads(project, jobs);
  return jobs.reverse();
}

/** For a recall of the caller's chat. */
export async function jobParts(context: ToolContext): Promise<Part[]> {
  const jobs = await latestJobs(context, context.caller.session);
  const rows = jobs.slice(0, JOBS_IN_A_RECALL).map(jobRow);
  const waiting = jobs.filter(isUnfinished).length;
  return [
    detail(rows.map(({ text }) => text).join('\n'), { jobs: rows.map(({ data }) => data) }),
    ...(waiting > 0
      ? [{ state: 'partial', note: `${counted(waiting, 'offload job has', 'offload jobs have')} not ended` } as const]
      : []),
  ];
}

/** Without a chat, of every chat: that is for the machine's own user alone. */
export async function jobsReport(context: Pick<ToolContext, 'project'>, chat: string | undefined): Promise<Part[]> {
  const jobs = await latestJobs(context, chat);
  const lines = jobs.map(
    (job) => `${job.created_at.slice(0, 16)} ${chat === undefined ? `${job.chat} ` : ''}${jobRow(job).text}`,
  );
  return [
    { text: lines.join('\n') || 'no jobs', data: { jobs: jobs.map((job) => jobRow(job).data) }, isBeyondBudget: true },
  ];
}
