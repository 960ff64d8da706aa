/** The keys and sign-ins that the user has for team servers. Invariant: only the user can read their file. */
import { readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { settingsFolder } from '../../storage/folders.js';
import { decodeText } from '../../workspace/decoding.js';
import { InputError } from '../../workspace/input-error.js';
import { writePrivateFile } from '../../workspace/rewriting/private-file.js';
import { sha256Of } from '../../workspace/strings/sha256.js';
import { errorCodeOf, isMissing } from '../../workspace/system-error.js';

/** Each server has its own, so that none is ever sent to another. */
export function secretFileOf(server: string, kind: 'key' | 'login', env: NodeJS.ProcessEnv = process.env): string {
  const name = `${new URL(server).hostname.replace(/\W/g, '-')}-${sha256Of(server, 8)}`;
  return join(settingsFolder(env), 'team', `${name}.${kind}`);
}

/** Undefined if there is no such file. */
export function readSecret(file: string): string | undefined {
  let bytes: Buffer;
  try {
    bytes = readFileSync(file);
  } catch (error) {
    if (isMissing(error)) return undefined;
    throw new InputError('bad_setting', `${file} cannot be read (${errorCodeOf(error)}).`);
  }
  if (process.platform !== 'win32' && (statSync(file).mode & 0o077) !== 0)
    throw new InputError('bad_setting', `Other users can read ${file}; run chmod 600 on it.`);
  return decodeText(bytes)?.trim() || undefined;
}

/** Undefined deletes it. */
export function saveSecret(file: string, secret: string | undefined): void {
  try {
    if (secret === undefined) return rmSync(file, { force: true });
    writePrivateFile(file, `${secret}\n`);
  } catch (error) {
    throw new InputError('bad_setting', `${file} cannot be written (${errorCodeOf(error)}).`);
  }
}
