/**
 * The indexed files of one moment: an immutable base, and a small overlay of the files replaced since.
 * An edit copies only the overlay, so its cost does not grow with the repository.
 */
import type { LinkTable } from './link-table.js';
import { compareText, type FileInfo } from './model.js';
import { positionIn, Postings } from './postings.js';
import { keptIn } from './remembered.js';
import type { SymbolTable } from './symbol-table.js';

export interface IndexedFile {
  readonly info: FileInfo;
  readonly symbols: SymbolTable;
  readonly links: LinkTable;
}

/** Gives a file's distinct keys, sorted. The function's identity names the index, so make it once. */
export type KeysOf = (file: IndexedFile) => Int32Array;

// Every lookup searches each overlaid file. A new base is worth making in a pause at the first size, and at once at the second.
const TIDY_OVERLAY_FILES = 32;
const MAX_OVERLAY_FILES = 512;

interface Base {
  readonly files: readonly IndexedFile[];
  readonly byPath: ReadonlyMap<string, IndexedFile>;
  readonly postings: Map<KeysOf, Postings>;
}

interface KeyedFile {
  readonly file: IndexedFile;
  readonly keys: Int32Array;
}

function byPath(a: IndexedFile, b: IndexedFile): number {
  return compareText(a.info.path, b.info.path);
}

export class FileSet {
  #all: readonly IndexedFile[] | undefined;
  #overlaid = new WeakMap<KeysOf, readonly KeyedFile[]>();

  private constructor(
    private base: Base,
    /** A file that has been removed maps to undefined. */
    private overlay: ReadonlyMap<string, IndexedFile | undefined>,
  ) {}

  static of(files: readonly IndexedFile[]): FileSet {
    const base = {
      files: files.toSorted(byPath),
      byPath: new Map(files.map((file) => [file.info.path, file])),
      postings: new Map(),
    };
    return new FileSet(base, new Map());
  }

  with(changes: ReadonlyMap<string, IndexedFile | undefined>): FileSet {
    if (changes.size === 0) return this;
    const changed = new FileSet(this.base, new Map([...this.overlay, ...changes]));
    return changed.overlay.size > Math.min(MAX_OVERLAY_FILES, this.base.files.length)
      ? FileSet.of(changed.all())
      : changed;
  }

  /** Folds a grown overlay into a new base, with the postings that the old one had. It changes no answer. */
  compact(): void {
    if (this.overlay.size < TIDY_OVERLAY_FILES) return;
    const indexes = [...this.base.postings.keys()];
    ({ base: this.base, overlay: this.overlay } = FileSet.of(this.all()));
    this.#overlaid = new WeakMap();
    for (const keysOf of indexes) this.prepare(keysOf);
  }

  /** Builds an index ahead of its use. */
  prepare(keysOf: KeysOf): void {
    this.#postingsOf(keysOf).prepare();
  }

  get size(): number {
    let size = this.base.files.length;
    for (const [path, file] of this.overlay) size += Number(file !== undefined) - Number(this.base.byPath.has(path));
    return size;
  }

  get(path: string): IndexedFile | undefined {
    return this.overlay.has(path) ? this.overlay.get(path) : this.base.byPath.get(path);
  }

  /** Sorted by path. */
  all(): readonly IndexedFile[] {
    return (this.#all ??=
      this.overlay.size === 0 ? this.base.files : this.#merge(this.base.files, this.#overlaidFiles()));
  }

  /** The files that have a key in the given index, sorted by path. */
  having(keysOf: KeysOf, key: number): IndexedFile[] {
    const inBase = this.#postingsOf(keysOf)
      .filesWith(key)
      .map((position) => this.base.files[position] as IndexedFile);
    if (this.overlay.size === 0) return inBase;
    const inOverlay: IndexedFile[] = [];
    for (const { file, keys } of this.#overlaidWith(keysOf)) if (positionIn(keys, key) >= 0) inOverlay.push(file);
    return this.#merge(inBase, inOverlay);
  }

  #overlaidFiles(): IndexedFile[] {
    return [...this.overlay.values()].filter((file) => file !== undefined);
  }

  #overlaidWith(keysOf: KeysOf): readonly KeyedFile[] {
    return keptIn(this.#overlaid, keysOf, () =>
      this.#overlaidFiles().map((file) => ({ file, keys: cachedKeys(file, keysOf) })),
    );
  }

  #postingsOf(keysOf: KeysOf): Postings {
    let postings = this.base.postings.get(keysOf);
    if (!postings) this.base.postings.set(keysOf, (postings = new Postings(this.base.files.map(keysOf))));
    return postings;
  }

  #merge(fromBase: readonly IndexedFile[], fromOverlay: readonly IndexedFile[]): IndexedFile[] {
    const files = fromBase.filter((file) => !this.overlay.has(file.info.path));
    return fromOverlay.length === 0 ? files : files.concat(fromOverlay).sort(byPath);
  }
}

const overlayKeys = new WeakMap<IndexedFile, Map<KeysOf, Int32Array>>();

function cachedKeys(file: IndexedFile, keysOf: KeysOf): Int32Array {
  let known = overlayKeys.get(file);
  if (!known) overlayKeys.set(file, (known = new Map<KeysOf, Int32Array>()));
  let keys = known.get(keysOf);
  if (!keys) known.set(keysOf, (keys = keysOf(file)));
  return keys;
}
