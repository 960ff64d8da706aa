/**
 * Writes command lines.
 *
 * Invariant: whatever comes from the repository reaches the program as one literal argument, and never as an option.
 */
import { posix } from 'node:path';
import { escapedForPattern } from '../../../workspace/strings/escapes.js';

export function quote(word: string): string {
  return /^[\w@%+:,./-][\w@%+=:,./-]*$/.test(word) && !/^\w+=/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

/** A workspace path as a program in `folder` takes it. Some read their arguments from a file named after an `@`. */
export function pathFrom(folder: string, path: string): string {
  const relative = posix.relative(`/${folder}`, `/${path}`) || '.';
  return /^[-@+]/.test(relative) ? `./${relative}` : relative;
}

/** `variables` are set for the program alone. */
export function lineIn(
  folder: string,
  words: readonly string[],
  variables: Readonly<Record<string, string>> = {},
): string {
  const settings = Object.entries(variables).map(([name, value]) => `${name}=${quote(value)}`);
  const line = [...settings, ...words.map(quote)].join(' ');
  return folder === '' ? line : `(cd ${quote(pathFrom('', folder))} && ${line})`;
}

/** A backtick is spelled out, since a package manager hands the arguments of a script to a second shell. */
export function escapePattern(text: string): string {
  return escapedForPattern(text).replaceAll('`', '\\x60');
}

export function anyOf(patterns: readonly string[]): string {
  const distinct = [...new Set(patterns)];
  return distinct.length === 1 ? distinct.join('') : `(${distinct.join('|')})`;
}
