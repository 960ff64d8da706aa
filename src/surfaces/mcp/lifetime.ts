import { errorCodeOf } from '../../workspace/system-error.js';

const PARENT_CHECK_MS = 1000;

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
