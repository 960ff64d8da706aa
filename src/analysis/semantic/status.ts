/**
 * How far a worktree's embedding has come, as every process sees it. It reads two small files and loads no model.
 *
 * Invariant: the files only inform. Losing or racing on one costs repeated work, and never a vector.
 */
import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { vectorFolderOf } from '../../indexer/cache-folder.js';
import type { Project } from '../../indexer/derived/project.js';
import { localScopeOf } from '../../records/scope.js';
import { readSettings, type Settings } from '../../toolchain/settings/settings.js';
import { InputError } from '../../workspace/input-error.js';
import { writePrivateFile } from '../../workspace/rewriting/private-file.js';
import { sha256Of } from '../../workspace/strings/sha256.js';
import { errorCodeOf } from '../../workspace/system-error.js';
import { tenantOf } from '../tenant.js';
import type { Counts, EmbeddingStatus } from './types.js';

export interface Entry extends Counts {
  /** Of the settings that it was made under. */
  readonly choice: string;
  readonly isRunning: boolean;
  readonly error?: string | undefined;
}

interface SavedEntry extends Entry {
  readonly writer: string;
  readonly pid: number;
  readonly at: number;
}

export const HEARTBEAT_MS = 10_000;
// A process id may have been given out again, or be another machine's.
const SILENCE_MS = 6 * HEARTBEAT_MS;

function digestOf(text: string): string {
  return sha256Of(text, 16);
}

export function choiceOf({ embedding, database_url: url }: Settings): string {
  return digestOf(JSON.stringify([embedding, url]));
}

function isAtWork({ isRunning, pid, at }: SavedEntry): boolean {
  try {
    return isRunning && Math.abs(Date.now() - at) < SILENCE_MS && process.kill(pid, 0);
  } catch (error) {
    return errorCodeOf(error) === 'EPERM';
  }
}

export class StatusBoard {
  /** Stands for the repository, whose worktrees share their vectors. */
  readonly scope: string;
  readonly folder: string | undefined;
  readonly #name: string;
  readonly #writer = randomUUID();
  /** Serves where there is no file. */
  #own: SavedEntry | undefined;

  constructor(cacheFolder: string | undefined, root: string) {
    this.scope = localScopeOf(root);
    this.folder = cacheFolder === undefined ? undefined : vectorFolderOf(cacheFolder, digestOf(this.scope));
    this.#name = `${digestOf(root)}.json`;
  }

  get isStopped(): boolean {
    return this.folder !== undefined && existsSync(join(this.folder, 'stopped'));
  }

  /** For every worktree of the repository, and until it is taken back. */
  setStopped(isStopped: boolean): void {
    if (this.folder === undefined || isStopped === this.isStopped) return;
    try {
      mkdirSync(this.folder, { recursive: true, mode: 0o700 });
      if (isStopped) writeFileSync(join(this.folder, 'stopped'), '');
      else rmSync(join(this.folder, 'stopped'), { force: true });
    } catch (error) {
      throw new InputError(
        'cache_unwritable',
        `${this.folder} cannot be written (${errorCodeOf(error)}); check its permissions.`,
      );
    }
  }

  isTakenByAnother(choice: string): boolean {
    const entry = this.#read();
    return entry?.choice === choice && entry.writer !== this.#writer && isAtWork(entry);
  }

  /** Whether the latest entry was made under these settings. */
  isAbout(choice: string): boolean {
    return this.#read()?.choice === choice;
  }

  /** The entry of a process that is at work stands. */
  post(entry: Entry): void {
    if (this.isTakenByAnother(entry.choice)) return;
    this.#own = { ...entry, writer: this.#writer, pid: process.pid, at: Date.now() };
    if (this.folder === undefined) return;
    try {
      writePrivateFile(join(this.folder, this.#name), JSON.stringify(this.#own));
    } catch {
      // Other processes then repeat the work.
    }
  }

  statusUnder(settings: Settings): EmbeddingStatus {
    const model = settings.embedding?.model;
    if (model === undefined) return { phase: 'off' };
    const entry = this.#read();
    if (entry?.choice !== choiceOf(settings)) return { phase: this.isStopped ? 'stopped' : 'pending', model };
    const { chunks, embedded, refused = 0, error } = entry;
    const known = { model, chunks, embedded, refused };
    if (isAtWork(entry)) return { phase: this.isStopped ? 'stopping' : 'indexing', ...known };
    if (this.isStopped) return { phase: 'stopped', ...known };
    if (error !== undefined) return { phase: 'error', ...known, error };
    return { phase: embedded + refused === chunks ? 'indexed' : 'pending', ...known };
  }

  #read(): SavedEntry | undefined {
    if (this.folder === undefined) return this.#own;
    try {
      const entry = JSON.parse(readFileSync(join(this.folder, this.#name), 'utf8')) as SavedEntry;
      return Number.isInteger(entry.pid) && entry.pid > 0 ? entry : undefined;
    } catch {
      return this.#own;
    }
  }
}

/** As of the latest run or search. Settings that cannot be read are a status like any other failure. */
export function embeddingStatusAt(cacheFolder: string | undefined, root: string): EmbeddingStatus {
  return statusOrError(() => {
    const settings = readSettings(root);
    return settings.embedding ? new StatusBoard(cacheFolder, root).statusUnder(settings) : { phase: 'off' };
  });
}

export async function embeddingStatusIn(project: Project): Promise<EmbeddingStatus> {
  return tenantOf(project)?.vectors.status() ?? embeddingStatusAt(project.cacheFolder, project.root);
}

export function statusOrError(read: () => EmbeddingStatus): EmbeddingStatus {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError) return { phase: 'error', error: error.message };
    throw error;
  }
}
