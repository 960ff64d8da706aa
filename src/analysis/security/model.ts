/** What security analysis finds, and the rules that it finds it by. */

/** From the least to the worst. */
export const SEVERITIES = ['low', 'medium', 'high', 'critical'] as const;

export type Severity = (typeof SEVERITIES)[number];

export interface Example {
  readonly vulnerable: string;
  readonly fixed: string;
}

export interface SecurityRule {
  /** Such as `sql-injection`. One id serves every language. */
  readonly id: string;
  readonly title: string;
  /** Its number in the Common Weakness Enumeration. */
  readonly cwe: number;
  /** A sentence or two each. */
  readonly why: string;
  readonly fix: string;
  /** By language family. Each is a whole file, and is also the rule's test. */
  readonly examples: Readonly<Record<string, Example>>;
}

export interface TraceStep {
  readonly path: string;
  readonly line: number;
  /** A name or a short expression, with no string literal in it. */
  readonly text: string;
}

/** Invariant: no field holds a secret's value. */
export interface SecurityFinding {
  readonly rule: string;
  readonly severity: Severity;
  readonly path: string;
  readonly line: number;
  /** It has no line number in it, so that it outlasts a move. */
  readonly message: string;
  /** From where the value comes in to where it does harm. Empty for a rule that needs no flow. */
  readonly trace: readonly TraceStep[];
}

/** The worst first. */
export const OPERATION_KINDS = ['exec', 'deserialize', 'sql', 'template', 'filesystem', 'network', 'crypto'] as const;

/** A call that is worth a reviewer's eye, whatever it is given. */
export interface SensitiveOperation {
  readonly kind: (typeof OPERATION_KINDS)[number];
  readonly path: string;
  readonly line: number;
  /** Such as `subprocess.run`. */
  readonly call: string;
}

export interface CodeScan {
  readonly findings: readonly SecurityFinding[];
  /** The files that could not be analysed in full. */
  readonly incomplete: readonly string[];
}
