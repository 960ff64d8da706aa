/** Shares one file's coverage out among its functions. A function includes those written inside it. */
import { groupedBy } from '../../facts/grouping.js';
import { Trait } from '../../facts/symbol.js';
import type { CodeSymbol } from '../../graph/model.js';
import type { CoverageReport, FileCoverage, FunctionEntry, Unit } from './formats/coverage.js';

export type Counts = readonly [covered: number, total: number];

const FUNCTION_KINDS = new Set(['function', 'method', 'constructor', 'property', 'callback', 'test']);

/** One without a body is not, though V8 counts its lines. */
export function isFunction({ kind, traits }: CodeSymbol): boolean {
  return FUNCTION_KINDS.has(kind) && (traits & Trait.Abstract) === 0;
}

function holds({ startLine, endLine }: CodeSymbol, line: number): boolean {
  return startLine <= line && line <= endLine;
}

function simpleNameOf({ name }: FunctionEntry): string {
  return name.slice(name.search(/[^. ]*$/));
}

/** False where the report was plainly made from another text, as one that was copied from elsewhere may be. */
export function fits(symbols: readonly CodeSymbol[], coverage: FileCoverage, unit: CoverageReport['unit']): boolean {
  const [module, ...declarations] = symbols;
  const units = [...coverage.units.values()];
  // V8 counts the empty line after the last line break.
  if (!module || units.some(({ endLine }) => endLine > module.endLine + 1)) return false;
  if (unit === 'statement')
    return units.every(({ line, endLine }) => declarations.some((each) => holds(each, line) && holds(each, endLine)));
  const named = groupedBy(declarations, ({ name }) => name);
  return [...groupedBy(coverage.functions.values(), simpleNameOf)].every(([name, entries]) => {
    const candidates = named.get(name) ?? [];
    const isDeclared = candidates.some(({ kind, visibility }) => kind === 'function' && visibility !== 'local');
    return !isDeclared || candidates.some((symbol) => entries.some(({ line }) => holds(symbol, line)));
  });
}

/** By its name, or else by its place among the functions that start on its line, since many go unnamed. */
function wasCalled(
  symbol: CodeSymbol,
  all: readonly CodeSymbol[],
  entries: readonly FunctionEntry[],
): boolean | undefined {
  const within = entries.filter(({ line }) => holds(symbol, line));
  const onLine = within.filter(({ line }) => line === symbol.line);
  const neighbours = all.filter(({ line }) => line === symbol.line);
  const named = (onLine.length > 0 ? onLine : within).find((entry) => simpleNameOf(entry) === symbol.name);
  if (named) return named.wasCalled;
  if (neighbours.length === 1 && symbol.kind !== 'callback') return onLine[0]?.wasCalled;
  if (neighbours.length !== onLine.length) return undefined;
  return onLine[neighbours.filter(({ column }) => column < symbol.column).length]?.wasCalled;
}

function countsOf(units: readonly Unit[]): Counts {
  const sum = (some: readonly Unit[]): number => some.reduce((total, { weight }) => total + weight, 0);
  return [sum(units.filter(({ isCovered }) => isCovered)), sum(units)];
}

/** The line that declares a function runs when its file is loaded, so only the lines after it count. */
function lineCounts(symbol: CodeSymbol, units: readonly Unit[], isCalled: boolean | undefined): Counts {
  const [covered, total] = countsOf(units.filter(({ line }) => line > symbol.line));
  if (total > 0 && isCalled === false) return [0, total];
  if (total > 0 && (covered > 0 || !isCalled)) return [covered, total];
  // Its first line is all that can have run.
  if (isCalled !== undefined) return [Number(isCalled), total + 1];
  const isNeverDeclared = units.length > 0 && units.every(({ isCovered }) => !isCovered);
  return isNeverDeclared && symbol.line === symbol.endLine ? [0, 1] : [0, 0];
}

/** Leaves out the functions of which the report says nothing. */
export function countsByFunction(
  symbols: readonly CodeSymbol[],
  coverage: FileCoverage,
  unit: CoverageReport['unit'],
): Map<CodeSymbol, Counts> {
  const functions = symbols.filter(isFunction);
  const byLine = groupedBy(coverage.units.values(), ({ line }) => line);
  const entries = [...coverage.functions.values()];
  const counts = new Map<CodeSymbol, Counts>();
  for (const symbol of functions) {
    const units: Unit[] = [];
    for (let line = symbol.startLine; line <= symbol.endLine; line++) units.push(...(byLine.get(line) ?? []));
    // coverage.py derives its calls from lines, and so takes a one-line `def` that was imported for a call.
    const isCalled = symbol.file.family === 'python' ? undefined : wasCalled(symbol, functions, entries);
    const own = unit === 'statement' ? countsOf(units) : lineCounts(symbol, units, isCalled);
    if (own[1] > 0) counts.set(symbol, own);
  }
  return counts;
}
