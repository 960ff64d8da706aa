/** The ways in which the outside world reaches a repository's code. */
import type { CodeSymbol } from '../../graph/model.js';

export const EXPOSURE_KINDS = ['http', 'mcp', 'cli'] as const;

export interface Exposure {
  readonly kind: (typeof EXPOSURE_KINDS)[number];
  readonly framework: string;
  /** Upper case, or `ANY`. Only for `http`. */
  readonly method?: string | undefined;
  /** A route's whole path with its prefixes, as its framework spells it, or a tool's or command's name. */
  readonly name: string;
  /** Where it is registered. */
  readonly path: string;
  readonly line: number;
  /** What runs. A class-based view has several, and one that cannot be resolved has none. */
  readonly handlers: readonly CodeSymbol[];
  /** The lines of a handler that is written at the registration. */
  readonly inline?: { readonly startLine: number; readonly endLine: number } | undefined;
  /** The middleware and decorators before it that may refuse a caller, as they are written. */
  readonly guards: readonly string[];
}
