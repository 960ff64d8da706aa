/** What makes a word look like code, or like a path. */

/** `getUser`, `get_user`, `UserStore` and `HTTPServer` cannot be English. `user`, `User` and `URLs` can. */
export function isIdentifierShaped(name: string): boolean {
  return /\p{Ll}\d*\p{Lu}|\p{Lu}{2}\p{Ll}{2}|[\p{L}\d]_+[\p{L}\d]|^_+\p{L}/u.test(name);
}

const FILE_EXTENSION = /\.(?:[cm]?[jt]sx?|pyi?|go|mdx?|markdown|ya?ml|tmpl|gotmpl|gohtml|tpl|sh|json|toml)$/;

/** The path that a word is, without a line number or punctuation around it. A URL is none. */
export function pathIn(word: string): string | undefined {
  const [, path] = /^[("'[]*([\w@./+-]+?)(?::\d+(?:[-:]\d+)?|#[\w.-]+)?[)"'\],;:.]*$/.exec(word) ?? [];
  return path !== undefined && FILE_EXTENSION.test(path) && !/^\.\w+$/.test(path) ? path : undefined;
}

// Longer than any path, and short enough to keep matching linear.
const MAX_WORD_LENGTH = 200;

export function wordsIn(text: string): string[] {
  return text.split(/\s+/).filter((word) => word !== '' && word.length <= MAX_WORD_LENGTH);
}

export function lastSegmentOf(name: string): string {
  return name.slice(name.lastIndexOf('.') + 1);
}
