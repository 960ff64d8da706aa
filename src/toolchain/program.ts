/** A running outside program. Invariant: neither it nor anything that it starts outlives `stop`, or this process. */
import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { constants, setPriority } from 'node:os';
import { resolve as resolvePath } from 'node:path';
import { createInterface } from 'node:readline';
import { batchArguments, endProcessTree, isBatchFile, systemProgram } from '../workspace/programs/windows.js';
import type { FileAnswers } from './compiler.js';
import { programsAt, programsOnPath } from './installed.js';

export interface Launch {
  readonly command: string;
  readonly args: readonly string[];
  readonly cwd: string;
  readonly env?: NodeJS.ProcessEnv;
  /** Whether it runs for so long that it must also be ended when this process is killed outright. */
  readonly isResident?: boolean;
}

export interface Limits {
  readonly silenceLimitMs: number;
  readonly signal: AbortSignal;
}

// A crash names its cause near the start, before the stack.
const MAX_STDERR_CHARACTERS = 8000;
const MAX_CAUSE_CHARACTERS = 240;
// Time for the last words of a program that has ended. One of its children may hold its pipes open for ever.
const DRAIN_MS = 500;

const running = new Set<Program>();
process.on('exit', () => running.forEach((program) => program.kill()));

/** A shell waits on a pipe from this process, and ends the program's group if that closes with no word. */
function guardAgainstOrphaning(child: ChildProcessWithoutNullStreams): void {
  if (process.platform === 'win32' || child.pid === undefined) return;
  const words = ['-c', 'read -r _ || kill -s KILL -- "-$0"', String(child.pid)];
  const guard = spawn('/bin/sh', words, { detached: true, stdio: ['pipe', 'ignore', 'ignore'] });
  for (const emitter of [guard, guard.stdin]) emitter.on('error', () => {});
  child.on('exit', () => guard.stdin.end('\n'));
}

function start({ command, args, cwd, env }: Launch): ChildProcessWithoutNullStreams {
  // In a process group of its own, it can be ended together with its children.
  if (process.platform !== 'win32') return spawn(command, args, { cwd, env, detached: true });
  const [file = command] = /[\\/]/.test(command) ? programsAt(resolvePath(cwd, command)) : programsOnPath(command);
  if (!isBatchFile(file)) return spawn(file, args, { cwd, env, windowsHide: true });
  return spawn(systemProgram('cmd'), batchArguments(file, args), {
    cwd,
    // The `node` or `ruby` that a batch file names must not be one in the repository.
    env: { ...(env ?? process.env), NoDefaultCurrentDirectoryInExePath: '1' },
    windowsHide: true,
    windowsVerbatimArguments: true,
  });
}

export class Program {
  readonly child: ChildProcessWithoutNullStreams;
  /** Resolves once the program has ended: to why, unless it ended well. */
  readonly #ended: Promise<Error | undefined>;
  readonly #waiting = new Set<(failure: Error) => void>();
  #endedBy: Error | undefined;
  #stderr = '';
  #failure: Error | undefined;
  #isKilled = false;

  constructor(
    launch: Launch,
    private readonly limits: Limits,
  ) {
    limits.signal.throwIfAborted();
    const child = start(launch);
    this.child = child;
    running.add(this);
    this.#yieldProcessor();
    if (launch.isResident) guardAgainstOrphaning(child);
    // The exit status says more than a broken pipe does.
    child.stdin.on('error', () => {});
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      if (this.#stderr.length < MAX_STDERR_CHARACTERS) this.#stderr += text;
    });
    const abort = (): void => this.#fail(limits.signal.reason as Error);
    limits.signal.addEventListener('abort', abort);
    this.#ended = new Promise<Error | undefined>((resolve) => {
      child.on('error', (error) => resolve(new Error(`could not be started (${error.message})`)));
      child.on('exit', (code, signal) => {
        this.kill();
        const settle = (): void => resolve(this.#failure ?? (code === 0 ? undefined : this.#crash(code, signal)));
        child.on('close', settle);
        setTimeout(settle, DRAIN_MS).unref();
      });
    }).then((failure) => {
      limits.signal.removeEventListener('abort', abort);
      running.delete(this);
      this.#endedBy = failure;
      if (failure) for (const reject of this.#waiting) reject(failure);
      return failure;
    });
  }

  /** Calls back once, with the cause unless it ended well. */
  onEnd(listener: (failure: Error | undefined) => void): void {
    void this.#ended.then(listener);
  }

  /** Waits for something that the program owes, and rejects if it crashes or hangs instead. */
  async expect<Result>(owed: Promise<Result>): Promise<Result> {
    const { silenceLimitMs } = this.limits;
    const hang = (): void => this.#fail(new Error(`gave no answer for ${silenceLimitMs / 1000} s`));
    const timer = setTimeout(hang, silenceLimitMs);
    let reject = (_failure: Error): void => {};
    try {
      return await new Promise<Result>((succeed, fail) => {
        this.#waiting.add((reject = fail));
        if (this.#endedBy) fail(this.#endedBy);
        owed.then(succeed, fail);
      });
    } finally {
      clearTimeout(timer);
      this.#waiting.delete(reject);
    }
  }

  /** Why the program ended, for one whose pipes have closed before their time. */
  async causeOfEnd(): Promise<Error> {
    return (await this.expect(this.#ended)) ?? new Error('ended before it had answered');
  }

  /** The lines of its output. They end well only if the program does. */
  async *lines(): AsyncGenerator<string> {
    try {
      const lines = createInterface({ input: this.child.stdout })[Symbol.asyncIterator]();
      for (let next = await this.expect(lines.next()); !next.done; next = await this.expect(lines.next()))
        yield next.value;
      const failure = await this.expect(this.#ended);
      if (failure) throw failure;
    } finally {
      await this.stop();
    }
  }

  async stop(): Promise<void> {
    this.kill();
    await this.#ended;
    for (const stream of [this.child.stdin, this.child.stdout, this.child.stderr]) stream.destroy();
  }

  kill(): void {
    const { pid } = this.child;
    if (pid === undefined || this.#isKilled) return;
    this.#isKilled = true;
    try {
      if (process.platform !== 'win32') process.kill(-pid, 'SIGKILL');
      else if (this.child.exitCode === null) endProcessTree(pid);
    } catch {
      // The whole group has ended already.
    }
  }

  #fail(failure: Error): void {
    this.#failure ??= failure;
    this.kill();
  }

  /** Answering questions comes before improving the graph. */
  #yieldProcessor(): void {
    try {
      if (this.child.pid !== undefined) setPriority(this.child.pid, constants.priority.PRIORITY_BELOW_NORMAL);
    } catch {
      // It has ended, or this process already runs lower than that.
    }
  }

  #crash(code: number | null, signal: string | null): Error {
    const lines = this.#stderr.split('\n').filter((line) => line.trim() !== '');
    const cause = lines.find((line) => /^(?:\w*error|panic|fatal)\b/i.test(line)) ?? lines[0];
    const how = signal === null ? `exited with code ${code}` : `was ended by ${signal}`;
    return new Error(cause === undefined ? how : `${how} (${cause.trim().slice(0, MAX_CAUSE_CHARACTERS)})`);
  }
}

export async function outputOf(launch: Launch, limits: Limits): Promise<string[]> {
  const program = new Program(launch, limits);
  program.child.stdin.end();
  const lines: string[] = [];
  for await (const line of program.lines()) lines.push(line);
  return lines;
}

/**
 * Runs one of Sextant's own helpers. It reads the request and then each file's questions as lines of JSON, up to an
 * empty line, and writes a line for each file that it answers.
 */
export async function* askHelper(
  launch: Launch,
  request: object,
  job: Limits & { readonly questions: readonly object[] },
): AsyncGenerator<FileAnswers> {
  const program = new Program(launch, job);
  const send = (line: string): Promise<unknown> =>
    program.expect(new Promise((resolve) => program.child.stdin.write(`${line}\n`, resolve)));
  try {
    const lines = program.lines();
    // Reading starts now, so that nothing is missed of a helper that fails at once.
    const first = lines.next();
    first.catch(() => {});
    for (const message of [request, ...job.questions]) await send(JSON.stringify(message));
    await send('');
    for (let next = await first; !next.done; next = await lines.next()) yield JSON.parse(next.value) as FileAnswers;
  } finally {
    await program.stop();
  }
}
