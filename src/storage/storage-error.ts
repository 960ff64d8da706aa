/** `corrupt` covers any file that is not a whole database of the expected version; `unwritable` a full disk too. */
export type StorageErrorKind = 'busy' | 'corrupt' | 'unwritable' | 'other';

export class StorageError extends Error {
  override readonly name = 'StorageError';

  constructor(
    readonly kind: StorageErrorKind,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** Matched against the start of a code from SQLite or from the operating system. */
const KINDS: readonly (readonly [RegExp, StorageErrorKind])[] = [
  [/^SQLITE_(?:BUSY|LOCKED)/, 'busy'],
  [/^SQLITE_(?:CORRUPT|NOTADB)/, 'corrupt'],
  [/^SQLITE_(?:READONLY|FULL|CANTOPEN|PERM|IOERR)/, 'unwritable'],
  [/^E(?:ACCES|PERM|ROFS|NOSPC|DQUOT|NOTDIR|ISDIR|EXIST|NOENT)$/, 'unwritable'],
];

export function toStorageError(file: string, error: unknown): StorageError {
  if (error instanceof StorageError) return error;
  const code = typeof error === 'object' && error !== null && 'code' in error ? String(error.code) : '';
  const message = (error instanceof Error ? error.message : String(error)).split('\n')[0] ?? '';
  // SQLite gives a damaged format number in the header no code of its own.
  const fallback = message === 'unsupported file format' ? 'corrupt' : 'other';
  const kind = KINDS.find(([pattern]) => pattern.test(code))?.[1] ?? fallback;
  return new StorageError(kind, `${file}: ${message}`, { cause: error });
}

const REMEDIES: Readonly<Record<StorageErrorKind, string>> = {
  busy: 'another process is using it',
  corrupt: 'delete the file',
  unwritable: 'set SEXTANT_CACHE_DIR to a writable folder with free space',
  other: 'delete the file if this goes on',
};

export function cacheProblemOf({ kind, message }: StorageError): string {
  return `The cache was not used (${message}); ${REMEDIES[kind]}.`;
}

/** A cache that cannot be used costs only time, and the index's own store reports it. */
export function unlessUnusable(work: () => void): void {
  try {
    work();
  } catch (error) {
    if (!(error instanceof StorageError)) throw error;
  }
}
