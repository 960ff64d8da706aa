/** One step from a symbol towards the tests: all the code whose running may run it. */
import type { EdgeKind } from '../../facts/links.js';
import { callersOf, mayServeDependency, possibleSitesOf } from '../../graph/calls.js';
import {
  classesBuiltBy,
  declaredSupertypes,
  isType,
  overriddenBy,
  overridersOf,
  ownerOf,
} from '../../graph/hierarchy.js';
import { isCallKind, type CodeSymbol, type Edge } from '../../graph/model.js';
import { remembered } from '../../graph/remembered.js';
import type { Snapshot } from '../../graph/snapshot.js';
import { isInert } from '../decorators.js';
import { hasImplicitName } from '../implicit-methods.js';
import { modulesOf, symbolAround, textOf } from './rules/files.js';
import { isRunnable, TEST_RULES } from './rules/index.js';
import { loadersOf } from './selection-loading.js';

export interface User {
  readonly symbol: CodeSymbol;
  /** What it adds to the reach. Going from a part to what holds it is no call. */
  readonly steps: number;
  /** `possible` is one of several things that a site may run. A `guess` goes by a name, a type or a convention. */
  readonly certainty: 'certain' | 'possible' | 'guess';
}

const USE_KINDS: ReadonlySet<EdgeKind> = new Set([
  'calls',
  'instantiates',
  'may_call',
  'references',
  'reads',
  'writes',
  'extends',
]);
// What these make of a function is called where the function would be.
const WRAPPER = /^@(?:\w+\.)*(?:\w*(?:method|property)|wraps|\w*cache|\w*fixture|mark)\b/;
const COMMENT_LINE = /^\s*(?:#|\/\/|\/?\*|>>>)/;
// A test that only loads a value is further from it than the tests that read it.
const LOADING_STEPS = 3;

function usersAt(symbols: readonly (CodeSymbol | undefined)[], steps: number, certainty: User['certainty']): User[] {
  return symbols.filter((symbol) => symbol !== undefined).map((symbol) => ({ symbol, steps, certainty }));
}

function isData({ kind }: CodeSymbol): boolean {
  return kind === 'variable' || kind === 'constant' || kind === 'field' || kind === 'enum_member';
}

/** Whoever takes an exported name has an edge of its own, so the export says nothing of who runs it. */
function onlyPassesOn(snapshot: Snapshot, { source, kind, line }: Edge): boolean {
  const statement = TEST_RULES[source.file.family]?.exportStatement;
  if (!statement || source.kind !== 'module' || isCallKind(kind)) return false;
  const first = snapshot.linesOf(source.file.path).findLast((text, at) => at < line && /^[^\s}]/.test(text));
  return statement.test(first ?? '');
}

function namingUsers(snapshot: Snapshot, symbol: CodeSymbol): User[] {
  const followsTypes = isType(symbol) && TEST_RULES[symbol.file.family]?.typesMakeValues;
  const sourcesOf = (target: CodeSymbol, isWanted: (kind: EdgeKind) => boolean): CodeSymbol[] =>
    snapshot
      .edgesTo(target)
      .filter((edge) => isWanted(edge.kind) && !onlyPassesOn(snapshot, edge))
      .map(({ source }) => source);
  const named = sourcesOf(symbol, (kind) => USE_KINDS.has(kind) || (kind === 'uses_type' && followsTypes === true));
  const calls = callersOf(snapshot, symbol).map(({ caller, route, evidence }): User => {
    const certainty = evidence === 'inferred' ? 'guess' : route === 'direct' ? 'certain' : 'possible';
    return { symbol: caller, steps: 1, certainty };
  });
  // A class that is handed on may be instantiated, and a member that is handed on may be an override.
  const standIns =
    symbol.kind === 'constructor'
      ? classesBuiltBy(snapshot, symbol)
      : overriddenBy(snapshot, symbol).flatMap((above) => (above.evidence === 'inferred' ? [] : above.symbol));
  const handers = standIns.flatMap((each) => sourcesOf(each, (kind) => kind === 'references' || kind === 'reads'));
  // Assigning to an inherited property looks like declaring a field, which then takes the property's sites.
  const shadows =
    symbol.kind === 'property' ? overridersOf(snapshot, symbol).filter((below) => isData(below.symbol)) : [];
  const shadowed = shadows.flatMap((below) => sourcesOf(below.symbol, (kind) => USE_KINDS.has(kind)));
  return [
    ...usersAt(named, 1, 'certain'),
    ...usersAt(shadowed, 1, 'possible'),
    ...calls,
    ...usersAt(handers, 1, symbol.kind === 'constructor' ? 'guess' : 'possible'),
  ];
}

const picksMembersByName = remembered((snapshot, type: CodeSymbol): boolean =>
  [type, ...declaredSupertypes(snapshot, type).map(({ symbol }) => symbol)].some((each) =>
    TEST_RULES[type.file.family]?.computedMember.test(textOf(snapshot, each)),
  ),
);

function isRegistered({ decorators }: CodeSymbol): boolean {
  return decorators.some((decorator) => !isInert(decorator) && !WRAPPER.test(decorator));
}

/** Where types go by shape, an object can stand in for a dependency's own, as a file-like one does. */
function mayImitateDependency(snapshot: Snapshot, { name, kind, visibility, file }: CodeSymbol): boolean {
  if (kind !== 'method' || visibility !== 'public') return false;
  return snapshot.externalNamed(name).some((site) => site.kind === 'calls' && site.source.file.family === file.family);
}

/** The code of its own file that has a member's name in a string: a template, generated code, or a table of names. */
function quotersOf(snapshot: Snapshot, member: CodeSymbol): CodeSymbol[] {
  const { name, file, startLine, endLine } = member;
  const forms = [`.${name}(`, `.${name}}}`, `'${name}'`, `"${name}"`];
  return snapshot.linesOf(file.path).flatMap((text, at) => {
    const isOwn = startLine <= at + 1 && at + 1 <= endLine;
    if (isOwn || COMMENT_LINE.test(text) || !forms.some((form) => text.includes(form))) return [];
    const quoter = symbolAround(snapshot, file.path, at + 1);
    const isLinked = snapshot.edgesIn(file.path).some((edge) => edge.line === at + 1 && edge.name === name);
    return quoter && quoter.kind !== 'module' && !isLinked ? quoter : [];
  });
}

/** Whether a member can run for any code that has its object. */
function runsUnnamed(snapshot: Snapshot, member: CodeSymbol, owner: CodeSymbol, isNamed: boolean): boolean {
  if (member.kind === 'constructor') return false;
  if (hasImplicitName(member)) return true;
  if (!isNamed)
    return (
      !isType(owner) ||
      isRegistered(member) ||
      mayServeDependency(snapshot, member) ||
      mayImitateDependency(snapshot, member) ||
      picksMembersByName(snapshot, owner)
    );
  // Calling a dependency's method of its own name shows that it overrides that one.
  return (
    owner.kind === 'class' &&
    mayServeDependency(snapshot, member) &&
    snapshot.externalIn(member.file.path).some(({ source, name }) => source === member && name === member.name)
  );
}

function holdingUsers(snapshot: Snapshot, symbol: CodeSymbol, isNamed: boolean): User[] {
  const parent = snapshot.parentOf(symbol);
  const owner = ownerOf(snapshot, symbol);
  if (!parent || symbol.kind === 'test') return [];
  if (symbol.kind === 'callback') return usersAt([parent], parent.kind === 'module' ? 1 : 0, 'certain');
  if (isData(symbol)) {
    if (parent.kind !== 'module') return usersAt([parent], isNamed ? 1 : 0, isNamed ? 'guess' : 'certain');
    const runsAtImport = snapshot.edgesFrom(symbol).some(({ kind }) => isCallKind(kind));
    return runsAtImport ? usersAt([parent], LOADING_STEPS, 'certain') : [];
  }
  if (owner && runsUnnamed(snapshot, symbol, owner, isNamed)) return usersAt([owner], 0, 'guess');
  if (owner) return isNamed ? [] : usersAt(quotersOf(snapshot, symbol), 1, 'guess');
  if (isNamed) return [];
  if (parent.kind !== 'module') return usersAt([parent], 0, 'guess');
  const isHook = hasImplicitName(symbol) && symbol.name.startsWith('__');
  return isRegistered(symbol) || isHook ? usersAt([parent], 1, 'guess') : [];
}

/** The tests that the runner runs a symbol for. What they share is as close to them as it is to the change. */
export function runnersOf(snapshot: Snapshot, symbol: CodeSymbol): User[] {
  return usersAt(TEST_RULES[symbol.file.family]?.runFor(snapshot, symbol) ?? [], 0, 'certain');
}

export const usersOf = remembered((snapshot, symbol: CodeSymbol): readonly User[] => {
  if (symbol.kind === 'module') return usersAt(modulesOf(snapshot, loadersOf(snapshot, symbol.file)), 1, 'certain');
  const named = [...runnersOf(snapshot, symbol), ...(symbol.kind === 'test' ? [] : namingUsers(snapshot, symbol))];
  if (isRunnable(snapshot, symbol)) return named;
  const sites = symbol.visibility === 'local' && !ownerOf(snapshot, symbol) ? [] : possibleSitesOf(snapshot, symbol);
  const guessed = sites.flatMap(({ source, kind }) => (kind === 'uses_type' ? [] : source));
  const isNamed = named.some((user) => user.symbol !== symbol);
  const seen = { certain: new Set<CodeSymbol>(), possible: new Set<CodeSymbol>(), guess: new Set<CodeSymbol>() };
  return [...named, ...holdingUsers(snapshot, symbol, isNamed), ...usersAt(guessed, 1, 'guess')].filter(
    (user) => seen[user.certainty].size < seen[user.certainty].add(user.symbol).size,
  );
});
