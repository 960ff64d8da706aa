/** `sextant mcp`. Invariant: the handshake depends on neither the root nor the index, so it always succeeds at once. */
import { CallLog } from '../../app/call-log/call-log.js';
import { inheritedSessionId, switchesOff, type SwitchFlags } from '../../app/caller.js';
import { selectToolsets } from '../../app/tools/catalog.js';
import { failureOf, isWithoutRoot } from '../../app/errors.js';
import type { Session } from '../../app/session.js';
import { logTierProblem } from '../tier-problems.js';
import { closeInTime, untilDismissed, WAIT_MS } from './lifetime.js';
import { serveConnection, serverSession } from './stdio-connection.js';
import { loggedIn, type ServerSettings } from './tool-calls.js';

export interface StdioOptions extends SwitchFlags {
  readonly root: string | undefined;
  readonly toolsets: readonly string[];
  /** The only repositories that may be seen, as `--repos` spells them. */
  readonly repos: readonly string[] | undefined;
  readonly output: ServerSettings['output'];
  /** Whether the compiler tier runs in the background. */
  readonly typed: boolean;
}

// Lets the tool list, which follows the handshake, go out before loading a saved index occupies the thread.
const INDEX_DELAY_MS = 50;

/** A client starts a server for each chat, so a chat that gives no id lasts as long as the process. */
export function chatOfProcess(): string {
  return inheritedSessionId() ?? `process:${process.pid}:${Date.now().toString(36)}`;
}

/** Resolves once the client has gone and the index is saved. */
export async function serveOverStdio({ root, toolsets, repos, output, typed, ...flags }: StdioOptions): Promise<void> {
  const switchedOff = switchesOff(flags);
  const selection = repos && (await import('../../app/repositories/selection.js')).selectRepositories(repos, root);
  let opened: Promise<Session> | undefined;
  let isServing = true;
  const repository = (): Promise<Session> =>
    (opened ??= import('../../app/session.js').then(
      ({ Session }) => new Session({ root, typed, onTierProblem: logTierProblem }, { selection, switchedOff }),
    ));
  const log = (error: unknown): void => {
    // Without a root there is nothing to index, and each call is asked for a `repo`.
    if (isServing && !isWithoutRoot(error)) console.error(`sextant: ${failureOf(error).message}`);
  };
  let indexTimer: NodeJS.Timeout | undefined;
  const indexSoon = (): void => {
    indexTimer ??= setTimeout(() => {
      repository()
        // A call that came first has started the work.
        .then((session) => (session.hasStartedOwn ? undefined : session.own().index()))
        .catch(log);
    }, INDEX_DELAY_MS);
  };

  const served = selectToolsets(toolsets, switchedOff);
  const callLog = new CallLog(async (repo) => (await repository()).rootOf(repo));
  const logged = loggedIn(callLog, async (...call) => (await repository()).call(...call));
  const settings = { ...logged, toolsets: served, switchedOff, session: chatOfProcess(), output, waitMs: WAIT_MS };
  await Promise.race([serveConnection((send) => serverSession(settings, indexSoon, send)), untilDismissed()]);
  isServing = false;
  clearTimeout(indexTimer);
  await closeInTime(callLog.flushAround(opened?.then((each) => each.close(), log)));
}
