/** What `sextant doctor` says of an entry that uses a team server. Only the key saved for that server is sent to it. */
import { counted } from '../../../app/wording.js';
import { InputError } from '../../../workspace/input-error.js';
import { savedKeyFor } from '../../remote/agent-access.js';
import { serverUrlOf } from '../../remote/connection.js';
import type { Finding } from '../report.js';
import { LAUNCHER_NOTE, type TeamEntry } from './entry.js';
import { toolsServedBy } from './handshake.js';

/** `reinstall` spells the command that writes this entry again, with more flags. */
export async function examineTeamEntry(
  { server: written, isBridge, toolsets }: TeamEntry,
  limitMs: number,
  reinstall: (...flags: string[]) => string,
): Promise<Finding> {
  try {
    const server = serverUrlOf(written);
    const key = savedKeyFor(server);
    if (key === undefined)
      return { status: 'failed', message: `no key is saved for ${server}`, remedy: reinstall('--server', server) };
    const message = `${counted(await toolsServedBy(server, key, toolsets, limitMs), 'tool')}; ${server} takes your key`;
    if (isBridge) return { status: 'ok', message };
    return {
      status: 'warning',
      message: `${message}, but a chat's own headers cannot be tried`,
      remedy: LAUNCHER_NOTE,
    };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const remedy = error.code === 'unauthorized' ? `${reinstall('--server', written)}, with a new key` : undefined;
    return { status: 'failed', message: error.message.replace(/\.$/, ''), remedy };
  }
}
