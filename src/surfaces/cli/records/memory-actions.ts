/** The work of `sextant memory`. */
import { chatsOf } from '../../../analysis/memory/keeping.js';
import { workOnJobs } from '../../../analysis/memory/offload/worker.js';
import { localRecordsAt, recordsOf } from '../../../analysis/records.js';
import { checkedSessionId, inheritedSessionId, switchesOff } from '../../../app/caller.js';
import type { Session } from '../../../app/session.js';
import type { WaitOptions } from '../../../app/types.js';
import { render } from '../../../toolkit/render.js';
import type { Answer, ToolContext, ToolForOne } from '../../../toolkit/tool.js';
import { counted } from '../../../toolkit/wording.js';
import * as operations from '../../../toolsets/memory/operations.js';
import { jobsReport } from '../../../toolsets/memory/reports/offloading.js';
import { InputError } from '../../../workspace/input-error.js';
import { resolveRoot } from '../../../workspace/root.js';
import type { JsonFlag } from '../conventions.js';
import { print } from '../output.js';
import { withSession } from '../with-repository.js';

export interface MemoryFlags extends JsonFlag {
  readonly session?: string;
  readonly limit?: string;
  readonly after?: string;
  readonly entity?: string;
  readonly all?: boolean;
}

type Root = string | undefined;

function show(
  root: Root,
  { json, session }: MemoryFlags,
  work: (context: ToolContext) => Promise<Answer>,
): Promise<void> {
  operations.requireMemory({ switchedOff: switchesOff() });
  const origin = { session: session === undefined ? inheritedSessionId() : checkedSessionId(session), client: 'cli' };
  const ask = (own: Session, options: WaitOptions): Promise<Answer> =>
    own.inspect(undefined, work, { ...options, ...origin });
  return withSession(root, ask, ({ text, data }) => print(json ? JSON.stringify(data) : text));
}

function run(root: Root, flags: MemoryFlags, operation: ToolForOne, args: object): Promise<void> {
  return show(root, flags, operation.prepare(args, flags.json ? 'json' : 'text'));
}

export function list(root: Root, words: readonly string[], flags: MemoryFlags): Promise<void> {
  const operation = flags.session === undefined ? operations.listDurableFacts : operations.listChatFacts;
  return run(root, flags, operation, { q: words.join(' '), limit: flags.limit, after: flags.after });
}

export function chats(root: Root, flags: MemoryFlags): Promise<void> {
  return show(root, flags, async ({ project }) => {
    const all = await chatsOf(recordsOf(project));
    const lines = all.map(
      ({ session, facts, expiresAt, isClosed }) =>
        `${session}  ${isClosed ? 'closed' : counted(facts, 'fact')}, until ${expiresAt}`,
    );
    const data = all.map(({ session, facts, expiresAt, isClosed }) => ({
      session,
      facts,
      expires_at: expiresAt,
      closed: isClosed,
    }));
    return { text: lines.join('\n') || 'no chat has memory here', data: { chats: data } };
  });
}

export function promote(root: Root, ids: readonly string[], flags: MemoryFlags): Promise<void> {
  return run(root, flags, operations.promoteFacts, { fact_ids: ids });
}

export function forget(root: Root, ids: readonly string[], flags: MemoryFlags): Promise<void> {
  const { all, session, entity } = flags;
  if (!all)
    return run(root, flags, operations.forgetFacts, {
      fact_ids: ids,
      entity,
      memory_scope: session === undefined ? 'repository' : 'session',
    });
  if (session === undefined || ids.length > 0 || entity !== undefined)
    throw new InputError(
      'invalid_argument',
      "--all deletes one chat's memory; give it with --session ID, and nothing else.",
    );
  return run(root, flags, operations.closeChat, {});
}

export function jobs(root: Root, flags: MemoryFlags): Promise<void> {
  return show(root, flags, async (context) => render({ parts: await jobsReport(context, flags.session), pages: [] }));
}

export function index(root: Root, flags: MemoryFlags): Promise<void> {
  return show(root, flags, async (context) => {
    let embedded = 0;
    for (let isComplete = false; !isComplete;) {
      const { data } = await operations.indexDurable.prepare({}, 'json')(context);
      embedded += Number(data.embedded);
      isComplete = data.complete === true;
    }
    return { text: `embedded ${counted(embedded, 'entity', 'entities')}`, data: { embedded, complete: true } };
  });
}

/** It indexes nothing. Told to stop, it hands its job back. Jobs were queued where memory is on, so no switch is asked. */
export async function work(given: Root): Promise<void> {
  const root = resolveRoot(given, process.cwd());
  const [records, stop] = [localRecordsAt(root), new AbortController()];
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => stop.abort());
  try {
    await workOnJobs(records, root, stop.signal);
  } finally {
    records.close();
  }
}
