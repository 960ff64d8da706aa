/** One step along calls, in either direction, with what is certain kept apart from what may happen. */
import type { Evidence } from '../facts/links.js';
import { baseNameOf, folderOf } from '../workspace/paths.js';
import {
  classesBuiltBy,
  constructorOf,
  declaredSupertypes,
  isMember,
  overriddenBy,
  overridersOf,
  ownerOf,
  usesMethodSets,
} from './hierarchy.js';
import { twinsOf } from './likely-relatives.js';
import {
  compareEdges,
  isCallKind,
  siteKey,
  type CodeSymbol,
  type Edge,
  type FileInfo,
  type UnresolvedSite,
} from './model.js';
import type { Snapshot } from './snapshot.js';
import { callsThroughValues, withValuesCalled } from './value-flow.js';

export interface CallStep {
  /** The site, with the target that it names. */
  readonly edge: Edge;
  readonly caller: CodeSymbol;
  readonly callee: CodeSymbol;
  /**
   * - `direct`: the site names the callee, or the class that the callee constructs.
   * - `dispatch`: it names a member that the callee overrides or implements.
   * - `value`: it calls a variable, field or parameter that may hold the callee.
   */
  readonly route: 'direct' | 'dispatch' | 'value';
  /** The weaker of the edge's evidence and that of the route. */
  readonly evidence: Evidence;
}

/** Reading or writing a property runs its accessor. */
function runsTarget({ kind, target }: Edge): boolean {
  return (
    isCallKind(kind) || kind === 'may_call' || (target.kind === 'property' && (kind === 'reads' || kind === 'writes'))
  );
}

function stepOf(edge: Edge, callee: CodeSymbol): CallStep {
  return {
    edge,
    caller: edge.source,
    callee,
    route: edge.kind === 'may_call' ? 'value' : 'direct',
    evidence: edge.evidence,
  };
}

function dispatchOf(edge: Edge, callee: CodeSymbol, evidence: Evidence): CallStep {
  return {
    edge,
    caller: edge.source,
    callee,
    route: 'dispatch',
    evidence: evidence === 'inferred' ? evidence : edge.evidence,
  };
}

export function callersOf(snapshot: Snapshot, callee: CodeSymbol): CallStep[] {
  const named = callee.kind === 'constructor' ? [callee, ...classesBuiltBy(snapshot, callee)] : [callee];
  const steps: CallStep[] = [];
  for (const target of named)
    for (const edge of snapshot.edgesTo(target)) if (runsTarget(edge)) steps.push(stepOf(edge, callee));
  // A call on a union names each member's method, and is direct for this one already.
  let sites: Set<string> | undefined;
  const isNewSite = (edge: Edge): boolean => {
    sites ??= new Set(steps.map((step) => siteKey(step.edge)));
    return sites.size < sites.add(siteKey(edge)).size;
  };
  const twins = twinsOf(snapshot, callee).map((symbol) => ({ symbol, evidence: 'syntactic' as const }));
  for (const { symbol, evidence } of [...overriddenBy(snapshot, callee), ...twins]) {
    for (const edge of snapshot.edgesTo(symbol)) {
      if (runsTarget(edge) && !edge.isExact && isNewSite(edge)) steps.push(dispatchOf(edge, callee, evidence));
    }
  }
  for (const edge of callsThroughValues(snapshot, callee)) {
    if (isNewSite(edge)) steps.push(stepOf(edge, callee));
  }
  return steps.sort((a, b) => compareEdges(a.edge, b.edge));
}

/** A class stands for its instantiation, so its callees are its constructor's as well. */
export function calleesOf(snapshot: Snapshot, caller: CodeSymbol): CallStep[] {
  const constructor = constructorOf(snapshot, caller);
  const edges = [caller, ...(constructor ? [constructor] : [])].flatMap((source) =>
    withValuesCalled(snapshot, snapshot.edgesFrom(source)).filter(runsTarget),
  );
  // Where a site names the overload of the constructor too, that says all.
  const isRepeated = (edge: Edge, at: number): boolean =>
    edge.kind === 'instantiates' &&
    edges[at - 1]?.target.kind === 'constructor' &&
    siteKey(edges[at - 1] ?? edge) === siteKey(edge);
  return edges.flatMap((edge, at) => {
    if (isRepeated(edge, at)) return [];
    const all = edge.isExact ? [] : overridersOf(snapshot, edge.target);
    // Guesses from the shape of a type are worth showing only where nothing is known.
    const known = all.filter(({ evidence }) => evidence !== 'inferred');
    const overriders = known.length > 0 ? known : all;
    return [stepOf(edge, edge.target), ...overriders.map(({ symbol, evidence }) => dispatchOf(edge, symbol, evidence))];
  });
}

/** Unresolved sites that spell the symbol's name and could mean it. They are why "no callers" may not be said. */
export function possibleSitesOf(snapshot: Snapshot, symbol: CodeSymbol): UnresolvedSite[] {
  const owner = symbol.kind === 'constructor' ? snapshot.parentOf(symbol) : undefined;
  return [symbol, ...(owner ? [owner] : [])].flatMap((named) => [
    ...snapshot.unresolvedNamed(named.name).filter((site) => couldMean(site, named)),
    ...externalSitesFor(snapshot, named),
  ]);
}

/** Whether a dependency may call this method: it overrides or implements something that is not in the graph. */
export function mayServeDependency(snapshot: Snapshot, method: CodeSymbol): boolean {
  const owner = method.kind === 'method' && method.visibility !== 'private' ? ownerOf(snapshot, method) : undefined;
  if (!owner) return false;
  // Where interfaces are satisfied implicitly, any exported method may satisfy one.
  if (usesMethodSets(snapshot, owner)) return method.visibility === 'public' && owner.kind !== 'interface';
  // A block that adds to a type says itself what its methods are for.
  const block = snapshot.parentOf(method);
  const types =
    block?.kind === 'extension' ? [block] : [owner, ...declaredSupertypes(snapshot, owner).map(({ symbol }) => symbol)];
  return types.some((type) =>
    snapshot
      .externalIn(type.file.path)
      .some(({ source, kind }) => source === type && (kind === 'extends' || kind === 'implements')),
  );
}

/** Sites that were taken for a dependency's and may still reach the symbol. */
function externalSitesFor(snapshot: Snapshot, symbol: CodeSymbol): UnresolvedSite[] {
  const sites = snapshot.externalNamed(symbol.name).filter(({ source }) => source.file.family === symbol.file.family);
  if (sites.length === 0) return sites;
  if (isMember(symbol)) return mayServeDependency(snapshot, symbol) ? sites.filter(({ kind }) => kind === 'calls') : [];
  if (symbol.visibility !== 'public' || symbol.container !== '') return [];
  // A bundler's alias, or a folder put on the path at run time, looks like a package whose name ends like the file's.
  const [stem, folder] = [baseNameOf(symbol.file.path).split('.', 1)[0], baseNameOf(folderOf(symbol.file.path))];
  const isEntry = stem === 'index' || stem === '__init__';
  const importsLookalike = ({ path }: FileInfo): boolean =>
    (snapshot.files.get(path)?.links.summary().externalImports ?? []).some(
      (specifier) => specifier.split(/[/.]/).at(-1) === (isEntry ? folder : stem),
    );
  return sites.filter(({ source }) => source.file !== symbol.file && importsLookalike(source.file));
}

function couldMean({ reason, source }: UnresolvedSite, symbol: CodeSymbol): boolean {
  if (source.file.family !== symbol.file.family || reason === 'function-value') return false;
  if (reason === 'unbound-name') return !isMember(symbol);
  // A member of an unknown value can be anything that its file lets out, even a function of a module.
  return (
    isMember(symbol) || symbol.visibility === 'public' || (reason !== 'unknown-receiver' && reason !== 'no-such-member')
  );
}

/** The one symbol that an unresolved call could mean, going by its name alone. Its evidence is `inferred`. */
export function guessFor(snapshot: Snapshot, site: UnresolvedSite): CodeSymbol | undefined {
  if (!isCallKind(site.kind) || (site.reason !== 'unknown-receiver' && site.reason !== 'no-such-member'))
    return undefined;
  const candidates = snapshot
    .symbolsNamed(site.name)
    .filter((symbol) => couldMean(site, symbol) && symbol.visibility !== 'local');
  const [only] = candidates;
  return candidates.length === 1 && only?.kind === 'method' && (site.source.isTest || !only.isTest) ? only : undefined;
}
