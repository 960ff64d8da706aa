/** Requests to a team server. Invariant: a token goes to the server that it was given for, and never over a network in the clear. */
import type { IncomingMessage } from 'node:http';
import { isIP } from 'node:net';
import { json } from 'node:stream/consumers';
import { VERSION } from '../../app/version.js';
import { InputError } from '../../workspace/input-error.js';

export interface Sending {
  readonly headers?: Readonly<Record<string, string>>;
  /** Sent as JSON, unless it is bytes. */
  readonly body?: unknown;
  readonly signal?: AbortSignal | undefined;
}

const USUAL_LIMIT_MS = 60_000;
const SILENCE_LIMIT_MS = 300_000;

export function isSuccess({ statusCode = 0 }: IncomingMessage): boolean {
  return statusCode >= 200 && statusCode < 300;
}

/** Without a slash or `/mcp` at its end. */
export function serverUrlOf(written: string): string {
  const url = URL.canParse(written.trim()) ? new URL(written.trim()) : undefined;
  // It is not quoted, since it may hold a password.
  if (!url || !/^https?:$/.test(url.protocol) || url.username !== '' || url.password !== '')
    throw new InputError(
      'bad_setting',
      "The server's address must be a URL such as https://sextant.example.com, with no password in it.",
    );
  const host = url.hostname;
  const isThisMachine = host === 'localhost' || host === '[::1]' || (isIP(host) === 4 && host.startsWith('127.'));
  if (url.protocol === 'http:' && !isThisMachine)
    throw new InputError('bad_setting', `Plain HTTP would show your key on its way to ${host}; use https.`);
  return url.origin + url.pathname.replace(/(?:\/mcp)?\/*$/, '');
}

export class Connection {
  readonly url: string;

  constructor(
    url: string,
    private readonly token: string | undefined,
    private readonly headers: Readonly<Record<string, string>> = {},
  ) {
    this.url = serverUrlOf(url);
    if (token !== undefined && !/^[!-~]+$/.test(token))
      throw new InputError('bad_setting', 'The key must be one word of printable ASCII.');
  }

  /** Whatever its status. It follows no redirect. Not with `fetch`, whose loading would double the time of a command. */
  async send(method: string, path: string, { headers, body, signal }: Sending = {}): Promise<IncomingMessage> {
    const { request } = await (this.url.startsWith('https:') ? import('node:https') : import('node:http'));
    const content = body === undefined || body instanceof Uint8Array ? body : JSON.stringify(body);
    const options = {
      method,
      signal: signal ?? AbortSignal.timeout(USUAL_LIMIT_MS),
      headers: {
        'User-Agent': `sextant/${VERSION}`,
        'Content-Type': 'application/json',
        ...(content !== undefined && { 'Content-Length': Buffer.byteLength(content) }),
        ...(this.token !== undefined && { Authorization: `Bearer ${this.token}` }),
        ...this.headers,
        ...headers,
      },
    };
    try {
      return await new Promise((resolve, reject) => {
        const sent = request(this.url + path, options, resolve).on('error', reject);
        sent.setTimeout(SILENCE_LIMIT_MS, () => sent.destroy(new Error('it has fallen silent'))).end(content);
      });
    } catch (error) {
      signal?.throwIfAborted();
      const cause = error instanceof Error && error.cause instanceof Error ? error.cause : (error as Error);
      throw new InputError('unreachable', `${this.url} cannot be reached (${cause.message || cause.name}).`);
    }
  }

  /** The JSON of a success. A refusal is thrown with the server's own code and words. */
  async ask<Answer = Record<string, unknown>>(method: string, path: string, sending?: Sending): Promise<Answer> {
    const response = await this.send(method, path, sending);
    if (!isSuccess(response)) throw await this.#refusalIn(response);
    return json(response).then(
      (answer) => answer as Answer,
      () => Promise.reject(new InputError('bad_response', `${this.url} gave no JSON; is it a Sextant team server?`)),
    );
  }

  async #refusalIn(response: IncomingMessage): Promise<InputError> {
    const body = (await json(response).catch(() => null)) as { error?: { code?: unknown; message?: unknown } } | null;
    const { code, message } = body?.error ?? {};
    if (typeof message !== 'string')
      return new InputError('bad_response', `${this.url} answered with status ${response.statusCode}.`);
    return new InputError(typeof code === 'string' ? code : 'refused', message);
  }
}
