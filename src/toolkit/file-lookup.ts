/** From a path as someone writes it to indexed files, or to the reason why there are none. */
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { formatOf } from '../analysis/documents/formats.js';
import { textFormatOf } from '../analysis/documents/outlines/formats.js';
import { hashText } from '../facts/hash.js';
import type { KeysOf } from '../graph/file-set.js';
import type { FileInfo } from '../graph/model.js';
import type { Snapshot } from '../graph/snapshot.js';
import { dialectOf, LANGUAGES } from '../languages/index.js';
import { InputError } from '../workspace/input-error.js';
import { nearestName } from '../workspace/nearest-name.js';
import { baseNameOf, folderOf, isWithin, toWorkspacePath } from '../workspace/paths.js';
import { quoted, someOf } from './wording.js';

const MAX_LISTED_FILES = 8;

export function allFiles(snapshot: Snapshot): FileInfo[] {
  return snapshot.files.all().map(({ info }) => info);
}

/** A file is found under each folder above it, and under its own name. */
const PATH_KEYS: KeysOf = ({ info: { path } }) => {
  const keys = new Set([hashText(baseNameOf(path))]);
  for (let folder = folderOf(path); folder !== ''; folder = folderOf(folder)) keys.add(hashText(folder));
  return Int32Array.from(keys).sort();
};

function filesUnderKey(snapshot: Snapshot, text: string): FileInfo[] {
  return snapshot.files.having(PATH_KEYS, hashText(text)).map(({ info }) => info);
}

/** At any depth. */
export function filesBelow(snapshot: Snapshot, folder: string): FileInfo[] {
  if (folder === '') return allFiles(snapshot);
  return filesUnderKey(snapshot, folder).filter(({ path }) => path.startsWith(`${folder}/`));
}

export function workspacePathOf(snapshot: Snapshot, input: string): string {
  return snapshot.files.get(input) ? input : toWorkspacePath(snapshot.status.root, input.trim());
}

function kindOnDisk(snapshot: Snapshot, path: string): 'file' | 'folder' | undefined {
  try {
    return statSync(join(snapshot.status.root, path)).isDirectory() ? 'folder' : 'file';
  } catch {
    return undefined;
  }
}

export function existsOnDisk(snapshot: Snapshot, path: string): boolean {
  return kindOnDisk(snapshot, path) !== undefined;
}

/** The file at a path, the files in a folder, or else the files whose paths end that way. */
export function filesAt(snapshot: Snapshot, input: string): FileInfo[] {
  const path = workspacePathOf(snapshot, input);
  const exact = snapshot.files.get(path);
  if (exact) return [exact.info];
  const inFolder = filesBelow(snapshot, path);
  // A file that exists and is not indexed must not be taken for its namesake in another folder.
  if (inFolder.length > 0 || kindOnDisk(snapshot, path)) return inFolder;
  return filesUnderKey(snapshot, baseNameOf(path)).filter((file) => file.path.endsWith(`/${path}`));
}

/** Why nothing is indexed at a path. */
export function notIndexed(snapshot: Snapshot, input: string): InputError {
  const path = workspacePathOf(snapshot, input);
  const fail = (why: string): InputError => new InputError('not_indexed', `${quoted(input)} ${why}.`);
  const skipped = snapshot.status.skipped.find((each) => isWithin(path, each.path));
  if (skipped) {
    const setting = skipped.reason === 'oversized' ? ', or raise the size limit in .sextant.yaml' : '';
    return fail(`was skipped (${skipped.reason}); read it as text${setting}`);
  }
  const kind = kindOnDisk(snapshot, path);
  if (kind === 'folder') return fail('holds no indexed source; check .gitignore and the rules in .sextant.yaml');
  const format = kind && formatOf(path);
  if (format) {
    const tools = `file_outline, read_symbol and ${format.isProse ? 'get_doc_section' : 'get_config_entries'}`;
    return fail(`is a document, not code; ${tools} read it, unless .gitignore or .sextant.yaml leaves it out`);
  }
  if (kind && dialectOf(path, () => undefined))
    return fail('is not indexed, because .gitignore or .sextant.yaml leaves it out; change that, or read it as text');
  if (kind) {
    const remedy = textFormatOf(path) ? 'file_outline and read_symbol read it as text' : 'read it as text';
    return fail(`is not in an indexed language (${LANGUAGES.map(({ name }) => name).join(', ')}); ${remedy}`);
  }

  const paths = allFiles(snapshot).map((file) => file.path);
  const name = nearestName(baseNameOf(path).slice(0, 80), [...new Set(paths.map(baseNameOf))]);
  const similar = paths.filter((each) => baseNameOf(each) === name);
  const remedy = name ? `did you mean ${someOf(similar, 3)}?` : 'give a path relative to the root.';
  return new InputError('unknown_file', `There is no file ${quoted(input)}; ${remedy}`);
}

/** Like `filesAt`, but there must be some. */
export function findFiles(snapshot: Snapshot, input: string): FileInfo[] {
  const files = filesAt(snapshot, input);
  if (files.length === 0) throw notIndexed(snapshot, input);
  return files;
}

export function findFile(snapshot: Snapshot, input: string): FileInfo {
  const files = findFiles(snapshot, input);
  const path = workspacePathOf(snapshot, input);
  const isFolder = files.every((file) => file.path !== path && isWithin(file.path, path));
  if (files[0] && files.length === 1 && !isFolder) return files[0];
  const cause = isFolder ? 'is a folder, which get_symbol_context describes' : `names ${files.length} files`;
  const paths = files.map((file) => file.path);
  throw new InputError('ambiguous_file', `${quoted(input)} ${cause}; give one of: ${someOf(paths, MAX_LISTED_FILES)}.`);
}
