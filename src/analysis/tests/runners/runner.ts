/** What a plan needs of a language's tools. A new runner is a file that exports a `Runner`, and a line in `index.ts`. */
import type { CodeSymbol, FileInfo } from '../../../graph/model.js';
import type { Checkout } from '../checkout.js';

export interface Command {
  /** Runs from the root in a POSIX shell, and leaves the shell's folder as it was. */
  readonly line: string;
  /** The selected tests that it is there for. */
  readonly tests: readonly CodeSymbol[];
}

/** One runner in one folder with one set of options. Each method gives commands that run at least the given tests. */
export interface Suite {
  /** Equal for the files that can share a command. */
  readonly key: string;
  readonly folder: string;
  /** As exactly as the runner allows. A file's own symbol stands for all of it. */
  commandsFor(tests: readonly CodeSymbol[]): Command[];
  /** The lines that run every test in or below these folders, which may be its own. */
  linesForFolders(folders: readonly string[]): string[];
  /** What a user should know about its commands. */
  readonly note?: string;
}

/** Undefined for a test file that is not this runner's. */
export type Runner = (checkout: Checkout, file: FileInfo) => Suite | undefined;

export interface Check {
  readonly kind: 'build' | 'lint';
  readonly line: string;
}

export interface Toolchain {
  /** The first that takes a file runs it. */
  readonly runners: readonly Runner[];
  /** For changed source and configuration, some of which may be gone. `isBrief` asks for folders in place of lists. */
  checksFor(checkout: Checkout, paths: readonly string[], isBrief: boolean): Check[];
}
