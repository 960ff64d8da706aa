/** Runs ripgrep. Invariant: what it finds depends on no setting of the user's, and no argument can become a flag. */
import { spawn, type ChildProcess } from 'node:child_process';
import { createRequire } from 'node:module';
import { errorCodeOf } from '../../workspace/system-error.js';
import { sourceForPcre2, sourceForRipgrep } from './dialect.js';
import { timeLimitMs, tooSlowPattern } from './limits.js';
import type { Reach, Scan, TextQuery } from './model.js';
import { MatchReader } from './ripgrep-output.js';
import { MAX_FILE_MEGABYTES } from './text-file.js';
import { surroundingsOf } from './walk.js';

/** Ripgrep gave no answer, though the other engine may. */
export class RipgrepFailure extends Error {
  constructor(
    message: string,
    /** Set when it refused the regex. */
    readonly syntaxError?: string,
  ) {
    super(message);
  }
}

const WALK_FLAGS = ['--hidden', '--glob=!.git', '--no-ignore-global', '--no-ignore-dot', '--no-ignore-messages'];
const MATCH_FLAGS = ['--heading', '--with-filename', '--line-number', '--column', '--max-columns=200', '--crlf'];

const MAX_STDERR_LENGTH = 100_000;
const BACKTRACKING = /^rg: .*PCRE2: error matching: .*limit/m;
const REGEX_ERROR =
  /^(?:error|rg: PCRE2: error compiling pattern[^:]*): (.+)|^rg: (?:the literal|pattern contains|compiled regex) /m;
const FILE_ERROR = /^rg: \.\/?(.*?): .*$/gm;

// All that `formOf` may object to: a control character, a lone CR, and each way to break UTF-8.
const TAIL = String.raw`[\x80-\xBF]`;
const UNCLEAN = [
  String.raw`[\x00-\x08\x0E-\x1A\x1C-\x1F\xC0\xC1\xF5-\xFF]|\r[^\n]`,
  String.raw`(?:[\xC2-\xF4]|[\xE0-\xF4]${TAIL}|[\xF0-\xF4]${TAIL}{2})(?:[^\x80-\xBF]|$)`,
  String.raw`(?:^|[\x00-\x7F]|[\xC2-\xDF]${TAIL}|[\xE0-\xEF]${TAIL}{2}|[\xF0-\xF4]${TAIL}{3})${TAIL}`,
  String.raw`\xE0[\x80-\x9F]|\xED[\xA0-\xBF]|\xF0[\x80-\x8F]|\xF4[\x90-\xBF]`,
].join('|');

const running = new Set<ChildProcess>();
process.on('exit', () => running.forEach((child) => child.kill('SIGKILL')));

let bundled: string | undefined;

/** `@vscode/ripgrep` is an ES module, which the command's script cannot load, and all that it does is this look-up. */
function programPath(): string {
  const chosen = process.env.SEXTANT_RIPGREP_PATH || process.env.CODE_INTEL_RIPGREP_PATH;
  if (chosen) return chosen;
  const platform = `${process.platform}-${process.arch}`;
  const program = `@vscode/ripgrep-${platform}/bin/rg${process.platform === 'win32' ? '.exe' : ''}`;
  try {
    return (bundled ??= createRequire(createRequire(import.meta.url).resolve('@vscode/ripgrep')).resolve(program));
  } catch {
    throw new RipgrepFailure(`ripgrep is not installed for ${platform}`);
  }
}

function flagsOf({ folder, only, isRecursive, includesIgnored }: Reach): string[] {
  const always = ['--no-config', '--color=never', '--null', '--path-separator=/', '--no-mmap'];
  if (only !== undefined) return [...always, '--', `./${only}`];
  const { isInGit, isIgnored } = surroundingsOf(folder);
  return [
    ...always,
    ...WALK_FLAGS,
    ...(includesIgnored ? ['--no-ignore'] : []),
    ...(isInGit && !isIgnored ? [] : ['--no-require-git']),
    ...(isIgnored ? ['--no-ignore-parent'] : []),
    ...(isRecursive ? [] : ['--max-depth=1']),
    '--',
    './',
  ];
}

/** Gives the paths that could not be read. `read` gets each byte of the output as one character. */
async function run(
  flags: readonly string[],
  reach: Reach,
  read: (output: string) => void,
  signal: AbortSignal | undefined,
): Promise<string[]> {
  signal?.throwIfAborted();
  const limitMs = timeLimitMs();
  const child = spawn(programPath(), [...flags, ...flagsOf(reach)], {
    cwd: reach.folder,
    stdio: ['ignore', 'pipe', 'pipe'],
    windowsHide: true,
  });
  running.add(child);
  let stderr = '';
  let stopWatching = (): void => {};
  const code = await new Promise<number | string | null>((succeed, fail) => {
    const deadline = setTimeout(() => fail(new RipgrepFailure(`ripgrep was stopped after ${limitMs} ms`)), limitMs);
    const cancel = (): void => fail(signal?.reason);
    signal?.addEventListener('abort', cancel);
    stopWatching = () => {
      clearTimeout(deadline);
      signal?.removeEventListener('abort', cancel);
    };
    child.on('error', (error) => fail(new RipgrepFailure(`ripgrep could not be started (${errorCodeOf(error)})`)));
    child.on('close', (status, ended) => succeed(status ?? ended));
    child.stdout.setEncoding('latin1').on('data', read);
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      if (stderr.length < MAX_STDERR_LENGTH) stderr += text;
      if (BACKTRACKING.test(stderr)) fail(tooSlowPattern());
    });
  }).finally(() => {
    stopWatching();
    running.delete(child);
    child.kill('SIGKILL');
    child.stdout.destroy();
    child.stderr.destroy();
  });
  const unread = Array.from(stderr.matchAll(FILE_ERROR), ([, path = '']) => path);
  if (code === 0 || code === 1 || (code === 2 && unread.length > 0)) return unread;
  const syntaxError = REGEX_ERROR.exec(stderr)?.findLast(Boolean);
  if (syntaxError !== undefined) throw new RipgrepFailure(`ripgrep refused the regex (${syntaxError})`, syntaxError);
  throw new RipgrepFailure(`ripgrep failed (${stderr.trim().split('\n')[0]?.slice(0, 200) || `status ${code}`})`);
}

/** Right for clean files only. `name` narrows the files by a glob, and unlike `--glob` brings back no ignored one. */
export async function scanWithRipgrep(
  { pattern, reach, located }: TextQuery,
  name: string | undefined,
  signal: AbortSignal | undefined,
): Promise<Scan> {
  const flags = [
    ...MATCH_FLAGS,
    ...(pattern.isFixed ? ['--fixed-strings'] : []),
    ...(pattern.ignoresCase ? ['--ignore-case'] : []),
    ...(name === undefined ? [] : [`--type-add=wanted:${name}`, '--type=wanted']),
  ];
  const scan = async (...regex: string[]): Promise<Scan> => {
    const reader = new MatchReader(located);
    const unread = await run([...flags, ...regex], reach, (output) => reader.read(output), signal);
    return { files: reader.files, unread };
  };
  try {
    return await scan(`--regexp=${sourceForRipgrep(pattern)}`);
  } catch (error) {
    if (!(error instanceof RipgrepFailure) || error.syntaxError === undefined) throw error;
    // Only PCRE2 has look-arounds and backreferences.
    return scan('--pcre2', `--regexp=${sourceForPcre2(pattern)}`);
  }
}

/** The files whose bytes ripgrep may misread, binary ones included. */
export async function listUnclean(reach: Reach, signal: AbortSignal | undefined): Promise<string[]> {
  const flags = ['--files-with-matches', '--text', '--encoding=none', '--no-unicode', `--regexp=${UNCLEAN}`];
  let listed = '';
  await run([...flags, `--max-filesize=${MAX_FILE_MEGABYTES}M`], reach, (output) => (listed += output), signal);
  const paths = Buffer.from(listed, 'latin1').toString().split('\0');
  return paths.slice(0, -1).map((path) => path.slice('./'.length));
}
