import type { Texts } from '../workspace/texts.js';
import type { FileInfo } from './model.js';

/** A file on disk is no longer the one that was indexed. Refreshing and asking again puts that right. */
export class StaleSourceError extends Error {
  constructor(readonly path: string) {
    super(`${path} changed while it was being read.`);
  }
}

// Enough for the files of many answers, and small beside the graph.
const MAX_CACHED_CHARACTERS = 16_000_000;

/** Reads source by its indexed hash, so that lines and text always belong together. */
export class SourceLines {
  /** One version of each file, or a stream of edits would fill it with text that is gone. */
  readonly #byPath = new Map<string, { hash: string; lines: readonly string[]; size: number }>();
  #size = 0;

  constructor(private readonly texts: Texts) {}

  of({ path, hash }: Pick<FileInfo, 'path' | 'hash'>): readonly string[] {
    const known = this.#byPath.get(path);
    if (known?.hash === hash) return known.lines;
    const source = this.texts.source(path, Infinity);
    if (!('text' in source) || source.hash !== hash) throw new StaleSourceError(path);
    const lines = source.text.replace(/\n$/, '').split('\n');
    this.forget(path);
    for (const [oldest, { size }] of this.#byPath) {
      if (this.#size + source.text.length <= MAX_CACHED_CHARACTERS) break;
      this.#byPath.delete(oldest);
      this.#size -= size;
    }
    this.#byPath.set(path, { hash, lines, size: source.text.length });
    this.#size += source.text.length;
    return lines;
  }

  forget(path: string): void {
    this.#size -= this.#byPath.get(path)?.size ?? 0;
    this.#byPath.delete(path);
  }
}
