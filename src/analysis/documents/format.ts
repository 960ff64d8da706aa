/**
 * What a format makes of a file's text.
 *
 * Invariant: these facts are cached on disk, so they hold names, keys and mentions, and never prose or a value.
 */

export type MentionKind =
  /** A name in a code span, in prose, or in a code block. */
  | 'span'
  | 'word'
  | 'block'
  /** A path that is written out, and the target of a link. */
  | 'path'
  | 'link'
  /** Another entry of the same file, by its key. */
  | 'entry'
  /** A named template, a path below `.Values`, and a chart that is depended on. */
  | 'include'
  | 'value'
  | 'chart';

/** A name as it is written. What it means is decided when a question is asked. */
export interface Mention {
  readonly kind: MentionKind;
  readonly name: string;
  readonly line: number;
  /** Written with brackets after it. */
  readonly isCall?: boolean | undefined;
  /** The only family of languages that it can belong to, as a code block's label tells. */
  readonly family?: string | undefined;
}

export interface EntryFacts {
  readonly kind: string;
  readonly name: string;
  /** Its key in ids. Without one, the key is its parent's, a dot and its name. */
  readonly anchor?: string | undefined;
  /** With the entries inside it. */
  readonly startLine: number;
  readonly endLine: number;
  /** The position of the enclosing entry, which comes earlier, or -1. */
  readonly parent: number;
  /** Left out of outlines, though a query finds it. */
  readonly isDetail?: boolean | undefined;
  readonly mentions: readonly Mention[];
}

export interface DocumentFacts {
  /** In source order. */
  readonly entries: readonly EntryFacts[];
  readonly lineCount: number;
  /** What the file turned out to be, such as `kubernetes` or `compose`. */
  readonly dialect?: string | undefined;
  /** Why entries may be missing. It quotes nothing of the file. */
  readonly problem?: string | undefined;
}

/** A pure function. */
export type DocumentReader = (text: string, path: string) => DocumentFacts;

export interface DocumentFormat {
  readonly name: string;
  /** `get_doc_section` lists prose, and `get_config_entries` the rest. */
  readonly isProse: boolean;
  matches(path: string): boolean;
  /** A parser is large, and testing a path must not load it. */
  load(): Promise<DocumentReader>;
}
