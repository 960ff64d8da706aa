/**
 * Keeps the graph of one worktree up to date.
 *
 * Invariant: the snapshot that `refresh` returns reflects every file saved before it was called, and equals the one
 * that a clean build would give.
 */
import { setTimeout as delay } from 'node:timers/promises';
import { decodeSites, decodeSurface } from '../facts/decode.js';
import type { Site } from '../facts/file-facts.js';
import type { FileLinks } from '../facts/links.js';
import type { IndexedFile } from '../graph/file-set.js';
import { encodeLinks, LinkTable } from '../graph/link-table.js';
import type { DependencySymbol, FileInfo } from '../graph/model.js';
import { Snapshot, type SkippedSource, type SnapshotStatus } from '../graph/snapshot.js';
import { SourceLines, StaleSourceError } from '../graph/source-lines.js';
import { countUnreadKinds } from '../languages/index.js';
import { cacheFolder } from '../storage/folders.js';
import { ChangeFeed } from '../workspace/change-feed.js';
import { CONFIG_FILE, type FileSelection, type WorkspaceConfig } from '../workspace/config.js';
import { loadConfig } from '../workspace/configuration/load.js';
import type { Listing } from '../workspace/listing.js';
import { comparePaths, folderOf, pathWithin } from '../workspace/paths.js';
import { resolveRoot } from '../workspace/root.js';
import { textsOnDisk, type Content, type Texts } from '../workspace/texts.js';
import { Project } from './derived/project.js';
import type { LatestWork, WorkspaceView } from './derived/workspace-view.js';
import { isUnchanged } from './entry.js';
import { factsKeyOf } from './fact-store.js';
import { FileReader } from './file-reader.js';
import { IndexStore } from './index-store.js';
import { Pacer, type Progress, type ProgressListener } from './progress.js';
import { Relinker, WorkspaceMovedError } from './relink.js';
import {
  applyWork,
  changedFiles,
  NOTHING_DONE,
  prepareForEdits,
  type IndexState,
  type UpdateReport,
} from './update.js';

export interface IndexerOptions {
  /** Whether the process ends with its first answer. */
  readonly isOneShot?: boolean | undefined;
  /** A real path, from `resolveRoot`. */
  readonly root: string;
  /** Where the index is kept. The default is the user's cache folder; `false` keeps it in memory only. */
  readonly cacheFolder?: string | false | undefined;
  /** Whether to watch the files, which pays from the second question on. The default is to. */
  readonly watch?: boolean | undefined;
  /**
   * For a root whose files never change: the folder that holds its index, which may have been made under another root.
   * Nothing outside such a root is read.
   */
  readonly frozenIn?: string | undefined;
  readonly narrowedTo?: FileSelection | undefined;
  /** After this long without a question, a graph that is safely on disk is dropped from memory. */
  readonly idleMs?: number | undefined;
}

// Saving and tidying wait for a pause, so that they never stand between an edit and its answer.
const PAUSE_MS = 1000;
const DEFAULT_IDLE_MS = 30 * 60_000;
// A process that lives for one answer waits this long after it for history, or it would never have any.
const LINGER_MS = 3000;
const MAX_RESTARTS = 3;

export class Indexer {
  readonly root: string;
  readonly project: Project;
  /** Undefined unless a refresh is running. */
  progress: Progress | undefined;
  lastUpdate: UpdateReport = NOTHING_DONE;

  readonly #texts: Texts;
  readonly #store: IndexStore;
  readonly #feed: ChangeFeed;
  readonly #isLongLived: boolean;
  readonly #isFrozen: boolean;
  readonly #narrowedTo: FileSelection | undefined;
  readonly #listeners = new Set<ProgressListener>();
  readonly #closing = new AbortController();
  readonly #idleTimer: NodeJS.Timeout;
  #saveTimer: NodeJS.Timeout | undefined;
  /** Undefined unless there is tidying to do. */
  #tidyTimer: NodeJS.Timeout | undefined;
  #sourceLines: SourceLines;
  #state: IndexState | undefined;
  #listed: Omit<Listing, 'files'> & Pick<SnapshotStatus, 'unreadKinds'> = {
    skipped: [],
    source: 'walk',
    warnings: [],
    unreadKinds: [],
  };
  #snapshot: Snapshot | undefined;
  #latestWork: LatestWork | undefined;
  #running: Promise<unknown> = Promise.resolve();
  #queued: Promise<Snapshot> | undefined;
  #openQuestions = 0;

  constructor({
    root,
    cacheFolder: chosen = cacheFolder(),
    watch = true,
    isOneShot,
    frozenIn,
    narrowedTo,
    idleMs = DEFAULT_IDLE_MS,
  }: IndexerOptions) {
    this.root = root;
    this.#texts = textsOnDisk(root, frozenIn !== undefined);
    this.#store = new IndexStore(root, chosen === false ? undefined : chosen, frozenIn);
    this.#isFrozen = frozenIn !== undefined;
    this.#narrowedTo = narrowedTo;
    this.#feed = new ChangeFeed(
      root,
      this.#isFrozen ? 'they are those of one synced revision' : watch ? undefined : 'this process does not watch',
    );
    this.project = new Project(
      root,
      chosen || undefined,
      this.#store.derivedFolder,
      this.#closing.signal,
      {
        view: () => this.#view(),
        saveSoon: () => this.#awaitPause(),
        variantOf: (...args) => this.#variantOf(...args),
      },
      isOneShot,
    );
    this.#isLongLived = watch;
    this.#sourceLines = new SourceLines(this.#texts);
    this.#idleTimer = setTimeout(() => void this.#inTurn(() => this.#release()), idleMs).unref();
  }

  /** One line on why the index could not be read from or written to disk, if that is so. */
  get cacheProblem(): string | undefined {
    return this.#store.problem;
  }

  /** Returns a function that ends the subscription. */
  onProgress(listener: ProgressListener): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** A refresh that has already started may have missed a save, so callers share only one that has not. */
  refresh(): Promise<Snapshot> {
    return (this.#queued ??= this.#inTurn(() => {
      this.#queued = undefined;
      return this.#refreshUntilStable();
    }));
  }

  /** A question that waits for git or a worker is no pause, so the graph is not tidied under it. */
  async whileAnswering<T>(answer: () => T | Promise<T>): Promise<T> {
    this.#openQuestions++;
    try {
      return await answer();
    } finally {
      this.#openQuestions--;
      this.#tidyTimer?.refresh();
    }
  }

  /** Every site of a file as it was indexed, those that gave no edge included. Undefined once its facts are gone. */
  sitesOf(info: FileInfo): readonly Site[] | undefined {
    const facts = this.#store.facts.get(factsKeyOf(info));
    return facts && decodeSites(facts.bodies, decodeSurface(facts.surface, info.path));
  }

  /**
   * Puts better links in place of those that files have, between two refreshes. A file that has been relinked since
   * it was handed out is left alone. The new links last until the file is next relinked.
   */
  replaceLinks(replacements: ReadonlyMap<IndexedFile, FileLinks>): Promise<void> {
    return this.#inTurn(() => {
      const state = this.#state;
      if (!state?.isWhole) return;
      const changes = new Map<string, IndexedFile>();
      for (const [file, links] of replacements) {
        const { path } = file.info;
        if (state.files.get(path) !== file) continue;
        changes.set(path, { ...file, links: new LinkTable(encodeLinks(links)) });
        state.sources.unsavedPaths.add(path);
      }
      state.files = state.files.with(changes);
      this.#awaitPause();
    });
  }

  /** The declarations in installed dependencies that the name at a position means. It parses what it needs. */
  findInDependencies(info: FileInfo, line: number, column: number): Promise<DependencySymbol[]> {
    return this.#inTurn(() => {
      const state = this.#state;
      if (!state?.isWhole || state.files.get(info.path)?.info !== info) throw new StaleSourceError(info.path);
      this.#awaitPause();
      const reader = new FileReader(this.#texts, state.config, this.#store.facts);
      return new Relinker(this.#texts, state.sources, reader).findInDependencies(info, line, column);
    });
  }

  /** Stops any refresh, saves what is finished, and releases the files and watches. */
  async close(): Promise<void> {
    const { unfinished } = this.project;
    if (unfinished && !this.#isLongLived) await Promise.race([unfinished, delay(LINGER_MS, undefined, { ref: false })]);
    this.#closing.abort(new Error('The index has been closed.'));
    await this.#running;
    clearTimeout(this.#idleTimer);
    clearTimeout(this.#saveTimer);
    clearTimeout(this.#tidyTimer);
    this.#feed.close();
    this.#store.save(this.#state);
    this.project.release();
    this.#store.close();
  }

  /** All that reads or changes the state runs one piece at a time. */
  #inTurn<T>(work: () => T | Promise<T>): Promise<T> {
    const result = this.#running.then(work);
    this.#running = result.catch(() => undefined);
    return result;
  }

  async #refreshUntilStable(): Promise<Snapshot> {
    this.#closing.signal.throwIfAborted();
    this.#idleTimer.refresh();
    if (this.#isFrozen && this.#snapshot && this.#state?.isWhole) return this.#snapshot;
    for (let restarts = 0; ; restarts++) {
      try {
        return await this.#update(restarts === 0);
      } catch (error) {
        // What the feed reported has not been acted on.
        this.#feed.forget();
        if (!(error instanceof WorkspaceMovedError) || restarts >= MAX_RESTARTS) throw error;
      } finally {
        this.progress = undefined;
      }
    }
  }

  async #update(trustsSavedIndex: boolean): Promise<Snapshot> {
    this.#report({ phase: 'scanning', done: 0, total: 0 });
    const known = this.#state?.isWhole ? this.#state : undefined;
    if (!known) this.#feed.forget();
    const polledAt = Date.now();
    const polled = this.#feed.poll((path) => known?.sources.entries.has(path) ?? false);
    // Git lists the files while the saved index loads.
    const saved = known || !trustsSavedIndex ? undefined : this.#store.load();
    const changes = await polled;
    // A root that is gone looks like one without files.
    if (changes.listing?.files.size === 0) resolveRoot(this.root, this.root);

    const config = known && !changes.listing ? known.config : await this.#loadConfig();
    if (known && config !== known.config && JSON.stringify(config) !== JSON.stringify(known.config)) {
      this.#state = undefined;
      return this.#update(false);
    }
    const state = (this.#state = known ?? this.#store.stateFrom(saved, config));
    if (changes.listing) {
      const { files, ...rest } = changes.listing;
      this.#listed = { ...rest, unreadKinds: countUnreadKinds(files.keys()) };
    }

    // A folder that appears beside watched files has given a listing already.
    const isWatched = (folder: string): boolean =>
      this.#feed.isWatched(folderOf(pathWithin(this.root, folder) ?? '../..'));
    const work = {
      ...changedFiles(state.sources.entries, changes, polledAt),
      reinstalled: state.sources.installs.changed(changes.listing ? undefined : isWatched),
    };
    this.lastUpdate = NOTHING_DONE;
    const hasWork = work.candidates.length + work.removed.length + work.reinstalled.length > 0;
    if (hasWork || !known) this.#awaitPause();
    if (hasWork) {
      const reader = new FileReader(this.#texts, config, this.#store.facts);
      const report = (progress: Progress): void => this.#report(progress);
      this.lastUpdate = await applyWork(this.#texts, state, work, {
        reader,
        pacer: new Pacer(this.#closing.signal),
        report,
      });
      // A file that is only too new to trust is read again without having changed.
      const changed = work.candidates.flatMap(({ path, bare, previous }) =>
        previous && isUnchanged({ ...previous, isSettled: true }, bare) ? [] : path,
      );
      for (const path of work.removed) this.#sourceLines.forget(path);
      if (changed.length + work.removed.length + this.lastUpdate.relinked.length > 0)
        this.#latestWork = { ...this.lastUpdate, changed };
    }
    return this.#snapshot?.files === state.files && !hasWork && !changes.listing
      ? this.#snapshot
      : this.#snapshotOf(state);
  }

  async #loadConfig(): Promise<WorkspaceConfig> {
    const config = await loadConfig(this.root);
    return this.#narrowedTo ? { ...config, narrowedTo: this.#narrowedTo } : config;
  }

  #snapshotOf({ files, sources, indexedAt }: IndexState): Snapshot {
    const { source: listedBy, warnings, unreadKinds } = this.#listed;
    const skipped: SkippedSource[] = [
      ...this.#listed.skipped,
      ...[...sources.skipped].map(([path, reason]) => ({ path, reason })),
    ];
    skipped.sort((a, b) => comparePaths(a.path, b.path));
    const status = {
      root: this.root,
      indexedAt,
      listedBy,
      unwatchedBecause: this.#feed.obstacle,
      skipped,
      unreadKinds,
      warnings,
    };
    // The same snapshot keeps what it has decoded.
    const isSame = this.#snapshot?.files === files && JSON.stringify(this.#snapshot.status) === JSON.stringify(status);
    return (this.#snapshot =
      isSame && this.#snapshot ? this.#snapshot : new Snapshot(files, status, this.#sourceLines));
  }

  #variantOf(snapshot: Snapshot, contents: ReadonlyMap<string, Content>, report: ProgressListener): Promise<Snapshot> {
    return this.#inTurn(async () => {
      const state = this.#state;
      if (!state?.isWhole || state.files !== snapshot.files) throw new StaleSourceError('the working tree');
      this.#awaitPause();
      const { variantOf } = await import('./derived/variant.js');
      const original = { state, snapshot, texts: this.#texts, facts: this.#store.facts };
      return variantOf(original, contents, new Pacer(this.#closing.signal), report).catch((error: unknown) => {
        throw error instanceof WorkspaceMovedError ? new StaleSourceError(error.message) : error;
      });
    });
  }

  #view(): WorkspaceView {
    // The state is being rebuilt, as after a change of configuration, and the question has to wait for that.
    if (!this.#state) throw new StaleSourceError(CONFIG_FILE);
    const { config, sources } = this.#state;
    return { config, entries: sources.entries, revision: sources.revision, latestWork: this.#latestWork };
  }

  #report(progress: Progress): void {
    this.progress = progress;
    for (const listener of this.#listeners) listener(progress);
  }

  #awaitPause(): void {
    clearTimeout(this.#saveTimer);
    clearTimeout(this.#tidyTimer);
    this.#tidyTimer = undefined;
    if (this.#closing.signal.aborted) return;
    this.#saveTimer = setTimeout(() => this.#saveAtPause(), PAUSE_MS).unref();
    if (this.#isLongLived) this.#tidyTimer = setTimeout(() => this.#tidyAtPause(), PAUSE_MS).unref();
  }

  /** Questions do not put it off, or a busy server would never save. */
  #saveAtPause(): void {
    if (this.progress) return this.#awaitPause();
    this.#store.save(this.#state);
    this.project.save();
  }

  #tidyAtPause(): void {
    if (this.progress || this.#openQuestions > 0) return void this.#tidyTimer?.refresh();
    this.#tidyTimer = undefined;
    if (this.#state?.isWhole) prepareForEdits(this.#state);
  }

  #release(): void {
    if (this.project.isBusy) return void this.#idleTimer.refresh();
    if (!this.#store.save(this.#state)) return;
    this.project.release();
    this.#state = this.#snapshot = undefined;
    this.#sourceLines = new SourceLines(this.#texts);
    this.#feed.close();
    this.#store.close();
  }
}
