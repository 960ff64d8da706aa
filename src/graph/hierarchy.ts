/**
 * Types, their members and their relatives. An edge names only the declared target, so overrides and implementers
 * are worked out here, when they are asked for.
 */
import { GENERIC_SHAPE, type EdgeKind, type Evidence } from '../facts/links.js';
import { Trait, type SymbolKind } from '../facts/symbol.js';
import { fillersOf, lookalikesOf, membersFilledBy, twinsOf } from './likely-relatives.js';
import { compareSymbols, type CodeSymbol, type Edge } from './model.js';
import { childrenOfParts, mainOf, partsOf } from './parts.js';
import { remembered } from './remembered.js';
import type { Snapshot } from './snapshot.js';

export interface Relative {
  readonly symbol: CodeSymbol;
  /** `satisfies` is by having the methods, without naming the interface. */
  readonly relation: 'extends' | 'implements' | 'satisfies';
  /** The type that it is related through, when it is not related directly. */
  readonly via: CodeSymbol | undefined;
  readonly evidence: Evidence;
}

const TYPE_KINDS: ReadonlySet<SymbolKind> = new Set(['class', 'interface', 'struct', 'enum', 'type', 'extension']);
const MEMBER_KINDS: ReadonlySet<SymbolKind> = new Set(['method', 'property', 'field', 'constructor']);

export function isType(symbol: CodeSymbol): boolean {
  return TYPE_KINDS.has(symbol.kind);
}

export function isMember(symbol: CodeSymbol): boolean {
  return MEMBER_KINDS.has(symbol.kind);
}

const TYPE_EDGE_KINDS: ReadonlySet<EdgeKind> = new Set(['extends', 'implements', 'provides', 'requires', 'overrides']);

/** Matching visits the same types again and again, in more files than a snapshot keeps decoded. */
const typeEdgesIn = remembered((snapshot, path: string) => {
  const bySource = new Map<CodeSymbol, Edge[]>();
  for (const edge of snapshot.edgesOfKinds(path, TYPE_EDGE_KINDS)) {
    const edges = bySource.get(edge.source);
    if (edges) edges.push(edge);
    else bySource.set(edge.source, [edge]);
  }
  return bySource;
});

function typeEdgesFrom(snapshot: Snapshot, type: CodeSymbol): readonly Edge[] {
  const edgesOf = (part: CodeSymbol): readonly Edge[] => typeEdgesIn(snapshot, part.file.path).get(part) ?? [];
  return type.traits & Trait.Split ? partsOf(snapshot, type).flatMap(edgesOf) : edgesOf(type);
}

const typeEdgesTo = remembered((snapshot, target: CodeSymbol): readonly Edge[] =>
  snapshot.edgesTo(target).filter(({ kind }) => TYPE_EDGE_KINDS.has(kind)),
);

const methodsNamed = remembered((snapshot, name: string): readonly CodeSymbol[] =>
  snapshot.symbolsNamed(name).filter(({ kind }) => kind === 'method'),
);

function methodSetOf(snapshot: Snapshot, type: CodeSymbol, kind: 'provides' | 'requires'): Edge[] {
  return typeEdgesFrom(snapshot, type).filter((edge) => edge.kind === kind);
}

/** What a type declares itself, with the methods that stand apart from it or in other files. */
export function membersOf(snapshot: Snapshot, type: CodeSymbol): CodeSymbol[] {
  const detached = methodSetOf(snapshot, type, 'provides').map((edge) => edge.target);
  const own = detached.filter((method) => method.container === type.name && ownerOf(snapshot, method) === type);
  return [...new Set([...childrenOfParts(snapshot, type), ...own])].sort(compareSymbols);
}

/** The type or object that a member belongs to. */
export function ownerOf(snapshot: Snapshot, member: CodeSymbol): CodeSymbol | undefined {
  if (!isMember(member)) return undefined;
  const parents = partsOf(snapshot, member).flatMap((part) => snapshot.parentOf(part) ?? []);
  const parent = parents.find(isType) ?? parents[0];
  if (parent?.kind !== 'module') return parent && mainOf(snapshot, parent);
  const providers = typeEdgesTo(snapshot, member).filter(
    (edge) => edge.kind === 'provides' && edge.source.name === member.container,
  );
  const folder = member.file.path.slice(0, member.file.path.lastIndexOf('/') + 1);
  return providers.find((edge) => edge.source.file.path.startsWith(folder))?.source;
}

function nameIn(fingerprint: string): string {
  return fingerprint.slice(0, fingerprint.indexOf(':'));
}

/** The evidence that the first method set covers the second, or undefined when it does not. */
function covers(provided: readonly Edge[], required: readonly Edge[]): Evidence | undefined {
  let evidence: Evidence = 'syntactic';
  for (const need of required) {
    if (need.evidence === 'inferred') evidence = 'inferred';
    if (provided.some((method) => method.name === need.name)) continue;
    const head = need.name.slice(0, need.name.lastIndexOf(':') + 1);
    const similar = provided.find((method) => method.name.startsWith(head));
    if (!similar || !(similar.name.endsWith(GENERIC_SHAPE) || need.name.endsWith(GENERIC_SHAPE))) return undefined;
    evidence = 'inferred';
  }
  return evidence;
}

function holdersOf(snapshot: Snapshot, methods: readonly CodeSymbol[], kind: 'provides' | 'requires'): CodeSymbol[] {
  const edges = methods.flatMap((method) => typeEdgesTo(snapshot, method));
  return [...new Set(edges.flatMap((edge) => (edge.kind === kind ? edge.source : [])))];
}

/** Only an interface's own method can be required, which spares the edges of hundreds of `String` methods. */
const interfacesRequiring = remembered((snapshot, name: string): readonly CodeSymbol[] =>
  holdersOf(
    snapshot,
    methodsNamed(snapshot, name).filter(({ parent }) => parent > 0),
    'requires',
  ),
);

/** The concrete types whose methods satisfy a structural interface. */
export const satisfiersOf = remembered((snapshot, type: CodeSymbol): readonly Relative[] => {
  const required = methodSetOf(snapshot, type, 'requires');
  const rarest = required
    .map((edge) => nameIn(edge.name))
    .map((name) => ({ name, count: methodsNamed(snapshot, name).length }))
    .sort((a, b) => a.count - b.count)[0];
  if (!rarest) return [];
  return holdersOf(snapshot, methodsNamed(snapshot, rarest.name), 'provides')
    .sort(compareSymbols)
    .flatMap((symbol) => {
      const evidence = covers(methodSetOf(snapshot, symbol, 'provides'), required);
      return evidence ? { symbol, relation: 'satisfies' as const, via: undefined, evidence } : [];
    });
});

function interfacesSatisfiedBy(snapshot: Snapshot, type: CodeSymbol, onlyMethod?: string): Relative[] {
  const provided = methodSetOf(snapshot, type, 'provides');
  const names = provided
    .map((edge) => nameIn(edge.name))
    .filter((name) => onlyMethod === undefined || name === onlyMethod);
  const candidates = new Set(names.flatMap((name) => interfacesRequiring(snapshot, name)));
  return [...candidates].sort(compareSymbols).flatMap((symbol) => {
    const evidence = covers(provided, methodSetOf(snapshot, symbol, 'requires'));
    return evidence ? { symbol, relation: 'satisfies' as const, via: undefined, evidence } : [];
  });
}

/** Breadth first, so nearer relatives come first. */
function declaredRelatives(
  snapshot: Snapshot,
  start: CodeSymbol,
  edgesOf: (type: CodeSymbol) => readonly Edge[],
  end: 'source' | 'target',
): Relative[] {
  const found = new Map<CodeSymbol, Relative>();
  const queue = [start];
  for (const type of queue) {
    for (const { kind, evidence, [end]: part } of edgesOf(type)) {
      const symbol = mainOf(snapshot, part);
      if ((kind !== 'extends' && kind !== 'implements') || symbol === start || found.has(symbol)) continue;
      found.set(symbol, { symbol, relation: kind, via: type === start ? undefined : type, evidence });
      queue.push(symbol);
    }
  }
  return [...found.values()];
}

function declaredSubtypes(snapshot: Snapshot, type: CodeSymbol): Relative[] {
  return declaredRelatives(snapshot, type, (each) => typeEdgesTo(snapshot, each), 'source');
}

export function declaredSupertypes(snapshot: Snapshot, type: CodeSymbol): Relative[] {
  return declaredRelatives(snapshot, type, (each) => typeEdgesFrom(snapshot, each), 'target');
}

function joined(declared: readonly Relative[], structural: readonly Relative[]): Relative[] {
  const known = new Set(declared.map(({ symbol }) => symbol));
  return [...declared, ...structural.filter(({ symbol }) => !known.has(symbol))];
}

/** All that extends, implements or satisfies a type, at any distance. */
export function subtypesOf(snapshot: Snapshot, type: CodeSymbol): Relative[] {
  return joined(declaredSubtypes(snapshot, type), satisfiersOf(snapshot, type));
}

export function supertypesOf(snapshot: Snapshot, type: CodeSymbol): Relative[] {
  return joined(declaredSupertypes(snapshot, type), interfacesSatisfiedBy(snapshot, type));
}

function overrides(snapshot: Snapshot, member: CodeSymbol, other: CodeSymbol): boolean {
  return typeEdgesFrom(snapshot, member).some(({ kind, target }) => kind === 'overrides' && target === other);
}

/** The words of a parameter list, without the last of each parameter, which is its name or else its type. */
function parameterShapeOf({ signature, name }: CodeSymbol): string {
  const list = signature.slice(signature.indexOf('(', signature.indexOf(name)), signature.lastIndexOf(')') + 1);
  return list.replace(/\w+\s*:\s*|\bfinal |(?<=[\w>\]*&.])\s+[*&]*\w+(?=[,)])|\s/g, '');
}

/** `areRelated` is false for a type that neither extends the owner of `like` nor is extended by it. */
function ownMember(snapshot: Snapshot, type: CodeSymbol, like: CodeSymbol, areRelated = true): CodeSymbol | undefined {
  const isSame = (each: CodeSymbol): boolean => {
    if (!(each.traits & like.traits & Trait.Overloaded))
      return (each.traits & Trait.Static) === (like.traits & Trait.Static);
    if (each === like || overrides(snapshot, each, like) || overrides(snapshot, like, each)) return true;
    return !areRelated && parameterShapeOf(each) === parameterShapeOf(like);
  };
  return childrenOfParts(snapshot, type).find((each) => each.name === like.name && isMember(each) && isSame(each));
}

function methodNamed(
  snapshot: Snapshot,
  type: CodeSymbol,
  name: string,
  kind: 'provides' | 'requires',
): CodeSymbol | undefined {
  return methodSetOf(snapshot, type, kind).find((edge) => nameIn(edge.name) === name && edge.target.kind === 'method')
    ?.target;
}

function distinct(relatives: readonly (Relative | undefined)[], except: CodeSymbol): Relative[] {
  const seen = new Set([except]);
  return relatives.filter(
    (relative): relative is Relative => relative !== undefined && seen.size < seen.add(relative.symbol).size,
  );
}

/** A struct that embeds another hides its methods without overriding them, so only interfaces dispatch there. */
export function usesMethodSets(snapshot: Snapshot, type: CodeSymbol): boolean {
  return typeEdgesFrom(snapshot, type).some(({ kind }) => kind === 'provides' || kind === 'requires');
}

/** The members that may run when this one is called. `via` is the subtype that has each. */
export const overridersOf = remembered((snapshot, member: CodeSymbol): readonly Relative[] => {
  const owner = member.kind === 'constructor' ? undefined : ownerOf(snapshot, member);
  if (!owner) return [];
  const isStructural = usesMethodSets(snapshot, owner);
  const found = (isStructural ? satisfiersOf(snapshot, owner) : declaredSubtypes(snapshot, owner)).map((relative) => {
    const type = relative.symbol;
    const symbol = isStructural
      ? methodNamed(snapshot, type, member.name, 'provides')
      : (ownMember(snapshot, type, member) ?? inheritedMember(snapshot, type, member));
    return symbol && { ...relative, symbol, via: type };
  });
  const isShape = (member.traits & Trait.Abstract) !== 0 || owner.kind === 'interface';
  return distinct(
    [...found, ...(isStructural || !isShape ? [] : byShape(snapshot, member, fillersOf(snapshot, member)))],
    member,
  );
});

/** The relatives that no declaration names: those that a literal's expected type shows, then those of the same shape. */
function byShape(snapshot: Snapshot, member: CodeSymbol, shown: readonly CodeSymbol[]): Relative[] {
  const hasMember = (type: CodeSymbol, name: string): boolean =>
    snapshot.childrenOf(type).some((each) => each.name === name) ||
    inheritedMemberNamed(snapshot, type, name) !== undefined;
  const relativeOf = (symbol: CodeSymbol, evidence: Evidence): Relative => ({
    symbol,
    relation: 'satisfies',
    via: snapshot.parentOf(symbol),
    evidence,
  });
  return [
    ...shown.map((each) => relativeOf(each, 'syntactic')),
    ...lookalikesOf(snapshot, member, hasMember).map((each) => relativeOf(each, 'inferred')),
  ];
}

/** A class can meet an interface, or override one of its bases, with a member that it inherits from another. */
function inheritedMember(snapshot: Snapshot, type: CodeSymbol, like: CodeSymbol): CodeSymbol | undefined {
  const bases = lookupOrder(snapshot, type).filter(({ kind }) => kind === 'class');
  return bases.map((base) => ownMember(snapshot, base, like, false)).find((found) => found !== undefined);
}

/** The bases of a type in the order in which members are looked up: each before its own bases, from left to right. */
function lookupOrder(snapshot: Snapshot, type: CodeSymbol): CodeSymbol[] {
  const seen = new Set<CodeSymbol>();
  const order: CodeSymbol[] = [];
  const visit = (each: CodeSymbol): void => {
    if (seen.size === seen.add(each).size) return;
    const bases = typeEdgesFrom(snapshot, each).filter(({ kind }) => kind === 'extends' || kind === 'implements');
    for (const { target } of bases.reverse()) visit(target);
    order.unshift(each);
  };
  visit(type);
  return order.slice(1);
}

/** The member that a type has under a name without declaring it. */
export function inheritedMemberNamed(snapshot: Snapshot, type: CodeSymbol, name: string): CodeSymbol | undefined {
  return (
    methodNamed(snapshot, type, name, 'provides') ??
    methodNamed(snapshot, type, name, 'requires') ??
    lookupOrder(snapshot, type)
      .flatMap((base) => membersOf(snapshot, base))
      .find((member) => member.name === name)
  );
}

/** The members whose callers may reach this one. `via` is the supertype that declares each. */
export const overriddenBy = remembered((snapshot, member: CodeSymbol): readonly Relative[] => {
  const owner = member.kind === 'constructor' ? undefined : ownerOf(snapshot, member);
  if (!owner) return [];
  if (usesMethodSets(snapshot, owner)) {
    const providers = typeEdgesTo(snapshot, member).filter((edge) => edge.kind === 'provides');
    const found = providers
      .flatMap((edge) => interfacesSatisfiedBy(snapshot, edge.source, member.name))
      .map((relative) => {
        const symbol = methodNamed(snapshot, relative.symbol, member.name, 'requires');
        return symbol && { ...relative, symbol, via: relative.symbol };
      });
    return distinct(found, member);
  }
  const hasOtherBases = (type: CodeSymbol): boolean =>
    typeEdgesFrom(snapshot, type).filter(({ kind }) => kind === 'extends' || kind === 'implements').length > 1;
  const heirs = declaredSubtypes(snapshot, owner).filter(
    ({ symbol }) =>
      hasOtherBases(symbol) &&
      !ownMember(snapshot, symbol, member) &&
      inheritedMember(snapshot, symbol, member) === member,
  );
  const adopted = heirs.flatMap(({ symbol }) => declaredSupertypes(snapshot, symbol));
  const found = [...declaredSupertypes(snapshot, owner), ...adopted].map((relative) => {
    const symbol = ownMember(snapshot, relative.symbol, member, !adopted.includes(relative));
    return symbol && { ...relative, symbol, via: relative.symbol };
  });
  const isShape = (member.traits & Trait.Abstract) !== 0 || owner.kind === 'interface';
  return distinct([...found, ...(isShape ? [] : byShape(snapshot, member, membersFilledBy(snapshot, member)))], member);
});

/** The constructor that runs when a class is instantiated: its own, or the nearest that it inherits. */
export function constructorOf(snapshot: Snapshot, type: CodeSymbol): CodeSymbol | undefined {
  const own = (each: CodeSymbol): CodeSymbol | undefined =>
    childrenOfParts(snapshot, each).find(({ kind }) => kind === 'constructor');
  if (type.kind !== 'class' && type.kind !== 'struct') return undefined;
  const bases = (): CodeSymbol[] =>
    declaredSupertypes(snapshot, type).flatMap((base) => (base.relation === 'extends' ? base.symbol : []));
  return (
    own(type) ??
    bases()
      .map(own)
      .find((found) => found !== undefined)
  );
}

/** The classes whose instantiation runs this constructor. Where it has overloads, a site names the one that it runs. */
export function classesBuiltBy(snapshot: Snapshot, constructor: CodeSymbol): CodeSymbol[] {
  const owner = ownerOf(snapshot, constructor);
  if (!owner) return [];
  const isOverloaded = (other: CodeSymbol): boolean => other.kind === 'constructor' && other !== constructor;
  if (constructor.traits & Trait.Overloaded && childrenOfParts(snapshot, owner).some(isOverloaded)) return [];
  const heirs = declaredSubtypes(snapshot, owner).map(({ symbol }) => symbol);
  return [owner, ...heirs.filter((heir) => constructorOf(snapshot, heir) === constructor)];
}

/** The members that must keep the same name as this one: above it, below it, and in other implementers of its interfaces. */
export function familyOf(snapshot: Snapshot, member: CodeSymbol): Relative[] {
  const owner = ownerOf(snapshot, member);
  const lineage = new Set(
    owner && [...declaredSupertypes(snapshot, owner), ...declaredSubtypes(snapshot, owner)].map(({ symbol }) => symbol),
  );
  // Two mixins are related only in the classes that combine them, which most of their uses know nothing of.
  const weighed = (relative: Relative): Relative => {
    const holder = snapshot.parentOf(relative.symbol);
    return relative.relation === 'extends' && holder?.kind === 'class' && !lineage.has(holder)
      ? { ...relative, evidence: 'inferred' }
      : relative;
  };
  const above = overriddenBy(snapshot, member).map(weighed);
  // A type that only happens to satisfy an interface has made no promise to keep.
  const promised = above.filter(({ relation, via }) => relation !== 'satisfies' && via?.kind === 'interface');
  const siblings = promised
    .flatMap(({ symbol }) => overridersOf(snapshot, symbol))
    .filter(({ evidence }) => evidence !== 'inferred');
  const twins = twinsOf(snapshot, member).map((symbol): Relative => ({
    symbol,
    relation: 'satisfies',
    via: undefined,
    evidence: 'inferred',
  }));
  return distinct([...above, ...overridersOf(snapshot, member).map(weighed), ...siblings, ...twins], member);
}
