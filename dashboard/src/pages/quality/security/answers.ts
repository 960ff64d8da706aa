/** What `security_report` answers, and the words for it. */
import type { Answer } from '../../../api/answers';

export interface Finding {
  readonly rule: string;
  readonly severity: string;
  readonly file: string;
  readonly line: number;
  readonly symbol?: string;
  readonly message: string;
  readonly cwe: number | null;
  readonly trace: readonly { readonly file: string; readonly line: number; readonly text: string }[];
  readonly reached_from: readonly string[];
  readonly entry_points: number;
  readonly tested: boolean | null;
}

export interface Vulnerability {
  readonly id: string;
  readonly aliases: readonly string[];
  readonly severity: string;
  readonly summary: string;
  readonly ecosystem: string;
  readonly package: string;
  readonly version?: string;
  readonly file: string;
  readonly dev: boolean;
  readonly fixed_in: string | null;
  /** The declared packages that bring it in. */
  readonly roots: readonly string[];
  readonly reach: keyof typeof REACHES;
  /** As `file:line`. */
  readonly evidence?: string;
}

export interface Suppressed {
  readonly rule: string;
  readonly severity: string;
  /** As `file:line`, or a package's name. */
  readonly place: string;
  readonly reason: string;
  readonly expires?: string;
}

/** By severity, the worst first. */
export type Counts = Readonly<Record<string, number>>;

export interface SecurityReport extends Answer {
  readonly score: number;
  readonly grade: string;
  readonly advisories: 'current' | 'stale' | 'partial' | 'unavailable';
  readonly counts?: { readonly findings: Counts; readonly vulnerabilities: Counts | null; readonly suppressed: Counts };
  readonly findings?: readonly Finding[];
  readonly vulnerabilities?: readonly Vulnerability[];
  readonly suppressed?: readonly Suppressed[];
}

export const REACHES = {
  called: 'The flawed code is called',
  imported: 'Imported',
  through_dependency: 'Used through another package',
  not_imported: 'Not imported',
  unknown: 'Use not known',
};

export const OPERATIONS: Readonly<Record<string, string>> = {
  exec: 'Commands',
  deserialize: 'Deserialisation',
  sql: 'SQL',
  template: 'Templates',
  filesystem: 'Files',
  network: 'Network',
  crypto: 'Cryptography',
};

export const MIN_SEVERITIES = {
  low: 'Any severity',
  medium: 'Medium or worse',
  high: 'High or worse',
  critical: 'Critical',
};
