/** What it takes to start and end a program on Windows. */
import { spawnSync } from 'node:child_process';
import { win32 } from 'node:path';

/** By its whole path, since Windows looks for a bare name in the working folder first, which may be a repository. */
export function systemProgram(name: string): string {
  return win32.join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', `${name}.exe`);
}

/** Windows has no process groups. Even the `git.exe` on the PATH only starts the real one. Throws if it has ended. */
export function endProcessTree(pid: number): void {
  const words = ['/pid', String(pid), '/t', '/f'];
  const { status } = spawnSync(systemProgram('taskkill'), words, { stdio: 'ignore', windowsHide: true });
  // Where a policy forbids taskkill, whoever waits for the process would wait for ever.
  if (status !== 0) process.kill(pid, 'SIGKILL');
}

export function isBatchFile(program: string): boolean {
  return /\.(?:cmd|bat)$/i.test(program);
}

/**
 * The arguments, to be passed verbatim, with which cmd.exe runs a batch file, as npm and RubyGems install commands.
 * Throws for a word that quotes cannot keep literal there.
 */
export function batchArguments(file: string, args: readonly string[]): string[] {
  const words = [file, ...args].map((word) => {
    if (/["%\r\n]/.test(word))
      throw new Error(`is a batch file, which cannot be given the quote, percent sign or line end in ${word}`);
    // The program behind the batch file would take a last backslash to escape the closing quote.
    return `"${word.replace(/\\+$/, '$&$&')}"`;
  });
  return ['/d', '/v:off', '/s', '/c', `"${words.join(' ')}"`];
}

/** For `fork`, which takes this though its type does not say so. A detached server's child would open a console. */
export const NO_WINDOW = { windowsHide: true } as const;
