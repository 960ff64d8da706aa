/**
 * Seals the secrets that the server must be able to read again.
 *
 * Invariant: a sealed value opens only for the row, the purpose and the host that it was sealed for.
 */
import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../workspace/input-error.js';
import type { TeamSettings } from '../settings.js';

export interface GitCredential {
  readonly username: string;
  readonly token: string;
}

/** A repository or a provider. */
interface Row {
  readonly id: string;
  readonly location: string;
}

type KeySettings = Pick<TeamSettings, 'databaseUrl' | 'dataFolder'> & {
  readonly sources: { readonly secretKey: string | undefined };
};

const FORMAT = 'v1';
const CIPHER = 'aes-256-gcm';
const OPTIONS = { authTagLength: 16 };
// GitHub asks for this name with an app's token, and the others take any.
const USUAL_USERNAME = 'x-access-token';

/** No refusal quotes what was given. */
export function credentialFrom(token: unknown, username: string | undefined): GitCredential | undefined {
  if (token === undefined && username === undefined) return undefined;
  if (typeof token !== 'string' || !/^[ -~]{1,4000}$/.test(token.trim()))
    throw new InputError('invalid_argument', '"credential" must be a token or a password, as one line of ASCII.');
  if (username !== undefined && !/^[!-9;-~]+$/.test(username))
    throw new InputError('invalid_argument', '"username" must be one word of ASCII, with no colon.');
  return { username: username ?? USUAL_USERNAME, token: token.trim() };
}

/** The embedded store has one process, so a file beside it can hold its key. */
function keyOf({ sources, databaseUrl, dataFolder }: KeySettings, mayCreate: boolean): Buffer {
  let material = sources.secretKey;
  if (material === undefined) {
    if (databaseUrl !== undefined)
      throw new InputError(
        'no_secret_key',
        'This server cannot keep secrets until its operator sets SEXTANT_SECRET_KEY.',
      );
    const file = join(dataFolder, 'team.key');
    if (mayCreate && !existsSync(file)) {
      mkdirSync(dataFolder, { recursive: true, mode: 0o700 });
      writeFileSync(file, `${randomBytes(32).toString('hex')}\n`, { mode: 0o600, flag: 'wx', flush: true });
    }
    material = readFileSync(file, 'utf8').trim();
    if (material === '') throw new Error(`${file} is empty; restore it from a backup, or delete it.`);
  }
  return Buffer.from(hkdfSync('sha256', material, '', 'sextant sealed secrets', 32));
}

function seal(settings: KeySettings, context: readonly string[], secret: string): string {
  const nonce = randomBytes(12);
  const cipher = createCipheriv(CIPHER, keyOf(settings, true), nonce, OPTIONS).setAAD(
    Buffer.from(JSON.stringify(context)),
  );
  const sealed = Buffer.concat([cipher.update(secret, 'utf8'), cipher.final()]);
  return [FORMAT, ...[nonce, cipher.getAuthTag(), sealed].map((part) => part.toString('base64url'))].join('.');
}

function unseal(settings: KeySettings, context: readonly string[], stored: string): string | undefined {
  const [nonce, tag, sealed] = stored
    .split('.')
    .slice(1)
    .map((part) => Buffer.from(part, 'base64url'));
  if (!nonce || !tag || !sealed) return undefined;
  try {
    const decipher = createDecipheriv(CIPHER, keyOf(settings, false), nonce, OPTIONS);
    decipher.setAAD(Buffer.from(JSON.stringify(context))).setAuthTag(tag);
    return Buffer.concat([decipher.update(sealed), decipher.final()]).toString('utf8');
  } catch {
    return undefined;
  }
}

export function sealCredential(settings: KeySettings, { id, location }: Row, credential: GitCredential): string {
  return seal(settings, [id, 'credential', new URL(location).origin], JSON.stringify(credential));
}

/** `location` is where it is about to be sent. */
export function openCredential(
  settings: KeySettings,
  { id, location }: Row,
  stored: string | null,
): GitCredential | undefined {
  if (stored === null) return undefined;
  const json = unseal(settings, [id, 'credential', new URL(location).origin], stored);
  if (json !== undefined) return JSON.parse(json) as GitCredential;
  throw new InputError(
    'sync_failed',
    "Its credential cannot be opened with this server's SEXTANT_SECRET_KEY; set the credential again.",
  );
}

export function sealWebhookSecret(settings: KeySettings, id: string, secret: string): string {
  return seal(settings, [id, 'webhook'], secret);
}

export function openWebhookSecret(settings: KeySettings, id: string, stored: string): string | undefined {
  return unseal(settings, [id, 'webhook'], stored);
}
