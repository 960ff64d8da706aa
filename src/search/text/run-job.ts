/** Runs a job on a thread of its own, so that no pattern can hold up the server. */
import { Worker } from 'node:worker_threads';
import { assetPath } from '../../languages/common/asset-path.js';
import type { Jobs, Pulse } from './jobs.js';
import { outOfTime, timeLimitMs, tooSlowPattern } from './limits.js';

// Two seconds on one line or name, in which a sound pattern gets through hundreds of megabytes.
const CHECK_MS = 250;
const MAX_STALLED_CHECKS = 8;
// Searches come in bursts, and a thread takes as long to start as one of them.
const IDLE_MS = 60_000;

interface Thread {
  readonly worker: Worker;
  readonly pulse: Pulse;
}

let spare: { readonly thread: Thread; readonly expiry: NodeJS.Timeout } | undefined;

function takeSpare(): Thread | undefined {
  const taken = spare;
  spare = undefined;
  clearTimeout(taken?.expiry);
  return taken?.thread;
}

function startThread(): Thread {
  const pulse = new Int32Array(new SharedArrayBuffer(4));
  // The host's own flags, such as a loader, do not apply to this script.
  const worker = new Worker(assetPath('text-worker.js'), { execArgv: [], workerData: pulse });
  // One that fails as it is being stopped has no caller left to tell.
  worker.on('error', () => {});
  return { worker, pulse };
}

function keepAsSpare(thread: Thread): void {
  const endSpare = (): void => void takeSpare()?.worker.terminate();
  endSpare();
  thread.worker.unref();
  spare = { thread, expiry: setTimeout(endSpare, IDLE_MS).unref() };
}

export async function runJob<Name extends keyof Jobs>(
  name: Name,
  input: Parameters<Jobs[Name]>[0],
  signal: AbortSignal | undefined,
): Promise<ReturnType<Jobs[Name]>> {
  signal?.throwIfAborted();
  const limitMs = timeLimitMs();
  const thread = takeSpare() ?? startThread();
  const { worker, pulse } = thread;
  let stopWatching = (): void => {};
  try {
    const result = await new Promise<ReturnType<Jobs[Name]>>((succeed, fail) => {
      let [seen, stalls] = [0, 0];
      const checks = setInterval(() => {
        const now = Atomics.load(pulse, 0);
        [seen, stalls] = [now, now !== 0 && now === seen ? stalls + 1 : 0];
        if (stalls >= MAX_STALLED_CHECKS) fail(tooSlowPattern());
      }, CHECK_MS);
      const deadline = setTimeout(() => fail(outOfTime(limitMs)), limitMs);
      const cancel = (): void => fail(signal?.reason);
      signal?.addEventListener('abort', cancel);
      stopWatching = () => {
        clearInterval(checks);
        clearTimeout(deadline);
        signal?.removeEventListener('abort', cancel);
        worker.off('message', succeed).off('error', fail);
      };
      worker.on('message', succeed).on('error', fail).postMessage({ name, input });
    }).finally(() => stopWatching());
    keepAsSpare(thread);
    return result;
  } catch (error) {
    void worker.terminate();
    throw error;
  }
}
