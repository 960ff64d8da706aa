/** One file's symbols and edges, reduced to what questions about the whole repository need. An edit redoes one. */
import { EDGE_KINDS, EVIDENCE, MODULE_KEY, type Link } from '../../facts/links.js';
import { decodeSymbols } from '../../facts/symbol-codec.js';
import { Trait, type SymbolKind } from '../../facts/symbol.js';
import type { IndexedFile } from '../../graph/file-set.js';
import { isLink } from '../../graph/link-table.js';
import { isBookkeepingKind } from '../../graph/model.js';
import { keptIn } from '../../graph/remembered.js';
import type { SymbolTable } from '../../graph/symbol-table.js';

/** Each array has an item a symbol, in the file's order. */
export interface Outline {
  readonly lines: number;
  readonly kinds: readonly SymbolKind[];
  readonly keys: readonly number[];
  readonly parents: readonly number[];
  /** In lines. */
  readonly lengths: readonly number[];
  /** The public types and functions, and how many of them have a doc comment. */
  readonly publicCount: number;
  readonly documentedCount: number;
}

export interface LinkTotals {
  /** In order of position. */
  readonly imports: readonly Link[];
  /** The names that imports and re-exports bring, in order of position. */
  readonly bindings: readonly Link[];
  /** How often the code refers to each other file, through any re-exports. Imports do not count. */
  readonly uses: ReadonlyMap<string, number>;
  /** In the order of `EDGE_KINDS` and of `EVIDENCE`. */
  readonly byKind: readonly number[];
  readonly byEvidence: readonly number[];
  /** For each target file, pairs of an owner's position and a target's key, where running the one may run the other. */
  readonly runs: ReadonlyMap<string, readonly number[]>;
}

const FUNCTION_KINDS: ReadonlySet<SymbolKind> = new Set(['function', 'method', 'constructor']);
const TYPE_KINDS: ReadonlySet<SymbolKind> = new Set(['class', 'interface', 'struct', 'enum', 'type']);
const RUNNING_KINDS = new Set(['calls', 'instantiates', 'may_call', 'references', 'reads']);

export function isFunctionKind(kind: SymbolKind | undefined): boolean {
  return kind !== undefined && FUNCTION_KINDS.has(kind);
}

const outlines = new WeakMap<SymbolTable, Outline>();

export function outlineOf({ symbols: table }: IndexedFile): Outline {
  let outline = outlines.get(table);
  if (outline) return outline;
  // Not through the table, which would keep every file's symbols in memory.
  const symbols = decodeSymbols(table.bytes);
  const isPublic: boolean[] = [];
  for (const { parent, visibility, traits } of symbols)
    isPublic.push(parent < 0 || (visibility === 'public' && !(traits & Trait.Test) && isPublic[parent] === true));
  const offered = symbols.filter(
    ({ kind }, at) => isPublic[at] && kind !== 'constructor' && (FUNCTION_KINDS.has(kind) || TYPE_KINDS.has(kind)),
  );
  outline = {
    lines: symbols[0]?.endLine ?? 0,
    kinds: symbols.map(({ kind }) => kind),
    keys: symbols.map(({ key }) => key),
    parents: symbols.map(({ parent }) => parent),
    lengths: symbols.map(({ startLine, endLine }) => endLine - startLine + 1),
    publicCount: offered.length,
    documentedCount: offered.filter(({ summary }) => summary !== '').length,
  };
  outlines.set(table, outline);
  return outline;
}

export function byPosition(a: Link, b: Link): number {
  return a.line - b.line || a.column - b.column;
}

function totalLinks({ info, links }: IndexedFile): LinkTotals {
  const imports: Link[] = [];
  const bindings: Link[] = [];
  const uses = new Map<string, number>();
  const runs = new Map<string, number[]>();
  const [byKind, byEvidence] = [EDGE_KINDS.map(() => 0), EVIDENCE.map(() => 0)];
  const count = (counts: number[], at: number): void => void (counts[at] = (counts[at] ?? 0) + 1);
  for (const row of links.allRows()) {
    if (!isLink(row) || isBookkeepingKind(row.kind)) continue;
    const { kind, owner, targetPath, targetKey } = row;
    count(byKind, EDGE_KINDS.indexOf(kind));
    count(byEvidence, EVIDENCE.indexOf(row.evidence));
    if (kind === 'imports') imports.push(row);
    else if (kind === 'binds') bindings.push(row);
    else if (targetPath !== info.path) uses.set(targetPath, (uses.get(targetPath) ?? 0) + 1);
    if (!RUNNING_KINDS.has(kind) || targetKey === MODULE_KEY) continue;
    const pairs = runs.get(targetPath) ?? [];
    if (pairs.length === 0) runs.set(targetPath, pairs);
    if (pairs.at(-2) !== owner || pairs.at(-1) !== targetKey) pairs.push(owner, targetKey);
  }
  return { imports: imports.sort(byPosition), bindings: bindings.sort(byPosition), uses, byKind, byEvidence, runs };
}

const totals = new WeakMap<IndexedFile, LinkTotals>();

export function linkTotalsOf(file: IndexedFile): LinkTotals {
  return keptIn(totals, file, () => totalLinks(file));
}
