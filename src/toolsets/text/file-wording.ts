/** What the text tools say about files. */
import { MAX_FILE_MEGABYTES, type Unreadable } from '../../search/text/text-file.js';
import type { Notice } from '../../toolkit/report.js';
import { clipped, quoted, someOf } from '../../toolkit/wording.js';
import { InputError } from '../../workspace/input-error.js';

const MAX_NAMES = 3;
const MAX_NAME_LENGTH = 120;

export const PROBLEMS: Readonly<Record<Unreadable, string>> = {
  binary: 'is binary',
  oversized: `is over ${MAX_FILE_MEGABYTES} MB`,
  unreadable: 'cannot be read',
};

export const IGNORED_HINT = 'ignored files were left out (include_ignored=true for them)';

export function unreadableFile(written: string, problem: Unreadable): InputError {
  return new InputError('unreadable_file', `${quoted(written)} ${PROBLEMS[problem]}, so its text cannot be given.`);
}

/** A line break in a name must not pass for the start of another row. */
export function writtenPath(path: string): string {
  return /\p{Cc}/u.test(path) ? JSON.stringify(path) : path;
}

export function unreadNotices(paths: readonly string[]): Notice[] {
  const names = paths.map((path) => clipped(writtenPath(path || '.'), MAX_NAME_LENGTH));
  return paths.length === 0 ? [] : [{ state: 'partial', note: `could not search ${someOf(names, MAX_NAMES)}` }];
}
