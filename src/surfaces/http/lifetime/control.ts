/** Finds and stops running servers. Invariant: no process is ever signalled; a server that has proved itself is asked. */
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { request, type IncomingMessage, type RequestOptions } from 'node:http';
import { setTimeout as delay } from 'node:timers/promises';
import { InputError } from '../../../workspace/input-error.js';
import { errorCodeOf } from '../../../workspace/system-error.js';
import { proofOf, SECRET_HEADER } from './identity.js';
import { readStates, removeState, stateFileOf, type ServerState } from './state.js';

/** A port means the server on it. Without one, or with 0, the server of the root is meant. */
export interface Target {
  readonly port: number | undefined;
  readonly root: string | undefined;
}

export const POLL_MS = 25;
// Far more than a health answer. Whatever holds the port now may send without end.
const MAX_ANSWER_CHARACTERS = 4096;
// A process whose parent never collects it stays listed for good.
const EXIT_MS = 500;

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errorCodeOf(error) !== 'ESRCH';
  }
}

/** Not `fetch`, which refuses some ports and may go through a proxy. */
async function ask(url: string, options: RequestOptions): Promise<string> {
  const sent = request(url, { ...options, agent: false }).on('error', () => {});
  const [response] = (await once(sent.end(), 'response')) as [IncomingMessage];
  let text = '';
  for await (const chunk of response) if ((text += String(chunk)).length > MAX_ANSWER_CHARACTERS) break;
  return text;
}

function unresponsive({ url, pid }: ServerState, problem: string): InputError {
  const remedy = `give a longer --timeout, or see whether process ${pid} is Sextant and end it yourself.`;
  return new InputError('unresponsive', `${url} ${problem} in time; ${remedy}`);
}

async function provesItself(state: ServerState, signal: AbortSignal): Promise<boolean> {
  if (!isAlive(state.pid)) return false;
  const challenge = randomUUID();
  try {
    return (await ask(`${state.url}/health?challenge=${challenge}`, { signal })).includes(
      proofOf(state.secret, challenge),
    );
  } catch {
    // It may only be busy, so its file stays.
    if (signal.aborted) throw unresponsive(state, 'did not answer');
    return false;
  }
}

/** Removes the stale state files that it meets. */
export async function findServer({ port, root }: Target, signal: AbortSignal): Promise<ServerState | undefined> {
  for (const state of readStates().filter((each) => (port ? each.port === port : each.root === (root ?? null)))) {
    if (await provesItself(state, signal)) return state;
    removeState(state);
  }
  return undefined;
}

/** Resolves once the index is saved, which the server shows by removing its state file. */
export async function stopServer(state: ServerState, signal: AbortSignal): Promise<void> {
  const headers = { 'Content-Type': 'application/json', [SECRET_HEADER]: state.secret };
  // Another command may have stopped it just now. What follows tells either way.
  await ask(`${state.url}/shutdown`, { method: 'POST', headers, signal }).catch(() => {});
  while (existsSync(stateFileOf(state)) && isAlive(state.pid)) {
    if (signal.aborted) throw unresponsive(state, 'did not stop');
    await delay(POLL_MS);
  }
  removeState(state);
  for (let waited = 0; waited < EXIT_MS && isAlive(state.pid); waited += POLL_MS) await delay(POLL_MS);
}
