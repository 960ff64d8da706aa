/**
 * The user's list of repositories, in their settings folder.
 *
 * Invariant: it is a record, not a cache. Every later release reads version 1, fields that this one does not know are
 * kept, and a file that it cannot read is left as it is. No error quotes the file, which names what a server with
 * `--repos` must not learn.
 */
import { readFileSync, statSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { settingsFolder } from '../../storage/folders.js';
import { unusableSettingsFolder } from '../../toolchain/settings/folder-error.js';
import { decodeText } from '../../workspace/decoding.js';
import { InputError } from '../../workspace/input-error.js';
import { comparePaths, pathWithin } from '../../workspace/paths.js';
import { realPathOf } from '../../workspace/repositories/git-folder.js';
import { errorCodeOf, isMissing } from '../../workspace/system-error.js';
import { folded, problemWithName } from './names.js';

export interface Registration {
  readonly name: string;
  /** Absolute. It may have gone since. */
  readonly folder: string;
}

interface Registry {
  readonly version: number;
  readonly repositories: readonly Registration[];
}

const VERSION = 1;

function registryFile(): string {
  return join(settingsFolder(), 'repositories.json');
}

function unreadable(problem: string, remedy = 'repair it, or delete it and add the repositories again'): InputError {
  return new InputError('bad_registry', `${registryFile()} ${problem}; ${remedy}. It has not been changed.`);
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const position = / at position (\d+)/.exec((error as SyntaxError).message)?.[1];
    const line = position === undefined ? '' : ` at line ${text.slice(0, Number(position)).split('\n').length}`;
    throw unreadable(`is not valid JSON${line}`);
  }
}

function problemWith(entry: unknown, earlierNames: Set<string>): string | undefined {
  const { name, folder } = (entry ?? {}) as Record<string, unknown>;
  if (typeof name !== 'string' || problemWithName(name) !== undefined) return 'has no valid "name"';
  if (typeof folder !== 'string' || !isAbsolute(folder)) return 'has no absolute "folder"';
  if (earlierNames.has(folded(name))) return 'repeats a name';
  earlierNames.add(folded(name));
  return undefined;
}

function parseRegistry(text: string): Registry {
  const parsed = parseJson(text);
  const { version, repositories } = (parsed ?? {}) as Record<string, unknown>;
  if (typeof version === 'number' && version > VERSION)
    throw unreadable(`is of version ${version}, which a later release wrote`, 'upgrade Sextant');
  if (version !== VERSION || !Array.isArray(repositories))
    throw unreadable(`needs "version": ${VERSION} and a list of "repositories"`);
  const names = new Set<string>();
  for (const [position, entry] of repositories.entries()) {
    const problem = problemWith(entry, names);
    if (problem !== undefined) throw unreadable(`is damaged: entry ${position + 1} ${problem}`);
  }
  return parsed as Registry;
}

function load(): Registry {
  let bytes: Buffer | undefined;
  try {
    // Reading a pipe would never end.
    if (statSync(registryFile()).isFile()) bytes = readFileSync(registryFile());
  } catch (error) {
    if (isMissing(error)) return { version: VERSION, repositories: [] };
    throw unreadable(`cannot be read (${errorCodeOf(error)})`, 'check its permissions');
  }
  if (!bytes) throw unreadable('is not a file');
  return parseRegistry(decodeText(bytes) ?? '');
}

function sorted(repositories: readonly Registration[]): Registration[] {
  return repositories.toSorted((a, b) => comparePaths(folded(a.name), folded(b.name)));
}

/** By name. It is read anew each time, which is how a running server sees a change. */
export function readRegistry(): Registration[] {
  return sorted(load().repositories);
}

/** `change` is given the list as it is while no one else can write, and may run more than once. */
export async function changeRegistry(change: (current: readonly Registration[]) => Registration[]): Promise<void> {
  const { updateFile } = await import('../../workspace/repositories/locked-update.js');
  try {
    await updateFile(registryFile(), () => {
      const registry = load();
      return `${JSON.stringify({ ...registry, repositories: sorted(change(registry.repositories)) }, null, 2)}\n`;
    });
  } catch (error) {
    const code = errorCodeOf(error);
    throw error instanceof InputError || code === undefined
      ? error
      : unusableSettingsFolder(`cannot be written (${code})`);
  }
}

/** A repository's own files must not decide what else can be read from it. */
export function requireSettingsOutside(root: string): void {
  const spellings = [settingsFolder(), realPathOf(settingsFolder())];
  if (spellings.some((folder) => folder !== undefined && pathWithin(root, folder) !== undefined))
    throw unusableSettingsFolder(`lies inside ${root}, whose files must not decide which repositories can be read`);
}
