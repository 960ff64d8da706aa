import { setTimeout as delay } from 'node:timers/promises';
import { errorCodeOf } from '../../workspace/system-error.js';

/** How long a call waits for the index: under the 60 seconds after which several clients give up on it. */
export const WAIT_MS = 45_000;
const PARENT_CHECK_MS = 1000;
const CLOSE_LIMIT_MS = 5000;

/** A stuck git or parser must not keep a server alive that nobody can reach. */
export async function closeInTime(closing: Promise<void> | undefined): Promise<void> {
  await Promise.race([closing, delay(CLOSE_LIMIT_MS, undefined, { ref: false })]);
}

/** Unix gives an orphan a new parent. Windows keeps the old number, so the process is asked for too. */
function isParentGone(parent: number): boolean {
  if (process.ppid !== parent) return true;
  try {
    process.kill(parent, 0);
    return false;
  } catch (error) {
    return errorCodeOf(error) === 'ESRCH';
  }
}

/** Resolves when this process is told to stop, or outlives its parent while another process holds its stdin open. */
export function untilDismissed(): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => resolve());
    const parent = process.ppid;
    setInterval(() => isParentGone(parent) && resolve(), PARENT_CHECK_MS).unref();
  });
}
