/** How a record names a symbol, so that it can tell later whether that has changed or gone. */
import type { SymbolKind } from '../../facts/symbol.js';
import type { CodeSymbol } from '../../graph/model.js';
import type { Snapshot } from '../../graph/snapshot.js';
import type { Project } from '../../indexer/derived/project.js';
import { recordsOf } from '../records.js';
import type { Identified } from './declaration.js';
import { reviewedLinksOf } from './reviewed-links.js';
import { revisionOf } from './revision.js';
import { baselineFor, identityOf } from './sync.js';

/** Plain JSON, which records hold as it is. */
export interface SymbolPin {
  readonly symbol_id: string;
  /** Its id in the graph at the time. */
  readonly locator: string;
  readonly file: string;
  readonly kind: SymbolKind;
  /** Of its code and decorators. A rename, a move, a comment or a formatter leaves it as it is. */
  readonly fingerprint: string;
  readonly revision: string;
}

export type PinState =
  | { readonly state: 'unchanged' | 'changed'; readonly symbol: CodeSymbol }
  | { readonly state: 'gone'; readonly symbol?: undefined };

export function fingerprintOf({ code, decorators }: Identified): string {
  return code + decorators;
}

export function pinOf(declaration: Identified, revision: string): SymbolPin {
  const { id, locator, path, kind } = declaration;
  return { symbol_id: id, locator, file: path, kind, fingerprint: fingerprintOf(declaration), revision };
}

/** In the order of `symbols`. It writes to the records, so it cannot run inside a transaction. */
export async function pinSymbols(
  project: Project,
  snapshot: Snapshot,
  symbols: readonly CodeSymbol[],
): Promise<SymbolPin[]> {
  if (symbols.length === 0) return [];
  const [baseline, revision] = await Promise.all([baselineFor(project, snapshot), revisionOf(project)]);
  return symbols.map((symbol) => pinOf(identityOf(baseline, snapshot, symbol), revision));
}

/** In the order of `pins`. It follows renames, moves and reviewed links, and cannot run inside a transaction. */
export async function checkPins(project: Project, snapshot: Snapshot, pins: readonly SymbolPin[]): Promise<PinState[]> {
  if (pins.length === 0) return [];
  const links = await reviewedLinksOf(recordsOf(project), await baselineFor(project, snapshot));
  return pins.map(({ symbol_id, fingerprint }) => {
    const found = links.follow(symbol_id);
    const symbol = found && snapshot.symbolWithId(found.locator);
    if (!found || !symbol) return { state: 'gone' };
    return { state: fingerprintOf(found) === fingerprint ? 'unchanged' : 'changed', symbol };
  });
}
