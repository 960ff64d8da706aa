/** How each family writes comments and strings, for the analyses that read source without parsing it. */

export interface Lexicon {
  /** The sources of patterns, without groups. */
  readonly comment: string;
  readonly string: string;
  /** Comments that the toolchain reads. */
  readonly directive?: RegExp;
  readonly hasSignificantIndentation?: true;
  readonly hasTemplatesAndPatterns?: true;
}

const SLASH_COMMENT = String.raw`\/\/.*|\/\*[^]*?\*\/`;
const DOUBLE_QUOTED = String.raw`"(?:[^"\\\n]|\\[^])*"`;
const QUOTED = String.raw`${DOUBLE_QUOTED}|'(?:[^'\\\n]|\\[^])*'`;
const MULTILINE_QUOTED = String.raw`"(?:[^"\\]|\\[^])*"`;
const TEXT_BLOCK = String.raw`"""[^]*?(?<!\\)(?:\\\\)*"""`;
// A lone apostrophe is a lifetime, or stands between digits.
const CHARACTER = String.raw`'(?:[^'\\\n]|\\.[^'\n]{0,8})'`;

/** Java, Kotlin, C and C++. */
const BRACED: Lexicon = { comment: SLASH_COMMENT, string: `${TEXT_BLOCK}|${DOUBLE_QUOTED}|${CHARACTER}` };

const LEXICONS: Readonly<Record<string, Lexicon>> = {
  typescript: { comment: SLASH_COMMENT, string: QUOTED, directive: /^\/\/\/ *</, hasTemplatesAndPatterns: true },
  go: { comment: SLASH_COMMENT, string: `${QUOTED}|\`[^\`]*\``, directive: /^\/\/(?:go:|export )|#include|#cgo/ },
  python: {
    comment: '#.*',
    string: String.raw`[rRuU]?(?:${TEXT_BLOCK}|'''[^]*?(?<!\\)(?:\\\\)*''')|${QUOTED}`,
    hasSignificantIndentation: true,
  },
  csharp: { comment: SLASH_COMMENT, string: String.raw`@\$?"(?:[^"]|"")*"|${BRACED.string}` },
  rust: { comment: SLASH_COMMENT, string: `r#+"[^]*?"#+|r"[^"]*"|${MULTILINE_QUOTED}|${CHARACTER}` },
  php: { comment: String.raw`${SLASH_COMMENT}|#(?!\[).*`, string: QUOTED },
  ruby: {
    comment: String.raw`#(?!\{).*|(?<![^\n])=begin\b[^]*?\n=end`,
    string: QUOTED,
    directive: /^# *frozen_string/,
  },
};

export function lexiconOf(family: string): Lexicon {
  return LEXICONS[family] ?? BRACED;
}
