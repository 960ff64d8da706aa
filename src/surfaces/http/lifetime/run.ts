/** This process as a server, from binding its port to saving the index. */
import { randomBytes } from 'node:crypto';
import { failureOf } from '../../../app/errors.js';
import { VERSION } from '../../../app/version.js';
import { BUILD_ID } from '../../../indexer/build-id.js';
import { errorCodeOf } from '../../../workspace/system-error.js';
import { localSite } from '../local-site.js';
import { listen } from '../server.js';
import { Service } from '../service.js';
import { httpSettingsOf, type ServeFlags } from '../settings.js';
import type { StartReport } from './ensure.js';
import { fingerprintOf } from './identity.js';
import { removeState, stateFolder, writeState, type ServerState } from './state.js';

/** A server that `stop` cannot find can still be ended by a signal. */
function announce(state: ServerState): boolean {
  try {
    writeState(state);
    return true;
  } catch (error) {
    const cause = `${stateFolder()} cannot be written (${errorCodeOf(error)})`;
    console.error(`sextant: ${cause}, so \`sextant stop\` will not find this server.`);
    return false;
  }
}

/** Resolves once the server has been told to stop, and the index is saved. */
export async function runServer(flags: ServeFlags, onReady: (state: ServerState) => Promise<void>): Promise<void> {
  const settings = httpSettingsOf(flags);
  // Git and compilers inherit the environment.
  delete process.env.SEXTANT_API_KEY;
  delete process.env.CODE_INTEL_API_KEY;
  let requestStop = (): void => {};
  const stopped = new Promise<void>((resolve) => (requestStop = resolve));
  // Once only, so that a second Ctrl-C ends the process at once.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => requestStop());

  const secret = randomBytes(32).toString('hex');
  const service = new Service(settings);
  const server = await listen(settings, localSite(settings, service, { secret, requestStop }));
  const state: ServerState = {
    pid: process.pid,
    port: server.port,
    url: server.url,
    root: settings.root ?? null,
    version: VERSION,
    build: BUILD_ID,
    fingerprint: fingerprintOf(secret, settings),
    secret,
  };
  const isAnnounced = announce(state);
  try {
    await onReady(state);
    void service.warmUp();
    await stopped;
  } finally {
    await server.close();
    if (isAnnounced) removeState(state);
  }
}

/** The server that `ensure` starts. It goes on even if that command has gone. */
export async function runDetached(flags: ServeFlags): Promise<void> {
  const tell = (report: StartReport): Promise<void> =>
    new Promise((resolve) => (process.send ? process.send(report, () => resolve()) : resolve()));
  try {
    await runServer(flags, (state) => tell({ state }));
  } catch (error) {
    await tell({ failure: failureOf(error) });
    throw error;
  }
}
