/** What a user is told when the records cannot be used. Unlike the cache's, no remedy here loses anything. */
import { StorageError } from '../storage/storage-error.js';
import { InputError } from '../workspace/input-error.js';

export function newerStore(location: string, migration: number): InputError {
  const cause = `The records in ${location} are from a newer release of Sextant (schema ${migration})`;
  return new InputError('records_newer', `${cause} and were left as they are; upgrade Sextant.`);
}

export function damagedStore(cause: string): InputError {
  const remedy = 'restore the file from a backup, or move it aside to start with no records';
  return new InputError(
    'records_damaged',
    `The records cannot be read (${cause}) and were left as they are; ${remedy}.`,
  );
}

/** Anything that is not about the store's state, such as a broken constraint, comes back as it was. */
export function explained(error: unknown): unknown {
  if (!(error instanceof StorageError) || error.kind === 'other') return error;
  if (error.kind === 'corrupt') return damagedStore(error.message);
  const remedy =
    error.kind === 'busy'
      ? 'another process keeps them locked, so try again'
      : 'make the file and its folder writable, free some space, or set SEXTANT_DATA_DIR to another folder';
  return new InputError(`records_${error.kind}`, `The records cannot be used (${error.message}); ${remedy}.`);
}

/** Whether it is one of this file's errors. */
export function isRecordsProblem(error: unknown): error is InputError {
  return error instanceof InputError && error.code.startsWith('records_');
}
