/** A context before it is cut to its budgets. */
import type { Basis } from '../../../analysis/control/context/basis.js';
import type { Subject } from '../../../analysis/control/context/subject.js';
import type { Data } from '../../../toolkit/report.js';
import type { ToolContext } from '../../../toolkit/tool.js';
import type { DetailLevel, Facet, Mode } from '../facets.js';

/** With its defaults filled in. Two calls that mean the same have equal requests, which the digest relies on. */
export interface ContextRequest {
  readonly paths: readonly string[];
  readonly symbols: readonly string[];
  readonly intentId: string | undefined;
  readonly runId: string | undefined;
  readonly isChangedScope: boolean;
  readonly mode: Mode;
  readonly facets: readonly Facet[];
  readonly depth: number;
  readonly detail: DetailLevel;
  readonly budget: number;
}

export interface Question {
  readonly request: ContextRequest;
  /** Its snapshot is the working tree's. Evidence comes from that of `basis`. */
  readonly context: ToolContext;
  readonly basis: Basis;
  readonly subject: Subject;
}

/** Invariant: the text says nothing that the data lacks, since only the data is digested. */
export interface Entry {
  readonly text: string;
  readonly data: Data;
}

export type Block = 'change_control' | 'structural_context' | 'call_context' | 'contracts' | 'memory';

export interface Collection {
  readonly block: Block;
  readonly key: string;
  readonly total: number;
  /** Called only for entries that may be shown, so it can read source. */
  readonly entryAt: (position: number) => Entry;
  /** Its entries use the budget before all others. */
  readonly isSafety?: boolean;
  /** Why it cannot be given, which is not the same as being empty. */
  readonly unavailable?: string;
  /** Whether the search for its entries stopped at a limit. */
  readonly isCapped?: boolean;
  /** Set on a lane of calls that may lack some, or holds one without a target. */
  readonly isOpen?: boolean;
}

export function collection<Item>(
  block: Block,
  key: string,
  items: readonly Item[],
  entryOf: (item: Item) => Entry,
): Collection {
  const entries: Entry[] = [];
  return {
    block,
    key,
    total: items.length,
    entryAt: (position) => (entries[position] ??= entryOf(items[position] as Item)),
  };
}

export function notAvailable(block: Block, key: string, reason: string): Collection {
  return { ...collection(block, key, [], (entry: Entry) => entry), unavailable: reason };
}

/** Lazily, and only when the request has that facet. */
export function ifAsked({ request }: Question, facet: Facet, collect: () => Collection | Collection[]): Collection[] {
  return request.facets.includes(facet) ? [collect()].flat() : [];
}
