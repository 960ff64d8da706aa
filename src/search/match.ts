import type { SymbolTable } from '../graph/symbol-table.js';

/** The named parts of a score. */
export type Signals = Readonly<Record<string, number>>;

/** A symbol that matched, before it has been decoded. */
export interface Match {
  readonly table: SymbolTable;
  readonly position: number;
  readonly signals: Signals;
}

export function totalOf(signals: Signals): number {
  let total = 0;
  for (const name in signals) total += signals[name] ?? 0;
  return total;
}
