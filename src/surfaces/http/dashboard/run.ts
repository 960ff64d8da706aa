/** `sextant ui`: a local server of the user's own, which also lets its dashboard change their settings. */
import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { switchesOff } from '../../../app/caller.js';
import { InputError } from '../../../workspace/input-error.js';
import { systemProgram } from '../../../workspace/programs/windows.js';
import { untilSignalled } from '../../signals.js';
import { localSite } from '../local-site.js';
import { listen, type Listening } from '../server.js';
import { Service } from '../service.js';
import { httpSettingsOf, type ServeFlags } from '../settings.js';

export interface UiServer extends Listening {
  /** Its fragment holds the key to the settings, which a browser never sends. */
  readonly link: string;
}

// Beside the port of `sextant serve`, and fixed so that bookmarks keep working.
const USUAL_PORT = 4546;
const OPENERS: Readonly<Partial<Record<NodeJS.Platform, readonly [string, ...string[]]>>> = {
  darwin: ['open'],
  win32: [systemProgram('rundll32'), 'url.dll,FileProtocolHandler'],
};

export async function startUi({ root, port }: Pick<ServeFlags, 'root' | 'port'>): Promise<UiServer> {
  // It is on loopback for this user alone, so what was set for `sextant serve` must not widen it.
  const settings = { ...httpSettingsOf({ root }, {}), switchedOff: switchesOff() };
  const settingsKey = randomBytes(24).toString('base64url');
  const service = new Service(settings);
  const site = localSite(settings, service, { settingsKey });
  const server = await listen({ ...settings, port: port ?? USUAL_PORT }, site).catch((error: unknown) => {
    if (port !== undefined || !(error instanceof InputError) || error.code !== 'port_in_use') throw error;
    return listen({ ...settings, port: 0 }, site);
  });
  void service.warmUp();
  return { ...server, link: `${server.url}/#key=${settingsKey}` };
}

function openInBrowser(link: string): void {
  const { BROWSER } = process.env;
  const [command, ...args] = BROWSER ? [BROWSER] : (OPENERS[process.platform] ?? ['xdg-open']);
  spawn(command, [...args, link], { stdio: 'ignore', detached: true })
    .on('error', () => console.error(`sextant: ${command} could not be run; open the link yourself.`))
    .unref();
}

/** Resolves once it has been interrupted, and the index is saved. */
export async function runUi(
  flags: Pick<ServeFlags, 'root' | 'port'> & { readonly open: boolean },
  onReady: (server: UiServer) => Promise<void>,
): Promise<void> {
  const stopped = untilSignalled();
  const server = await startUi(flags);
  try {
    await onReady(server);
    if (flags.open) openInBrowser(server.link);
    await stopped;
  } finally {
    await server.close();
  }
}
