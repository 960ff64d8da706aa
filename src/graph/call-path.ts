/** The shortest chain of calls from one symbol to another. */
import { callsWithin, unresolvedCallsIn, withLocals } from './call-walk.js';
import { guessFor, type CallStep } from './calls.js';
import { classesBuiltBy, isType, membersOf } from './hierarchy.js';
import { compareSymbols, type CodeSymbol } from './model.js';
import type { Snapshot } from './snapshot.js';

export interface PathSearch {
  /** Undefined when there is no path. A step whose edge is a reference passes its callee on without calling it. */
  readonly steps: readonly CallStep[] | undefined;
  /** The symbols whose calls were followed. */
  readonly followed: readonly CodeSymbol[];
  readonly isCapped: boolean;
}

const MAX_FOLLOWED_SYMBOLS = 50_000;
const ROUTE_ORDER = { direct: 0, dispatch: 1, value: 2 };

/** A type stands for its members, and a file for all that it declares. */
function partsOf(snapshot: Snapshot, symbol: CodeSymbol): readonly CodeSymbol[] {
  if (symbol.kind === 'module') return snapshot.symbolsIn(symbol.file.path);
  return isType(symbol) ? [symbol, ...membersOf(snapshot, symbol)] : [symbol];
}

function functionsPassedBy(snapshot: Snapshot, caller: CodeSymbol): CallStep[] {
  return withLocals(snapshot, caller)
    .flatMap((part) => snapshot.edgesFrom(part))
    .filter(({ kind, target }) => kind === 'references' && (target.kind === 'function' || target.kind === 'method'))
    .map((edge) => ({ edge, caller, callee: edge.target, route: 'value', evidence: 'inferred' }));
}

function guessedCallsOf(snapshot: Snapshot, caller: CodeSymbol): CallStep[] {
  return unresolvedCallsIn(snapshot, caller).flatMap((site) => {
    const target = guessFor(snapshot, site);
    const edge = target && { ...site, target, evidence: 'inferred' as const, isExact: false };
    return edge ? { edge, caller, callee: edge.target, route: 'direct' as const, evidence: edge.evidence } : [];
  });
}

function search(
  starts: readonly CodeSymbol[],
  goals: ReadonlySet<CodeSymbol>,
  stepsFrom: (symbol: CodeSymbol) => CallStep[],
): PathSearch {
  const arrivals = new Map<CodeSymbol, CallStep | undefined>(starts.map((start) => [start, undefined]));
  const followed: CodeSymbol[] = [];
  for (let level = starts; level.length > 0;) {
    if (followed.length >= MAX_FOLLOWED_SYMBOLS) return { steps: undefined, followed, isCapped: true };
    for (const symbol of level) followed.push(symbol);
    // Among paths of one length, plain calls are the better evidence.
    const steps = level
      .toSorted(compareSymbols)
      .flatMap(stepsFrom)
      .sort((a, b) => ROUTE_ORDER[a.route] - ROUTE_ORDER[b.route]);
    const last = steps.find(({ callee }) => goals.has(callee));
    if (last) {
      const path = [last];
      for (let step = arrivals.get(last.caller); step; step = arrivals.get(step.caller)) path.unshift(step);
      return { steps: path, followed, isCapped: false };
    }
    level = steps.flatMap((step) => {
      if (arrivals.has(step.callee)) return [];
      arrivals.set(step.callee, step);
      return step.callee;
    });
  }
  return { steps: undefined, followed, isCapped: false };
}

/** Guesses, and functions that are only passed as values, are tried when no chain of calls exists without them. */
export function findCallPath(snapshot: Snapshot, from: readonly CodeSymbol[], to: readonly CodeSymbol[]): PathSearch {
  const starts = from.flatMap((symbol) => partsOf(snapshot, symbol));
  const goals = new Set(
    to.flatMap((symbol) => [
      ...partsOf(snapshot, symbol),
      ...(symbol.kind === 'constructor' ? classesBuiltBy(snapshot, symbol) : []),
    ]),
  );
  // A path between production symbols does not run through a test's stand-in.
  const allowsTests = [...from, ...to].some(({ isTest }) => isTest);
  const isAllowed = ({ callee }: CallStep): boolean => allowsTests || !callee.isTest;
  const known = new Map<CodeSymbol, CallStep[]>();
  const callsFrom = (symbol: CodeSymbol): CallStep[] => {
    let steps = known.get(symbol);
    if (!steps) known.set(symbol, (steps = callsWithin(snapshot, symbol).filter(isAllowed)));
    return steps;
  };
  const certain = search(starts, goals, (symbol) => callsFrom(symbol).filter((step) => step.evidence !== 'inferred'));
  if (certain.steps || certain.isCapped) return certain;
  return search(starts, goals, (symbol) => [
    ...callsFrom(symbol),
    ...[...functionsPassedBy(snapshot, symbol), ...guessedCallsOf(snapshot, symbol)].filter(isAllowed),
  ]);
}
