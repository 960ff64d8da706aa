/**
 * What is asked of a compiler: where is the name at this place declared?
 *
 * Invariant: knows nothing of the graph. Paths are workspace paths, lines and columns start at 1, and columns count
 * UTF-16 units.
 */
import type { WorkspaceConfig } from '../workspace/config.js';
import { pathWithin } from '../workspace/paths.js';

export interface NamePlace {
  readonly line: number;
  readonly column: number;
  /** As it is written there. Empty for a declaration that has no name. */
  readonly name: string;
}

export interface AskedPlace extends NamePlace {
  /** The asker believes that a dependency declares it. A driver may use that to be quick. */
  readonly seemsExternal?: boolean;
}

export interface Definition extends NamePlace {
  readonly path: string;
}

export interface Resolution {
  /** The declarations in the workspace, after imports and re-exports. */
  readonly definitions: readonly Definition[];
  /** Declarations that only hand the name on, such as `exports.f = f`. */
  readonly forwarders?: readonly Definition[];
  /** Whether a dependency or the standard library declares it. */
  readonly isExternal: boolean;
}

export interface FileQuestions {
  readonly path: string;
  readonly places: readonly AskedPlace[];
}

export interface FileAnswers {
  readonly path: string;
  /** One for each place that was asked about; null where the compiler does not know. */
  readonly resolutions: readonly (Resolution | null)[];
}

export interface CompilerJob {
  readonly root: string;
  readonly config: WorkspaceConfig;
  /** Every source file that the compiler may need, asked about or not. */
  readonly sources: readonly string[];
  readonly questions: readonly FileQuestions[];
  /** Where helper programs are built; undefined when nothing may be kept. */
  readonly cacheFolder: string | undefined;
  /** A program that says nothing for this long is taken to hang. */
  readonly silenceLimitMs: number;
  readonly signal: AbortSignal;
}

export interface Compiler {
  /** As users call it, with its version where that is known without running it. */
  readonly name: string;
  /** Leaves out the files that the compiler does not build. No process outlives the iteration. */
  answer(job: CompilerJob): AsyncIterable<FileAnswers>;
}

/** What is missing, and the command that adds it. */
export interface MissingCompiler {
  readonly missing: string;
}

export interface SearchPlaces {
  readonly root: string;
  /** The folder of Sextant's own built files. */
  readonly distFolder: string;
}

export type CompilerFinder = (places: SearchPlaces) => Compiler | MissingCompiler;

const INSTALLED = /(?:^|\/)(?:node_modules|site-packages|dist-packages)\//;

/** Undefined for a file outside the workspace, or of a dependency that is installed inside it. */
export function ownPathOf(root: string, absolute: string): string | undefined {
  const path = pathWithin(root, absolute);
  return path === undefined || INSTALLED.test(path) ? undefined : path;
}
