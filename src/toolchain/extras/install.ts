/** Invariant: an extra's folder is whole or absent, and no package's install script runs. */
import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { onceReleased } from '../../workspace/programs/held-files.js';
import { InputError } from '../../workspace/input-error.js';
import { errorCodeOf } from '../../workspace/system-error.js';
import { EXTRAS, findExtra, installFolderOf, type ExtraName } from './extras.js';

const NPM_WORDS = ['install', '--ignore-scripts', '--no-audit', '--no-fund', '--no-workspaces', '--global=false'];

function causeOf(error: unknown): string {
  if (errorCodeOf(error) === 'ENOENT') return 'npm is not on PATH';
  const said = (error as { stderr?: string }).stderr?.match(/^npm (?:error|ERR!) .*/gm)?.slice(0, 2);
  return said?.join('; ') ?? errorCodeOf(error) ?? String(error);
}

/** Gives false if it was there already. */
export async function installExtra(extra: ExtraName): Promise<boolean> {
  if (findExtra(extra) !== undefined) return false;
  const [folder, { name, version }] = [installFolderOf(extra), EXTRAS[extra]];
  let draft: string | undefined;
  try {
    mkdirSync(dirname(folder), { recursive: true, mode: 0o700 });
    draft = mkdtempSync(`${folder}.draft-`);
    writeFileSync(join(draft, 'package.json'), JSON.stringify({ private: true, dependencies: { [name]: version } }));
    // `npx` and `npm run` pass on the `.npmrc` of the project that they were started in, which must not choose the registry.
    const isFromProject = (variable: string): boolean =>
      process.env.npm_execpath !== undefined && variable.startsWith('npm_config_');
    const env = Object.fromEntries(Object.entries(process.env).filter(([variable]) => !isFromProject(variable)));
    // On Windows npm is a script, which only a shell starts. No word here comes from outside.
    await promisify(execFile)('npm', NPM_WORDS, {
      cwd: draft,
      env,
      shell: process.platform === 'win32',
      windowsHide: true,
    });
    const finished = draft;
    onceReleased(() => renameSync(finished, folder));
  } catch (error) {
    // Another process may have got there first.
    if (findExtra(extra) === undefined)
      throw new InputError(
        'install_failed',
        `${name}@${version} could not be installed in ${folder}: ${causeOf(error)}.`,
      );
  } finally {
    if (draft !== undefined) rmSync(draft, { recursive: true, force: true });
  }
  return true;
}

/** Gives false if `sextant add` had not installed it. */
export function removeExtra(extra: ExtraName): boolean {
  const wasThere = existsSync(installFolderOf(extra));
  rmSync(installFolderOf(extra), { recursive: true, force: true });
  return wasThere;
}
