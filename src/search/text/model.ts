/** What both engines of text search are asked, and what they find. Paths are relative to the folder, with `/`. */

export interface TextPattern {
  readonly source: string;
  readonly isFixed: boolean;
  readonly ignoresCase: boolean;
}

/** Which files a walk reaches. It follows no link, and never enters `.git`. */
export interface Reach {
  /** A real path. */
  readonly folder: string;
  /** The name of the one file in it that is meant, ignored or not. */
  readonly only?: string | undefined;
  readonly isRecursive: boolean;
  readonly includesIgnored: boolean;
}

export interface TextQuery {
  readonly pattern: TextPattern;
  readonly reach: Reach;
  readonly glob: string | undefined;
  /** How many matches of each file to locate. The rest are only counted. */
  readonly located: number;
}

export interface FileMatches {
  readonly path: string;
  /** Of matching lines. */
  readonly count: number;
  readonly lines: readonly number[];
  /** Where each of those lines first matches, in bytes of UTF-8 from 0. */
  readonly starts: readonly number[];
}

export interface Scan {
  readonly files: readonly FileMatches[];
  /** Files and folders that could not be searched. */
  readonly unread: readonly string[];
}
