/** `sextant mcp install --server`. Invariant: with bad flags or a key that the server refuses, nothing is written. */
import { InputError } from '../../../workspace/input-error.js';
import { savedKeyFor } from '../../remote/agent-access.js';
import { serverUrlOf } from '../../remote/connection.js';
import { saveSecret, secretFileOf } from '../../remote/credentials.js';
import { install, type InstallOptions } from '../install.js';
import { Machine } from '../machine.js';
import { shown } from '../places.js';
import type { Report } from '../report.js';
import { toolsServedBy } from './handshake.js';

const CHECK_LIMIT_MS = 10_000;

/** Why the key could not be tried, if so. A server that is away is no reason not to set up a laptop. */
async function tryKey(server: string, key: string): Promise<string | undefined> {
  try {
    await toolsServedBy(server, key, [], CHECK_LIMIT_MS);
    return undefined;
  } catch (error) {
    if (error instanceof InputError && error.code === 'unreachable') return `The key was not tried: ${error.message}`;
    throw error;
  }
}

/** `askForKey` gives undefined when the user gives none, and the saved one then stays. */
export async function installForTeam(
  given: InstallOptions & { readonly server: string },
  askForKey: () => Promise<string | undefined>,
): Promise<Report> {
  const server = serverUrlOf(given.server);
  const [options, file] = [{ ...given, server }, secretFileOf(server, 'key')];
  const place = shown(file, new Machine());
  const planned = install({ ...options, dryRun: true });
  if (given.dryRun) return { ...planned, text: `${planned.text}\nYour key would be saved in ${place}.` };
  const key = (await askForKey())?.trim() || savedKeyFor(server);
  if (key === undefined)
    throw new InputError(
      'missing_argument',
      'Your personal key is missing; type it, give it as a line of stdin, or set SEXTANT_API_TOKEN.',
    );
  const untried = await tryKey(server, key);
  saveSecret(file, key);
  const done = install(options);
  return { ...done, text: [done.text, `Your key is saved in ${place}.`, ...(untried ? [untried] : [])].join('\n') };
}
