/** What CI sends a team server after its tests, and what is kept of it. */
import type { KnownReport, ReportKind } from '../places.js';
import type { CoverageReading, RunReading } from '../readings.js';

export const MAX_UPLOAD_MEBIBYTES = 64;
export const MAX_UPLOADED_REPORTS = 20;
export const WHOLE_COMMIT = /^(?:[\da-f]{40}|[\da-f]{64})$/;
/** What the history of test runs calls the worktree that uploads come from. */
export const UPLOADS = 'uploads';

export interface SentReport {
  readonly kind: ReportKind;
  /** From the repository's root. It tells the report's package, and is never opened. */
  readonly path: string;
  readonly text: string;
}

export interface Upload {
  readonly commit: string;
  /** Where the repository was on the sender's machine, which absolute paths in reports start with. */
  readonly root?: string | undefined;
  readonly reports: readonly SentReport[];
}

export interface KeptReport extends Pick<KnownReport, 'path' | 'folder'> {
  readonly reading: CoverageReading | RunReading;
}
