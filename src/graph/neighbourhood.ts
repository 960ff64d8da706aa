/** The symbols within a few steps of one, and how they refer to each other, cut to a size that can be drawn. */
import type { EdgeKind, Evidence } from '../facts/links.js';
import { withLocals } from './call-walk.js';
import { callersOf, possibleSitesOf } from './calls.js';
import { edgeReader } from './export.js';
import {
  classesBuiltBy,
  constructorOf,
  isType,
  overriddenBy,
  overridersOf,
  satisfiersOf,
  type Relative,
} from './hierarchy.js';
import { compareSymbols, isCallKind, type CodeSymbol } from './model.js';
import type { Snapshot } from './snapshot.js';

/** All the sites of one kind and evidence between two symbols. */
export interface Relation {
  readonly source: CodeSymbol;
  readonly target: CodeSymbol;
  /** A member dispatches to its overrides, and a class to its constructor. Neither has a site. */
  readonly kind: EdgeKind | 'dispatches_to';
  readonly evidence: Evidence;
  sites: number;
}

export interface Reach {
  readonly direction: 'in' | 'out' | 'both';
  readonly depth: number;
  /** The most relations. */
  readonly limit: number;
}

export interface Neighbourhood {
  /** The declarations asked about, and the members of those that are types. */
  readonly centre: ReadonlySet<CodeSymbol>;
  readonly relations: readonly Relation[];
  /** Relations of the symbols reached that were over the limit. */
  readonly omitted: number;
  /** Sites in the centre, or that may mean it, which did not resolve. */
  readonly unresolved: number;
}

type Side = 'in' | 'out';

/** Reads the edges of a file when a walk first needs them. */
class Relations {
  readonly #edgesIn: ReturnType<typeof edgeReader>;
  readonly #read = new Set<string>();
  readonly #byKey = new Map<string, Relation>();
  readonly #bySide = { in: new Map<CodeSymbol, Relation[]>(), out: new Map<CodeSymbol, Relation[]>() };

  constructor(
    private readonly snapshot: Snapshot,
    private readonly centre: ReadonlySet<CodeSymbol>,
  ) {
    this.#edgesIn = edgeReader(snapshot);
  }

  of(symbol: CodeSymbol, side: Side): readonly Relation[] {
    for (const { file } of side === 'in' ? this.#possibleUsersOf(symbol) : [symbol]) this.#readFile(file.path);
    for (const { symbol: other, evidence } of this.#dispatchOf(symbol, side)) {
      const [source, target] = side === 'in' ? [other, symbol] : [symbol, other];
      this.#relation({ source, target, kind: 'dispatches_to', evidence, sites: 0 });
    }
    return this.#bySide[side].get(symbol) ?? [];
  }

  #possibleUsersOf(symbol: CodeSymbol): CodeSymbol[] {
    const { snapshot } = this;
    const calls = callersOf(snapshot, symbol).map(({ edge }) => edge);
    const sites = [...snapshot.edgesTo(symbol), ...calls, ...snapshot.unresolvedNamed(symbol.name)];
    const satisfiers = symbol.kind === 'interface' ? satisfiersOf(snapshot, symbol) : [];
    return [...sites.map(({ source }) => source), ...satisfiers.map((each) => each.symbol)];
  }

  #dispatchOf(symbol: CodeSymbol, side: Side): readonly Pick<Relative, 'symbol' | 'evidence'>[] {
    const { snapshot } = this;
    const declared = (symbols: readonly CodeSymbol[]): Pick<Relative, 'symbol' | 'evidence'>[] =>
      symbols.map((each) => ({ symbol: each, evidence: 'syntactic' }));
    if (side === 'in')
      return symbol.kind === 'constructor'
        ? declared(classesBuiltBy(snapshot, symbol))
        : overriddenBy(snapshot, symbol);
    const constructor = constructorOf(snapshot, symbol);
    return constructor ? declared([constructor]) : overridersOf(snapshot, symbol);
  }

  #readFile(path: string): void {
    if (this.#read.size === this.#read.add(path).size) return;
    for (const edge of this.#edgesIn(path)) {
      const [source, target] = [this.#drawnAs(edge.source), this.#drawnAs(edge.target)];
      // An import only announces a use, and a function's use of its own locals is no relation.
      if (edge.kind === 'binds' || (source === target && target !== edge.target)) continue;
      this.#relation({ source, target, kind: edge.kind, evidence: edge.evidence, sites: 0 }).sites++;
    }
  }

  /** A callback or another local is part of the function around it. */
  #drawnAs(symbol: CodeSymbol): CodeSymbol {
    const isPart = symbol.visibility === 'local' && symbol.kind !== 'test' && !this.centre.has(symbol);
    const parent = isPart ? this.snapshot.parentOf(symbol) : undefined;
    return parent ? this.#drawnAs(parent) : symbol;
  }

  #relation(fresh: Relation): Relation {
    const key = [fresh.source.id, fresh.target.id, fresh.kind, fresh.evidence].join('\0');
    const known = this.#byKey.get(key);
    if (known) return known;
    this.#byKey.set(key, fresh);
    for (const side of ['in', 'out'] as const) {
      const near = side === 'in' ? fresh.target : fresh.source;
      if (!this.#bySide[side].get(near)?.push(fresh)) this.#bySide[side].set(near, [fresh]);
    }
    return fresh;
  }
}

/** What is kept first: facts before guesses, production before tests, calls and inheritance before other uses. */
function compareRelations(a: Relation, b: Relation): number {
  const rankOf = ({ source, target, kind, evidence }: Relation): number => {
    const isMain = kind === 'dispatches_to' || kind === 'extends' || kind === 'implements' || isCallKind(kind);
    return (evidence === 'inferred' ? 4 : 0) + (source.isTest || target.isTest ? 2 : 0) + (isMain ? 0 : 1);
  };
  return rankOf(a) - rankOf(b) || compareSymbols(a.source, b.source) || compareSymbols(a.target, b.target);
}

function unresolvedAround(snapshot: Snapshot, centre: ReadonlySet<CodeSymbol>, side: Side): string[] {
  const sitesOf = (symbol: CodeSymbol): ReturnType<typeof possibleSitesOf> => {
    if (side === 'in') return possibleSitesOf(snapshot, symbol);
    const parts = new Set(withLocals(snapshot, symbol));
    return snapshot.unresolvedIn(symbol.file.path).filter(({ source }) => parts.has(source));
  };
  return [...centre].flatMap(sitesOf).map(({ source, line, column }) => `${source.file.path}:${line}:${column}`);
}

/** Each side keeps its direction: users of users, and what is used by what it uses. A guess is not followed. */
export function neighbourhoodOf(snapshot: Snapshot, roots: readonly CodeSymbol[], reach: Reach): Neighbourhood {
  const centre = new Set(roots.flatMap((root) => [root, ...(isType(root) ? snapshot.childrenOf(root) : [])]));
  const relations = new Relations(snapshot, centre);
  const sides: Side[] = reach.direction === 'both' ? ['in', 'out'] : [reach.direction];
  const walks = sides.map((side) => ({ side, seen: new Set(centre), next: [...centre] }));
  const kept = new Set<Relation>();
  const omitted = new Set<Relation>();
  for (let level = 0; level < reach.depth && walks.some(({ next }) => next.length > 0); level++) {
    const found = walks.flatMap((walk) =>
      walk.next
        .splice(0)
        .flatMap((symbol) => relations.of(symbol, walk.side))
        .sort(compareRelations)
        .map((relation, place) => ({ walk, relation, place })),
    );
    // The sides take turns, so that a hub's users do not crowd out what it uses.
    for (const { walk, relation } of found.sort((a, b) => a.place - b.place)) {
      (kept.has(relation) || kept.size < reach.limit ? kept : omitted).add(relation);
      const far = walk.side === 'in' ? relation.source : relation.target;
      if (!kept.has(relation) || relation.evidence === 'inferred' || walk.seen.has(far)) continue;
      walk.seen.add(far);
      walk.next.push(far);
    }
  }
  const unresolved = new Set(sides.flatMap((side) => unresolvedAround(snapshot, centre, side))).size;
  return { centre, relations: [...kept], omitted: omitted.size, unresolved };
}
