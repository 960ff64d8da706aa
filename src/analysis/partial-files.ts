/** The files with syntax errors, and which of them could hide a name. */
import type { KeysOf } from '../graph/file-set.js';
import type { FileInfo } from '../graph/model.js';
import type { Snapshot } from '../graph/snapshot.js';
import { escapedForPattern } from '../workspace/strings/escapes.js';

// Past this many, a file is assumed to mention a name and is not read.
const MAX_FILES_READ = 200;

const PARTIAL = 1;
const NO_KEYS = new Int32Array();
const PARTIAL_KEYS: KeysOf = ({ info }) => (info.errorLines.length > 0 ? Int32Array.of(PARTIAL) : NO_KEYS);

export function partialFiles({ files }: Snapshot): readonly FileInfo[] {
  return files.having(PARTIAL_KEYS, PARTIAL).map(({ info }) => info);
}

/** Matches a name where it is a whole word. */
export function wordPattern(name: string): RegExp {
  const escaped = escapedForPattern(name);
  return new RegExp(`(?<![\\p{ID_Continue}$])${escaped}(?![\\p{ID_Continue}$])`, 'u');
}

/** The files with syntax errors whose text has the name. */
export function filesThatMayHide(snapshot: Snapshot, name: string, family?: string): FileInfo[] {
  const files = partialFiles(snapshot).filter((file) => family === undefined || file.family === family);
  if (files.length === 0) return [];
  let word: RegExp | undefined;
  const mentions = (line: string): boolean => line.includes(name) && (word ??= wordPattern(name)).test(line);
  return files.filter((file, position) => position >= MAX_FILES_READ || snapshot.linesOf(file.path).some(mentions));
}
