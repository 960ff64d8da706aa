/**
 * Puts something of Sextant's into a user's file, and takes it out again: a server's entry, a block of rules.
 *
 * Invariant: a file is written only if its text changes. The message of an `InputError` continues its name.
 */
import { isTrusted } from '../../toolchain/trust.js';
import { InputError } from '../../workspace/input-error.js';
import { pathWithin } from '../../workspace/paths.js';
import { edit, isTable, valueAt, type Format, type KeyPath } from './formats/format.js';
import { deleteTextFile, targetOf, writeTextFile, type TextFile } from './formats/text-file.js';
import type { Owner } from './places.js';
import { dropReceipt, keepReceipt, originalOf, receiptFor } from './receipts.js';

/** Each gives the text back as it is if there is nothing to do. An empty text stands for no file. */
export interface Addition {
  /** Needed by one that may share its file with a server's entry. */
  readonly name?: string;
  /** What a file that cannot be deleted is left with. */
  readonly blank: string;
  readonly add: (text: string) => string;
  readonly remove: (text: string) => string;
}

export type Outcome = 'added' | 'updated' | 'unchanged' | 'removed' | 'absent';

export interface Writing {
  readonly owner: Owner;
  readonly dryRun: boolean;
}

// Clients keep keys and tokens in the user's files.
const NEW_MODES = { user: 0o600, project: 0o666 };

/** Takes along the tables that held nothing else, unless a comment would go with them. */
export function withoutValue(format: Format, text: string, path: KeyPath): string {
  const left = edit(format, text, path, undefined);
  const parent = path.slice(0, -1);
  const holder = valueAt(format.parse(left), parent);
  if (left === text || !isTable(holder) || Object.keys(holder).length > 0) return left;
  if (parent.length === 0) return /^[\s{}]*$/.test(left) ? '' : left;
  const pruned = withoutValue(format, left, parent);
  const commentMarks = (each: string): number => each.split(/\/[/*]|#/).length;
  return commentMarks(pruned) === commentMarks(left) ? pruned : left;
}

/** A value at a path of a settings file. */
export function settingAt(format: Format, path: KeyPath, value: unknown): Addition {
  return {
    blank: format.blank,
    add: (text) => edit(format, text, path, value),
    remove: (text) => withoutValue(format, text, path),
  };
}

/** A link in a repository is its author's word, and could lead to any of the user's files. */
function requireInside({ path }: TextFile, owner: Owner): void {
  if (owner.scope === 'user') return;
  const target = targetOf(path);
  const inside = pathWithin(owner.root, target);
  if ((inside !== undefined && !/^\.git(?:\/|$)/i.test(inside)) || isTrusted(owner.root)) return;
  throw new InputError('bad_file', `leads out of the project to ${target}, which needs \`sextant trust\``);
}

export function addTo(file: TextFile, { add, remove, name }: Addition, { owner, dryRun }: Writing): Outcome {
  requireInside(file, owner);
  const text = add(file.text);
  if (text === file.text) return 'unchanged';
  const isNew = remove(file.text) === file.text;
  if (!dryRun) {
    const receipt = isNew && receiptFor(file, remove(text));
    writeTextFile(file, text, NEW_MODES[owner.scope]);
    if (receipt) keepReceipt(file.path, receipt, name);
  }
  return isNew ? 'added' : 'updated';
}

export function removeFrom(file: TextFile, { remove, blank, name }: Addition, { owner, dryRun }: Writing): Outcome {
  const left = remove(file.text);
  if (left === file.text) return 'absent';
  requireInside(file, owner);
  if (!dryRun) {
    const { text } = originalOf(file.path, left, name) ?? { text: left || undefined };
    if (text === undefined) deleteTextFile(file, blank);
    else writeTextFile(file, text);
    dropReceipt(file.path, name);
  }
  return 'removed';
}
