/**
 * How a worktree's resident server is reached: one line of JSON each way, over a socket that only its user can open.
 * Every hook runs this, so it imports nothing heavy.
 */
import { lstatSync, mkdirSync, statSync } from 'node:fs';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { hashText } from '../../facts/hash.js';
import { assetPath } from '../../languages/common/asset-path.js';
import { cacheFolder, settingsFolder } from '../../storage/folders.js';
import type { Answer } from '../types.js';
import type { HookEvent, HookReply } from './events.js';

export type ResidentRequest = { readonly root: string } & (
  | { readonly event: HookEvent }
  | { readonly tool: string; readonly args: unknown; readonly format: 'text' | 'json' }
  | { readonly stop: true }
);

export interface ResidentReply {
  readonly reply?: HookReply;
  readonly answer?: Answer;
  readonly refusal?: { readonly code: string; readonly message: string };
  readonly pid?: number;
}

// A socket's path may have about 100 bytes.
const MAX_FOLDER_LENGTH = 60;

/** Other settings, or another build, get a server of their own. Throws if someone else could stand in for it. */
export function addressOf(root: string): string {
  const identity = [root, cacheFolder(), settingsFolder(), statSync(assetPath('program.chunks')).mtimeMs].join('\0');
  // The server checks the root, so a collision gives no wrong answer.
  const name = ['a', 'b'].map((salt) => hashText(salt + identity).toString(36)).join('');
  if (!process.getuid) return `\\\\.\\pipe\\sextant-${name}`;
  // Clients give their servers and their hooks different environments, so TMPDIR is not followed where /tmp exists.
  const parent = statSync('/tmp', { throwIfNoEntry: false }) || tmpdir().length > MAX_FOLDER_LENGTH ? '/tmp' : tmpdir();
  const folder = join(parent, `sextant-${process.getuid()}`);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const stats = lstatSync(folder);
  if (!stats.isDirectory() || stats.uid !== process.getuid() || (stats.mode & 0o077) !== 0)
    throw new Error(`${folder} is not yours alone; delete it`);
  return join(folder, `${name}.sock`);
}

/** Undefined when no server listens. Rejects when one does and gives no answer. */
export function askResident(
  request: ResidentRequest,
  signal: AbortSignal | undefined,
): Promise<ResidentReply | undefined> {
  return new Promise((resolve, reject) => {
    let [text, isConnected] = ['', false];
    const socket = connect({ path: addressOf(request.root), ...(signal && { signal }) }, () => {
      isConnected = true;
      socket.write(`${JSON.stringify(request)}\n`);
    });
    socket.setEncoding('utf8').on('data', (piece: string) => (text += piece));
    socket.on('error', (error: NodeJS.ErrnoException) => {
      // A server that is dying still takes connections, and resets them with the request unread.
      const wasUnread = text === '' && (error.code === 'ECONNRESET' || error.code === 'EPIPE');
      if (signal?.aborted) reject(signal.reason);
      else if (!isConnected || wasUnread) resolve(undefined);
      else reject(error);
    });
    socket.on('end', () =>
      text.endsWith('\n')
        ? resolve(JSON.parse(text) as ResidentReply)
        : reject(new Error('its server ended before it had answered')),
    );
  });
}
