/** What the compiler tier tells its users. These types are part of the library. */

export interface TypingProgress {
  readonly phase: 'typing';
  /** Files of the language that is being typed. */
  readonly done: number;
  readonly total: number;
}

export interface TierProblem {
  /** `unavailable`: the workspace is not trusted or a compiler is missing. `failed`: one crashed or hung. */
  readonly state: 'unavailable' | 'failed';
  /** One line. */
  readonly message: string;
}

export interface TierReport {
  /** How many files are typed now. */
  readonly files: number;
  /** How many this run typed. */
  readonly checked: number;
  readonly problems: readonly TierProblem[];
}

export interface ImportReport {
  /** The program that made the index. */
  readonly indexer: string;
  /** How many documents were merged. */
  readonly imported: number;
  /** Documents whose files have changed since the index was made. */
  readonly stale: readonly string[];
  /** How many documents name a file that Sextant does not index. */
  readonly unknown: number;
}
