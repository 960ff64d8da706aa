/**
 * Chooses the process that starts a program. On Linux, Node forks to start one, which stops the event loop for as long
 * as it takes to copy the tables of all its memory. So a large process has a small helper do it.
 */
import { spawn, type ChildProcess } from 'node:child_process';
import { dirname } from 'node:path';
import { runHere, type Invocation, type Outcome } from './run.js';

/** Without an invocation, it ends the program of that id. */
export interface Order {
  readonly id: number;
  readonly invocation?: Invocation;
}

export interface Reply {
  readonly id: number;
  readonly outcome?: Outcome;
  readonly error?: unknown;
}

// Several times the helper's own size. Below it, little would be saved.
const LARGE_BYTES = 200_000_000;

export class Starter {
  readonly #waiting = new Map<number, (reply: Reply) => void>();
  #helper: ChildProcess | undefined;
  #lastId = 0;

  /** `script` is the bundled helper. It is started on demand, and keeps no process alive while it is idle. */
  constructor(private readonly script: string) {}

  run(invocation: Invocation, signal: AbortSignal): Promise<Outcome> {
    const helper = (this.#helper ??= this.#start());
    if (!helper) return runHere(invocation, signal);
    const id = ++this.#lastId;
    // A helper that cannot be reached has ended, which answers all who wait.
    const send = (order: Order): void => void helper.send(order, () => {});
    const stop = (): void => send({ id });
    return new Promise((resolve, reject) => {
      this.#waiting.set(id, ({ outcome, error }) => {
        signal.removeEventListener('abort', stop);
        this.#waiting.delete(id);
        if (this.#waiting.size === 0) helper.unref();
        if (outcome) resolve(outcome);
        else reject(error);
      });
      helper.ref();
      signal.addEventListener('abort', stop);
      send({ id, invocation });
    });
  }

  #start(): ChildProcess | undefined {
    const helper = spawn(process.execPath, [this.script], {
      cwd: dirname(process.execPath),
      // The host's own flags do not apply to this script.
      env: { ...process.env, NODE_OPTIONS: '' },
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
      serialization: 'advanced',
    }).on('error', () => {});
    if (helper.pid === undefined) return undefined;
    helper.on('message', (reply: Reply) => this.#waiting.get(reply.id)?.(reply));
    helper.on('exit', () => {
      this.#helper = undefined;
      const outcome = { code: null, stdout: Buffer.alloc(0), stderr: 'its helper process was ended', isTooLong: false };
      for (const [id, answer] of this.#waiting) answer({ id, outcome });
    });
    helper.channel?.unref();
    return helper;
  }
}

let starter: Starter | undefined;

/** For a process that lives long and starts many programs. */
export function allowStarter(script: string): void {
  if (process.platform === 'linux') starter ??= new Starter(script);
}

/** `signal` ends the program. */
export function runProgram(invocation: Invocation, signal: AbortSignal): Promise<Outcome> {
  return starter && process.memoryUsage.rss() > LARGE_BYTES
    ? starter.run(invocation, signal)
    : runHere(invocation, signal);
}
