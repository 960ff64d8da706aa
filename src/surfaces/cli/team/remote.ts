/** The server that a command talks to, and as whom. */
import { join } from 'node:path';
import { settingsFolder } from '../../../storage/folders.js';
import type { User } from '../../../team/access/principal.js';
import { InputError } from '../../../workspace/input-error.js';
import { Connection, serverUrlOf } from '../../remote/connection.js';
import { readSecret, saveSecret, secretFileOf } from '../../remote/credentials.js';
import { printable } from './printing.js';
import { ACCOUNTS, type RouteLine, type Values } from './routes.js';

export interface RemoteFlags {
  readonly server?: string | undefined;
  readonly org?: string | undefined;
}

const variable = (name: string): string | undefined => process.env[name]?.trim() || undefined;
const lastServerFile = (): string => join(settingsFolder(process.env), 'team', 'server');

function segmentOf(name: string, value: unknown): string {
  // A URL would resolve these, and so reach another route.
  if (typeof value !== 'string' || /^\.{0,2}$/.test(value))
    throw new InputError('invalid_argument', `Give the name or id of a ${name}.`);
  return encodeURIComponent(value);
}

function queryOf(values: Values): string {
  const pairs = Object.entries(values).flatMap(([name, value]) =>
    [value].flat().map((each): [string, string] => [name, String(each)]),
  );
  return pairs.length === 0 ? '' : `?${new URLSearchParams(pairs).toString()}`;
}

export class Remote {
  readonly #server: string | undefined;
  readonly #org: string | undefined;
  // Kept, since a sign-in in another terminal changes the last server.
  #url: string | undefined;

  constructor({ server, org }: RemoteFlags) {
    this.#server = server ?? variable('SEXTANT_SERVER_URL');
    this.#org = org ?? variable('SEXTANT_ORG');
  }

  get url(): string {
    return (this.#url ??= this.requireServer());
  }

  requireServer(): string {
    const written = this.#server ?? readSecret(lastServerFile());
    if (written === undefined)
      throw new InputError('missing_argument', 'Name the team server with --server, or set SEXTANT_SERVER_URL.');
    return serverUrlOf(written);
  }

  /** The saved one. */
  get login(): string | undefined {
    return readSecret(secretFileOf(this.url, 'login'));
  }

  /** SEXTANT_API_TOKEN goes only to a server that was named, since the last one signed in to may be another's. */
  get tokenInEnvironment(): string | undefined {
    return this.#server === undefined ? undefined : variable('SEXTANT_API_TOKEN');
  }

  /** Undefined forgets it. */
  saveLogin(token: string | undefined): void {
    saveSecret(secretFileOf(this.url, 'login'), token);
    if (token !== undefined) saveSecret(lastServerFile(), this.url);
  }

  /** With the caller's credentials. */
  async ask<Answer>(route: RouteLine, values: Values = {}): Promise<Answer> {
    const token = this.tokenInEnvironment ?? this.login ?? readSecret(secretFileOf(this.url, 'key'));
    if (token === undefined)
      throw new InputError('unauthorized', `You are not signed in to ${this.url}; run \`sextant team login EMAIL\`.`);
    return this.askWith(token, route, values);
  }

  async askWith<Answer>(token: string | undefined, route: RouteLine, values: Values = {}): Promise<Answer> {
    const [method = '', pattern = ''] = route.split(' ');
    const named = new Set(Array.from(pattern.matchAll(/\{(\w+)\}/g), ([, name]) => name));
    const org = named.has('org') ? await this.#organisation(token) : this.#org;
    const path = pattern.replace(/\{(\w+)\}/g, (_, name: string) =>
      segmentOf(name, name === 'org' ? org : values[name]),
    );
    const rest = Object.fromEntries(Object.entries(values).filter(([name]) => !named.has(name)));
    const headers: Record<string, string> =
      org === undefined ? {} : { 'X-Sextant-Organisation': segmentOf('organisation', org) };
    const connection = new Connection(this.url, token, headers);
    const asked =
      method === 'POST' || method === 'PUT'
        ? connection.ask<Answer>(method, path, { body: rest })
        : connection.ask<Answer>(method, path + queryOf(rest));
    return asked.catch((error: unknown) => {
      if (!(error instanceof InputError)) throw error;
      throw new InputError(error.code, printable(error.message).replace('in X-Sextant-Organisation', 'with --org'));
    });
  }

  async #organisation(token: string | undefined): Promise<string> {
    if (this.#org !== undefined) return this.#org;
    const me = await this.askWith<{ user: User; organisations: { slug: string }[] }>(token, `GET ${ACCOUNTS}/me`);
    const slugs = me.organisations.map(({ slug }) => slug);
    const [only, other] = slugs;
    if (me.user.standing === 'root')
      throw new InputError(
        'forbidden',
        'Root does no organisation work; run `sextant team join` or `login` with another email.',
      );
    if (only === undefined) throw new InputError('forbidden', 'This account is an active member of no organisation.');
    if (other !== undefined)
      throw new InputError('missing_argument', printable(`Choose an organisation with --org: ${slugs.join(', ')}.`));
    return only;
  }
}
