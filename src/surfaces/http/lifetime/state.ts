/** A running server's state file. Invariant: it is a claim, which counts only once the server has proved it. */
import { mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { cacheFolder } from '../../../storage/folders.js';
import { writePrivateFile } from '../../../workspace/rewriting/private-file.js';
import { isObject } from '../../../workspace/strings/json.js';

/** Other versions read this too, in order to replace the server, so its fields stay. */
export interface ServerState {
  readonly pid: number;
  readonly port: number;
  readonly url: string;
  readonly root: string | null;
  readonly version: string;
  readonly build: string;
  readonly fingerprint: string;
  readonly secret: string;
}

const TEXT_FIELDS = ['url', 'version', 'build', 'fingerprint', 'secret'];

export function stateFolder(): string {
  return join(cacheFolder(), 'servers');
}

export function makeStateFolder(): void {
  mkdirSync(stateFolder(), { recursive: true, mode: 0o700 });
}

/** Named by the process too, so that a server which is still saving never removes its successor's file. */
export function stateFileOf({ port, pid }: ServerState): string {
  return join(stateFolder(), `${port}-${pid}.json`);
}

export function writeState(state: ServerState): void {
  makeStateFolder();
  writePrivateFile(stateFileOf(state), JSON.stringify(state));
}

export function removeState(state: ServerState): void {
  rmSync(stateFileOf(state), { force: true });
}

function isState(value: unknown): value is ServerState {
  return (
    isObject(value) &&
    [value.pid, value.port].every((each) => Number.isInteger(each) && Number(each) > 0) &&
    TEXT_FIELDS.every((name) => typeof value[name] === 'string') &&
    (value.root === null || typeof value.root === 'string')
  );
}

function stateIn(file: string): ServerState | undefined {
  try {
    const value: unknown = JSON.parse(readFileSync(file, 'utf8'));
    return isState(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** By port. A file that is damaged, or has just been removed, tells of no server. */
export function readStates(): ServerState[] {
  let names: string[];
  try {
    names = readdirSync(stateFolder());
  } catch {
    return [];
  }
  return names
    .filter((name) => name.endsWith('.json'))
    .flatMap((name) => stateIn(join(stateFolder(), name)) ?? [])
    .sort((a, b) => a.port - b.port);
}
