import type { IndexedRepository } from '../../app/indexed-repository.js';
import { Session } from '../../app/session.js';
import type { WaitOptions } from '../../app/types.js';
import { ProgressBar } from './progress-bar.js';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Asks with a progress bar, shows the result, and only then saves the index. An interruption saves it too. */
export async function withSession<Result>(
  root: string | undefined,
  ask: (session: Session, options: WaitOptions) => Promise<Result>,
  show: (result: Result) => Promise<void>,
): Promise<void> {
  // A shell completes a folder from where it stands.
  const session = new Session({ root, watch: false }, { base: '.', isOneShot: true });
  const bar = new ProgressBar(process.stderr);
  let stoppedBy: NodeJS.Signals | undefined;
  let stop = (_signal: NodeJS.Signals): void => {};
  const stopped = new Promise<void>((resolve) => {
    stop = (signal) => {
      stoppedBy = signal;
      resolve();
    };
  });
  // Once only, so that a second Ctrl-C ends the process at once.
  for (const signal of STOP_SIGNALS) process.once(signal, stop);
  try {
    const asked = ask(session, { onProgress: (progress) => bar.update(progress) });
    await Promise.race([asked.finally(() => bar.clear()).then(show), stopped]);
  } finally {
    await session.close();
    bar.clear();
    for (const signal of STOP_SIGNALS) process.off(signal, stop);
  }
  // Dying of the signal tells a calling shell to stop its script too. Windows cannot send SIGHUP.
  if (stoppedBy) process.kill(process.pid, process.platform === 'win32' ? 'SIGTERM' : stoppedBy);
}

export function withRepository<Result>(
  root: string | undefined,
  ask: (repository: IndexedRepository, options: WaitOptions) => Promise<Result>,
  show: (result: Result) => Promise<void>,
): Promise<void> {
  return withSession(root, (session, options) => ask(session.own(), options), show);
}
