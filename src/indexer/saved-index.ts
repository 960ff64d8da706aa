/**
 * One worktree's index on disk: all of its rows, then a frame for each later save.
 *
 * Invariant: what loads is always one state that some process really had, since a save is one frame or a new file.
 */
import { utimesSync } from 'node:fs';
import { join } from 'node:path';
import { hashText } from '../facts/hash.js';
import { FrameLog } from '../storage/frame-log.js';
import { cacheProblemOf, StorageError } from '../storage/storage-error.js';
import { factsKeyOf } from './fact-store.js';
import { decodeFrames, encodeFrame, type LoadedIndex, type StateToSave } from './index-frames.js';

// A frame is built in memory, and stays there while any of its rows is in use.
const ROWS_A_FRAME = 1000;
// Every start reads the rows that later ones replaced, so the file is written anew once they are this share of it.
const MAX_REPLACED_SHARE = 0.25;
const NAME_SEEDS = [11, 12, 13];

export function savedIndexFile(folder: string, root: string): string {
  const name = NAME_SEEDS.map((seed) => hashText(root, seed).toString(16).padStart(8, '0')).join('');
  return join(folder, 'worktrees', `${name}.log`);
}

/** Holds what is derived for the worktree whose index is in `file`. */
export function derivedFolderOf(file: string): string {
  return `${file}.derived`;
}

function readOnce(file: string): LoadedIndex | undefined {
  try {
    return decodeFrames(new FrameLog(file).read());
  } catch (error) {
    if (error instanceof StorageError) return undefined;
    throw error;
  }
}

export function describeSavedIndex(file: string): { root: string; files: number } | undefined {
  const loaded = readOnce(file);
  return loaded && { root: loaded.root, files: loaded.files.size };
}

export function factKeysOfSavedIndex(file: string): string[] {
  return [...(readOnce(file)?.files.values() ?? [])].map(({ info }) => factsKeyOf(info));
}

/** The sweep goes by when a file was last changed, and an index that is only read is in use too. */
function markUsed(file: string): void {
  try {
    utimesSync(file, new Date(), new Date());
  } catch {
    // A cache that cannot be written is not swept either.
  }
}

function differingPaths(ours: StateToSave, theirs: LoadedIndex): string[] {
  const differs = (path: string): boolean => {
    if (JSON.stringify(ours.entries.get(path)) !== JSON.stringify(theirs.entries.get(path))) return true;
    const [own, other] = [ours.files.get(path), theirs.files.get(path)];
    return own && other ? Buffer.compare(own.links.bytes, other.links.bytes) !== 0 : own !== other;
  };
  return [...new Set([...ours.entries.keys(), ...theirs.entries.keys()])].filter(differs);
}

function* framesOf(state: StateToSave): Iterable<Uint8Array> {
  const paths = [...state.entries.keys()];
  do yield encodeFrame(state, paths.splice(0, ROWS_A_FRAME));
  while (paths.length > 0);
}

export class SavedIndex {
  /** One line on why the latest load or save failed. */
  problem: string | undefined;
  readonly #file: string;
  readonly #log: FrameLog;
  /** How many rows the file holds, replaced ones included. Undefined unless our state continues the file's. */
  #rowCount: number | undefined;

  constructor(
    file: string,
    /** Undefined takes the index of any. */
    private readonly root: string | undefined,
  ) {
    this.#file = file;
    this.#log = new FrameLog(this.#file);
  }

  /** Undefined when there is no index, or its first rows are damaged. */
  load(): LoadedIndex | undefined {
    const loaded = this.#attempt(() => this.#read());
    if (loaded) markUsed(this.#file);
    return loaded;
  }

  /** Writes the rows of `changedPaths`. Returns false when the index could not be written just now. */
  save(state: StateToSave, changedPaths: ReadonlySet<string>): boolean {
    const isSaved = this.#attempt(() => {
      const paths = this.#pathsToAppend(state, changedPaths);
      const rowCount = (this.#rowCount ?? Infinity) + (paths?.length ?? Infinity);
      const appends = paths !== undefined && rowCount <= state.entries.size * (1 + MAX_REPLACED_SHARE);
      if (appends) this.#log.append(encodeFrame(state, paths));
      else this.#log.replace(framesOf(state));
      this.#rowCount = appends ? rowCount : state.entries.size;
      return true;
    });
    return isSaved === true;
  }

  /** Makes the next save write every row, for a state that does not continue the one on disk. */
  forget(): void {
    this.#rowCount = undefined;
  }

  /** After another process's save, any row may differ from ours. */
  #pathsToAppend(state: StateToSave, changedPaths: ReadonlySet<string>): string[] | undefined {
    if (this.#rowCount === undefined) return undefined;
    if (this.#log.canAppend) return [...changedPaths];
    const theirs = this.#read();
    return theirs && this.#log.canAppend ? differingPaths(state, theirs) : undefined;
  }

  #read(): LoadedIndex | undefined {
    const loaded = decodeFrames(this.#log.read());
    const own = this.root === undefined || loaded?.root === this.root ? loaded : undefined;
    this.#rowCount = own?.rowCount;
    return own;
  }

  #attempt<T>(work: () => T): T | undefined {
    this.problem = undefined;
    try {
      return work();
    } catch (error) {
      if (!(error instanceof StorageError)) throw error;
      this.problem = cacheProblemOf(error);
      this.forget();
      return undefined;
    }
  }
}
