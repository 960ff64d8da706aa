/** Requests to a team server. Invariant: a token goes to the server that it was given for, and never over a network in the clear. */
import { isIP } from 'node:net';
import { VERSION } from '../../app/version.js';
import { InputError } from '../../workspace/input-error.js';

export interface Sending {
  readonly headers?: Readonly<Record<string, string>>;
  /** Sent as JSON, unless it is bytes. */
  readonly body?: unknown;
  readonly signal?: AbortSignal | undefined;
}

const USUAL_LIMIT_MS = 60_000;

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

  /** Whatever its status. It follows no redirect. */
  async send(method: string, path: string, { headers, body, signal }: Sending = {}): Promise<Response> {
    try {
      return await fetch(this.url + path, {
        method,
        redirect: 'manual',
        signal: signal ?? AbortSignal.timeout(USUAL_LIMIT_MS),
        headers: {
          'User-Agent': `sextant/${VERSION}`,
          'Content-Type': 'application/json',
          ...(this.token !== undefined && { Authorization: `Bearer ${this.token}` }),
          ...this.headers,
          ...headers,
        },
        ...(body !== undefined && { body: body instanceof Uint8Array ? body : JSON.stringify(body) }),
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
    if (!response.ok) throw await this.refusalIn(response);
    return response.json().then(
      (json) => json as Answer,
      () => Promise.reject(new InputError('bad_response', `${this.url} gave no JSON; is it a Sextant team server?`)),
    );
  }

  async refusalIn(response: Response): Promise<InputError> {
    const json = (await response.json().catch(() => null)) as { error?: { code?: unknown; message?: unknown } } | null;
    const { code, message } = json?.error ?? {};
    if (typeof message !== 'string')
      return new InputError('bad_response', `${this.url} answered with status ${response.status}.`);
    return new InputError(typeof code === 'string' ? code : 'refused', message);
  }
}
