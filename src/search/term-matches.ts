/** Symbols ranked by the words that they share with a query. A rare word counts for more, and so does a name. */
import type { SymbolTable } from '../graph/symbol-table.js';
import type { Match } from './match.js';
import { linesMatching, nameTextOf, termTextOf } from './table-text.js';
import { termPattern, wordsOf } from './words.js';

const FIELDS = ['name', 'container', 'summary'] as const;
/** What a symbol scores if every term is in that field. A term counts once, where it is worth the most. */
const WEIGHTS = { name: 48, container: 34, summary: 30, path: 22 };
const COVERAGE_WEIGHT = 8;
// Below this share of the best score, a match is only a common word.
const MIN_SHARE_OF_BEST = 0.55;

type Field = keyof typeof WEIGHTS;

interface FileHits {
  readonly table: SymbolTable;
  /** For each symbol that has a term, the best field of each term. */
  readonly symbols: Map<number, (Field | undefined)[]>;
}

function hitsIn(table: SymbolTable, patterns: readonly RegExp[], counts: number[]): FileHits {
  const text = termTextOf(table);
  const symbols: FileHits['symbols'] = new Map();
  for (const [term, pattern] of patterns.entries()) {
    for (const field of FIELDS) {
      for (const position of linesMatching(text[field], pattern)) {
        let fields = symbols.get(position);
        if (!fields) symbols.set(position, (fields = []));
        if (fields[term]) continue;
        fields[term] = field;
        counts[term] = (counts[term] ?? 0) + 1;
      }
    }
  }
  // A path adds to a symbol's own words. Alone it would bring in everything in the file.
  for (const [term, pattern] of patterns.entries()) {
    if (linesMatching(text.path, pattern).length === 0) continue;
    if (!symbols.has(0)) symbols.set(0, []);
    counts[term] = (counts[term] ?? 0) + 1;
    for (const fields of symbols.values()) fields[term] ??= 'path';
  }
  return { table, symbols };
}

export function termMatches(tables: readonly SymbolTable[], terms: readonly string[]): Match[] {
  const patterns = terms.map(termPattern);
  const counts = terms.map(() => 0);
  const files = tables.map((table) => hitsIn(table, patterns, counts));
  const symbolCount = tables.reduce((sum, table) => sum + nameTextOf(table).names.length, 0);
  const rarities = counts.map((count) => (count === 0 ? 0 : Math.log(1 + symbolCount / count)));
  // A word that occurs nowhere still makes every match a poorer one.
  const sum = rarities.reduce((total, rarity) => total + (rarity || Math.log(1 + symbolCount) / 2), 0);
  const pointsOf = (field: Field | undefined, term: number): number =>
    field ? (WEIGHTS[field] * (rarities[term] ?? 0)) / sum : 0;
  const scoreOf = (fields: readonly (Field | undefined)[]): number =>
    fields.reduce((total, field, term) => total + pointsOf(field, term), 0);

  let best = 0;
  for (const { symbols } of files) for (const fields of symbols.values()) best = Math.max(best, scoreOf(fields));
  const matches: Match[] = [];
  for (const { table, symbols } of files) {
    for (const [position, fields] of symbols) {
      if (scoreOf(fields) < best * MIN_SHARE_OF_BEST) continue;
      const signals: Record<string, number> = {};
      for (const [term, field] of fields.entries())
        if (field) signals[`${field}_terms`] = (signals[`${field}_terms`] ?? 0) + Math.round(pointsOf(field, term));
      const inName = fields.filter((field) => field === 'name').length;
      if (inName > 0) {
        const words = Math.max(wordsOf(nameTextOf(table).names[position] ?? '').length, inName);
        signals.coverage = Math.round((COVERAGE_WEIGHT * inName * inName) / (words * terms.length));
      }
      matches.push({ table, position, signals });
    }
  }
  return matches;
}
