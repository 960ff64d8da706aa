/** Invariant: a released migration never changes, and imports nothing that may. */
import type { Kysely } from 'kysely';
import { controlledChanges } from './001-controlled-changes.js';
import { testRuns } from './002-test-runs.js';
import { diagnosticMarks } from './003-diagnostic-marks.js';
import { trendPoints } from './004-trend-points.js';
import { identities } from './005-identities.js';
import { architectureCatalog } from './006-architecture-catalog.js';
import { memory } from './007-memory.js';
import { reviews } from './008-reviews.js';
import { uploadsAndApprovals } from './009-uploads-and-approvals.js';

export interface Migration {
  readonly number: number;
  readonly apply: (db: Kysely<unknown>) => Promise<void>;
}

export const MIGRATIONS: readonly Migration[] = [
  // In the order in which they are applied.
  { number: 1, apply: controlledChanges },
  { number: 2, apply: testRuns },
  { number: 3, apply: diagnosticMarks },
  { number: 4, apply: trendPoints },
  { number: 5, apply: identities },
  { number: 6, apply: architectureCatalog },
  { number: 7, apply: memory },
  { number: 8, apply: reviews },
  { number: 9, apply: uploadsAndApprovals },
];
