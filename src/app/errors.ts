import { InputError } from '../workspace/input-error.js';
import { messageOfError } from '../workspace/system-error.js';

export interface Failure {
  readonly code: string;
  /** One line. */
  readonly message: string;
}

/** What a surface tells its user about anything thrown. */
export function failureOf(error: unknown): Failure {
  if (error instanceof InputError) return { code: error.code, message: error.message };
  const cause = messageOfError(error).replace(/\s*[\r\n]\s*/g, ' ');
  return { code: 'unexpected', message: `Unexpected failure: ${cause} (set SEXTANT_DEBUG=1 to see where).` };
}

export function isWithoutRoot(error: unknown): error is InputError {
  return error instanceof InputError && error.code === 'no_root';
}

export function logStackIfDebugging(error: unknown): void {
  if (process.env.SEXTANT_DEBUG === '1' && !(error instanceof InputError)) console.error(error);
}
