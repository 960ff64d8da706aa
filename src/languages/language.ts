import type { FileFacts } from '../facts/file-facts.js';
import type { LinkRules } from '../facts/link-rules.js';

/** Turns text into facts. It must depend on its two arguments alone, since its results are cached by them. */
export type Extractor = (text: string, dialect: string) => FileFacts | Promise<FileFacts>;

/** All that Sextant knows about one language. Shared code asks a language for a rule; it never tests for its name. */
export interface Language {
  readonly name: string;
  /** File name endings, each with the dialect that the extractor is given. The longest match wins. */
  readonly extensions: Readonly<Record<string, string>>;
  /** The names of files without an extension, in lower case, each with its dialect. */
  readonly fileNames?: Readonly<Record<string, string>>;
  /** Programs that a shebang line can name, each with its dialect. A version number after the name is ignored. */
  readonly interpreters: Readonly<Record<string, string>>;
  /** Formats that embed the language or call into it, and that are not read. Answers name them as a blind spot. */
  readonly unreadExtensions: readonly string[];
  /** The name that users know a dialect by, where that is not the language's. */
  readonly dialectNames?: Readonly<Record<string, string>>;
  /**
   * For the dialects whose files declare something without naming it, the name that it takes from the path. It follows
   * the dialect after a space, so that facts still depend on the text and the dialect alone.
   */
  readonly implicitNames?: Readonly<Record<string, (path: string) => string>>;
  /** Describes the standard containers in the language itself. It is indexed as `rules.preludePath`. */
  readonly prelude: string;
  readonly isTestFile: (path: string) => boolean;
  readonly rules: LinkRules;
}
