/** What hooks do with a chat's memory. Invariant: they wait for no index and no model, and never fail an event. */
import { resolve } from 'node:path';
import { localRecordsAt } from '../../analysis/records.js';
import type { Records } from '../../records/store.js';
import { QUOTED_DATA } from '../../toolkit/rows/stored-text.js';
import { readSettings } from '../../toolchain/settings/settings.js';
import { localCaller } from '../caller.js';
import { logStackIfDebugging } from '../errors.js';
import type { AgentSession } from './agent-session.js';
import type { HookScope } from './reading.js';
import type { TeamChat } from './team-chat.js';

const MAX_FACTS = 30;
// With the rules, this stays inside the least that a client keeps of a hook's answer.
const MAX_BYTES = 2500;
const MAX_NAME_LENGTH = 200;
const CHECK_WAIT_MS = 1000;

/** The last turn of each chat that a team server has taken. */
const sentMarks = new WeakMap<AgentSession, string>();

/** Undefined with memory off, or after a failure. */
async function quietly<Result>(
  { session, event }: HookScope,
  work: () => Promise<Result>,
): Promise<Result | undefined> {
  try {
    const isOn = session.isOn('memory') && !localCaller({ session: event.session }).switchedOff.has('memory');
    return isOn ? await work() : undefined;
  } catch (error) {
    logStackIfDebugging(error);
    return undefined;
  }
}

function withRecords<Result>(
  scope: HookScope,
  work: (records: Records) => Promise<Result>,
): Promise<Result | undefined> {
  const records = localRecordsAt(scope.worktree.root);
  return quietly(scope, () => work(records)).finally(() => records.close());
}

function remembered(statements: readonly string[], total: number): string {
  let room = MAX_BYTES;
  const lines = statements.map((each) => `- ${each}`).filter((line) => (room -= Buffer.byteLength(line) + 1) >= 0);
  const rest = total > lines.length ? [`${total - lines.length} more can be found with recall_context.`] : [];
  return [`Remembered from earlier in this chat. ${QUOTED_DATA.text}`, ...lines, ...rest].join('\n');
}

async function recalledFrom(team: TeamChat): Promise<string | undefined> {
  const { facts, total } = await team.facts(MAX_FACTS);
  const { statementOf } = await import('../../toolsets/memory/reports/rows.js');
  const statements = facts.map(({ subject, predicate, object, flagged }) => {
    const statement = statementOf({ subject: { name: subject }, predicate, object: { name: object } }, MAX_NAME_LENGTH);
    return flagged ? `${statement} [its code has changed]` : statement;
  });
  return facts.length > 0 ? remembered(statements, total) : undefined;
}

async function offloadTo(team: TeamChat, session: AgentSession, file: string): Promise<void> {
  const { batchesAfter, latestTurnsIn } = await import('../../analysis/memory/offload/transcript.js');
  for (const batch of batchesAfter(sentMarks.get(session), await latestTurnsIn(file))) {
    await team.offload(batch.map(({ turn }) => turn));
    sentMarks.set(session, batch.at(-1)?.mark ?? '');
  }
}

/** The chat's newest facts. Undefined when it has none. */
export function recalledAtStart(scope: HookScope, team: TeamChat | undefined): Promise<string | undefined> {
  const { worktree, event } = scope;
  if (team) return quietly(scope, () => recalledFrom(team));
  return withRecords(scope, async (records) => {
    if (!records.exist()) return undefined;
    const { chatMemory } = await import('../../analysis/memory/spaces.js');
    const { listFacts } = await import('../../analysis/memory/keeping.js');
    const { facts, total } = await listFacts(chatMemory(records, event.session), { limit: MAX_FACTS });
    await (await import('../../analysis/memory/offload/worker.js')).resumeJobs(records, worktree.root);
    if (facts.length === 0) return undefined;

    const { checked } = await import('../../analysis/memory/anchors.js');
    const { flagsOf, statementOf } = await import('../../toolsets/memory/reports/rows.js');
    const isAboutCode = facts.some(({ anchors }) => anchors.length > 0);
    const states = isAboutCode ? await worktree.inScene(CHECK_WAIT_MS, (scene) => checked(scene, facts)) : undefined;
    const all = facts.map((fact, at) => {
      const state = states?.[at];
      const flags = state ? flagsOf(state) : fact.anchors.length > 0 ? ' [code not checked]' : '';
      return `${statementOf(fact, MAX_NAME_LENGTH)}${flags}`;
    });
    return remembered(all, total);
  });
}

/** Queues the transcript's new turns, on the team server, or here if there is a local model to read them. Nothing waits for it. */
export async function offloadTranscript(
  scope: HookScope,
  transcript: string,
  team: TeamChat | undefined,
): Promise<void> {
  const { worktree, session, event } = scope;
  if (team) return quietly(scope, () => offloadTo(team, session, resolve(event.cwd, transcript)));
  await withRecords(scope, async (records) => {
    if (!readSettings(worktree.root).llm) return;
    // The client goes on as soon as it has its reply, so that is sent first.
    await new Promise((done) => setImmediate(done));
    (await import('../../analysis/memory/offload/queue.js')).localModelFor(worktree.root);
    const { chatMemory } = await import('../../analysis/memory/spaces.js');
    const { queueTranscript } = await import('../../analysis/memory/offload/transcript.js');
    const author = localCaller({ session: event.session, client: 'hook' });
    const jobs = await queueTranscript(chatMemory(records, event.session), author, resolve(event.cwd, transcript));
    if (jobs.length > 0) (await import('../../analysis/memory/offload/worker.js')).startWorker(worktree.root);
  });
}
