/** What turns text into vectors, whoever provides it. */

export type Purpose = 'query' | 'document';

export interface Embedder {
  /** Differs whenever the vectors would: another provider, model, size or file of weights. */
  readonly identity: string;
  readonly dimensions: number;
  /** A model that lower-cases its input has learnt prose, and does better on words than on the code's spelling. */
  readonly reads: 'code' | 'words';
  /** How many documents are worth asking for at once. */
  readonly batchSize: number;
  /**
   * Vectors of length one, in the order of the texts. A text that is too long is cut. A query does not wait for the
   * documents that were asked for before it. A text that the model can make nothing of gets a vector of zeros.
   * Throws `ModelError`.
   */
  embed(texts: readonly string[], purpose: Purpose, signal?: AbortSignal): Promise<Float32Array[]>;
}

/** Its message names the cause and the remedy, and holds no key. */
export class ModelError extends Error {
  constructor(
    message: string,
    /** Whether the same request may succeed later, with nothing changed by the user. */
    readonly isPassing: boolean,
  ) {
    super(message);
  }
}

/** The request itself was refused, so a smaller or another one may succeed. */
export class RefusedError extends ModelError {}

/** The model behind a name has changed, so the embedder has to be opened again. */
export class ResizedError extends ModelError {}
