/** The argument that narrows a search to a file, a folder or a glob. */
import type { FileInfo } from '../graph/model.js';
import type { Snapshot } from '../graph/snapshot.js';
import { compileGlobs } from '../workspace/globs.js';
import { InputError } from '../workspace/input-error.js';
import { allFiles, filesAt, findFiles } from './file-lookup.js';
import { quoted } from './wording.js';

export function pathFilter(snapshot: Snapshot, path: string | undefined): (file: FileInfo) => boolean {
  if (path === undefined) return () => true;
  // A folder such as `app/[id]` looks like a pattern.
  if (/[*?{[]/.test(path) && filesAt(snapshot, path).length === 0) {
    const selects = compileGlobs([path]);
    if (allFiles(snapshot).some((file) => selects(file.path))) return (file) => selects(file.path) === true;
    throw new InputError('unknown_file', `No indexed file matches ${quoted(path)}; widen the pattern or leave it out.`);
  }
  const files = new Set(findFiles(snapshot, path));
  return (file) => files.has(file);
}
