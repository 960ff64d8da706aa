/** Calls followed over several steps. */
import { calleesOf, callersOf, type CallStep } from './calls.js';
import { constructorOf, overridersOf } from './hierarchy.js';
import { compareEdges, isCallKind, type CodeSymbol, type UnresolvedSite } from './model.js';
import { remembered } from './remembered.js';
import type { Snapshot } from './snapshot.js';

export type Direction = 'callers' | 'callees';

export interface WalkedStep extends CallStep {
  /** From 1. */
  readonly depth: number;
  /** The step leads back to a symbol that leads to it. */
  readonly closesCycle: boolean;
}

export interface Walk {
  /** By depth, then by place. */
  readonly steps: readonly WalkedStep[];
  /** The symbols whose calls were followed, the first ones included. */
  readonly followed: readonly CodeSymbol[];
  /** How many symbols within the depth were not followed, because of the limit. */
  readonly unfollowed: number;
}

// Dispatch can reach most of a repository in four steps, and no answer could show it.
const MAX_FOLLOWED_SYMBOLS = 1000;
// A member with more, such as a writer's `Write`, says nothing about which of them one call reaches.
const MAX_OVERRIDES = 12;

/** The symbol, and for a local one the functions around it, which may hand it out without calling it. */
function withEnclosing(snapshot: Snapshot, symbol: CodeSymbol): CodeSymbol[] {
  const parent = symbol.visibility === 'local' ? snapshot.parentOf(symbol) : undefined;
  return parent && parent.kind !== 'module' ? [symbol, ...withEnclosing(snapshot, parent)] : [symbol];
}

/** The symbol and the local symbols inside it, whose code is part of its own. */
export function withLocals(snapshot: Snapshot, symbol: CodeSymbol): CodeSymbol[] {
  if (symbol.kind === 'module') return [symbol];
  const all = snapshot.symbolsIn(symbol.file.path);
  const found = new Set([symbol]);
  for (const each of all) {
    const parent = each.visibility === 'local' ? all[each.parent] : undefined;
    if (parent && found.has(parent)) found.add(each);
  }
  return [...found];
}

/** The calls in a symbol's text. */
export function callsWithin(snapshot: Snapshot, symbol: CodeSymbol): CallStep[] {
  return withLocals(snapshot, symbol)
    .flatMap((part) => calleesOf(snapshot, part))
    .map((step) => ({ ...step, caller: symbol }));
}

export function unresolvedCallsIn(snapshot: Snapshot, symbol: CodeSymbol): UnresolvedSite[] {
  const constructor = constructorOf(snapshot, symbol);
  return (constructor ? [symbol, constructor] : [symbol]).flatMap((each) => {
    const parts = new Set(withLocals(snapshot, each));
    return snapshot.unresolvedIn(each.file.path).filter(({ kind, source }) => isCallKind(kind) && parts.has(source));
  });
}

/** The overrides of a called member that a walk leaves out: those in tests when there are many, or else all. */
export const overridesLeftOut = remembered((snapshot, member: CodeSymbol): ReadonlySet<CodeSymbol> => {
  const all = overridersOf(snapshot, member).map(({ symbol }) => symbol);
  if (all.length <= MAX_OVERRIDES) return new Set();
  const inTests = all.filter(({ isTest }) => isTest);
  return new Set(all.length - inTests.length <= MAX_OVERRIDES ? inTests : all);
});

function narrowCallsWithin(snapshot: Snapshot, symbol: CodeSymbol): CallStep[] {
  return callsWithin(snapshot, symbol).filter(
    ({ route, edge, callee }) => route !== 'dispatch' || !overridesLeftOut(snapshot, edge.target).has(callee),
  );
}

/** Numbers the strongly connected components, by Tarjan's method. */
function componentsOf(next: ReadonlyMap<CodeSymbol, readonly CodeSymbol[]>): Map<CodeSymbol, number> {
  const components = new Map<CodeSymbol, number>();
  const order = new Map<CodeSymbol, number>();
  const stack: CodeSymbol[] = [];
  const visit = (symbol: CodeSymbol): number => {
    const own = order.size;
    order.set(symbol, own);
    const height = stack.push(symbol) - 1;
    let lowest = own;
    for (const other of next.get(symbol) ?? [])
      if (!components.has(other)) lowest = Math.min(lowest, order.get(other) ?? visit(other));
    if (lowest === own) for (const member of stack.splice(height)) components.set(member, own);
    return lowest;
  };
  for (const symbol of next.keys()) if (!order.has(symbol)) visit(symbol);
  return components;
}

/** Breadth first. Each symbol is followed once, and a guess is not followed at all. */
export function walkCalls(snapshot: Snapshot, roots: readonly CodeSymbol[], direction: Direction, depth: number): Walk {
  const isUpward = direction === 'callers';
  const [near, far] = isUpward ? (['callee', 'caller'] as const) : (['caller', 'callee'] as const);
  const depths = new Map(roots.map((root) => [root, 0]));
  const next = new Map<CodeSymbol, CodeSymbol[]>();
  const found: { step: CallStep; depth: number }[] = [];
  let unfollowed = 0;
  for (const [symbol, reached] of depths) {
    if (reached >= depth) break;
    if (next.size >= MAX_FOLLOWED_SYMBOLS) {
      unfollowed++;
      continue;
    }
    const steps = isUpward ? callersOf(snapshot, symbol) : narrowCallsWithin(snapshot, symbol);
    const ends = new Set(steps.flatMap((step) => (step.evidence === 'inferred' ? [] : step[far])));
    next.set(symbol, [...ends]);
    for (const step of steps) found.push({ step, depth: reached + 1 });
    // The calls of a local callee have been taken with those of the symbol around it.
    const covered = isUpward ? [] : withLocals(snapshot, symbol);
    for (const end of ends) {
      for (const each of isUpward ? withEnclosing(snapshot, end) : [end])
        if (!depths.has(each) && each.kind !== 'module' && !covered.includes(each)) depths.set(each, reached + 1);
    }
  }
  const components = componentsOf(next);
  const steps = found.map(({ step, depth: level }) => {
    const { edge, caller, callee, route, evidence } = step;
    const closesCycle =
      components.get(step[near]) === components.get(step[far]) && (depths.get(step[far]) ?? depth) < level;
    return { edge, caller, callee, route, evidence, depth: level, closesCycle };
  });
  return {
    steps: steps.sort((a, b) => a.depth - b.depth || compareEdges(a.edge, b.edge)),
    followed: [...next.keys()],
    unfollowed,
  };
}
