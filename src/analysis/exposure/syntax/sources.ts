/** The files that have been read for entry points, kept for as long as their text stays the same. */
import type { FileInfo } from '../../../graph/model.js';
import type { Snapshot } from '../../../graph/snapshot.js';
import type { Span, Step } from './tree.js';

/** Undefined for a text that does not parse. */
export type Reader = (text: string, path: string) => readonly Step[] | undefined;

export class Source {
  #steps: readonly Step[] | undefined;
  readonly #failed = new Set<Reader>();
  #lineStarts: number[] | undefined;

  constructor(
    readonly path: string,
    readonly hash: string,
    readonly text: string,
  ) {}

  stepsBy(read: Reader): readonly Step[] | undefined {
    if (this.#steps || this.#failed.has(read)) return this.#steps;
    try {
      this.#steps = read(this.text, this.path);
    } catch (error) {
      // An expression of thousands of parts overflows the stack.
      if (!(error instanceof RangeError)) throw error;
    }
    if (!this.#steps) this.#failed.add(read);
    return this.#steps;
  }

  textOf({ start, end }: Span): string {
    return this.text.slice(start, end);
  }

  /** Both from 1. */
  placeOf(offset: number): { line: number; column: number } {
    const starts = (this.#lineStarts ??= [0, ...[...this.text.matchAll(/\n/g)].map(({ index }) => index + 1)]);
    let [low, high] = [0, starts.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((starts[middle] ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    return { line: low + 1, column: offset - (starts[low] ?? 0) + 1 };
  }
}

export class Sources {
  readonly #byPath = new Map<string, Source>();
  readonly #matches = new WeakMap<FileInfo, readonly RegExp[]>();

  of(snapshot: Snapshot, { path, hash }: FileInfo): Source {
    let source = this.#byPath.get(path);
    if (source?.hash !== hash)
      this.#byPath.set(path, (source = new Source(path, hash, `${snapshot.linesOf(path).join('\n')}\n`)));
    return source;
  }

  /** Which of its language's patterns a file has. The text is not kept, since most files that are asked are never needed. */
  mentioned(snapshot: Snapshot, file: FileInfo, patterns: readonly RegExp[]): readonly RegExp[] {
    let known = this.#matches.get(file);
    const text = known ? '' : snapshot.linesOf(file.path).join('\n');
    if (!known) this.#matches.set(file, (known = patterns.filter((pattern) => pattern.test(text))));
    return known;
  }

  forgetChanged({ files }: Snapshot): void {
    for (const [path, { hash }] of this.#byPath) if (files.get(path)?.info.hash !== hash) this.#byPath.delete(path);
  }
}
