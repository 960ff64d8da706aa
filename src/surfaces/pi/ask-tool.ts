/** Has the resident server answer a tool, so that hooks and tools share one graph and pi's process holds none. */
import { askResident } from '../../app/hooks/resident-link.js';
import type { Answer } from '../../app/types.js';
import { usableRoot } from '../../workspace/root.js';
import { sendHookEvent } from '../hooks/send.js';
import type { Input, PiContext } from './host.js';

// The server says how far it is after 43 seconds, so one that is silent for this long has hung.
const LIMIT_MS = 60_000;

/** Rejects with what the caller should be told. */
export async function askTool(tool: string, args: Input, context: PiContext, signal?: AbortSignal): Promise<Answer> {
  const { cwd } = context;
  const root = usableRoot(undefined, cwd);
  if (root === undefined) throw new Error(`Sextant needs a git worktree, and ${cwd} is in none; start pi in one.`);
  // An `AbortSignal.timeout` that only `AbortSignal.any` holds may be collected before it fires.
  const overdue = new AbortController();
  setTimeout(() => overdue.abort(), LIMIT_MS).unref();
  const limit = AbortSignal.any([overdue.signal, ...(signal ? [signal] : [])]);
  const request = { root, tool, args, format: 'text' } as const;
  let said = await askResident(request, limit);
  if (!said) {
    // Any event starts the server, and this one changes nothing.
    await sendHookEvent({ kind: 'compact', session: context.sessionManager.getSessionId(), cwd });
    said = await askResident(request, limit);
  }
  if (said?.answer) return said.answer;
  throw new Error(said?.refusal?.message ?? "Sextant's server did not start; `sextant resident` shows why.");
}
