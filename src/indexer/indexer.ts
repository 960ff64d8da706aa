/**
 * Keeps the graph of one worktree up to date.
 *
 * Invariant: the snapshot that `refresh` returns reflects every file saved before it was called, and equals the one
 * that a clean build would give.
 */
import { join } from 'node:path';
import { decodeSites, decodeSurface } from '../facts/decode.js';
import type { Site } from '../facts/file-facts.js';
import type { FileLinks } from '../facts/links.js';
import { FileSet, type IndexedFile, type KeysOf } from '../graph/file-set.js';
import { encodeLinks, LinkTable } from '../graph/link-table.js';
import type { DependencySymbol, FileInfo } from '../graph/model.js';
import { Snapshot, type SkippedSource } from '../graph/snapshot.js';
import { SourceLines, StaleSourceError } from '../graph/source-lines.js';
import { cacheFolder } from '../storage/folders.js';
import { loadConfig, type WorkspaceConfig } from '../workspace/config.js';
import { listFiles, type Listing } from '../workspace/listing.js';
import { comparePaths } from '../workspace/paths.js';
import { BUILD_ID } from './build-id.js';
import { entryOf, isUnchanged, type Entry } from './entry.js';
import { factsKeyOf, FactStore } from './fact-store.js';
import { FileReader, type Candidate } from './file-reader.js';
import { InstallFolders } from './installed.js';
import { WorkspaceSources } from './link-sources.js';
import { Pacer, type Progress, type ProgressListener } from './progress.js';
import { Relinker, WorkspaceMovedError } from './relink.js';
import { SavedIndex } from './saved-index.js';

export interface IndexerOptions {
  /** A real path, from `resolveRoot`. */
  readonly root: string;
  /** Where the index is kept. The default is the user's cache folder; `false` keeps it in memory only. */
  readonly cacheFolder?: string | false | undefined;
}

/** The work that one refresh did. */
export interface UpdateReport {
  /** How many texts were parsed, as opposed to found in the cache. */
  readonly parsed: number;
  readonly relinked: readonly string[];
  readonly removed: readonly string[];
}

interface State {
  readonly config: string;
  readonly sources: WorkspaceSources;
  files: FileSet;
  indexedAt: number;
}

const READ_KEYS: KeysOf = (file) => file.links.reads();
// Saving waits for a pause, so that it never stands between an edit and its answer.
const SAVE_DELAY_MS = 1000;
const MAX_RESTARTS = 3;

export class Indexer {
  readonly root: string;
  /** Undefined unless a refresh is running. */
  progress: Progress | undefined;
  lastUpdate: UpdateReport = { parsed: 0, relinked: [], removed: [] };

  readonly #store: FactStore;
  readonly #saved: SavedIndex | undefined;
  readonly #sourceLines: SourceLines;
  readonly #listeners = new Set<ProgressListener>();
  readonly #closing = new AbortController();
  #state: State | undefined;
  #trustsSavedIndex = true;
  #snapshot: Snapshot | undefined;
  #running: Promise<unknown> = Promise.resolve();
  #queued: Promise<Snapshot> | undefined;
  #saveTimer: NodeJS.Timeout | undefined;

  constructor({ root, cacheFolder: chosen = cacheFolder() }: IndexerOptions) {
    const folder = chosen === false ? undefined : join(chosen, `index-${BUILD_ID}`);
    this.root = root;
    this.#store = new FactStore(folder);
    this.#saved = folder === undefined ? undefined : new SavedIndex(folder, root);
    this.#sourceLines = new SourceLines(root);
  }

  /** One line on why the index could not be read from or written to disk, if that is so. */
  get cacheProblem(): string | undefined {
    return this.#saved?.problem ?? this.#store.problem;
  }

  /** Returns a function that ends the subscription. */
  onProgress(listener: ProgressListener): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** A refresh that has already started may have missed a save, so callers share only one that has not. */
  refresh(): Promise<Snapshot> {
    if (this.#queued) return this.#queued;
    const queued = this.#running.then(() => {
      this.#queued = undefined;
      return this.#refreshUntilStable();
    });
    this.#running = queued.catch(() => undefined);
    return (this.#queued = queued);
  }

  /** Every site of a file as it was indexed, those that gave no edge included. Undefined once its facts are gone. */
  sitesOf(info: FileInfo): readonly Site[] | undefined {
    const facts = this.#store.get(factsKeyOf(info));
    return facts && decodeSites(facts.bodies, decodeSurface(facts.surface, info.path));
  }

  /**
   * Puts better links in place of those that files have, between two refreshes. A file that has been relinked since
   * it was handed out is left alone. The new links last until the file is next relinked.
   */
  replaceLinks(replacements: ReadonlyMap<IndexedFile, FileLinks>): Promise<void> {
    const replaced = this.#running.then(() => {
      const state = this.#state;
      if (!state) return;
      const changes = new Map<string, IndexedFile>();
      for (const [file, links] of replacements) {
        const { path } = file.info;
        if (state.files.get(path) !== file) continue;
        changes.set(path, { ...file, links: new LinkTable(encodeLinks(links)) });
        state.sources.unsavedPaths.add(path);
      }
      state.files = state.files.with(changes);
      this.#saveSoon();
    });
    this.#running = replaced.catch(() => undefined);
    return replaced;
  }

  /** The declarations in installed dependencies that the name at a position means. It parses what it needs. */
  findInDependencies(info: FileInfo, line: number, column: number): Promise<DependencySymbol[]> {
    const found = this.#running.then(async () => {
      const state = this.#state;
      if (state?.files.get(info.path)?.info !== info) throw new StaleSourceError(info.path);
      const reader = new FileReader(this.root, await loadConfig(this.root), this.#store);
      this.#saveSoon();
      return new Relinker(this.root, state.sources, reader).findInDependencies(info, line, column);
    });
    this.#running = found.catch(() => undefined);
    return found;
  }

  /** Stops any refresh, saves what is finished, and releases the files and threads. */
  async close(): Promise<void> {
    this.#closing.abort(new Error('The index has been closed.'));
    await this.#running;
    this.#save();
    this.#store.close();
    this.#saved?.close();
  }

  async #refreshUntilStable(): Promise<Snapshot> {
    try {
      for (let restarts = 0; ; restarts++) {
        try {
          return await this.#update();
        } catch (error) {
          if (!(error instanceof WorkspaceMovedError) || restarts >= MAX_RESTARTS) throw error;
          this.#trustsSavedIndex = false;
        }
      }
    } finally {
      this.progress = undefined;
    }
  }

  async #update(): Promise<Snapshot> {
    this.#closing.signal.throwIfAborted();
    this.#report({ phase: 'scanning', done: 0, total: 0 });
    const config = await loadConfig(this.root);
    const listedAt = Date.now();
    // Git lists the files while the saved index loads.
    const listed = listFiles(this.root);
    const state = this.#stateFor(config);
    const listing = await listed;

    const { entries } = state.sources;
    const candidates: Candidate[] = [];
    for (const [path, stamp] of listing.files) {
      const previous = entries.get(path);
      if (!isUnchanged(previous, stamp)) candidates.push({ path, bare: entryOf(stamp, listedAt), previous });
    }
    const removed = [...entries.keys()].filter((path) => !listing.files.has(path));
    this.lastUpdate = { parsed: 0, relinked: [], removed: [] };
    const reinstalled = state.sources.installs.changed();
    if (candidates.length > 0 || removed.length > 0 || reinstalled.length > 0) {
      const reader = new FileReader(this.root, config, this.#store);
      try {
        await this.#apply(state, reader, candidates, removed, reinstalled);
      } finally {
        this.#saveSoon();
      }
    }
    return this.#snapshotOf(state, listing);
  }

  #stateFor(config: WorkspaceConfig): State {
    const json = JSON.stringify(config);
    if (this.#state?.config === json) return this.#state;
    const loaded = this.#trustsSavedIndex && !this.#state ? this.#saved?.load() : undefined;
    const usable = loaded?.config === json ? loaded : undefined;
    if (!usable) this.#saved?.forget();
    const sources = new WorkspaceSources(
      this.root,
      config,
      usable?.entries ?? new Map<string, Entry>(),
      new InstallFolders(usable?.installs),
      this.#store,
    );
    return (this.#state = {
      config: json,
      sources,
      files: FileSet.of(usable?.files ?? []),
      indexedAt: usable?.indexedAt ?? Date.now(),
    });
  }

  async #apply(
    state: State,
    reader: FileReader,
    candidates: readonly Candidate[],
    removed: readonly string[],
    reinstalled: readonly string[],
  ): Promise<void> {
    const { sources, files } = state;
    const pacer = new Pacer(this.#closing.signal);
    const changes = new Map<string, Entry | undefined>(
      await reader.readAll(candidates, pacer, (progress) => this.#report(progress)),
    );
    for (const path of removed) changes.set(path, undefined);

    // From here the entries are ahead of the edges. If linking does not finish, the state must not be used or saved.
    this.#state = undefined;
    const dirty = sources.entries.size === 0 ? undefined : new Set<number>();
    sources.reinstall(reinstalled, dirty);
    const stale = new Set<string>();
    let isExact = true;
    for (const [path, entry] of changes) {
      if (sources.entries.get(path)?.info !== entry?.info) stale.add(path);
      isExact = sources.replace(path, entry, dirty) && isExact;
    }
    const readers = isExact ? [...(dirty ?? [])].flatMap((key) => files.having(READ_KEYS, key)) : files.all();
    for (const { info } of readers) stale.add(info.path);

    const linker = new Relinker(this.root, sources, reader);
    const linked = new Map<string, IndexedFile | undefined>();
    for (const path of [...stale].sort(comparePaths)) {
      const info = sources.entries.get(path)?.info;
      linked.set(path, info && (await linker.link(info, files.get(path))));
      sources.unsavedPaths.add(path);
      this.#report({ phase: 'linking', done: linked.size, total: stale.size });
      if (pacer.isDue) await pacer.pause();
    }
    state.files = files.with(linked);
    if (linked.size > 0) state.indexedAt = Date.now();
    this.#state = state;
    const paths = [...linked.keys()];
    this.lastUpdate = {
      parsed: reader.parsedCount,
      relinked: paths.filter((path) => linked.get(path)),
      removed: paths.filter((path) => !linked.get(path)),
    };
  }

  #snapshotOf({ files, sources, indexedAt }: State, listing: Listing): Snapshot {
    const skipped: SkippedSource[] = [...listing.skipped];
    for (const [path, entry] of sources.entries) if (entry.skipped) skipped.push({ path, reason: entry.skipped });
    skipped.sort((a, b) => comparePaths(a.path, b.path));
    const status = { root: this.root, indexedAt, listedBy: listing.source, skipped, warnings: listing.warnings };
    // The same snapshot keeps what it has decoded.
    if (this.#snapshot?.files === files && JSON.stringify(this.#snapshot.status) === JSON.stringify(status))
      return this.#snapshot;
    return (this.#snapshot = new Snapshot(files, status, this.#sourceLines));
  }

  #report(progress: Progress): void {
    this.progress = progress;
    for (const listener of this.#listeners) listener(progress);
  }

  #saveSoon(): void {
    clearTimeout(this.#saveTimer);
    this.#saveTimer = setTimeout(() => (this.progress ? this.#saveSoon() : this.#save()), SAVE_DELAY_MS).unref();
  }

  #save(): void {
    clearTimeout(this.#saveTimer);
    const state = this.#state;
    this.#store.save(
      () =>
        new Set([
          ...(state?.files.all().map(({ info }) => factsKeyOf(info)) ?? []),
          ...[...(state?.sources.outsideFacts.values() ?? [])].flatMap((facts) => facts?.key ?? []),
        ]),
    );
    if (!state || state.sources.unsavedPaths.size === 0) return;
    const { entries, unsavedPaths } = state.sources;
    if (!this.#saved || this.#saved.save({ ...state, entries, installs: state.sources.installs.stamps }, unsavedPaths))
      unsavedPaths.clear();
  }
}
