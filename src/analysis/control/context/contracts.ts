/**
 * Where a subject's promises are defined, and which code depends on them.
 *
 * Invariant: no function is put on a persistence or serialization path for its name.
 */
import {
  declaredSupertypes,
  membersOf,
  overriddenBy,
  overridersOf,
  ownerOf,
  subtypesOf,
  supertypesOf,
  isType,
} from '../../../graph/hierarchy.js';
import type { CodeSymbol } from '../../../graph/model.js';
import type { Snapshot } from '../../../graph/snapshot.js';
import { CONTRACT_ROLES, type Contract, type ContractRole } from '../../../workspace/config.js';
import { codeLinesOf } from '../../change/code-lines.js';
import { usersOf } from '../../risk/reach.js';
import { isFunctionKind } from '../../structure/file-summary.js';
import { qualnameOf, symbolsWithQualname } from './qualnames.js';
import { directCallersOf, distinct, type Relationship } from './relations.js';
import { declarationsOf, type Subject } from './subject.js';

export type PathRole = Exclude<ContractRole, 'symbols' | 'version_constants'>;

export interface Anchor {
  readonly kind: 'contract' | 'protocol' | 'memory';
  readonly name: string;
  readonly members: Readonly<Partial<Record<ContractRole, readonly CodeSymbol[]>>>;
  readonly tests: readonly string[];
  /** The entries of a listed contract that name nothing. */
  readonly missing: readonly string[];
}

export interface Site {
  readonly symbol: CodeSymbol;
  readonly role: string;
}

export interface PathCaller extends Relationship {
  readonly anchor: string;
  /** Why what it calls is on the path. */
  readonly reason: 'declared' | 'protocol_member' | 'library_call';
}

/** Calls of the standard libraries, matched against code whose tokens are one space apart. */
const LIBRARY_CALLS: Readonly<Record<Exclude<PathRole, 'store_api'>, RegExp>> = {
  persistence:
    /\b(?:(?:writeFile|appendFile)(?:Sync)?|createWriteStream|(?:local|session)Storage \. setItem|(?:json|pickle) \. dump|write_(?:text|bytes)|os \. (?:WriteFile|Create)) \(/,
  serialization:
    /\b(?:JSON \. stringify|(?:json|pickle|yaml) \. (?:safe_)?dumps?|struct \. pack|(?:json|xml|gob|yaml|proto) \. (?:Marshal(?:Indent)?|NewEncoder)) \(/,
  deserialization:
    /\b(?:JSON \. parse|(?:json|pickle|yaml|tomllib) \. (?:safe_)?loads?|struct \. unpack|(?:json|xml|gob|yaml|proto) \. (?:Unmarshal|NewDecoder)) \(/,
};
const VERSION_NAME = /(?:^|_)(?:version|VERSION)(?:$|[_A-Z])|Version(?:$|[A-Z])/;

/** Python has no interfaces, so there a class counts when it says that it is one. */
function isProtocol({ kind, signature }: CodeSymbol): boolean {
  return kind === 'interface' || (kind === 'class' && /\(.*\b(?:Protocol|ABC|ABCMeta)\b/.test(signature));
}

export function listedAnchorOf(snapshot: Snapshot, contract: Contract): Anchor {
  const find = (written: string): CodeSymbol[] => symbolsWithQualname(snapshot, written);
  return {
    kind: 'contract',
    name: contract.name,
    members: Object.fromEntries(CONTRACT_ROLES.map((role) => [role, contract[role].flatMap(find)])),
    tests: contract.tests,
    missing: CONTRACT_ROLES.flatMap((role) => contract[role]).filter((written) => find(written).length === 0),
  };
}

export function symbolsOfAnchor({ members }: Anchor): CodeSymbol[] {
  return CONTRACT_ROLES.flatMap((role) => members[role] ?? []);
}

/** The listed contracts that have a part in the subject, and the protocols that it declares or implements. */
export function anchorsOf(snapshot: Snapshot, subject: Subject, contracts: readonly Contract[]): Anchor[] {
  const owners = subject.named.flatMap((symbol) => ownerOf(snapshot, symbol) ?? []);
  const own = new Set([...declarationsOf(snapshot, subject), ...owners]);
  const isAbout = (anchor: Anchor): boolean =>
    symbolsOfAnchor(anchor).some((symbol) => own.has(symbol)) ||
    anchor.missing.some((written) => [...subject.wholeFiles].some((path) => written.startsWith(`${path}:`)));
  const types = [...own]
    .filter(isType)
    .flatMap((type) => [type, ...supertypesOf(snapshot, type).map(({ symbol }) => symbol)]);
  const protocols = [...new Set(types)].filter((type) => isProtocol(type) && (own.has(type) || !type.isTest));
  return [
    ...contracts.map((contract) => listedAnchorOf(snapshot, contract)).filter(isAbout),
    ...protocols.map((type): Anchor => ({
      kind: 'protocol',
      name: qualnameOf(type),
      members: { symbols: [type] },
      tests: [],
      missing: [],
    })),
  ];
}

function firstOfEach(sites: readonly Site[]): Site[] {
  const seen = new Set<CodeSymbol>();
  return sites.filter(({ symbol }) => seen.size < seen.add(symbol).size);
}

/** All that must agree: the anchors, what implements them, and what the subject itself declares. */
export function definitionSitesOf(snapshot: Snapshot, subject: Subject, anchors: readonly Anchor[]): Site[] {
  const as = (role: string, found: readonly { readonly symbol: CodeSymbol }[]): Site[] =>
    found.map(({ symbol }) => ({ symbol, role }));
  const anchored = anchors.flatMap(({ kind, members }) =>
    (members.symbols ?? []).map((symbol) => ({ symbol, role: kind })),
  );
  const exported = declarationsOf(snapshot, subject).filter(
    ({ parent, container, visibility }) => parent >= 0 && container === '' && visibility === 'public',
  );
  return firstOfEach([
    ...subject.named.map((symbol) => ({ symbol, role: 'subject' })),
    ...anchored,
    ...subject.named.flatMap((symbol) => [
      ...as('overridden', overriddenBy(snapshot, symbol)),
      ...as('implementation', overridersOf(snapshot, symbol)),
      ...as('base', isType(symbol) ? declaredSupertypes(snapshot, symbol) : []),
    ]),
    ...anchored.flatMap(({ symbol }) => as('implementation', isType(symbol) ? subtypesOf(snapshot, symbol) : [])),
    ...exported.map((symbol) => ({ symbol, role: 'subject' })),
  ]);
}

/** The listed ones, and then those that the subject declares or reads and that are named as versions. */
export function versionConstantsOf(snapshot: Snapshot, subject: Subject, anchors: readonly Anchor[]): Site[] {
  const read = subject.files
    .flatMap((path) => snapshot.edgesIn(path))
    .filter(({ source }) => subject.symbols.has(source));
  const near = [...subject.files.flatMap((path) => snapshot.symbolsIn(path)), ...read.map(({ target }) => target)];
  const isVersion = ({ kind, name, visibility }: CodeSymbol): boolean =>
    (kind === 'constant' || kind === 'variable') && visibility !== 'local' && VERSION_NAME.test(name);
  return firstOfEach([
    ...anchors
      .flatMap(({ members }) => members.version_constants ?? [])
      .map((symbol) => ({ symbol, role: 'declared' })),
    ...near.filter(isVersion).map((symbol) => ({ symbol, role: 'by_name' })),
  ]);
}

export function withMembers(snapshot: Snapshot, symbols: readonly CodeSymbol[]): CodeSymbol[] {
  return symbols.flatMap((symbol) => [symbol, ...(isType(symbol) ? membersOf(snapshot, symbol) : [])]);
}

function entryPointsOf(snapshot: Snapshot, { members }: Anchor, role: PathRole): [PathCaller['reason'], CodeSymbol[]] {
  if (members[role]?.length) return ['declared', withMembers(snapshot, members[role])];
  const defined = members.symbols ?? [];
  if (role === 'store_api') {
    const required = defined.filter(isProtocol).flatMap((type) => membersOf(snapshot, type));
    return [
      'protocol_member',
      required.flatMap((member) => [member, ...overridersOf(snapshot, member).map(({ symbol }) => symbol)]),
    ];
  }
  const implementations = defined
    .filter(isType)
    .flatMap((type) => subtypesOf(snapshot, type).map(({ symbol }) => symbol));
  const near = new Set([
    ...withMembers(snapshot, [...defined, ...implementations]),
    ...defined.flatMap((symbol) => usersOf(snapshot, symbol)),
  ]);
  const callsLibrary = ({ file, startLine, endLine }: CodeSymbol): boolean =>
    LIBRARY_CALLS[role].test(
      codeLinesOf(snapshot.linesOf(file.path).slice(startLine - 1, endLine), file.family).join(''),
    );
  return [
    'library_call',
    [...near].filter((symbol) => isFunctionKind(symbol.kind) && !symbol.isTest && callsLibrary(symbol)),
  ];
}

/** Outside tests. */
export function pathCallersOf(snapshot: Snapshot, anchors: readonly Anchor[], role: PathRole): PathCaller[] {
  const callers = anchors.flatMap((anchor) => {
    const [reason, entryPoints] = entryPointsOf(snapshot, anchor, role);
    return entryPoints
      .flatMap((symbol) => directCallersOf(snapshot, symbol))
      .map((caller) => ({ ...caller, anchor: anchor.name, reason }));
  });
  // A call of a protocol's member is also a possible call of each implementation.
  const sites = new Set<string>();
  return distinct(callers.filter(({ source }) => !source.isTest)).filter(
    ({ source, site }) => sites.size < sites.add(`${source.id}\0${site.name}`).size,
  );
}
