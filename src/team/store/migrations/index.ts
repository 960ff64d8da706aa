/** Invariant: a released migration never changes. They count from 1001, since one ledger holds those of records too. */
import type { Migration } from '../../../records/migrations/index.js';
import { team } from './1001-team.js';
import { fileSelection } from './1002-file-selection.js';

export const TEAM_MIGRATIONS: readonly Migration[] = [
  // In the order in which they are applied.
  { number: 1001, apply: team },
  { number: 1002, apply: fileSelection },
];
