/** What nothing uses, and how sure that is. */
import type { CodeSymbol } from '../../graph/model.js';

export const UNUSED_KINDS = ['unreachable', 'test_only', 'dependency', 'helm_value'] as const;

export type UnusedKind = (typeof UNUSED_KINDS)[number];

/** From the surest. Deleting all that is `high`, with its `alsoAt`, breaks neither the build nor the tests. */
export const CONFIDENCES = ['high', 'medium', 'low'] as const;

export type Confidence = (typeof CONFIDENCES)[number];

export interface Place {
  readonly path: string;
  readonly line: number;
}

export interface UnusedItem extends Place {
  readonly kind: UnusedKind;
  readonly confidence: Confidence;
  /** A symbol's qualified name, a package's name, or a value's dotted key. */
  readonly name: string;
  /** What deleting it removes, with its doc comment. */
  readonly startLine: number;
  readonly endLine: number;
  readonly lines: number;
  readonly symbol?: CodeSymbol;
  readonly evidence: string;
  /** The imports and prototypes that must go with it. */
  readonly alsoAt: readonly Place[];
}

export interface Unused {
  /** The surest first, then by kind and place. */
  readonly items: readonly UnusedItem[];
  /** What could not be judged, a sentence each. */
  readonly gaps: readonly string[];
}
