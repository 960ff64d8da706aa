/**
 * Follows functions that are handed on as values, through parameters, fields and variables, to where they are called.
 * It does not tell one call of a function from another, so all that it finds is `may_call` with `dataflow` evidence.
 */
import { groupedBy } from '../facts/grouping.js';
import type { EdgeKind } from '../facts/links.js';
import { overriddenBy, overridersOf } from './hierarchy.js';
import { compareEdges, isCallKind, type CodeSymbol, type Edge } from './model.js';
import { remembered } from './remembered.js';
import type { Snapshot } from './snapshot.js';

interface Slot {
  readonly symbol: CodeSymbol;
  /** The position of one of the symbol's parameters, or an empty string for the symbol itself. */
  readonly parameter: string;
}

// Each step is less likely than the one before.
const MAX_STEPS = 4;
// A search that has met this many holders is in a framework's plumbing.
const MAX_SLOTS = 200;
// A site that could call more than this is a general helper such as `map`, and the list would say nothing.
const MAX_TARGETS = 8;

function slotAt({ target, name }: Edge): Slot {
  return { symbol: target, parameter: name.split(' ', 1)[0] ?? '' };
}

function isRunnable({ symbol, parameter }: Slot): boolean {
  return parameter === '' && (symbol.kind === 'function' || symbol.kind === 'method' || symbol.kind === 'class');
}

function rowsAt(snapshot: Snapshot, { symbol, parameter }: Slot, kind: Edge['kind']): Edge[] {
  return snapshot.edgesTo(symbol).filter((edge) => edge.kind === kind && slotAt(edge).parameter === parameter);
}

const STEP_KINDS: ReadonlySet<EdgeKind> = new Set(['passes', 'receives']);

/** By line. The two ends of a step are edges at one place. */
const stepsIn = remembered((snapshot, path: string) =>
  groupedBy(snapshot.edgesOfKinds(path, STEP_KINDS), ({ line }) => line),
);

/** The slots that `start` reaches, itself included: downstream along `passes`, or upstream along `receives`. */
function reachable(snapshot: Snapshot, start: Slot, along: 'passes' | 'receives'): Slot[] {
  const otherEnd = along === 'passes' ? 'receives' : 'passes';
  const found = new Map<string, Slot>();
  let frontier = [start];
  for (let steps = 0; frontier.length > 0; steps++) {
    const next: Slot[] = [];
    for (const slot of frontier) {
      const key = `${slot.parameter} ${slot.symbol.id}`;
      if (found.has(key) || found.size >= MAX_SLOTS) continue;
      found.set(key, slot);
      // What is passed to a method arrives in its overrides.
      const relatives =
        slot.parameter === '' ? [] : (along === 'passes' ? overridersOf : overriddenBy)(snapshot, slot.symbol);
      for (const { symbol } of relatives) frontier.push({ symbol, parameter: slot.parameter });
      if (steps >= MAX_STEPS) continue;
      for (const { source, line, column } of rowsAt(snapshot, slot, along)) {
        for (const partner of stepsIn(snapshot, source.file.path).get(line) ?? [])
          if (partner.column === column && partner.kind === otherEnd) next.push(slotAt(partner));
      }
    }
    frontier = next;
  }
  return [...found.values()];
}

function mayCall(site: Edge, target: CodeSymbol): Edge {
  const name = site.kind === 'invokes' ? site.name.slice(site.name.indexOf(' ') + 1) : site.name;
  return { ...site, name, kind: 'may_call', evidence: 'dataflow', isExact: false, target };
}

/** The calls of parameters, fields and variables that a function is handed to. */
export function callsThroughValues(snapshot: Snapshot, callee: CodeSymbol): Edge[] {
  const holders = reachable(snapshot, { symbol: callee, parameter: '' }, 'passes').slice(1);
  const sites = holders.flatMap((slot) =>
    slot.parameter === ''
      ? snapshot.edgesTo(slot.symbol).filter((edge) => isCallKind(edge.kind))
      : rowsAt(snapshot, slot, 'invokes'),
  );
  return sites.map((site) => mayCall(site, callee)).sort(compareEdges);
}

/** The edges, and after each call of a parameter, field or variable, one to each function that is handed to it. */
export function withValuesCalled(snapshot: Snapshot, edges: readonly Edge[]): Edge[] {
  const keyOf = ({ line, column, target }: Edge): string => `${line}:${column} ${target.id}`;
  const known = new Set(edges.filter(({ kind }) => kind === 'may_call').map(keyOf));
  return edges.flatMap((edge) => [
    edge,
    ...valuesCalledAt(snapshot, edge).filter((found) => known.size < known.add(keyOf(found)).size),
  ]);
}

function valuesCalledAt(snapshot: Snapshot, site: Edge): Edge[] {
  const slot = site.kind === 'invokes' ? slotAt(site) : { symbol: site.target, parameter: '' };
  if ((site.kind !== 'invokes' && !isCallKind(site.kind)) || isRunnable(slot)) return [];
  const targets = targetsOf(snapshot, slot);
  return targets.length > MAX_TARGETS ? [] : targets.map((target) => mayCall(site, target)).sort(compareEdges);
}

const knownTargets = new WeakMap<Snapshot, Map<string, CodeSymbol[]>>();

function targetsOf(snapshot: Snapshot, slot: Slot): CodeSymbol[] {
  const known = knownTargets.get(snapshot) ?? new Map<string, CodeSymbol[]>();
  knownTargets.set(snapshot, known);
  const key = `${slot.parameter} ${slot.symbol.id}`;
  const targets =
    known.get(key) ??
    reachable(snapshot, slot, 'receives')
      .filter(isRunnable)
      .map(({ symbol }) => symbol);
  known.set(key, targets);
  return targets;
}
