/** What linking one file produces. */

export const EDGE_KINDS = [
  'calls',
  'instantiates',
  /** A call through a variable, field or parameter, followed to a function that it may hold. */
  'may_call',
  /** A function or class is used as a value. */
  'references',
  'reads',
  'writes',
  'uses_type',
  'extends',
  'implements',
  /** From a file to a file. */
  'imports',
  /** From an import or re-export to the symbol that it names. */
  'binds',
  /** From a prototype to its definition, and from an extension or a further part of a type to the main one. */
  'declares',
  /** From a method that may have overloads to each method that it overrides, at any distance. */
  'overrides',
  /** From a type to a method in its method set. The edge's name is the method's fingerprint. */
  'provides',
  /** From a structural interface to a method that it needs. The edge's name is the method's fingerprint. */
  'requires',
  /**
   * The two ends of one step that a function value takes, recorded at the same position. The edge's name is the
   * position of one of the target's parameters, or empty when the target itself holds the value.
   */
  'passes',
  'receives',
  /** A call of one of the target's parameters. The edge's name is the position, a space, and the name as written. */
  'invokes',
] as const;

export type EdgeKind = (typeof EDGE_KINDS)[number];

/** From the strongest to the weakest. */
export const EVIDENCE = ['typed', 'syntactic', 'dataflow', 'inferred'] as const;

export type Evidence = (typeof EVIDENCE)[number];

export const GAP_REASONS = [
  /** The type of what stands before the dot is not known. */
  'unknown-receiver',
  /** The receiver's type is known and does not declare the name. */
  'no-such-member',
  /** Nothing in scope has the name. */
  'unbound-name',
  'missing-module',
  'missing-export',
  /** The callee is a parameter or local variable. */
  'function-value',
  /** Evaluation reached one of its limits. */
  'limit',
] as const;

export type GapReason = (typeof GAP_REASONS)[number];

export interface Place {
  /** The position of the enclosing symbol in the file's list. */
  readonly owner: number;
  readonly line: number;
  readonly column: number;
  /** As it is written there. */
  readonly name: string;
}

export interface Link extends Place {
  readonly kind: EdgeKind;
  readonly evidence: Evidence;
  /** True where no override can run instead, as in a call through `super`. */
  readonly isExact: boolean;
  readonly targetPath: string;
  /** The key of the target among its file's symbols. */
  readonly targetKey: number;
}

/** A site without an edge: one that did not resolve, or a call, import or base that belongs to a dependency. */
export interface Gap extends Place {
  /** The kind of edge that it would have been. */
  readonly kind: EdgeKind;
  readonly reason: GapReason | 'external';
}

export interface CallCounts {
  readonly resolved: number;
  readonly external: number;
  /** Calls of parameters and local variables. */
  readonly throughValues: number;
  readonly unresolved: number;
}

export interface FileLinks {
  readonly links: readonly Link[];
  readonly gaps: readonly Gap[];
  readonly calls: CallCounts;
  /** The specifiers of the dependencies that the file imports. */
  readonly externalImports: readonly string[];
  readonly warnings: readonly string[];
  /** The compiler or indexer whose answers have been merged in. Empty for Sextant's own linking alone. */
  readonly typedBy: string;
  /** The keys of all that linking read, misses included. */
  readonly reads: readonly number[];
}

/** The key of every file's own symbol. */
export const MODULE_KEY = 1;

/** In a method's fingerprint, `name:arity:shape`, the shape of a signature that mentions a type parameter. */
export const GENERIC_SHAPE = '?';
