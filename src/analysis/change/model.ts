/** A change, however it was given: the graph before and after it, and what differs. */
import type { CodeSymbol } from '../../graph/model.js';
import type { Snapshot } from '../../graph/snapshot.js';
import type { Content } from '../../workspace/texts.js';

/** At most one way of giving it. With none, it is the current change. */
export interface ChangeRequest {
  readonly diff?: string | undefined;
  readonly files?: readonly string[] | undefined;
  readonly base?: string | undefined;
  readonly head?: string | undefined;
}

/** Lines from 1, both included. Where lines were only taken out, or only put in, `end` is one less than `start`. */
export interface LineRange {
  readonly start: number;
  readonly end: number;
}

/** Any file of the workspace, source or not. */
export interface FileChange {
  readonly path: string;
  /** `named` is a file that the request lists and that has no edit, all of which counts as about to change. */
  readonly status: 'added' | 'modified' | 'removed' | 'renamed' | 'named';
  /** For a renamed file. */
  readonly oldPath?: string;
  readonly isBinary: boolean;
  /** Without context lines. */
  readonly hunks: readonly { readonly before: LineRange; readonly after: LineRange }[];
}

/**
 * The innermost declaration around a changed line; a local or a callback counts as what holds it, unless it is a test.
 * A file's own symbol stands for its changed top-level code. A change to comments or white space alone is none.
 */
export interface SymbolChange {
  readonly status: 'added' | 'changed' | 'removed';
  /** In the snapshot of that side. */
  readonly before: CodeSymbol | undefined;
  readonly after: CodeSymbol | undefined;
  readonly isSignatureChanged: boolean;
}

export interface Change {
  /** What was compared with what, in a few words. */
  readonly label: string;
  readonly before: Snapshot;
  readonly after: Snapshot;
  /** False when `after` is a commit or an unapplied diff, so that commands run now would not test it. */
  readonly isInWorkingTree: boolean;
  /** What each side holds where it is not as the working tree. The graphs give only the text of source. */
  readonly apartFromTree?: Readonly<Record<'before' | 'after', ReadonlyMap<string, Content>>>;
  /** Sorted by path. */
  readonly files: readonly FileChange[];
  /** Sorted by path and line. */
  readonly symbols: readonly SymbolChange[];
}
