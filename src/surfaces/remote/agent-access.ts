/** How a program that works for an agent reaches a team server: with a personal key, and in the agent's chat. */
import { InputError } from '../../workspace/input-error.js';
import { Connection, serverUrlOf } from './connection.js';
import { readSecret, secretFileOf } from './credentials.js';

export const SESSION_HEADER = 'X-Sextant-Session';
export const PARENT_SESSION_HEADER = 'X-Sextant-Parent-Session';

export function savedKeyFor(server: string): string | undefined {
  return readSecret(secretFileOf(server, 'key'));
}

/** With `chat`, every request is made in it. */
export function connectionWithKey(written: string | undefined, chat?: string): Connection {
  const address = written ?? process.env.SEXTANT_SERVER_URL;
  if (!address) throw new InputError('missing_argument', 'Name the team server with --server or SEXTANT_SERVER_URL.');
  const server = serverUrlOf(address);
  const key = process.env.SEXTANT_API_TOKEN?.trim() || savedKeyFor(server);
  if (key === undefined)
    throw new InputError(
      'bad_setting',
      `There is no key for ${server}; set SEXTANT_API_TOKEN, or run \`sextant mcp install --server ${server}\`.`,
    );
  return new Connection(server, key, chat === undefined ? {} : inChat(chat));
}

export function inChat(chat: string): Record<string, string> {
  return { [SESSION_HEADER]: chat, [PARENT_SESSION_HEADER]: chat };
}

/** Doing it again changes nothing. */
export async function registerChat(
  connection: Connection,
  chat: string,
  sending: { readonly headers?: Record<string, string>; readonly signal?: AbortSignal } = {},
): Promise<void> {
  await connection.ask('POST', '/api/v1/execution/sessions', { ...sending, body: { session_id: chat } });
}

export function mcpPathFor(toolsets: readonly string[]): string {
  return `/mcp?toolsets=${toolsets.map(encodeURIComponent).join() || 'core'}`;
}
