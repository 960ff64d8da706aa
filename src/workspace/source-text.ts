/**
 * Reads the files of a workspace.
 *
 * Invariant: nothing here throws, waits on a pipe or follows a link out of the root.
 */
import { lstatSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { decodeText } from './decoding.js';
import { readStart } from './file-bytes.js';
import { hasGeneratedHeader, hasMinifiedName, isPackedScript } from './machine-made.js';
import { baseNameOf, pathWithin } from './paths.js';
import { sha256Of } from './strings/sha256.js';

export type SkipReason =
  | 'binary'
  | 'minified'
  | 'oversized'
  | 'unreadable'
  | 'link-outside-root'
  | 'broken-link'
  | 'special-file'
  | 'linked-worktree';

export interface SourceText {
  readonly text: string;
  /** Of the decoded text, so the same however the file was saved. */
  readonly hash: string;
  /** Whether its header says that a program wrote it. */
  readonly generated: boolean;
}

// Room for the lock file of a large monorepo.
const MAX_MANIFEST_BYTES = 64 * 1024 * 1024;
const SHEBANG_BYTES = 512;

function read(root: string, path: string, maxBytes: number, wanted = maxBytes): string | { skipped: SkipReason } {
  try {
    const file = realpathSync.native(join(root, path));
    const inside = pathWithin(root, file) ?? pathWithin(realpathSync.native(root), file);
    if (inside === undefined) return { skipped: 'link-outside-root' };
    const stats = lstatSync(file);
    if (!stats.isFile()) return { skipped: 'special-file' };
    if (stats.size > maxBytes) return { skipped: 'oversized' };
    return decodeText(readStart(file, Math.min(stats.size, wanted))) ?? { skipped: 'binary' };
  } catch {
    return { skipped: 'unreadable' };
  }
}

export function readSource(root: string, path: string, maxBytes: number): SourceText | { skipped: SkipReason } {
  return sourceOf(path, () => read(root, path, maxBytes));
}

export function sourceOf(
  path: string,
  textOf: () => string | { skipped: SkipReason },
): SourceText | { skipped: SkipReason } {
  if (hasMinifiedName(path)) return { skipped: 'minified' };
  const text = textOf();
  if (typeof text !== 'string') return text;
  if (isPackedScript(path, text)) return { skipped: 'minified' };
  const hash = sha256Of(text, 32);
  return { text, hash, generated: hasGeneratedHeader(text) };
}

/** The text of a manifest or a settings file, however it is laid out. */
export function readText(root: string, path: string): string | undefined {
  const text = read(root, path, MAX_MANIFEST_BYTES);
  return typeof text === 'string' ? text : undefined;
}

// Quotes group words only in the value of a variable.
const SHEBANG_WORD = /\w+=(?:"[^"]*"|'[^']*')|[^\s"']+/g;
const ENV_OPTIONS_WITH_VALUE = new Set(['-u', '--unset', '-C', '--chdir', '-P']);

/** The program that a script's first line names, such as `node` or `python3.11`. */
export function interpreterOf(root: string, path: string): string | undefined {
  const start = read(root, path, Infinity, SHEBANG_BYTES);
  return typeof start === 'string' ? interpreterIn(start) : undefined;
}

export function interpreterIn(text: string): string | undefined {
  const line = /^#!(.*)/.exec(text)?.[1];
  const words = line?.replace(/\s(?:-[iv]*S|--split-string=)/, ' ').match(SHEBANG_WORD) ?? [];
  for (let index = 0; index < words.length; index++) {
    const word = words[index] ?? '';
    const program = baseNameOf(word.replaceAll('\\', '/')).replace(/\.exe$/i, '');
    if (ENV_OPTIONS_WITH_VALUE.has(word)) index++;
    else if (program !== 'env' && !/^-|^\w+=/.test(word)) return program || undefined;
  }
  return undefined;
}
