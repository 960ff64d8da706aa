/** What systems differ in. Invariant: on Linux no test is skipped for any of it, and every helper changes nothing. */
import { execFileSync } from 'node:child_process';
import { lstatSync, mkdtempSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, sep } from 'node:path';
import { TestRunner } from 'vitest';
import { posixShell } from '../../src/toolchain/installed.js';

export const IS_LINUX = process.platform === 'linux';
export const IS_WINDOWS = process.platform === 'win32';

/** Windows lets only an administrator make them, or anyone in developer mode. */
function canMakeLinks() {
  const folder = mkdtempSync(join(tmpdir(), 'sextant-probe-'));
  try {
    symlinkSync('.', join(folder, 'link'));
    return lstatSync(join(folder, 'link')).isSymbolicLink();
  } catch {
    return false;
  } finally {
    removeFolder(folder);
  }
}

const FEATURES = {
  inotify: IS_LINUX,
  'names that differ only in case': IS_LINUX,
  'a fork that slows a large process': IS_LINUX,
  'paths of over 1,000 bytes': IS_LINUX,
  // The driver keeps even a closed one open until its statements are collected.
  'a way to remove an open database': !IS_WINDOWS,
  'pipes among files': !IS_WINDOWS,
  'permission bits': !IS_WINDOWS,
  // On Windows `kill` ends a process at once, whichever signal it names.
  signals: !IS_WINDOWS,
  'paths from a single root': !IS_WINDOWS,
  'scripts that start without a shell': !IS_WINDOWS,
  'symbolic links': !IS_WINDOWS || canMakeLinks(),
  'a POSIX shell': posixShell() !== undefined,
};

export type Feature = keyof typeof FEATURES;

export const has = (feature: Feature) => FEATURES[feature];

/** Skips the rest of the running test, and says why, on a system without the feature. */
export function needs(feature: Feature) {
  if (has(feature)) return;
  const [test, reason] = [TestRunner.getCurrentTest(), `this system lacks ${feature}`];
  if (!test) throw new Error(`Only a running test can be skipped, and ${reason}.`);
  console.warn(`SKIPPED, since ${reason}.`);
  test.context.skip(reason);
}

/** The target must exist by now if it is a folder, since Windows has another kind of link for those. */
export function makeLink(target: string, path: string) {
  needs('symbolic links');
  symlinkSync(target, path);
}

export function makePipe(path: string) {
  needs('pipes among files');
  execFileSync('mkfifo', [path]);
}

export const modeOf = (path: string) => statSync(path).mode & 0o777;

/** What `modeOf` gives for a writable file or folder that was given this mode. */
export const keptMode = (mode: number) => (has('permission bits') ? mode : 0o666);

/** The name, with `#` for each character that this system forbids in one. */
export const allowedName = (name: string) => (IS_WINDOWS ? name.replace(/[<>:"|?*\\\t\n]|[. ]$/g, '#') : name);

/** With `/` between its parts, as answers, git's settings and a POSIX shell want it. */
export const slashed = (path: string) => path.replaceAll(sep, '/');

/** A plain path as it stands in a command that the user is to paste. */
export const inCommand = (path: string) => (IS_WINDOWS ? `"${path}"` : path);

/** In the home folder, where desktop applications keep their settings. */
export const APPLICATIONS = IS_WINDOWS ? 'AppData/Roaming' : IS_LINUX ? '.config' : 'Library/Application Support';

/** The variables that make a folder the user's home. */
export function homeAt(home: string) {
  const windows = { APPDATA: join(home, 'AppData', 'Roaming'), LOCALAPPDATA: join(home, 'AppData', 'Local') };
  return { HOME: home, USERPROFILE: home, ...(IS_WINDOWS && windows) };
}

/** Windows keeps what a process has open or works in. The end of the run removes what is left for that reason. */
export function removeFolder(folder: string) {
  try {
    rmSync(folder, { recursive: true, force: true, maxRetries: IS_WINDOWS ? 0 : 3 });
  } catch (error) {
    if (!IS_WINDOWS) throw error;
  }
}
