/** Takes an event to its worktree's resident server, which is started if need be. It imports nothing heavy. */
import { setMaxListeners } from 'node:events';
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { commitsOrPushes } from '../../app/hooks/commits.js';
import type { HookEvent, HookReply } from '../../app/hooks/events.js';
import { askResident } from '../../app/hooks/resident-link.js';
import { assetPath } from '../../languages/common/asset-path.js';
import { settingsFolder } from '../../storage/folders.js';
import { usableRoot } from '../../workspace/root.js';

const START_LIMIT_MS = 5000;
const POLL_MS = 20;

/** Each is inside the time-out that its hook is installed with, so that a hung server is reported and not just dropped. */
function limitOf({ kind }: HookEvent): number {
  return kind === 'stop' ? 115_000 : kind.startsWith('after_') ? 28_000 : 14_000;
}

/** An agent that loads this as an extension may be a compiled program. */
export function nodeProgram(): string {
  return /^node/i.test(basename(process.execPath)) ? process.execPath : 'node';
}

async function startResident(
  root: string,
  signal: AbortSignal,
  ask: () => Promise<HookReply | undefined>,
): Promise<HookReply> {
  const { spawn } = await import('node:child_process');
  // Each failed connection leaves a listener, and Node's warning of that would land on the agent's screen.
  setMaxListeners(0, signal);
  const options = { cwd: assetPath(''), detached: true, stdio: 'ignore', windowsHide: true } as const;
  spawn(nodeProgram(), [assetPath('cli.cjs'), 'resident', '--root', root], options)
    .on('error', () => {})
    .unref();
  for (const began = performance.now(); performance.now() - began < START_LIMIT_MS; signal.throwIfAborted()) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    const reply = await ask();
    if (reply) return reply;
  }
  throw new Error('its server did not start; `sextant resident` shows why');
}

/** Read roughly, since what failed may be the reading of these files. */
function mayGuardCommits(root: string): boolean {
  const values = [join(root, '.sextant.yaml'), join(settingsFolder(), 'settings.json')].flatMap((file) => {
    try {
      return (
        /^[^#/\n]*?commit_guard["']?\s*:\s*["']?(\w+)/m.exec(readFileSync(file, 'latin1').replaceAll('\0', ''))?.[1] ??
        []
      );
    } catch {
      return [];
    }
  });
  return /^(?:true|on|yes)$/i.test(values[0] ?? '');
}

function afterFailure(event: HookEvent, root: string, cause: string): HookReply {
  const said = cause.replace(/\.$/, '');
  if (
    event.kind === 'before_shell' &&
    commitsOrPushes(event.command) &&
    (event.switches?.commit_guard ?? mayGuardCommits(root))
  )
    return {
      deny: `[Sextant, automatic] The commit guard could not check this command, and so has stopped it: ${said}.`,
    };
  const context = event.kind === 'after_edit' ? `[Sextant, automatic] This edit was not checked: ${said}.` : undefined;
  return { context, notice: `A hook of Sextant's failed, and the agent goes on unchecked: ${said}.` };
}

/** The server may have been started by another client, with another environment. */
function withMemorySwitch(event: HookEvent): HookEvent {
  const isOff = /^(?:false|0)$/i.test(process.env.SEXTANT_ALLOW_MEMORY?.trim() ?? '');
  return isOff ? { ...event, switches: { ...event.switches, memory: false } } : event;
}

/** It never rejects. Outside a git worktree it does nothing. */
export async function sendHookEvent(event: HookEvent): Promise<HookReply> {
  const root = usableRoot(undefined, event.cwd);
  if (root === undefined) return {};
  const limit = new AbortController();
  // Each attempt to reach a starting server listens to it.
  setMaxListeners(0, limit.signal);
  const timer = setTimeout(() => limit.abort(new Error('its server gave no answer in time')), limitOf(event));
  const ask = async (): Promise<HookReply | undefined> => {
    const said = await askResident({ root, event: withMemorySwitch(event) }, limit.signal);
    return said && (said.reply ?? { failure: said.refusal?.message });
  };
  try {
    const reply = (await ask()) ?? (await startResident(root, limit.signal, ask));
    return reply.failure === undefined ? reply : afterFailure(event, root, reply.failure);
  } catch (error) {
    return afterFailure(event, root, (error as Error).message);
  } finally {
    clearTimeout(timer);
  }
}
