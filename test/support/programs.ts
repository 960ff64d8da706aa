/** Writes, starts and watches programs, in the way of each system. */
import { chmodSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { posixShell, programsAt, programsOnPath } from '../../src/toolchain/installed.js';
import { batchArguments, isBatchFile, systemProgram } from '../../src/workspace/programs/windows.js';
import { IS_LINUX, IS_WINDOWS, needs } from './platform.js';

/** Writes a program that runs a CommonJS script, and gives its file. On Windows that is a batch file, as npm's are. */
export function writeProgram(path: string, script = '') {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(`${path}.cjs`, script);
  const file = IS_WINDOWS ? `${path}.cmd` : path;
  const launcher = IS_WINDOWS
    ? `@"${process.execPath}" "%~dp0${basename(path)}.cjs" %*\r\n`
    : `#!/bin/sh\nexec '${process.execPath}' '${path}.cjs' "$@"\n`;
  writeFileSync(file, launcher);
  chmodSync(file, 0o755);
  return file;
}

/** As npm installs it. On Windows Sextant runs the script that the package names, and not the one in `.bin`. */
export function writeNpmProgram(root: string, packageName: string, script: string) {
  const [modules, name] = [join(root, 'node_modules'), basename(packageName)];
  const program = join(modules, '.bin', name);
  writeProgram(program, script);
  const folder = join(modules, packageName);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ bin: relative(folder, `${program}.cjs`) }));
}

/** For what git or a client runs through a shell. On Windows that is Git's own. */
export function shell() {
  needs('a POSIX shell');
  return posixShell()!;
}

/** The program, arguments and options that start a command. Node starts a batch file only through cmd.exe. */
export function launchOf(command: string, args: string[]): [string, string[], { windowsVerbatimArguments?: true }] {
  if (!IS_WINDOWS) return [command, args, {}];
  const [file = command] = /[\\/]/.test(command) ? programsAt(command) : programsOnPath(command);
  if (!isBatchFile(file)) return [file, args, {}];
  return [systemProgram('cmd'), batchArguments(file, args), { windowsVerbatimArguments: true }];
}

const isInState = (pid: number, states: RegExp) => states.test(readFileSync(`/proc/${pid}/stat`, 'latin1'));

export function isAlive(pid: number) {
  try {
    process.kill(pid, 0);
    // Where nothing reaps orphans, as in a container, a process that has ended keeps its id.
    return !IS_LINUX || !isInState(pid, /\) Z /);
  } catch {
    return false;
  }
}

/** Returns once the process runs no more: a signal is sent at once, but takes effect a little later. */
export function freeze(pid: number) {
  needs('signals');
  process.kill(pid, 'SIGSTOP');
  if (IS_LINUX) while (!isInState(pid, /\) [TZ] /));
}

export function freezeGroup(leader: number) {
  needs('signals');
  process.kill(-leader, 'SIGSTOP');
}
