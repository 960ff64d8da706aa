/** `sextant mcp`. Invariant: the handshake depends on neither the root nor the index, so it always succeeds at once. */
import { setTimeout as delay } from 'node:timers/promises';
import { serveStdio, StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import { selectToolsets } from '../../app/catalog.js';
import { failureOf } from '../../app/errors.js';
import type { Repository } from '../../app/types.js';
import { logTierProblem } from '../tier-problems.js';
import { untilDismissed } from './lifetime.js';
import { createServer } from './server.js';
import type { ServerSettings } from './tool-calls.js';

export interface StdioOptions {
  readonly root: string | undefined;
  readonly toolsets: readonly string[];
  readonly output: ServerSettings['output'];
  /** Whether the compiler tier runs in the background. */
  readonly typed: boolean;
}

// Under the 60 seconds after which several clients give up on a call.
const WAIT_MS = 45_000;
// Lets the tool list, which follows the handshake, go out before loading a saved index occupies the thread.
const INDEX_DELAY_MS = 50;
// A stuck git or parser must not keep a server alive that nobody can reach.
const CLOSE_LIMIT_MS = 5000;

/** The SDK takes the transport's `onclose` for itself, and tells nobody else that the connection has ended. */
class WatchedTransport extends StdioServerTransport {
  constructor(private readonly onClosed: () => void) {
    super();
  }

  override async close(): Promise<void> {
    await super.close();
    this.onClosed();
  }
}

/** Resolves once the client has gone and the index is saved. */
export async function serveOverStdio({ root, toolsets, output, typed }: StdioOptions): Promise<void> {
  let opened: Promise<Repository> | undefined;
  let isServing = true;
  const repository = (): Promise<Repository> =>
    (opened ??= import('../../app/repository.js')
      .then(({ openRepository }) => openRepository({ root, typed, onTierProblem: logTierProblem }))
      .catch((error: unknown) => {
        // The folder may exist by the next call.
        opened = undefined;
        throw error;
      }));
  const log = (error: unknown): void => {
    if (isServing) console.error(`sextant: ${failureOf(error).message}`);
  };
  let indexTimer: NodeJS.Timeout | undefined;
  const indexSoon = (): void => {
    indexTimer ??= setTimeout(
      () =>
        void repository()
          .then((each) => each.index())
          .catch(log),
      INDEX_DELAY_MS,
    );
  };

  const settings = { repository, toolsets: selectToolsets(toolsets), output, waitMs: WAIT_MS };
  await new Promise<void>((resolve) => {
    serveStdio(() => createServer(settings, indexSoon), {
      transport: new WatchedTransport(resolve),
      onerror: ({ message }) => console.error(`sextant: protocol error: ${message.replace(/\s+/g, ' ').slice(0, 200)}`),
    });
    void untilDismissed().then(resolve);
  });
  isServing = false;
  clearTimeout(indexTimer);
  await Promise.race([opened?.then((each) => each.close(), log), delay(CLOSE_LIMIT_MS, undefined, { ref: false })]);
}
