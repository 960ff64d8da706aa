/** What is known of the vulnerabilities in a project's dependencies. */
import type { Dependency } from '../dependencies/model.js';
import type { Severity } from '../security/model.js';

/** From the surest sign of exposure to none. */
export const REACHES = ['called', 'imported', 'through_dependency', 'unknown', 'not_imported'] as const;

export type Reach = (typeof REACHES)[number];

export interface ReachEvidence {
  readonly path: string;
  readonly line: number;
  /** Names what is imported or used. It is not the line itself, which may hold a secret. */
  readonly text: string;
}

export interface Vulnerability {
  readonly id: string;
  readonly aliases: readonly string[];
  readonly summary: string;
  readonly severity: Severity | 'unknown';
  readonly dependency: Dependency;
  /** The lowest later version that no record of this flaw lists as affected. */
  readonly fixedIn: string | undefined;
  /** The names from a declared package down to this one. Empty where the lock file records no graph. */
  readonly via: string[];
  /** The declared packages that bring it in. A declared one is among its own. */
  readonly roots: string[];
  readonly reach: Reach;
  readonly evidence: ReachEvidence | undefined;
}

/** Invariant: only in the state `current` does an empty list mean that no advisory is known. */
export interface Advisories {
  readonly state: 'current' | 'stale' | 'partial' | 'unavailable';
  /** What is missing or old, and the remedy. */
  readonly note: string | undefined;
  /** The worst first. */
  readonly vulnerabilities: readonly Vulnerability[];
}
