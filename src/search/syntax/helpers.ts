/**
 * The processes that run ast-grep.
 *
 * Invariant: no native code of ast-grep's runs in this process. It cannot be interrupted, it ends the process when a
 * rule recurses without end, and it takes its grammars only once.
 */
import { fork, type ChildProcess } from 'node:child_process';
import type { Socket } from 'node:net';
import { availableParallelism } from 'node:os';
import { assetPath } from '../../languages/common/asset-path.js';
import { InputError } from '../../workspace/input-error.js';
import { NO_WINDOW } from '../../workspace/programs/windows.js';
import type { Libraries, Operation, Operations, Request, Response } from './protocol.js';

export const MAX_HELPERS = Math.min(availableParallelism(), 4);
// An agent's searches come in bursts.
const IDLE_MS = 60_000;
const START_MS = 30_000;
// Enough for the reason why a process ended.
const KEPT_STDERR = 2000;

/** The helper had to be ended, or ended by itself, before it answered. */
export class UnfinishedError extends Error {}

class Helper {
  readonly #child: ChildProcess;
  readonly #started: Promise<Response>;
  #settle: ((outcome: Response | UnfinishedError) => void) | undefined;
  #stderr = '';
  idleTimer: NodeJS.Timeout | undefined;
  isEnded = false;

  constructor(readonly libraries: string) {
    this.#child = fork(assetPath('syntax-helper.js'), [libraries], {
      ...NO_WINDOW,
      execArgv: ['--expose-gc'],
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    });
    const stderr = this.#child.stderr as Socket | null;
    stderr?.on('data', (chunk: Buffer) => (this.#stderr = (this.#stderr + chunk.toString()).slice(-KEPT_STDERR)));
    this.#child.on('message', (response: Response) => this.#settle?.(response));
    this.#child.on('error', ({ message }) => this.end(message));
    this.#child.on('close', (code, signal) => {
      const said = /panicked.*\n(.+)/.exec(this.#stderr)?.[1];
      this.end(`ast-grep crashed (${said ?? signal ?? `exit code ${code}`})`);
    });
    // Only the timer of a request keeps this process alive.
    for (const handle of [this.#child, this.#child.channel, stderr]) handle?.unref();
    this.#started = this.#response(START_MS).catch(({ message }: Error) => ({ failure: message, code: undefined }));
  }

  async ask(request: Request, limitMs: number): Promise<unknown> {
    const start = await this.#started;
    if ('failure' in start) {
      this.end('');
      throw new InputError('unavailable', `ast-grep could not be started: ${start.failure}.`);
    }
    this.#child.send(request);
    const response = await this.#response(limitMs);
    if ('result' in response) return response.result;
    const { code, failure } = response;
    throw code === undefined ? new UnfinishedError(`ast-grep failed (${failure})`) : new InputError(code, failure);
  }

  end(reason: string): void {
    this.isEnded = true;
    this.#child.kill('SIGKILL');
    this.#settle?.(new UnfinishedError(reason));
  }

  #response(limitMs: number): Promise<Response> {
    return new Promise((resolve, reject) => {
      const settle = (outcome: Response | UnfinishedError): void => {
        clearTimeout(timer);
        this.#settle = undefined;
        if (outcome instanceof UnfinishedError) reject(outcome);
        else resolve(outcome);
      };
      const giveUp = (): void => {
        if (this.#settle === settle) this.end(`ast-grep did not finish in ${Math.round(limitMs / 1000)} seconds`);
      };
      // An answer that came while this thread was busy is read first.
      const timer = setTimeout(() => setImmediate(giveUp), limitMs);
      this.#settle = settle;
    });
  }
}

let idle: Helper[] = [];
let busy = 0;
const waiting: (() => void)[] = [];

async function take(libraries: string): Promise<Helper> {
  if (busy < MAX_HELPERS) busy++;
  else await new Promise<void>((resolve) => waiting.push(resolve));
  for (const each of idle) if (each.libraries !== libraries) each.end('');
  idle = idle.filter(({ isEnded }) => !isEnded);
  const helper = idle.pop() ?? new Helper(libraries);
  clearTimeout(helper.idleTimer);
  return helper;
}

function giveBack(helper: Helper | undefined): void {
  if (helper) {
    helper.idleTimer = setTimeout(() => helper.end(''), IDLE_MS).unref();
    idle.push(helper);
  }
  const next = waiting.shift();
  if (next) next();
  else busy--;
}

export async function askHelper<Name extends Operation>(
  libraries: Libraries,
  request: Request<Name>,
  limitMs: number,
): Promise<ReturnType<Operations[Name]>> {
  let helper: Helper | undefined;
  try {
    helper = await take(JSON.stringify(libraries));
    return (await helper.ask(request, limitMs)) as ReturnType<Operations[Name]>;
  } finally {
    giveBack(helper);
  }
}
