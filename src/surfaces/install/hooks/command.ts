/**
 * Writes and reads the command line of a hook. It goes through a shell, since clients that borrow Claude Code's files
 * may ignore a list of arguments.
 */
import { SEXTANT_PROGRAM } from '../entry.js';
import type { Installation } from '../installation.js';

export type Shell = 'sh' | 'powershell';

const PLAIN_WORD = /^[\w+:./-]+$/;

function quoted(word: string, shell: Shell): string {
  if (PLAIN_WORD.test(word)) return word;
  if (shell === 'powershell') return `'${word.replace(/['\u2018\u2019]/g, '$&$&')}'`;
  // Clients expand `$NAME` in their settings, whatever the quotes around it.
  return `'${word.replace(/['$]/g, (mark) => (mark === '$' ? "$''" : "'\\''"))}'`;
}

export function hookCommand(
  { node, script }: Installation,
  client: string,
  event: string,
  windowsShell: Shell,
  platform = process.platform,
): string {
  const shell = platform === 'win32' ? windowsShell : 'sh';
  const paths = [node, script].map((path) => (platform === 'win32' ? path.replaceAll('\\', '/') : path));
  const line = [...paths, 'hook', event, '--client', client].map((word) => quoted(word, shell)).join(' ');
  if (shell === 'powershell') return line.startsWith("'") ? `& ${line}` : line;
  // Other codes block the agent: 2 in every client, and in Gemini CLI also the shell's own for a Node that is gone.
  return `${line} || exit 1`;
}

function wordsOf(line: string): string[] {
  const isPowerShell = line.startsWith('& ');
  const words = line.slice(isPowerShell ? 2 : 0).match(/(?:'[^']*'|"[^"]*"|\\[' ]|[^\s'"])+/g) ?? [];
  if (isPowerShell) return words.map((word) => word.replace(/^['"]|['"]$/g, '').replaceAll("''", "'"));
  return words.map((word) => word.replace(/'([^']*)'|"([^"]*)"|\\([' ])/g, '$1$2$3'));
}

export interface HookCall {
  /** The words up to `hook`. */
  readonly program: readonly string[];
  readonly args: readonly string[];
}

/** Undefined unless the line runs `sextant hook`, from whichever installation. */
export function hookCallOf(line: unknown): HookCall | undefined {
  const words = typeof line === 'string' ? wordsOf(line) : [];
  const at = words.findIndex((word, index) => word === 'hook' && SEXTANT_PROGRAM.test(words[index - 1] ?? ''));
  return at < 0 ? undefined : { program: words.slice(0, at), args: words.slice(at + 1) };
}
