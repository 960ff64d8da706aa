export interface Progress {
  /** The last two follow the index: files' text for search and documents, and git's history. */
  readonly phase: 'scanning' | 'parsing' | 'linking' | 'reading' | 'history';
  /** Files, or commits for `history`. Both are 0 while scanning. */
  readonly done: number;
  readonly total: number;
}

export type ProgressListener = (progress: Progress) => void;

// Long enough to cost nothing, short enough that a handshake or a cancellation is answered at once.
const SLICE_MS = 25;

/** Lets long synchronous work give the event loop a turn now and then. */
export class Pacer {
  #sliceStart = performance.now();

  constructor(private readonly signal: AbortSignal) {}

  get isDue(): boolean {
    return performance.now() - this.#sliceStart >= SLICE_MS;
  }

  /** Stops waiting for work once the indexer has been closed. */
  unlessClosed<T>(work: Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      const stop = (): void => reject(this.signal.reason as Error);
      this.signal.addEventListener('abort', stop, { once: true });
      void work.then(resolve, reject).finally(() => this.signal.removeEventListener('abort', stop));
    });
  }

  /** Throws once the indexer has been closed. */
  async pause(): Promise<void> {
    await new Promise((resolve) => setImmediate(resolve));
    this.signal.throwIfAborted();
    this.#sliceStart = performance.now();
  }
}
