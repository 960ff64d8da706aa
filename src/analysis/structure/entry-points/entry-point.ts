import type { ModuleHost } from '../../../facts/modules.js';
import type { Snapshot } from '../../../graph/snapshot.js';

/** From the best place to start reading. `library` is what a package offers first, and `export` the rest of it. */
export const ENTRY_KINDS = ['program', 'library', 'export', 'script'] as const;

export interface EntryPoint {
  readonly path: string;
  readonly kind: (typeof ENTRY_KINDS)[number];
  /** What makes it one, in a few words. */
  readonly why: string;
  /** Set for a command that is named like its package, which is most likely the product. */
  readonly isNamesake?: boolean | undefined;
  /** The function that is run, where one is named. */
  readonly functionName?: string | undefined;
}

export type EntryFinder = (host: ModuleHost, snapshot: Snapshot) => EntryPoint[];
