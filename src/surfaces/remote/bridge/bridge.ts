/**
 * `sextant mcp bridge`: MCP on stdin and stdout, answered by a team server.
 *
 * Invariant: it never makes up a chat's id, and every request that is not cancelled gets exactly one reply.
 */
import { checkedSessionId, inheritedSessionId, isTrueIn } from '../../../app/caller.js';
import { failureOf } from '../../../app/errors.js';
import { InputError } from '../../../workspace/input-error.js';
import { resolveRoot, usableRoot } from '../../../workspace/root.js';
import { isObject } from '../../../workspace/strings/json.js';
import { closeInTime, untilDismissed } from '../../mcp/lifetime.js';
import { isRequest, isToolCall, refusalOf, type JsonObject } from '../../mcp/request.js';
import { serveConnection, type Send, type Session } from '../../mcp/stdio-connection.js';
import { connectionWithKey, mcpPathFor } from '../agent-access.js';
import { checkoutAt } from '../checkout.js';
import type { CheckoutCalls } from './checkout-calls.js';
import { paramsOf, revisionIn, Upstream } from './upstream.js';

export interface BridgeOptions {
  readonly server: string | undefined;
  readonly root: string | undefined;
  /** The server's name for the checked-out repository. */
  readonly repo: string | undefined;
  readonly toolsets: readonly string[];
  readonly worktree: boolean | undefined;
}

interface Running {
  readonly controller: AbortController;
  readonly isOfNewerEra: boolean;
}

class Bridge implements Session {
  readonly #running = new Map<unknown, Running>();
  readonly #closing = new AbortController();

  constructor(
    private readonly upstream: Upstream,
    private readonly calls: () => Promise<CheckoutCalls | undefined>,
    private readonly send: Send,
  ) {}

  receive(message: JsonObject): void {
    this.upstream.noteClientOf(message);
    if (isRequest(message)) return void this.#answer(message);
    if (message.method === 'notifications/cancelled') {
      const running = this.#running.get(paramsOf(message).requestId);
      // Ending the request reaches whichever of several servers has it, and is all that the newer era does.
      running?.controller.abort();
      if (!running || running.isOfNewerEra) return;
    }
    this.upstream.exchange(message, this.send, this.#closing.signal).catch((error: unknown) => {
      if (!this.#closing.signal.aborted) console.error(`sextant: ${failureOf(error).message}`);
    });
  }

  close(): void {
    this.#closing.abort();
    for (const { controller } of this.#running.values()) controller.abort();
  }

  async #answer(request: JsonObject): Promise<void> {
    const running = { controller: new AbortController(), isOfNewerEra: revisionIn(request) !== undefined };
    const { signal } = running.controller;
    const send: Send = (message) => {
      if (!signal.aborted) this.send(message);
    };
    this.#running.set(request.id, running);
    const reply = await this.#replyTo(request, send, signal).catch((error: unknown) =>
      refusalOf(request.id, failureOf(error)),
    );
    if (reply) send(reply);
    if (this.#running.get(request.id) === running) this.#running.delete(request.id);
  }

  async #replyTo(request: JsonObject, send: Send, signal: AbortSignal): Promise<JsonObject | undefined> {
    const calls = isToolCall(request) ? await this.calls() : undefined;
    if (!calls) return this.upstream.exchange(request, send, signal);
    const params = paramsOf(request);
    const call = { name: String(params.name), arguments: isObject(params.arguments) ? params.arguments : {} };
    const result = await calls.answerLocally(call, { params, send, signal });
    if (!result)
      return this.upstream.exchange({ ...request, params: { ...params, ...calls.aimed(call) } }, send, signal);
    const isOfNewerEra = revisionIn(request) !== undefined;
    return { jsonrpc: '2.0', id: request.id, result: { ...result, ...(isOfNewerEra && { resultType: 'complete' }) } };
  }
}

function chatOfClient(): string {
  const chat = inheritedSessionId();
  if (chat !== undefined) return checkedSessionId(chat);
  throw new InputError(
    'bad_setting',
    "The bridge needs the chat's id from the client that starts it, in SEXTANT_SESSION_ID or CLAUDE_CODE_SESSION_ID.",
  );
}

/** Resolves once the client has gone. */
export async function runBridge({ server, root, repo, toolsets, worktree }: BridgeOptions): Promise<void> {
  const chat = chatOfClient();
  const upstream = new Upstream(connectionWithKey(server, chat), chat, mcpPathFor(toolsets));
  const usesWorktree = worktree ?? isTrueIn(process.env, 'SEXTANT_BRIDGE_WORKTREE') ?? false;
  const folder = (root === undefined ? usableRoot : resolveRoot)(root, process.cwd());
  // The handshake does not wait for the tools to load.
  let calls: Promise<CheckoutCalls> | undefined;
  const load = async (place: string): Promise<CheckoutCalls> => {
    const [{ CheckoutCalls }, checkout] = await Promise.all([import('./checkout-calls.js'), checkoutAt(place, repo)]);
    return new CheckoutCalls(checkout, usesWorktree ? upstream : undefined);
  };
  const callsOf = async (): Promise<CheckoutCalls | undefined> =>
    folder === undefined ? undefined : (calls ??= load(folder));
  await Promise.race([serveConnection((send) => new Bridge(upstream, callsOf, send)), untilDismissed()]);
  await closeInTime(calls?.then((each) => each.close()));
}
