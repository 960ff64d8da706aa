/**
 * The workspaces in which outside programs may run.
 *
 * Invariant: only the user's settings folder decides, and never one that lies inside the workspace. Each workspace
 * has a file of its own there, so two commands at once lose nothing.
 */
import { mkdirSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { settingsFolder } from '../storage/folders.js';
import { comparePaths, pathWithin } from '../workspace/paths.js';
import { sha256Of } from '../workspace/strings/sha256.js';
import { errorCodeOf, isMissing } from '../workspace/system-error.js';
import { unusableSettingsFolder } from './settings/folder-error.js';

function trustFolder(): string {
  return join(settingsFolder(), 'trusted');
}

function markOf(root: string): string {
  return join(trustFolder(), sha256Of(root, 32));
}

function rootIn(mark: string): string | undefined {
  try {
    return readFileSync(mark, 'utf8').replace(/\r?\n$/, '');
  } catch {
    return undefined;
  }
}

function holdsSettings(root: string): boolean {
  const spelled = pathWithin(root, trustFolder()) !== undefined;
  return spelled || pathWithin(root, realpathSync.native(trustFolder())) !== undefined;
}

/** `root` is a real path. Trust covers that root alone, not the repositories that may be cloned below it. */
export function isTrusted(root: string): boolean {
  return rootIn(markOf(root)) === root && !holdsSettings(root);
}

export function grantTrust(root: string): void {
  const inside = unusableSettingsFolder('lies inside the workspace, whose files must not decide its trust');
  if (pathWithin(root, trustFolder()) !== undefined) throw inside;
  try {
    mkdirSync(trustFolder(), { recursive: true, mode: 0o700 });
    if (!holdsSettings(root)) return writeFileSync(markOf(root), `${root}\n`);
  } catch (error) {
    throw unusableSettingsFolder(`cannot be written (${errorCodeOf(error)})`);
  }
  throw inside;
}

/** Returns false when it was not trusted. */
export function revokeTrust(root: string): boolean {
  try {
    rmSync(markOf(root));
    return true;
  } catch (error) {
    if (isMissing(error)) return false;
    throw unusableSettingsFolder(`cannot be written (${errorCodeOf(error)})`);
  }
}

export function trustedRoots(): string[] {
  try {
    const marks = readdirSync(trustFolder()).map((name) => join(trustFolder(), name));
    return marks
      .flatMap((mark) => {
        const root = rootIn(mark);
        return root !== undefined && markOf(root) === mark ? root : [];
      })
      .sort(comparePaths);
  } catch (error) {
    if (isMissing(error)) return [];
    throw unusableSettingsFolder(`cannot be read (${errorCodeOf(error)})`);
  }
}

/** The command that trusts a root, ready to be pasted into a shell. */
export function trustCommand(root: string): string {
  const quoted = process.platform === 'win32' ? `"${root}"` : `'${root.replaceAll("'", "'\\''")}'`;
  return `sextant trust --root ${/^[\w./:-]+$/.test(root) ? root : quoted}`;
}
