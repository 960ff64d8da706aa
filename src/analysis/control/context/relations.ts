/** Calls and references to and from a subject. Invariant: what tests do is kept apart, and is never followed further. */
import { calleesOf, callersOf, possibleSitesOf, type CallStep } from '../../../graph/calls.js';
import {
  compareSites,
  isBookkeepingKind,
  isCallKind,
  type CodeSymbol,
  type Edge,
  type SitePlace,
  type UnresolvedSite,
} from '../../../graph/model.js';
import type { Snapshot } from '../../../graph/snapshot.js';
import { holderOf } from '../../change/symbol-changes.js';
import type { Subject } from './subject.js';

export interface Relationship {
  readonly site: SitePlace;
  /** The declaration or test that holds the site. */
  readonly source: CodeSymbol;
  readonly target: CodeSymbol | undefined;
  /** `possible` is by dispatch, through a function value, or by a guess. */
  readonly resolution: 'resolved' | 'possible' | 'unresolved';
  /** The edge's evidence, or why there is no edge. */
  readonly basis: string;
  readonly distance: number;
}

export interface Walked {
  readonly relationships: readonly Relationship[];
  /** Whether the walk stopped early, so that there may be more. */
  readonly isCapped: boolean;
}

// Beyond the subject's own symbols. The third ring around a common helper is most of a repository.
const MAX_FOLLOWED = 1000;
const RESOLUTIONS = ['resolved', 'possible', 'unresolved'];

function ofStep(snapshot: Snapshot, { edge, callee, route, evidence }: CallStep, distance: number): Relationship {
  const resolution = route === 'direct' && evidence !== 'inferred' ? 'resolved' : 'possible';
  return { site: edge, source: holderOf(snapshot, edge.source), target: callee, resolution, basis: evidence, distance };
}

function ofGap(snapshot: Snapshot, site: UnresolvedSite): Relationship {
  const source = holderOf(snapshot, site.source);
  return { site, source, target: undefined, resolution: 'unresolved', basis: site.reason, distance: 1 };
}

/** One for each pair of symbols and kind, at its first site. Those that cross a file come first. */
export function distinct<Item extends Relationship>(relationships: readonly Item[]): Item[] {
  const rankOf = ({ distance, resolution, source, target }: Relationship): number =>
    distance * 10 + RESOLUTIONS.indexOf(resolution) * 2 + Number(source.file === target?.file);
  const seen = new Set<string>();
  return relationships
    .toSorted((a, b) => rankOf(a) - rankOf(b) || compareSites(a.site, b.site))
    .filter(
      ({ source, target, site }) => seen.size < seen.add(`${source.id}\0${target?.id ?? site.name}\0${site.kind}`).size,
    );
}

export function directCallersOf(snapshot: Snapshot, symbol: CodeSymbol, distance = 1): Relationship[] {
  return callersOf(snapshot, symbol).map((step) => ofStep(snapshot, step, distance));
}

function walk(
  starts: Iterable<CodeSymbol>,
  depth: number,
  stepsOf: (symbol: CodeSymbol, distance: number) => Relationship[],
  nextOf: (relationship: Relationship) => CodeSymbol | undefined,
): Walked {
  const distances = new Map(Array.from(starts, (symbol) => [symbol, 0]));
  const relationships: Relationship[] = [];
  let followed = 0;
  for (const [symbol, distance] of distances) {
    if (distance >= depth) break;
    if (distance > 0 && ++followed > MAX_FOLLOWED) return { relationships, isCapped: true };
    for (const relationship of stepsOf(symbol, distance + 1)) {
      relationships.push(relationship);
      const next = nextOf(relationship);
      if (next && !next.isTest && !distances.has(next)) distances.set(next, distance + 1);
    }
  }
  return { relationships, isCapped: false };
}

function nameable({ symbols }: Subject): CodeSymbol[] {
  return [...symbols].filter(
    ({ parent, visibility, kind }) => parent >= 0 && visibility !== 'local' && kind !== 'callback' && kind !== 'test',
  );
}

/** From tests and from the rest. An unresolved call that spells the name of a subject may be one of them. */
export function callersOfSubject(snapshot: Snapshot, subject: Subject, depth: number): Walked {
  const starts = depth > 0 ? nameable(subject) : [];
  const stepsOf = (symbol: CodeSymbol, distance: number): Relationship[] => directCallersOf(snapshot, symbol, distance);
  const { relationships, isCapped } = walk(starts, depth, stepsOf, ({ source }) => source);
  const gaps = starts.flatMap((symbol) => possibleSitesOf(snapshot, symbol)).filter(({ kind }) => isCallKind(kind));
  return { relationships: distinct([...relationships, ...gaps.map((site) => ofGap(snapshot, site))]), isCapped };
}

export function unresolvedCallsIn(snapshot: Snapshot, { files, symbols }: Subject): UnresolvedSite[] {
  return files
    .flatMap((path) => snapshot.unresolvedIn(path))
    .filter(({ source, kind }) => isCallKind(kind) && symbols.has(source));
}

/** Calls into dependencies are left out, since the graph has no symbol for them. */
export function calleesOfSubject(snapshot: Snapshot, subject: Subject, depth: number): Walked {
  const stepsOf = (symbol: CodeSymbol, distance: number): Relationship[] =>
    calleesOf(snapshot, symbol)
      .filter(({ callee }) => callee.visibility !== 'local')
      .map((step) => ofStep(snapshot, step, distance));
  const { relationships, isCapped } = walk(subject.symbols, depth, stepsOf, ({ target }) => target);
  const gaps = depth > 0 ? unresolvedCallsIn(snapshot, subject) : [];
  return { relationships: distinct([...relationships, ...gaps.map((site) => ofGap(snapshot, site))]), isCapped };
}

function isReference({ kind }: Edge): boolean {
  return !isCallKind(kind) && !isBookkeepingKind(kind) && kind !== 'may_call' && kind !== 'binds' && kind !== 'imports';
}

/** The uses from outside the subject that are not calls, from tests and from the rest. */
export function referencesToSubject(snapshot: Snapshot, subject: Subject, depth: number): Relationship[] {
  const edges = (depth > 0 ? nameable(subject) : []).flatMap((symbol) => snapshot.edgesTo(symbol));
  return distinct(
    edges
      .filter((edge) => isReference(edge) && !subject.symbols.has(edge.source))
      .map((edge) =>
        ofStep(
          snapshot,
          { edge, caller: edge.source, callee: edge.target, route: 'direct', evidence: edge.evidence },
          1,
        ),
      ),
  );
}
