/** Which clients a command is about, and where their entries are. */
import { existsSync } from 'node:fs';
import { dirname, sep } from 'node:path';
import { remedyFor } from '../../app/wording.js';
import { programsOnPath } from '../../toolchain/installed.js';
import { InputError } from '../../workspace/input-error.js';
import { pathWithin } from '../../workspace/paths.js';
import { isTooWide, usableRoot } from '../../workspace/root.js';
import type { Client, RootSource, Scope, SettingsFiles } from './client.js';
import { CLIENTS } from './clients.js';
import type { Machine } from './machine.js';

/** Whose files are meant. */
export type Owner = { readonly scope: 'user' } | { readonly scope: 'project'; readonly root: string };

export const USER: Owner = { scope: 'user' };

/** Whose files count while `project` is open. */
export function ownersAt(project: string | undefined): Owner[] {
  return project === undefined || isTooWide(project) ? [USER] : [USER, { scope: 'project', root: project }];
}

/** All of them if no name is given. */
export function clientsNamed(names: readonly string[] | undefined): readonly Client[] {
  if (names === undefined) return CLIENTS;
  const ids = CLIENTS.map(({ id }) => id);
  if (names.length === 0) throw new InputError('invalid_argument', `--only is empty; use some of ${ids.join(', ')}.`);
  const named = names.map((name) => {
    const spelled = name.toLowerCase().replace(/[\s_]/g, '-');
    const client = CLIENTS.find(({ id, aliases }) => id === spelled || aliases?.includes(spelled));
    if (client) return client;
    const remedy = spelled === 'project' ? 'did you mean --scope project?' : remedyFor(name, ids);
    throw new InputError('invalid_argument', `Unknown client "${name}"; ${remedy}`);
  });
  return CLIENTS.filter((client) => named.includes(client));
}

export function pathsOf(
  client: Client,
  files: Pick<SettingsFiles, 'user' | 'project'>,
  owner: Owner,
  machine: Machine,
): readonly string[] {
  if (owner.scope === 'user') return files.user(machine, client.folder(machine));
  return files.project.map((path) => machine.join(owner.root, path));
}

export function rootSourceOf(client: Client, scope: Scope): RootSource {
  return client.root?.[scope] ?? 'working-folder';
}

export function isInstalled(client: Client, machine: Machine): boolean {
  const signs = [client.folder(machine), ...pathsOf(client, client.files.servers, USER, machine)];
  return signs.some((path) => existsSync(path)) || client.programs.some((name) => programsOnPath(name).length > 0);
}

/** A path as people write it. */
export function shown(path: string, machine: Machine): string {
  const home = machine.home();
  const inHome = dirname(home) === home ? undefined : pathWithin(home, path);
  return inHome ? `~${sep}${inHome.replaceAll('/', sep)}` : path;
}

/** For a command that the user is to paste into a shell. */
export function commandLine(words: readonly string[]): string {
  const quoted = (word: string): string =>
    process.platform === 'win32' ? `"${word}"` : `'${word.replaceAll("'", "'\\''")}'`;
  return words.map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : quoted(word))).join(' ');
}

export function inProject(words: readonly string[], root: string): string {
  return commandLine(root === usableRoot(undefined, process.cwd()) ? words : [...words, '--root', root]);
}
