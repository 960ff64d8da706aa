/** Its message names the cause and the remedy. It holds no password, and so no error of the driver as its cause. */
export class PostgresError extends Error {
  override readonly name = 'PostgresError';

  constructor(
    message: string,
    /** The server's SQLSTATE, or a code of the operating system. Empty if there is neither. */
    readonly code = '',
    /** Whether the same request may succeed later, with nothing changed by the user. */
    readonly isPassing = false,
  ) {
    super(message);
  }
}

interface Diagnosis {
  /** Matched against the code, a space and the driver's message, since the driver's own errors have no code. */
  readonly pattern: RegExp;
  readonly problem: string;
  readonly remedy: string;
  readonly isPassing?: true;
}

const DIAGNOSES: readonly Diagnosis[] = [
  {
    pattern: /^28P01/,
    problem: 'refused the password',
    remedy: 'Correct the user or the password in the URL, or in PGPASSWORD.',
  },
  {
    pattern: /^ SASL.*password must be/,
    problem: 'wants a password',
    remedy: 'Put it in the URL, or in PGPASSWORD.',
  },
  {
    pattern: /^28/,
    problem: 'refused the user',
    remedy: 'Check the user in the URL and the rules in pg_hba.conf. If they ask for TLS, add ?sslmode=verify-full.',
  },
  {
    pattern: /^3D000/,
    problem: 'has no such database',
    remedy: 'Create it with CREATE DATABASE, or correct its name in the URL.',
  },
  {
    pattern: /^(?:42501|3F000)/,
    problem: 'does not allow this',
    remedy: "Connect as the owner of the database and of Sextant's tables, or have the right granted.",
  },
  { pattern: /^25006/, problem: 'is read-only', remedy: 'Use the URL of the primary server.' },
  { pattern: /^53100/, problem: 'is out of disk space', remedy: 'Free some on the server.', isPassing: true },
  {
    pattern: /^(?:53|40|55P03|57014| Query read timeout| timeout exceeded)/,
    problem: 'is too busy',
    remedy: 'Try again, and if this goes on, look at its load and its locks.',
    isPassing: true,
  },
  {
    pattern: /^ The server does not support SSL/,
    problem: 'does not offer TLS',
    remedy: 'Turn it on there, or put sslmode=disable in the URL.',
  },
  {
    pattern: /^\w*(?:CERT|UNABLE_TO_VERIFY)/,
    problem: 'has a certificate that is not trusted',
    remedy: "Use the host name that it was issued for, and name its authority's file in the URL with sslrootcert=FILE.",
  },
  {
    pattern: /^(?:08|57P0|E[A-Z_]+ | .*(?:Connection terminated|timeout expired|not queryable))/,
    problem: 'cannot be reached',
    remedy: 'Check that it is running, and the host and port in the URL.',
    isPassing: true,
  },
];

export function toPostgresError(location: string, error: unknown): PostgresError {
  const code = error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : '';
  // A host with several addresses fails with an error that has only a code.
  const detail = (error instanceof Error ? error.message : String(error)).split('\n')[0] || code;
  const found = DIAGNOSES.find(({ pattern }) => pattern.test(`${code} ${detail}`));
  const { problem, remedy } = found ?? { problem: 'failed', remedy: "The server's log may say more." };
  return new PostgresError(`PostgreSQL at ${location} ${problem} (${detail}). ${remedy}`, code, found?.isPassing);
}
