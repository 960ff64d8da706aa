/**
 * Collects the names that change in a set of folders.
 *
 * Invariant: after `await barrier()`, `take` knows of every write that finished before the barrier began, or says
 * that it cannot know. Only Linux's local file systems give that guarantee, so nothing else is watched.
 */
import { readFileSync, statfsSync, watch, type FSWatcher } from 'node:fs';
import { join } from 'node:path';
import { childOf } from './paths.js';
import { errorCodeOf, isMissing } from './system-error.js';

// ext2 to ext4, XFS, Btrfs, tmpfs, ramfs, overlayfs, ZFS, F2FS and bcachefs. On a network or a virtual machine's
// shared folder, a write from the other side raises no event.
const LOCAL_FILE_SYSTEMS = new Set([
  0xef53, 0x58465342, 0x9123683e, 0x01021994, 0x858458f6, 0x794c7630, 0x2fc12fc1, 0xf2f52010, 0xca451a4e,
]);
const DEFAULT_QUEUE_LENGTH = 16_384;

/** Watching cannot go on. The message completes "Files are not watched, because ...". */
export class CannotWatchError extends Error {}

/** The kernel has one queue for all of a thread's watches, so all watchers count together. */
let eventCount = 0;
let queueLength: number | undefined;

function kernelQueueLength(): number {
  try {
    return (queueLength ??= Number(readFileSync('/proc/sys/fs/inotify/max_queued_events', 'utf8')));
  } catch {
    return (queueLength = DEFAULT_QUEUE_LENGTH);
  }
}

/**
 * The kernel queues an event before the write returns, and the event loop empties that queue each time it polls.
 * Two turns have a whole poll between them, so no marker file is needed.
 */
export async function barrier(): Promise<void> {
  await new Promise((resolve) => setImmediate(() => setImmediate(resolve)));
}

export class FolderWatcher {
  readonly #watchers = new Map<string, FSWatcher>();
  #changed = new Set<string>();
  #isLost = false;
  #countAtTake = eventCount;

  constructor(private readonly root: string) {
    if (process.platform !== 'linux') throw new CannotWatchError('only Linux reports every change in order');
  }

  get folderCount(): number {
    return this.#watchers.size;
  }

  has(folder: string): boolean {
    return this.#watchers.has(folder);
  }

  /** Returns false for a folder that is gone. Throws `CannotWatchError` when it cannot be watched. */
  add(folder: string): boolean {
    if (this.#watchers.has(folder)) return true;
    const path = join(this.root, folder);
    try {
      if (!LOCAL_FILE_SYSTEMS.has(statfsSync(path).type >>> 0))
        throw new CannotWatchError(`${path} is not on a local file system`);
      const watcher = watch(path, { persistent: false }, (_, name) => this.#note(folder, name));
      this.#watchers.set(
        folder,
        watcher.on('error', () => (this.#isLost = true)),
      );
      return true;
    } catch (error) {
      if (error instanceof CannotWatchError) throw error;
      if (isMissing(error)) return false;
      const code = errorCodeOf(error);
      const isExhausted = code === 'ENOSPC' || code === 'EMFILE';
      throw new CannotWatchError(
        isExhausted
          ? 'the system has no watches left (raise fs.inotify.max_user_watches)'
          : `${path} cannot be watched (${code})`,
      );
    }
  }

  /** Stops watching a folder and all below it. */
  remove(folder: string): void {
    for (const [each, watcher] of this.#watchers) {
      if (folder !== '' && each !== folder && !each.startsWith(`${folder}/`)) continue;
      watcher.close();
      this.#watchers.delete(each);
      // Ending a watch takes a place in the queue too.
      eventCount++;
    }
  }

  /** The paths that changed since the last call, or undefined when some may have been missed. */
  take(): ReadonlySet<string> | undefined {
    const changed = this.#isLost || this.#mayHaveOverflowed() ? undefined : this.#changed;
    this.#changed = new Set();
    this.#isLost = false;
    this.#countAtTake = eventCount;
    return changed;
  }

  /** Node does not pass on the kernel's notice of overflow, so a count near the queue's length has to stand for it. */
  #mayHaveOverflowed(): boolean {
    return eventCount - this.#countAtTake >= kernelQueueLength() / 2;
  }

  #note(folder: string, name: string | null): void {
    eventCount++;
    if (name === null) this.#isLost = true;
    else if (!this.#mayHaveOverflowed()) this.#changed.add(childOf(folder, name));
  }
}
