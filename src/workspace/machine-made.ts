/** Signs, in a file's text, that a program wrote it. */

const HEADER_SIZE = 8192;
const LEADING_COMMENTS = /^(?:\s+|(?:\/\/|#)[^\n]*|\/\*[^]*?\*\/|<!--[^]*?-->)*/;
// Both must open a comment line: the header of a generator mentions the same words in passing.
const GENERATED_TAG = /^[ \t/*#!<-]*(?:@generated\b|auto-?generated\s*\/?>)/m;
const GENERATED_NOTICE =
  /^[ \t/*#!<-]*(?:do not edit\W+)?(?:code |(?:this )?(?:file|code) (?:is|was|has been) )?(?:auto-?|automatically |machine[ -])?generated\b/im;
const HANDS_OFF = /\b(?:do not|don't) (?:\w+ )?(?:edit|modify)\b/i;

export function hasGeneratedHeader(text: string): boolean {
  const comments = LEADING_COMMENTS.exec(text.slice(0, HEADER_SIZE))?.[0] ?? '';
  return GENERATED_TAG.test(comments) || (HANDS_OFF.test(comments) && GENERATED_NOTICE.test(comments));
}

const SCRIPT_NAME = /\.[cm]?js$/i;
const MINIFIED_NAME = /\.min\.(?:[cm]?js|css)$/i;
// Some minifiers break their output into lines of about 500 characters.
const LONG_LINE = 400;
// A smaller file adds too few symbols to be noise.
const MIN_PACKED_SIZE = 4096;
// Minified code has a statement every few dozen characters; tables and encoded data have almost none.
const MAX_CHARACTERS_A_STATEMENT = 200;
const STRING_LITERAL = /"[^"\n]*"|'[^'\n]*'|`[^`\n]*`/g;
const PACKED_STATEMENT = /[;{}](?:var|let|const|return|if|for|function)\b|[=(,:]function\b|\)(?:=>|\{)/g;

export function hasMinifiedName(path: string): boolean {
  return MINIFIED_NAME.test(path);
}

/** JavaScript that is mostly long lines of statements. Long lines of data do not count. */
export function isPackedScript(path: string, text: string): boolean {
  if (text.length < MIN_PACKED_SIZE || !SCRIPT_NAME.test(path)) return false;
  let packed = 0;
  for (const line of text.split('\n')) {
    if (line.length < LONG_LINE) continue;
    const statements = line.replace(/\\./g, '').replace(STRING_LITERAL, '""').match(PACKED_STATEMENT)?.length ?? 0;
    if (statements * MAX_CHARACTERS_A_STATEMENT >= line.length) packed += line.length;
  }
  return packed > text.length / 2;
}
