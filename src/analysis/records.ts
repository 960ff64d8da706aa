/** A project's way to the records. Neither the query builder nor SQLite is loaded before the first transaction. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Project } from '../indexer/derived/project.js';
import type { LocalStore } from '../records/local-store.js';
import { localScopeOf } from '../records/scope.js';
import type { Records } from '../records/store.js';
import { dataFolder } from '../storage/folders.js';
import { tenantOf } from './tenant.js';

/** For work that needs no index. Whoever opens them closes them. */
export function localRecordsAt(root: string, folder = dataFolder()): Records & { close(): void } {
  let loaded: Promise<LocalStore> | undefined;
  let isClosed = false;
  const use = async <Result>(work: (store: LocalStore) => Promise<Result>): Promise<Result> => {
    const store = await (loaded ??= import('../records/local-store.js').then(
      ({ LocalStore }) => new LocalStore(folder),
    ));
    try {
      return await work(store);
    } finally {
      // A question can outlast the release of an idle project, and nobody else would close the file again.
      if (isClosed) await store.close();
    }
  };
  return {
    scope: localScopeOf(root),
    exist: () => existsSync(join(folder, 'records.db')),
    read: (work, options) => use((store) => store.read(work, options)),
    write: (work, options) => use((store) => store.write(work, options)),
    close() {
      isClosed = true;
      // Every commit is on the disk already, so a failure to close loses nothing.
      loaded?.then((store) => store.close()).catch(() => {});
    },
  };
}

const ownFolders = new WeakMap<Project, string>();

/** From now on the project neither sees nor changes the user's records. */
export function keepRecordsIn(folder: string, project: Project): void {
  ownFolders.set(project, folder);
}

const openRecords = (project: Project): ReturnType<typeof localRecordsAt> =>
  localRecordsAt(project.root, ownFolders.get(project));

export function recordsOf(project: Project): Records {
  return tenantOf(project)?.records ?? project.held(openRecords);
}
