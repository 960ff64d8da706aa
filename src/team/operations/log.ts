/** The operator's log: a line of JSON an event, on stderr. Invariant: it is given no argument, result, key or session id. */
import { destination, pino, stdTimeFunctions, type DestinationStream, type Logger } from 'pino';
import { redacted } from '../../records/redaction.js';
import type { LogLevel } from './operation-settings.js';

export type Log = Pick<Logger, 'error' | 'warn' | 'info'>;

const MAX_CAUSES = 5;
// A reader that has stalled costs lines, and neither requests nor all the memory.
const MAX_UNWRITTEN_BYTES = 16 * 1024 * 1024;

let stderr: DestinationStream | undefined;

/** Only these fields: a driver's error carries the values of its query in others. */
export function described(error: unknown, causes = MAX_CAUSES): object {
  if (!(error instanceof Error)) return { message: redacted(String(error)) };
  return {
    type: error.constructor.name,
    message: redacted(error.message),
    ...('code' in error && typeof error.code === 'string' && { code: error.code }),
    stack: redacted(error.stack ?? ''),
    ...(error.cause !== undefined && causes > 0 && { cause: described(error.cause, causes - 1) }),
  };
}

export function openLog(level: LogLevel): Log {
  stderr ??= destination({ dest: 2, sync: false, maxLength: MAX_UNWRITTEN_BYTES });
  return pino(
    { level, timestamp: stdTimeFunctions.isoTime, formatters: { level: (label) => ({ level: label }) } },
    stderr,
  );
}
