/** What embedding is given and reports, on one machine and on a team server alike. */
import type { Embedder } from '../../search/models/embedder.js';
import type { ModelSetting, Settings } from '../../toolchain/settings/settings.js';

/** Whose models a repository uses: the user's, or on a team server the operator's. */
export interface Models {
  settings(): Settings;
  embedderFor(setting: ModelSetting): Promise<Embedder>;
}

/** `off` is without a model, and `pending` has chunks to embed while nothing is embedding them. */
export type Phase = 'off' | 'pending' | 'indexing' | 'indexed' | 'stopping' | 'stopped' | 'error';

export interface Counts {
  readonly chunks: number;
  readonly embedded: number;
  /** Those that the model gives no vector for. */
  readonly refused?: number | undefined;
}

export interface EmbeddingStatus extends Partial<Counts> {
  readonly phase: Phase;
  readonly model?: string | undefined;
  /** Whether a team server's workers see to it, so that no command of the reader's would help. */
  readonly isManaged?: boolean | undefined;
  readonly error?: string | undefined;
}
