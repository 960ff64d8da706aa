/** All that one worktree keeps on disk: its own saved index, and the facts that it shares with others. */
import { join } from 'node:path';
import { FileSet } from '../graph/file-set.js';
import type { WorkspaceConfig } from '../workspace/config.js';
import { textsOnDisk } from '../workspace/texts.js';
import { BUILD_ID, currentBuildFolder } from './build-id.js';
import { sweepCache } from './cache-folder.js';
import type { Entry } from './entry.js';
import { FactStore } from './fact-store.js';
import type { LoadedIndex } from './index-frames.js';
import { InstallFolders } from './installed.js';
import { WorkspaceSources } from './link-sources.js';
import { derivedFolderOf, SavedIndex, savedIndexFile } from './saved-index.js';
import type { IndexState } from './update.js';

export class IndexStore {
  readonly facts: FactStore;
  readonly derivedFolder: string | undefined;
  readonly #saved: SavedIndex | undefined;
  /** A worktree that is new to the cache may push another out of it. */
  #isNew = false;

  /** Without a cache folder, nothing is read or written. */
  constructor(
    private readonly root: string,
    private readonly cacheFolder: string | undefined,
    private readonly frozenIn?: string,
  ) {
    const folder = cacheFolder === undefined ? undefined : currentBuildFolder(cacheFolder);
    this.facts = new FactStore(folder);
    // Only an index of this build can be read.
    const frozen = frozenIn === undefined ? undefined : join(frozenIn, `${BUILD_ID}.log`);
    const file = frozen ?? (folder === undefined ? undefined : savedIndexFile(folder, root));
    this.derivedFolder = file === undefined ? undefined : derivedFolderOf(file);
    this.#saved = file === undefined ? undefined : new SavedIndex(file, frozen === undefined ? root : undefined);
  }

  get problem(): string | undefined {
    return this.#saved?.problem ?? this.facts.problem;
  }

  load(): LoadedIndex | undefined {
    return this.#saved?.load();
  }

  /** The saved state if it was built under this configuration, and otherwise an empty one. */
  stateFrom(loaded: LoadedIndex | undefined, config: WorkspaceConfig): IndexState {
    const usable = loaded?.config === JSON.stringify(config) ? loaded : undefined;
    if (!usable) this.#saved?.forget();
    this.#isNew = !usable;
    const entries = usable?.entries ?? new Map<string, Entry>();
    return {
      config,
      sources: new WorkspaceSources(
        textsOnDisk(this.root, this.frozenIn !== undefined),
        config,
        entries,
        new InstallFolders(usable?.installs),
        this.facts,
      ),
      files: FileSet.of([...(usable?.files.values() ?? [])]),
      indexedAt: usable?.indexedAt ?? Date.now(),
      isWhole: true,
    };
  }

  /** Returns whether all of the state is on disk now. */
  save(state: IndexState | undefined): boolean {
    const hasFacts = this.facts.save();
    if (!state?.isWhole) return false;
    const { config, files, indexedAt, sources } = state;
    const { entries, installs, unsavedPaths } = sources;
    if (!this.#saved || this.cacheFolder === undefined) {
      unsavedPaths.clear();
      return false;
    }
    if (unsavedPaths.size === 0) return hasFacts;
    const whole = {
      root: this.root,
      config: JSON.stringify(config),
      files,
      indexedAt,
      entries,
      installs: installs.stamps,
    };
    if (!this.#saved.save(whole, unsavedPaths)) return false;
    unsavedPaths.clear();
    sweepCache(this.cacheFolder, this.#isNew);
    this.#isNew = false;
    return hasFacts;
  }

  /** Later work opens the files again. */
  close(): void {
    this.facts.close();
  }
}
