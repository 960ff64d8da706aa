/** The server that hooks talk to, one a worktree. It exits when it is idle, or has lost its socket or its root. */
import { once } from 'node:events';
import { existsSync, rmSync, statSync } from 'node:fs';
import { createServer, type Server, type Socket } from 'node:net';
import { createInterface } from 'node:readline';
import { failureOf } from '../../app/errors.js';
import { Hooks } from '../../app/hooks/hooks.js';
import { addressOf, askResident, type ResidentReply, type ResidentRequest } from '../../app/hooks/resident-link.js';
import type { TeamChatFinder } from '../../app/hooks/team-chat.js';
import { OUT_OF_TIME } from '../../app/non-answers.js';
import { Session } from '../../app/session.js';

const findTeamChat: TeamChatFinder = async (...chat) => (await import('../remote/hook-chat.js')).teamChatOf(...chat);

const IDLE_MS = 30 * 60_000;
const LOOK_EVERY_MS = 2000;
// Just inside the time that the caller's own server waits.
const CALL_LIMIT_MS = 43_000;

/** Undefined when another has the address. */
async function listenAt(
  address: string,
  root: string,
  onConnection: (socket: Socket) => void,
): Promise<Server | undefined> {
  for (const isLast of [false, true]) {
    const server = createServer(onConnection).listen(address);
    try {
      await once(server, 'listening');
      return server;
    } catch {
      const probe = askResident({ root, event: { kind: 'compact', session: '', cwd: root } }, undefined);
      if (isLast || (await probe.catch(() => undefined))) return undefined;
      // A server that was killed leaves its socket.
      if (process.platform !== 'win32') rmSync(address, { force: true });
    }
  }
  return undefined;
}

export async function runResident(root: string): Promise<void> {
  const session = new Session({ root }, { isResident: true });
  const [hooks, address] = [new Hooks(session, findTeamChat), addressOf(root)];
  let [requestStop, heardAt] = [(): void => {}, performance.now()];
  const stopped = new Promise<void>((resolve) => (requestStop = resolve));

  const answer = async (request: ResidentRequest): Promise<ResidentReply> => {
    if (request.root !== root) throw new Error(`This server is that of ${root}.`);
    if ('event' in request) return { reply: await hooks.hear(request.event) };
    if ('stop' in request) {
      setImmediate(requestStop);
      return { pid: process.pid };
    }
    const limit = new AbortController();
    setTimeout(() => limit.abort(OUT_OF_TIME), CALL_LIMIT_MS).unref();
    return { answer: await session.call(request.tool, request.args, { format: request.format, signal: limit.signal }) };
  };
  const server = await listenAt(address, root, (socket) => {
    heardAt = performance.now();
    // A hook that has timed out is gone by the time of its answer.
    socket.on('error', () => {});
    const lines = createInterface({ input: socket }).on('error', () => {});
    lines.once('line', (line) => {
      const reply = Promise.resolve(line).then((text) => answer(JSON.parse(text) as ResidentRequest));
      void reply
        .catch((error: unknown) => ({ refusal: failureOf(error) }))
        .then((each) => socket.end(`${JSON.stringify(each)}\n`));
    });
  });
  if (!server) return session.close();

  const identityOf = (): number | undefined =>
    process.platform === 'win32' ? 0 : statSync(address, { throwIfNoEntry: false })?.ino;
  const own = identityOf();
  const watch = setInterval(() => {
    if (performance.now() - heardAt > IDLE_MS || identityOf() !== own || !existsSync(root)) requestStop();
  }, LOOK_EVERY_MS);
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => requestStop());
  // A question reports the same failure.
  session
    .own()
    .index()
    .catch(() => {});
  await stopped;
  clearInterval(watch);
  // Closing deletes the socket, which may be a successor's by now.
  if (identityOf() === own) server.close();
  hooks.close();
  await session.close();
}
