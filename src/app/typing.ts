/** A repository's use of the compiler tier. It is loaded only by those who ask for it. */
import type { Snapshot } from '../graph/snapshot.js';
import type { Indexer } from '../indexer/indexer.js';
import { BackgroundTyping } from '../indexer/typed/background.js';
import { CompilerTier } from '../indexer/typed/compiler-tier.js';
import { importScip } from '../indexer/typed/import-scip.js';
import type { ImportReport, OpenOptions, TierProblem, TierReport, WaitOptions } from './types.js';

export class Typing {
  readonly #tier: CompilerTier;
  readonly #background: BackgroundTyping | undefined;
  readonly #closing = new AbortController();

  constructor(
    private readonly indexer: Indexer,
    cacheFolder: string | undefined,
    { typed, onTierProblem = () => {} }: OpenOptions,
  ) {
    this.#tier = new CompilerTier(indexer, { cacheFolder });
    this.#background = typed ? new BackgroundTyping(this.#tier, onTierProblem) : undefined;
  }

  get problems(): readonly TierProblem[] {
    return (this.#background ?? this.#tier).problems;
  }

  notice({ files }: Snapshot): void {
    this.#background?.notice(files);
  }

  complete(onProgress: WaitOptions['onProgress']): Promise<TierReport> {
    return this.#tier.complete(onProgress);
  }

  importScip(file: string): Promise<ImportReport> {
    return importScip(this.indexer, file, this.#closing.signal);
  }

  close(): Promise<void> {
    this.#closing.abort(new Error('The index has been closed.'));
    this.#background?.stop();
    return this.#tier.close();
  }
}
