/**
 * The repositories that a process has open. It knows nothing of who may see them.
 *
 * Invariant: until `close`, one that is in use is never closed. So the limit is exceeded only while more than that many
 * are in use at once.
 */
import { logStackIfDebugging } from '../errors.js';
import type { IndexedRepository } from '../indexed-repository.js';

// Each holds a graph in memory and a watch on every folder.
const DEFAULT_LIMIT = 8;

interface Held {
  readonly repository: IndexedRepository;
  users: number;
}

/** What answering a call needs of them. */
export type Opener = Pick<OpenRepositories, 'cacheFolder' | 'isOpen' | 'use'> & { readonly isManaged?: boolean };

export class OpenRepositories {
  /** By root, the least recently used first. */
  readonly #held = new Map<string, Held>();
  readonly #closing = new Map<string, Promise<void>>();
  #isClosed = false;

  constructor(
    private readonly open: (root: string) => IndexedRepository,
    private readonly limit = DEFAULT_LIMIT,
    /** The one that they use. */
    readonly cacheFolder?: string | undefined,
  ) {}

  isOpen(root: string): boolean {
    return this.#held.has(root);
  }

  /** Holds one that was opened elsewhere, as if it were always in use. */
  keep(repository: IndexedRepository): void {
    if (!this.isOpen(repository.root)) this.#held.set(repository.root, { repository, users: 1 });
  }

  /** `root` is a real path. */
  async use<Result>(root: string, work: (repository: IndexedRepository) => Promise<Result>): Promise<Result> {
    // What it is saving spares its successor the work.
    while (this.#closing.has(root)) await this.#closing.get(root);
    if (this.#isClosed) throw new Error('The index has been closed.');
    const held = this.#held.get(root) ?? { repository: this.open(root), users: 0 };
    this.#held.set(root, held);
    held.users++;
    this.#trim();
    try {
      return await work(held.repository);
    } finally {
      held.users--;
      if (this.#held.delete(root)) this.#held.set(root, held);
      this.#trim();
    }
  }

  /** Closes one that nobody is using, so that its folder can be deleted. */
  async drop(root: string): Promise<void> {
    const held = this.#held.get(root);
    if (held?.users === 0) this.#close(root, held);
    await this.#closing.get(root);
  }

  /** Calls that are waiting reject. */
  async close(): Promise<void> {
    this.#isClosed = true;
    const closed = [...this.#held.values()].map(({ repository }) => repository.close());
    this.#held.clear();
    // One that fails must not let the process end before the others have saved.
    await Promise.allSettled([...closed, ...this.#closing.values()]);
    await Promise.all(closed);
  }

  #trim(): void {
    for (const [root, held] of this.#held) {
      if (this.#held.size <= this.limit) return;
      if (held.users === 0) this.#close(root, held);
    }
  }

  #close(root: string, { repository }: Held): void {
    this.#held.delete(root);
    // No call is waiting for this, and an index that was not saved is only made again.
    const closed = repository.close().catch(logStackIfDebugging);
    this.#closing.set(
      root,
      closed.finally(() => this.#closing.delete(root)),
    );
  }
}
