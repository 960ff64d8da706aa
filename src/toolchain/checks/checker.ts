/**
 * Whatever finds problems in files: a language server, a linter, a scanner, or Sextant itself.
 *
 * Invariant: a file that was asked about, and that no gap names, has been checked in full. So a checker that cannot
 * be sure of that gives a gap, or throws.
 */

export type Severity = 'error' | 'warning' | 'info';

export interface Finding {
  /** A workspace path. */
  readonly path: string;
  /** From 1. A finding about a whole file is at line 1. */
  readonly line: number;
  readonly column?: number | undefined;
  /** An error blocks, and the rest advise. So it is for what is wrong, and not for style. */
  readonly severity: Severity;
  readonly rule?: string | undefined;
  /** It never holds a secret's value. */
  readonly message: string;
  /** Whether the line holds a secret, and must not be shown. */
  readonly isSecret?: boolean | undefined;
}

export interface Gap {
  /** The default is all that were asked about. */
  readonly paths?: readonly string[] | undefined;
  /** It could not run, it ran and did not say, or it covered only a part. */
  readonly state: 'unavailable' | 'unconfirmed' | 'partial';
  /** The cause, and the command that puts it right if there is one. */
  readonly reason: string;
}

export interface CheckResult {
  readonly findings: readonly Finding[];
  readonly gaps?: readonly Gap[] | undefined;
}

export interface CheckRequest {
  /** Files that exist and that it covers. There may be thousands. */
  readonly paths: readonly string[];
  /** Whether they are all that it covers, so that it may be given the root instead. */
  readonly isWhole: boolean;
  /** Decoded, with LF line ends. Undefined for a file that is absent or cannot be read. */
  textOf(path: string): string | undefined;
  /** Only for one that `readsOverlay`: the files for which `textOf` gives other text than the disk has. */
  readonly overlaid: readonly string[];
  readonly signal: AbortSignal;
}

export interface Checker {
  /** Lower case, as users write it to switch it off. */
  readonly name: string;
  readonly kind: 'builtin' | 'server' | 'linter' | 'scanner';
  /** The most often that it is worth running: after each edit, at the end of a turn, or in a full scan. */
  readonly when: 'edit' | 'turn' | 'full';
  /** Whether it can execute the repository's code, as through a configuration file or a plugin. */
  readonly needsTrust: boolean;
  /** Whether a change to one file can give it a finding in another. */
  readonly crossesFiles: boolean;
  /** Whether it can check text that is not on the disk. */
  readonly readsOverlay: boolean;
  /** Whether the project wants this file checked by it. It runs nothing, and is asked about every file. */
  covers(path: string): boolean;
  /** Where its program is, or else what is missing and the command that adds it. It runs nothing. */
  locate(): { readonly program: string } | { readonly missing: string };
  /** What it throws makes all the files `unavailable`, with the message as the reason. */
  check(request: CheckRequest): Promise<CheckResult>;
}

/** A formatter, or a linter's safe fixes. */
export interface Rewriter extends Pick<Checker, 'name' | 'covers' | 'locate'> {
  readonly kind: 'format' | 'fix';
  /** Gives the bytes that the file should have. It never writes the file itself. What it throws changes nothing. */
  rewrite(path: string, bytes: Uint8Array, signal: AbortSignal): Promise<Uint8Array>;
}

/** What the tables of checkers are given. They are made anew whenever a file has changed, so that must be cheap. */
export interface CheckedWorkspace {
  readonly root: string;
  /** Whether the file set has it. Ignored files are not in it. */
  has(path: string): boolean;
  textOf(path: string): string | undefined;
}
