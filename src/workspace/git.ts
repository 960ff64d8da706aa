/**
 * The one place that starts git.
 *
 * Invariant: a repository's own configuration, which an archive can carry, never makes git run a program,
 * reach the network or write to the repository.
 */
import { spawn, type ChildProcess } from 'node:child_process';
import { devNull } from 'node:os';
import { dirname } from 'node:path';
import { runProgram } from './programs/starter.js';
import { ownCopyOf } from './strings/own-copy.js';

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

// Git for Windows knows this name too, and fails on the one that Node has for that device.
const NO_FILE = '/dev/null';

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

function commandOf(folder: string, args: readonly string[], settings: readonly string[]): string[] {
  const overrides = [...SAFE_SETTINGS, ...settings].flatMap((setting) => ['-c', setting]);
  return ['-C', folder, '--no-pager', '--no-optional-locks', ...overrides, ...args];
}

function processOptions(): { cwd: string; env: NodeJS.ProcessEnv; windowsHide: boolean } {
  // Windows looks for a program in the working folder first, so that folder must not be the repository.
  return { cwd: dirname(process.execPath), env: safeEnvironment(), windowsHide: true };
}

function failureOf(code: string | number | null | undefined, isTimedOut: boolean, stderr: string): GitError {
  if (code === 'ENOENT') return new GitError('git is not installed');
  if (isTimedOut) return new GitError(`git gave no answer in ${TIMEOUT_MS / 1000} seconds`);
  const cause = /^fatal: (.+)/m.exec(stderr)?.[1] ?? (stderr.split('\n')[0] || `git failed: ${code}`);
  return new GitError(cause, typeof code === 'number' ? code : undefined);
}

/** Its exit code, or why it could not be started. */
function endOf(child: ChildProcess): Promise<string | number | null | undefined> {
  return new Promise((resolve) => {
    child.on('error', (error: NodeJS.ErrnoException) => resolve(error.code)).on('close', resolve);
  });
}

async function outputOf(args: readonly string[], input: string): Promise<Buffer> {
  const { cwd, env } = processOptions();
  const limit = new AbortController();
  const timer = setTimeout(() => limit.abort(), TIMEOUT_MS);
  const { code, stdout, stderr } = await runProgram(
    { program: 'git', args, cwd, env, input, maxBytes: Infinity, hasOwnGroup: false },
    limit.signal,
  ).finally(() => clearTimeout(timer));
  if (code !== 0 || limit.signal.aborted) throw failureOf(code, limit.signal.aborted, stderr);
  return stdout;
}

/** Gives git's output. A command that compares file contents also needs `settingsWithoutFilters`. */
export async function runGit(
  folder: string,
  args: readonly string[],
  settings: readonly string[] = [],
): Promise<string> {
  return (await outputOf(commandOf(folder, args, settings), '')).toString();
}

export interface OwnGitOptions {
  readonly signal: AbortSignal;
  readonly settings?: readonly string[];
  /** It is added to the safe environment, so it can allow a protocol. */
  readonly env?: NodeJS.ProcessEnv;
  readonly input?: string;
  /** Of its output. */
  readonly maxBytes?: number;
}

/** For a repository that Sextant made and configured, which it may write to. Only `signal` limits its time. */
export async function runOwnGit(folder: string, args: readonly string[], options: OwnGitOptions): Promise<string> {
  const { signal, settings = [], env, input = '', maxBytes = Infinity } = options;
  signal.throwIfAborted();
  const safe = processOptions();
  const { code, stdout, stderr, isTooLong } = await runProgram(
    {
      program: 'git',
      args: commandOf(folder, args, settings),
      cwd: safe.cwd,
      env: { ...safe.env, GIT_CONFIG_NOSYSTEM: '1', GIT_CONFIG_GLOBAL: NO_FILE, ...env },
      input,
      maxBytes,
      // The helpers that fetch would go on downloading after git itself was ended.
      hasOwnGroup: true,
    },
    signal,
  );
  signal.throwIfAborted();
  if (isTooLong) throw new GitError(`its answer is over ${maxBytes} bytes`);
  if (code !== 0) throw failureOf(code, false, stderr);
  return stdout.toString();
}

/** As `runGit`, for output that need not be text. */
export function runGitForBytes(folder: string, args: readonly string[], input: string): Promise<Buffer> {
  return outputOf(commandOf(folder, args, []), input);
}

export interface StreamOptions {
  /** Ends git, and the stream throws the signal's reason. */
  readonly signal: AbortSignal;
  readonly input?: string;
  readonly settings?: readonly string[];
}

/** Git's output as it comes, for long work: the time limit is on silence. Git ends when the reader stops. */
export async function* streamGit(
  folder: string,
  args: readonly string[],
  { signal, input = '', settings = [] }: StreamOptions,
): AsyncGenerator<string> {
  signal.throwIfAborted();
  const child = spawn('git', commandOf(folder, args, settings), processOptions());
  const ended = endOf(child);
  const stop = (): void => void child.kill();
  const silence = setTimeout(stop, TIMEOUT_MS);
  signal.addEventListener('abort', stop);
  try {
    // A process that could not be started for want of descriptors has no pipes.
    if (child.pid === undefined) throw failureOf(await ended, false, '');
    let stderr = '';
    child.stderr.setEncoding('utf8').on('data', (text: string) => (stderr += text));
    // Git's exit code says why it stopped reading.
    child.stdin.on('error', () => {}).end(input);
    for await (const text of child.stdout.setEncoding('utf8')) {
      signal.throwIfAborted();
      silence.refresh();
      yield text as string;
    }
    const code = await ended;
    signal.throwIfAborted();
    if (code !== 0) throw failureOf(code, child.killed, stderr);
  } finally {
    clearTimeout(silence);
    signal.removeEventListener('abort', stop);
    if (child.pid !== undefined) stop();
  }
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

/** The records of a command run with `-z`. One that is kept, as a new file's path is, does not keep the others. */
export function recordsOf(output: string): string[] {
  return output.split('\0').slice(0, -1).map(ownCopyOf);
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
