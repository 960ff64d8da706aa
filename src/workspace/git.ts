/**
 * The one place that starts git.
 *
 * Invariant: a repository's own configuration, which an archive can carry, never makes git run a program,
 * reach the network or write to the repository.
 */
import { execFile } from 'node:child_process';
import { devNull } from 'node:os';
import { dirname } from 'node:path';

export class GitError extends Error {
  override readonly name = 'GitError';

  constructor(
    message: string,
    readonly exitCode?: number,
  ) {
    super(message);
  }
}

// Git waits for ever on a named pipe that stands where it expects a file.
const TIMEOUT_MS = 60_000;

const SAFE_SETTINGS = [
  // Empty rather than "false", which git before 2.35 takes for the name of a program.
  'core.fsmonitor=',
  `core.hooksPath=${devNull}`,
  'safe.bareRepository=explicit',
  'log.showSignature=false',
];

function safeEnvironment(): NodeJS.ProcessEnv {
  // Inside a git hook, GIT_DIR and its kin would point git at another repository.
  const inherited = Object.entries(process.env).filter(([name]) => !/^GIT_/i.test(name));
  return {
    ...Object.fromEntries(inherited),
    // A partial clone fetches missing objects on demand, through commands that its configuration names.
    GIT_NO_LAZY_FETCH: '1',
    GIT_ALLOW_PROTOCOL: 'none',
    GIT_TERMINAL_PROMPT: '0',
    LC_ALL: 'C',
  };
}

/** Gives git's output. A command that compares file contents also needs `settingsWithoutFilters`. */
export function runGit(folder: string, args: readonly string[], settings: readonly string[] = []): Promise<string> {
  const overrides = [...SAFE_SETTINGS, ...settings].flatMap((setting) => ['-c', setting]);
  const options = {
    // Windows looks for a program in the working folder first, so that folder must not be the repository.
    cwd: dirname(process.execPath),
    env: safeEnvironment(),
    maxBuffer: Infinity,
    timeout: TIMEOUT_MS,
    windowsHide: true,
  };
  return new Promise((resolve, reject) => {
    const command = ['-C', folder, '--no-pager', '--no-optional-locks', ...overrides, ...args];
    execFile('git', command, options, (error, stdout, stderr) => {
      if (error === null) resolve(stdout);
      else if (error.code === 'ENOENT') reject(new GitError('git is not installed'));
      else if (error.killed) reject(new GitError(`git gave no answer in ${TIMEOUT_MS / 1000} seconds`));
      else {
        const cause = /^fatal: (.+)/m.exec(stderr)?.[1] ?? (stderr.split('\n')[0] || `git failed: ${error.code}`);
        reject(new GitError(cause, typeof error.code === 'number' ? error.code : undefined));
      }
    });
  });
}

/** For commands that say "nothing found" by exiting with 1. */
export async function askGit(folder: string, args: readonly string[]): Promise<string | undefined> {
  try {
    return await runGit(folder, args);
  } catch (error) {
    if (error instanceof GitError && error.exitCode === 1) return undefined;
    throw error;
  }
}

/** The records of a command run with `-z`. */
export function recordsOf(output: string): string[] {
  return output.split('\0').slice(0, -1);
}

/** No flag switches content filters off, so each configured driver is blanked by name. */
export async function settingsWithoutFilters(folder: string): Promise<string[]> {
  const keys = await askGit(folder, ['config', '-z', '--name-only', '--get-regexp', String.raw`^filter\.`]);
  const drivers = new Set(recordsOf(keys ?? '').map((key) => key.slice(0, key.lastIndexOf('.'))));
  return [...drivers].flatMap((driver) => {
    // `-c` splits at the first "=", and a name that is not UTF-8 does not survive the trip.
    if (/[=\uFFFD]/.test(driver)) throw new GitError(`the git setting ${driver} cannot be switched off`);
    return [`${driver}.clean=`, `${driver}.smudge=`, `${driver}.process=`, `${driver}.required=false`];
  });
}
