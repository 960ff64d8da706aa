/**
 * Finds symbols by name or by words, and ranks them.
 *
 * Invariant: a score is the sum of its named signals, and the order does not depend on how many hits are asked for.
 */
import { Trait } from '../facts/symbol.js';
import { isType } from '../graph/hierarchy.js';
import { compareSymbols, type CodeSymbol, type FileInfo } from '../graph/model.js';
import type { Snapshot } from '../graph/snapshot.js';
import type { SymbolTable } from '../graph/symbol-table.js';
import { totalOf, type Match, type Signals } from './match.js';
import { nameMatches } from './name-matches.js';
import { termMatches } from './term-matches.js';
import { squeezed, termsOf, wordsOf } from './words.js';

export interface SearchOptions {
  readonly acceptsFile?: (file: FileInfo) => boolean;
  readonly acceptsSymbol?: (symbol: CodeSymbol) => boolean;
  /** Leaves out matches by words in containers, paths and summaries. */
  readonly namesOnly?: boolean;
}

export interface Hit {
  readonly symbol: CodeSymbol;
  readonly score: number;
  readonly signals: Signals;
}

export interface SearchResult {
  /** The best first. */
  readonly hits: readonly Hit[];
  /** Whether weaker matches were left unranked. */
  readonly isCapped: boolean;
}

// Ranking decodes a hit's file, and nobody reads this far.
const MAX_HITS = 500;
// With this many matches by name, one word in a summary is only noise.
const ENOUGH_NAME_MATCHES = 10;
const WEIGHTS = {
  qualifier: 15,
  type: 2,
  test: -12,
  generated: -8,
  vendored: -10,
  local: -25,
  title: -25,
  file: -6,
  field: -3,
  private: -2,
  deprecated: -2,
  maxUsage: 8,
};

function fileSignalsOf({ isTest, isGenerated, isVendored }: FileInfo): Signals {
  return {
    ...(isTest && { test: WEIGHTS.test }),
    ...(isGenerated && { generated: WEIGHTS.generated }),
    ...(isVendored && { vendored: WEIGHTS.vendored }),
  };
}

function symbolSignalsOf(snapshot: Snapshot, symbol: CodeSymbol): Signals {
  const { kind, visibility } = symbol;
  const usage = Math.min(Math.round(Math.log2(1 + snapshot.referringFileCount(symbol))), WEIGHTS.maxUsage);
  return {
    ...fileSignalsOf(symbol.file),
    ...(symbol.isTest && { test: WEIGHTS.test }),
    ...(visibility === 'local' && { local: WEIGHTS.local }),
    ...(kind === 'test' && symbol.signature.includes('("') && { title: WEIGHTS.title }),
    ...(isType(symbol) && { type: WEIGHTS.type }),
    ...(kind === 'module' && { file: WEIGHTS.file }),
    ...(kind === 'field' && { field: WEIGHTS.field }),
    ...((visibility === 'private' || visibility === 'internal') && { private: WEIGHTS.private }),
    ...((symbol.traits & Trait.Deprecated) !== 0 && { deprecated: WEIGHTS.deprecated }),
    ...(usage > 0 && { usage }),
  };
}

/** For `Store.get` and `models.Query`: the last part matches the name, and the rest its container or path. */
function qualifiedMatches(tables: readonly SymbolTable[], query: string): Match[] {
  const [, qualifier, name] = /^(\S+)(?:\.|#|::)([^\s.#:]+)$/.exec(query) ?? [];
  if (!qualifier || !name) return [];
  const parts = qualifier.split(/[./#:]+/).map(squeezed);
  return nameMatches(tables, name).flatMap((match) => {
    const container = match.position === 0 ? undefined : match.table.all[match.position]?.container;
    if (container === undefined) return [];
    const own = `${match.table.info.path}/${container}`.split(/[./]/).map(squeezed);
    if (!parts.every((part) => own.includes(part))) return [];
    const isHolder = container === '' || own.at(-1) === parts.at(-1);
    return { ...match, signals: { ...match.signals, ...(isHolder && { qualifier: WEIGHTS.qualifier }) } };
  });
}

function matchesOf(tables: readonly SymbolTable[], query: string, { namesOnly }: SearchOptions): Match[] {
  const qualified = qualifiedMatches(tables, query);
  const byName = [...qualified, ...nameMatches(tables, query)];
  const isFound =
    qualified.length > 0 ||
    byName.some(({ signals }) => signals.exact) ||
    byName.length >= (wordsOf(query).length === 1 ? ENOUGH_NAME_MATCHES : 1);
  const needsTerms = !namesOnly && (/\s/.test(query) || !isFound);
  return needsTerms ? [...byName, ...termMatches(tables, termsOf(query))] : byName;
}

export function searchSymbols(snapshot: Snapshot, written: string, options: SearchOptions = {}): SearchResult {
  const { acceptsFile = () => true, acceptsSymbol = () => true } = options;
  const query = written.trim().replace(/(?<=\w)\(\)$/, '');
  const tables = snapshot.files.all().flatMap(({ info, symbols }) => (acceptsFile(info) ? symbols : []));
  const penalties = new Map(tables.map((table) => [table, totalOf(fileSignalsOf(table.info))]));
  const matches = matchesOf(tables, query, options)
    .map((match) => ({ match, estimate: totalOf(match.signals) + (penalties.get(match.table) ?? 0) }))
    .sort((a, b) => b.estimate - a.estimate);

  const hits = new Map<CodeSymbol, Hit>();
  let isCapped = false;
  for (const { match } of matches) {
    const symbol = match.table.all[match.position];
    if (!symbol || hits.has(symbol) || !acceptsSymbol(symbol)) continue;
    // Every exact match is ranked, however common the name.
    if ((isCapped = hits.size >= MAX_HITS && !match.signals.exact)) break;
    const signals = { ...match.signals, ...symbolSignalsOf(snapshot, symbol) };
    hits.set(symbol, { symbol, score: totalOf(signals), signals });
  }
  return { hits: [...hits.values()].sort((a, b) => b.score - a.score || compareSymbols(a.symbol, b.symbol)), isCapped };
}
