/** What `ensure`, `serve status` and `stop` report. */
import { absolutePathOf, usableRoot } from '../../../workspace/root.js';
import type { ServeFlags } from '../settings.js';
import { findServer, stopServer, type Target } from './control.js';
import type { ServerState } from './state.js';

export interface Outcome {
  readonly text: string;
  readonly data: Readonly<Record<string, unknown>>;
  readonly warning?: string | undefined;
  readonly isFailure?: boolean;
}

export function outcomeOf(word: string, { url, port, pid, root, version }: ServerState, more = {}): Outcome {
  return {
    text: `${word}: ${url} (${root ?? 'no root'}, process ${pid}, version ${version})`,
    data: { running: true, url, port, pid, root, version, ...more },
  };
}

/** A server can outlive its folder, and must still be found by it. */
function targetOf({ port, root }: ServeFlags): Target {
  const cwd = process.cwd();
  return { port, root: usableRoot(root, cwd) ?? (root && absolutePathOf(root, cwd)) };
}

function noServer({ port, root }: Target): string {
  return `not running: no server ${port ? `on port ${port}` : root ? `for ${root}` : 'without a root'}`;
}

export async function ensure(flags: ServeFlags, signal: AbortSignal): Promise<Outcome> {
  const { ensureServer } = await import('./ensure.js');
  const { state, isStarted, replaced, hasOtherSettings } = await ensureServer(flags, signal);
  const warning = hasOtherSettings
    ? 'The server runs with other flags or another key; to apply these, run `sextant stop` first.'
    : undefined;
  const word = replaced ? `replaced version ${replaced.version}` : isStarted ? 'started' : 'running';
  return { ...outcomeOf(word, state, { started: isStarted, replaced_version: replaced?.version, warning }), warning };
}

export async function status(flags: ServeFlags, signal: AbortSignal): Promise<Outcome> {
  const target = targetOf(flags);
  const state = await findServer(target, signal);
  return state ? outcomeOf('running', state) : { text: noServer(target), data: { running: false }, isFailure: true };
}

export async function stop(flags: ServeFlags, signal: AbortSignal): Promise<Outcome> {
  const target = targetOf(flags);
  const state = await findServer(target, signal);
  if (!state) return { text: noServer(target), data: { running: false, stopped: false } };
  await stopServer(state, signal);
  return outcomeOf('stopped', state, { running: false, stopped: true });
}
