/** `sextant ensure`. Invariant: commands take turns, so any number of them at once start one server. */
import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { closeSync, openSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import type { Failure } from '../../../app/errors.js';
import { VERSION } from '../../../app/version.js';
import { BUILD_ID } from '../../../indexer/build-id.js';
import { Database, StorageError } from '../../../storage/database.js';
import { InputError } from '../../../workspace/input-error.js';
import { httpSettingsOf, type ServeFlags } from '../settings.js';
import { findServer, POLL_MS, stopServer } from './control.js';
import { fingerprintOf } from './identity.js';
import { makeStateFolder, stateFolder, type ServerState } from './state.js';

/** What a detached server tells the command that started it. */
export type StartReport = { readonly state: ServerState } | { readonly failure: Failure };

export interface Ensured {
  readonly state: ServerState;
  readonly isStarted: boolean;
  /** The server of another version that was stopped to make room. */
  readonly replaced?: ServerState | undefined;
  /** Whether the server that was found runs with other settings than those asked for. */
  readonly hasOtherSettings: boolean;
}

/** The system releases SQLite's lock when its holder dies, so unlike a lock file it is never stale. */
async function takeTurn(signal: AbortSignal): Promise<Database> {
  for (; !signal.aborted; await delay(POLL_MS)) {
    let lock: Database | undefined;
    try {
      makeStateFolder();
      lock = Database.openDurable(join(stateFolder(), 'ensure.lock'), 0);
      lock.begin('write');
      return lock;
    } catch (error) {
      lock?.close();
      if (error instanceof StorageError && error.kind === 'busy') continue;
      const cause = `${stateFolder()} cannot hold a server's state (${(error as Error).message})`;
      throw new InputError('bad_setting', `${cause}; delete it, or set SEXTANT_CACHE_DIR to another folder.`);
    }
  }
  throw new InputError('timeout', 'Another `sextant ensure` did not finish in time; give a longer --timeout.');
}

function startDetached(flags: ServeFlags, root: string | undefined, signal: AbortSignal): Promise<ServerState> {
  const name = createHash('sha256').update(root ?? '');
  const logFile = join(stateFolder(), `${name.digest('hex').slice(0, 12)}.log`);
  const log = openSync(logFile, 'w', 0o600);
  const child = spawn(process.execPath, [process.argv[1] ?? '', 'serve', 'detached', JSON.stringify(flags)], {
    detached: true,
    windowsHide: true,
    stdio: ['ignore', log, log, 'ipc'],
  });
  closeSync(log);
  let giveUp = (): void => {};
  return new Promise<ServerState>((resolve, reject) => {
    let failure = { code: 'not_started', message: `The server ended as it started; ${logFile} may say why.` };
    giveUp = () => {
      failure = { code: 'timeout', message: 'The server did not start in time; give a longer --timeout.' };
      child.kill('SIGKILL');
    };
    if (signal.aborted) giveUp();
    signal.addEventListener('abort', giveUp);
    child.once('error', reject).once('close', () => reject(new InputError(failure.code, failure.message)));
    child.once('message', (report: StartReport) => {
      if ('failure' in report) return void (failure = report.failure);
      child.disconnect();
      child.unref();
      resolve(report.state);
    });
  }).finally(() => signal.removeEventListener('abort', giveUp));
}

export async function ensureServer(flags: ServeFlags, signal: AbortSignal): Promise<Ensured> {
  const settings = httpSettingsOf(flags);
  const { root } = settings;
  const turn = await takeTurn(signal);
  try {
    const found = await findServer({ port: flags.port, root }, signal);
    if (found && found.root !== (root ?? null)) {
      const remedy = `give another --port, or end it with \`sextant stop --port ${found.port}\`.`;
      throw new InputError('port_in_use', `${found.url} already serves ${found.root ?? 'no root'}; ${remedy}`);
    }
    if (found?.version === VERSION && found.build === BUILD_ID) {
      const hasOtherSettings = found.fingerprint !== fingerprintOf(found.secret, settings);
      return { state: found, isStarted: false, hasOtherSettings };
    }
    if (found) await stopServer(found, signal);
    // The clients of a server that is replaced know its port.
    const state = await startDetached({ ...flags, port: found?.port ?? flags.port }, root, signal);
    return { state, isStarted: true, replaced: found, hasOtherSettings: false };
  } finally {
    turn.close();
  }
}
