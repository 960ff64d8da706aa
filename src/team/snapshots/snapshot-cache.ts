/**
 * The snapshots that one process has on its disk.
 *
 * Invariant: a checkout is handed out only once it is whole, and is never deleted while it is in use. So the limit is
 * exceeded only by what is in use.
 */
import { mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync } from 'node:fs';
import { lstat, readdir, rm } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { InputError } from '../../workspace/input-error.js';
import { errorCodeOf } from '../../workspace/system-error.js';
import type { TeamStore } from '../store/team-store.js';
import { Checkout } from './checkout.js';
import { restoreCheckout, snapshotWithId } from './snapshots.js';

export interface SnapshotName {
  readonly id: string;
  /** The repository's, which is the same for all who share the snapshot. */
  readonly name: string;
}

interface Cached {
  readonly checkout: Checkout;
  ready: Promise<void>;
  /** Undefined until it is whole. */
  bytes: number | undefined;
  users: number;
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errorCodeOf(error) === 'EPERM';
  }
}

const made = new Set<string>();

/** Processes may share a cache folder. Each has its own part, and clears away those of the dead. */
function ownFolderIn(parent: string): string {
  mkdirSync(parent, { recursive: true, mode: 0o700 });
  const prefix = `${hostname().replace(/\W/g, '_')}-`;
  for (const name of readdirSync(parent).filter((each) => each.startsWith(prefix) && !made.has(each))) {
    const pid = Number(/^(\d+)-\w{6}$/.exec(name.slice(prefix.length))?.[1]);
    // In a container, a process that starts again has the same id.
    if (pid === process.pid || (pid > 0 && !isRunning(pid)))
      rmSync(join(parent, name), { recursive: true, force: true });
  }
  const own = mkdtempSync(join(parent, `${prefix}${process.pid}-`));
  made.add(own.slice(parent.length + 1));
  return realpathSync.native(own);
}

async function bytesIn(folder: string): Promise<number> {
  const paths = await readdir(folder, { recursive: true });
  const sizes = await Promise.all(paths.map(async (path) => (await lstat(join(folder, path))).size));
  return sizes.reduce((sum, size) => sum + size, 0);
}

export class SnapshotCache {
  readonly folder: string;
  /** The least recently used first. */
  readonly #cached = new Map<string, Cached>();
  readonly #leaving = new Map<string, Promise<void>>();
  readonly #closing = new AbortController();

  constructor(
    private readonly store: TeamStore,
    cacheFolder: string,
    private readonly maxBytes: number,
    /** Lets go of whatever reads a checkout that is about to be deleted. */
    private readonly beforeDeleting: (checkout: Checkout) => Promise<void>,
  ) {
    this.folder = ownFolderIn(join(cacheFolder, 'team'));
  }

  get bytes(): number {
    return [...this.#cached.values()].reduce((sum, { bytes = 0 }) => sum + bytes, 0);
  }

  /** Where it is or would be. */
  checkoutOf({ id, name }: SnapshotName): Checkout {
    return new Checkout(join(this.folder, id), name);
  }

  async use<Result>(snapshot: SnapshotName, work: (checkout: Checkout) => Promise<Result>): Promise<Result> {
    const { id } = snapshot;
    while (this.#leaving.has(id)) await this.#leaving.get(id);
    this.#closing.signal.throwIfAborted();
    const cached = this.#cached.get(id) ?? this.#restore(snapshot);
    this.#cached.delete(id);
    this.#cached.set(id, cached);
    cached.users++;
    try {
      await cached.ready;
      return await work(cached.checkout);
    } finally {
      if (--cached.users === 0) this.#trim();
    }
  }

  /** A checkout to change, which begins as `earlier` or empty, and is deleted afterwards. */
  async withScratch<Result>(
    name: string,
    earlier: string | undefined,
    signal: AbortSignal,
    work: (checkout: Checkout) => Promise<Result>,
  ): Promise<Result> {
    const checkout = new Checkout(mkdtempSync(join(this.folder, 'scratch-')), name);
    try {
      await this.#fill(checkout, earlier, signal);
      return await work(checkout);
    } finally {
      await rm(checkout.folder, { recursive: true, force: true });
    }
  }

  async close(): Promise<void> {
    this.#closing.abort(new InputError('stopping', 'The server is stopping; ask again.'));
    await Promise.allSettled([...this.#leaving.values(), ...[...this.#cached.values()].map(({ ready }) => ready)]);
    await rm(this.folder, { recursive: true, force: true, maxRetries: 3 });
  }

  async #fill(checkout: Checkout, id: string | undefined, signal: AbortSignal): Promise<void> {
    await checkout.create(signal);
    if (id === undefined) return;
    const snapshot = await snapshotWithId(this.store, id);
    if (!snapshot) throw new InputError('not_synced', 'That revision has been replaced; ask again.');
    const whole = [...this.#cached.values()].flatMap((each) => (each.bytes === undefined ? [] : each.checkout));
    await restoreCheckout(this.store, snapshot, checkout, whole, signal);
  }

  #restore(snapshot: SnapshotName): Cached {
    const cached: Cached = {
      checkout: this.checkoutOf(snapshot),
      ready: Promise.resolve(),
      bytes: undefined,
      users: 0,
    };
    const fill = async (): Promise<void> => {
      await this.#fill(cached.checkout, snapshot.id, this.#closing.signal);
      cached.bytes = await bytesIn(cached.checkout.folder);
    };
    cached.ready = fill().catch((error: unknown) => {
      this.#delete(snapshot.id, cached);
      throw error;
    });
    return cached;
  }

  #trim(): void {
    let excess = this.bytes - this.maxBytes;
    // The latest stays whatever its size, or a repository that is larger than the limit would be fetched for every call.
    for (const [id, cached] of excess > 0 ? [...this.#cached].slice(0, -1) : []) {
      if (excess <= 0 || cached.users > 0) continue;
      excess -= cached.bytes ?? 0;
      this.#delete(id, cached);
    }
  }

  #delete(id: string, { checkout }: Cached): void {
    this.#cached.delete(id);
    const deleted = this.beforeDeleting(checkout).then(() =>
      rm(checkout.folder, { recursive: true, force: true, maxRetries: 3 }),
    );
    // A folder that is left fails the next restore, which then deletes it again.
    this.#leaving.set(
      id,
      deleted.catch(() => {}).finally(() => this.#leaving.delete(id)),
    );
  }
}
