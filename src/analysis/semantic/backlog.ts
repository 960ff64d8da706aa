/** Which chunks of a worktree have no vector yet. Only the files that have changed or are unfinished are looked up. */
import type { Embedder } from '../../search/models/embedder.js';
import { modelTextOf } from '../../search/chunks/model-text.js';
import type { VectorStore } from '../../search/vectors/vector-store.js';
import { readSource } from '../../workspace/source-text.js';
import { withoutSecrets } from '../documents/secrets.js';
import type { ChunkCorpus, ChunkedFile, Role } from './corpus.js';

export interface Job {
  readonly key: string;
  readonly file: ChunkedFile;
  readonly text: string;
}

// A search is of use long before the tests are done.
const ORDER: readonly Role[] = ['code', 'prose', 'aside', 'test'];

export class Backlog {
  corpus: ChunkCorpus | undefined;
  /** Each unfinished file's keys that have no vector, in the order of work. */
  #missing = new Map<ChunkedFile, Set<string>>();
  #known = new Set<ChunkedFile>();
  /** Files that were not what had been indexed when their turn came. The next corpus has their successors. */
  #outdated = new Set<ChunkedFile>();
  /** The keys that the model gave no vector for. They are not asked for again by this process. */
  readonly #refused = new Set<string>();
  readonly #owners = new Map<string, ChunkedFile>();
  #running: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly root: string,
    private readonly store: VectorStore,
  ) {}

  /** In chunks. */
  get size(): number {
    let size = 0;
    for (const [{ table }, keys] of this.#missing)
      size += keys.size === table.count ? table.count : table.keys.filter((key) => keys.has(key)).length;
    return size;
  }

  /** How many chunks of `size` the model has refused. */
  get refused(): number {
    let count = 0;
    for (const key of this.#refused) {
      const file = this.#owners.get(key);
      if (file && !this.isEmbedded(file, key)) count += file.table.keys.filter((each) => each === key).length;
    }
    return count;
  }

  get hasWork(): boolean {
    for (const [file, missing] of this.#missing) if (this.#isWorkable(file, missing)) return true;
    return false;
  }

  /** Undefined for a chunk of another branch or worktree. */
  fileWith(key: string): ChunkedFile | undefined {
    return this.#owners.get(key);
  }

  isEmbedded(file: ChunkedFile, key: string): boolean {
    return this.#known.has(file) && !this.#missing.get(file)?.has(key);
  }

  /** After the store has lost rows, as when the cache was cleared. */
  forget(): void {
    for (const file of this.#known) this.#missing.set(file, new Set(file.table.keys));
  }

  /** It also learns what other processes have embedded. */
  follow(corpus: ChunkCorpus): Promise<void> {
    const done = this.#running.then(() => this.#follow(corpus));
    this.#running = done.catch(() => {});
    return done;
  }

  /** The same jobs come again until they are `done` or set aside. */
  next({ reads, batchSize }: Embedder): Job[] {
    const jobs = new Map<string, Job>();
    for (const [file, missing] of this.#missing) {
      if (jobs.size >= batchSize) break;
      if (!this.#isWorkable(file, missing)) continue;
      const { path, hash } = file.info;
      const source = readSource(this.root, path, Infinity);
      if (!('text' in source) || source.hash !== hash) {
        this.#outdated.add(file);
        continue;
      }
      for (const [at, { name, text }] of file.split(source.text).entries()) {
        const key = file.table.keys[at] as string;
        if (!missing.has(key) || this.#refused.has(key) || jobs.size >= batchSize) continue;
        const place = { path, isProse: file.role === 'prose' };
        jobs.set(key, { key, file, text: modelTextOf(reads, place, { name, text: withoutSecrets(text) }) });
      }
    }
    return [...jobs.values()];
  }

  done(keys: Iterable<string>): void {
    for (const key of keys) {
      const file = this.#owners.get(key);
      const missing = file && this.#missing.get(file);
      if (file && missing?.delete(key) && missing.size === 0) this.#missing.delete(file);
    }
  }

  setAside(keys: Iterable<string>): void {
    for (const key of keys) this.#refused.add(key);
  }

  #isWorkable(file: ChunkedFile, missing: ReadonlySet<string>): boolean {
    return !this.#outdated.has(file) && [...missing].some((key) => !this.#refused.has(key));
  }

  async #follow(corpus: ChunkCorpus): Promise<void> {
    if (corpus !== this.corpus) this.#adopt(corpus);
    this.#outdated = new Set();
    if (this.#missing.size === 0) return;
    const asked = [...this.#missing.values()].flatMap((keys) => [...keys]);
    const absent = new Set(await this.store.missing(asked));
    this.done(asked.filter((key) => !absent.has(key)));
  }

  #adopt(corpus: ChunkCorpus): void {
    const [before, after] = [this.#known, new Set(corpus.files)];
    for (const file of before) {
      if (after.has(file)) continue;
      this.#missing.delete(file);
      for (const key of file.table.keys) this.#owners.delete(key);
    }
    const added = corpus.files.filter((file) => !before.has(file));
    for (const file of added) for (const key of file.table.keys) this.#owners.set(key, file);
    added.sort((a, b) => ORDER.indexOf(a.role) - ORDER.indexOf(b.role));
    // What has just been edited goes before what is left of a long run.
    this.#missing = new Map([...added.map((file) => [file, new Set(file.table.keys)] as const), ...this.#missing]);
    [this.corpus, this.#known] = [corpus, after];
  }
}
