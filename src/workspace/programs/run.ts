/** Runs a program to its end. What goes in and comes out is plain data, so another process can do it for this one. */
import { spawn } from 'node:child_process';
import { endProcessTree } from './windows.js';

export interface Invocation {
  readonly program: string;
  readonly args: readonly string[];
  readonly cwd: string;
  readonly env: NodeJS.ProcessEnv;
  readonly input: string;
  /** Of its output. It is ended once it has written more. */
  readonly maxBytes: number;
  /** Whatever it starts is then ended with it. */
  readonly hasOwnGroup: boolean;
}

export interface Outcome {
  /** Its exit code, or why it could not be started. Null if a signal ended it. */
  readonly code: string | number | null;
  readonly stdout: Buffer;
  readonly stderr: string;
  readonly isTooLong: boolean;
}

// A program says why it failed at the end, and a remote can make git say any amount before that.
const KEPT_ERROR_LENGTH = 16_384;

/** `signal` ends the program. */
export function runHere(invocation: Invocation, signal: AbortSignal): Promise<Outcome> {
  const { program, args, cwd, env, input, maxBytes, hasOwnGroup } = invocation;
  const detached = hasOwnGroup && process.platform !== 'win32';
  return new Promise((resolve) => {
    const child = spawn(program, args, { cwd, env, detached, windowsHide: true });
    const { pid } = child;
    const chunks: Buffer[] = [];
    let [bytes, stderr] = [0, ''];
    const stop = (): void => {
      try {
        if (detached && pid !== undefined) process.kill(-pid, 'SIGKILL');
        else if (hasOwnGroup && pid !== undefined && child.exitCode === null) endProcessTree(pid);
        else child.kill('SIGKILL');
      } catch {
        // It has ended by itself.
      }
      // A process that it started may hold the pipes open.
      child.stdout.destroy();
      child.stderr.destroy();
    };
    const end = (code: Outcome['code']): void => {
      signal.removeEventListener('abort', stop);
      resolve({ code, stdout: Buffer.concat(chunks), stderr, isTooLong: bytes > maxBytes });
    };
    child.on('error', (error: NodeJS.ErrnoException) => end(error.code ?? null)).on('close', end);
    // A process that could not be started for want of descriptors has no pipes.
    if (pid === undefined) return;
    child.stdout.on('data', (chunk: Buffer) => ((bytes += chunk.length) > maxBytes ? stop() : chunks.push(chunk)));
    child.stderr.setEncoding('utf8').on('data', (text: string) => (stderr = (stderr + text).slice(-KEPT_ERROR_LENGTH)));
    // Its exit code says why it stopped reading.
    child.stdin.on('error', () => {}).end(input);
    signal.addEventListener('abort', stop);
  });
}
