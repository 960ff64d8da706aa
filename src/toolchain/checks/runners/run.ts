/** One run of an outside tool, to its end. */
import { once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import { Program, type Launch } from '../../program.js';

export interface Output {
  readonly code: number;
  readonly stdout: string;
  readonly stderr: string;
}

export interface RunOptions {
  readonly input?: string | undefined;
  readonly timeLimitMs: number;
  readonly signal: AbortSignal;
}

// Far above any report that could be read, and below the longest string that V8 allows.
const MAX_OUTPUT_BYTES = 256 * 2 ** 20;
// On a busy machine the pipe may be read well after the program has ended.
const DRAIN_MS = 2000;
const MAX_CAUSE_CHARACTERS = 300;
// Windows allows a batch file's command line 8,191 characters, and other systems at least 256 KB with the environment.
const MAX_ARGUMENT_BYTES = process.platform === 'win32' ? 6000 : 100_000;
// A pointer and a terminator, or quotes and a space.
const BYTES_BESIDE_ARGUMENT = 9;

const CHATTER = /^(?:Oops!|ESLint: \d|at .*:\d+|\(node:|\(Use `node)/;
const QUOTED_SOURCE = /^(?:\[error\])?[\s>\d]*[|│]/;

/** Any exit code is a result, since linters report by it. It throws if the tool did not come to its own end. */
export async function run(launch: Launch, { input, timeLimitMs, signal }: RunOptions): Promise<Output> {
  const overflow = new AbortController();
  const stopped = AbortSignal.any([signal, overflow.signal]);
  const program = new Program(launch, { silenceLimitMs: timeLimitMs, signal: stopped });
  const { child } = program;
  const stdout: Buffer[] = [];
  let stderr = '';
  let size = 0;
  const fits = (length: number): boolean => {
    if ((size += length) > MAX_OUTPUT_BYTES) overflow.abort(new Error('wrote more than can be read'));
    return !overflow.signal.aborted;
  };
  child.stdout.on('data', (chunk: Buffer) => fits(chunk.length) && stdout.push(chunk));
  child.stderr.on('data', (text: string) => fits(text.length) && (stderr += text));
  child.stdin.end(input);
  try {
    const cause = await program.causeOfEnd().catch((failure: Error) => failure);
    stopped.throwIfAborted();
    const code = child.exitCode;
    // On Windows a program that was ended has an exit code too.
    if (code === null || (code !== 0 && !cause.message.startsWith('exited'))) throw cause;
    // Half of a formatter's output would pass for a file.
    if (!child.stdout.readableEnded)
      await Promise.race([once(child.stdout, 'end'), delay(DRAIN_MS, 0, { ref: false })]);
    if (!child.stdout.readableEnded) throw new Error('ended before all of its output was read');
    return { code, stdout: Buffer.concat(stdout).toString(), stderr };
  } finally {
    await program.stop();
  }
}

/** What went wrong, in the tool's own words. Its report and its frames of code are left out: they may hold secrets. */
export function failureOf({ code, stderr }: Output, what = `exited with code ${code}`): Error {
  const lines = stripVTControlCharacters(stderr)
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => /\w/.test(line) && !CHATTER.test(line) && !QUOTED_SOURCE.test(line));
  const first = lines.findIndex((line) => /^\W*(?:\w*error|panic|fatal)\b/i.test(line));
  const cause = lines.slice(Math.max(first, 0)).join(' ').replaceAll(/━+ ?/g, '').slice(0, MAX_CAUSE_CHARACTERS);
  return new Error(cause === '' ? what : `${what} (${cause})`);
}

/** Splits a list into as few as each fit on a command line. */
export function batchesOf(names: readonly string[]): string[][] {
  const batches: string[][] = [];
  let room = 0;
  for (const name of names) {
    const size = Buffer.byteLength(name) + BYTES_BESIDE_ARGUMENT;
    if (size > room) {
      batches.push([]);
      room = MAX_ARGUMENT_BYTES;
    }
    batches.at(-1)?.push(name);
    room -= size;
  }
  return batches;
}
