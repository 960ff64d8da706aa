/** Whoever may read a repository reads its jobs' errors, and git and the system name the server's files in theirs. */

const HIDDEN = '…';
const CHECKOUT = /…[\\/](?:[^\s\\/]+[\\/])*?tree[\\/][\w.-]+[\\/]/g;
// In quotes a path may hold spaces. That of a URL follows a word or a slash.
const PATH =
  /(?<=(['"`]))(?:\/|[A-Za-z]:[\\/]).*?(?=\1)|(?<![\w/:.~*\])-])(?:…|[A-Za-z]:)?[\\/][^\s'"`:,;()]*[^\s'"`:,;().]/g;

/** `folders` are the server's own, which may hold any character. A repository's file keeps its relative path. */
export function withoutServerPaths(message: string, folders: readonly string[]): string {
  return [...folders]
    .sort((a, b) => b.length - a.length)
    .reduce((text, folder) => text.replaceAll(folder, HIDDEN), message)
    .replace(CHECKOUT, '')
    .replace(PATH, HIDDEN);
}
