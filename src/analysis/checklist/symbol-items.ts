/** What the graph says must change with a symbol. */
import { callersOf, possibleSitesOf } from '../../graph/calls.js';
import {
  constructorOf,
  familyOf,
  isMember,
  isType,
  membersOf,
  overriddenBy,
  overridersOf,
  ownerOf,
  subtypesOf,
  type Relative,
} from '../../graph/hierarchy.js';
import { twinsOf } from '../../graph/likely-relatives.js';
import {
  compareSites,
  compareSymbols,
  isBookkeepingKind,
  isCallKind,
  isImport,
  type CodeSymbol,
  type Edge,
  type SitePlace,
} from '../../graph/model.js';
import type { Snapshot } from '../../graph/snapshot.js';
import { shapeMatchesOf } from '../shapes.js';
import { distinctItems, placeKeyOf, type ChangeKind, type Checklist, type Item } from './model.js';

export interface SymbolItems {
  readonly items: Checklist;
  /** How many implementations were listed without their own callers. */
  readonly unfollowed: number;
}

interface Family {
  readonly above: readonly CodeSymbol[];
  readonly below: readonly CodeSymbol[];
  readonly guessed: readonly CodeSymbol[];
}

// A method such as `String` has hundreds of implementations, whose callers together are most of a repository.
const MAX_FOLLOWED_RELATIVES = 60;
const DOUBLE = /(?:^|[^a-z])(mock|fake|stub|spy|dummy)(?:s|ed)?(?![a-z])/;

/** `mock`, `fake` and the like, by the name of its type or of its file. */
export function doubleMarksOf({ qualifiedName, container, isTest, file }: CodeSymbol): string[] {
  const words = `${container || qualifiedName} ${file.path}`.replace(
    /(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g,
    ' ',
  );
  const kind = DOUBLE.exec(words.toLowerCase())?.[1] ?? (isTest ? 'test double' : undefined);
  return [...(kind === undefined ? [] : [kind]), ...(file.isGenerated ? ['generated'] : [])];
}

export function declarationItem(symbol: CodeSymbol, marks: readonly string[] = []): Item {
  const { file, line, column, signature } = symbol;
  return { path: file.path, line, column, symbol, marks, text: signature || undefined };
}

export function siteItem({ source, line, column, kind }: SitePlace, rest: Partial<Item> = {}): Item {
  return {
    path: source.file.path,
    line,
    column,
    symbol: source,
    isCall: isCallKind(kind) || kind === 'may_call',
    ...rest,
  };
}

function symbolsOf(relatives: readonly Relative[], areGuesses: boolean): CodeSymbol[] {
  return relatives.filter(({ evidence }) => (evidence === 'inferred') === areGuesses).map(({ symbol }) => symbol);
}

function familyOfMember(snapshot: Snapshot, member: CodeSymbol, change: ChangeKind): Family {
  const family = familyOf(snapshot, member);
  const unsure = new Set(symbolsOf(family, true));
  // An interface's method satisfies another only inside some type that embeds it.
  const isRequirement = ownerOf(snapshot, member)?.kind === 'interface';
  const bases = overriddenBy(snapshot, member).filter(({ relation }) => !(isRequirement && relation === 'satisfies'));
  const above = symbolsOf(bases, false).filter((symbol) => !unsure.has(symbol));
  // Removing one override leaves the others as they are.
  const siblings = change === 'remove' ? [] : above.flatMap((base) => overridersOf(snapshot, base));
  const others = (symbols: readonly CodeSymbol[], known: readonly CodeSymbol[]): CodeSymbol[] => {
    const seen = new Set([member, ...known]);
    return symbols.filter((symbol) => seen.size < seen.add(symbol).size).sort(compareSymbols);
  };
  const below = others(
    symbolsOf([...overridersOf(snapshot, member), ...siblings], false).filter((each) => !unsure.has(each)),
    above,
  );
  return { above, below, guessed: others([...unsure], [...above, ...below, ...twinsOf(snapshot, member)]) };
}

function familyOfSubject(snapshot: Snapshot, symbol: CodeSymbol, change: ChangeKind): Family {
  if (isMember(symbol) && symbol.kind !== 'constructor') return familyOfMember(snapshot, symbol, change);
  // A subtype's part in a rename is its `extends` or `implements`, which is a reference.
  if (!isType(symbol) || change !== 'signature') return { above: [], below: [], guessed: [] };
  const subtypes = [...subtypesOf(snapshot, symbol), ...shapeMatchesOf(snapshot, symbol)];
  return { above: [], below: symbolsOf(subtypes, false), guessed: symbolsOf(subtypes, true) };
}

/** Whether the change can break the site, or leave it with the wrong name. */
function isTouched(edge: Edge, change: ChangeKind, subject: CodeSymbol): boolean {
  const { kind, name, target } = edge;
  if (isBookkeepingKind(kind)) return false;
  // A use under an alias, through a variable or as `super` does not spell the name.
  if (change === 'rename') return name === subject.name || subject.name === 'default';
  if (change === 'remove') return true;
  return (
    !isImport(edge) &&
    !(
      target.kind === 'class' &&
      kind !== 'instantiates' &&
      kind !== 'references' &&
      kind !== 'may_call' &&
      kind !== 'calls'
    )
  );
}

function importMarks(snapshot: Snapshot, { source, name, line }: SitePlace): string[] {
  const { path, family } = source.file;
  const imports = snapshot.files.get(path)?.symbols.moduleOutline.imports ?? [];
  const own = imports.filter(({ binds }) => binds.includes(name));
  if (own.length === 0) return /^\s*export\b/.test(snapshot.linesOf(path)[line - 1] ?? '') ? ['export'] : [];
  // Where every import is also an export, only one that the file makes no use of is there to be passed on.
  const isPassedOn = own.some(
    ({ forwards, uses }) =>
      forwards.some(({ from }) => from === name) &&
      (family !== 'python' || (uses.length === 0 && /(?:^|\/)__init__\./.test(path))),
  );
  return isPassedOn ? ['re-export'] : [];
}

export function symbolItemsOf(
  snapshot: Snapshot,
  symbol: CodeSymbol,
  declarations: readonly CodeSymbol[],
  change: ChangeKind,
): SymbolItems {
  const twins = twinsOf(snapshot, symbol);
  const { above, below, guessed } = familyOfSubject(snapshot, symbol, change);
  const own = [...declarations, ...twins];
  const isNamedAfterType = (member: CodeSymbol): boolean =>
    isMember(member) && member.name.replace('~', '') === symbol.name;
  const namesakes = change === 'rename' && isType(symbol) ? membersOf(snapshot, symbol).filter(isNamedAfterType) : [];
  const relatives = isMember(symbol) && change !== 'remove' ? [...above, ...below] : [];
  const followed = relatives.slice(0, MAX_FOLLOWED_RELATIVES);
  // A class's signature is its constructor's.
  const constructor = change === 'signature' && symbol.kind === 'class' ? constructorOf(snapshot, symbol) : undefined;
  const isOwnConstructor = constructor && ownerOf(snapshot, constructor) === symbol;
  const run = change === 'rename' ? [] : [...declarations, ...(isOwnConstructor ? [constructor] : [])];
  const steps = run.flatMap((each) => callersOf(snapshot, each));
  const edges = [
    ...[...own, ...followed].flatMap((each) => snapshot.edgesTo(each)),
    ...steps.map(({ edge, evidence }) => ({ ...edge, evidence })),
  ]
    .filter((edge) => isTouched(edge, change, symbol))
    // What a removed declaration holds goes with it.
    .filter(
      ({ source, line }) =>
        change !== 'remove' ||
        !own.some((each) => each.file === source.file && line >= each.startLine && line <= each.endLine),
    );

  const rankOf = ({ source: { file }, target }: Edge): number =>
    file.isGenerated || file.isVendored ? 2 : own.includes(target) ? 0 : 1;
  edges.sort((a, b) => rankOf(a) - rankOf(b) || compareSites(a, b));
  const itemOf = (edge: Edge): Item => {
    const { target, evidence, kind } = edge;
    const isOwn = own.includes(target) || target === constructor || target === snapshot.parentOf(symbol);
    const marks = isImport(edge)
      ? importMarks(snapshot, edge)
      : kind === 'may_call'
        ? ['through a value']
        : kind === 'extends' || kind === 'implements'
          ? [kind]
          : [];
    return siteItem(edge, { evidence, marks, via: isOwn ? undefined : target });
  };
  const certain = edges.filter(({ evidence }) => evidence !== 'inferred').map((edge) => ({ edge, item: itemOf(edge) }));
  const pick = (isWanted: (edge: Edge, isCall: boolean) => boolean): Item[] =>
    distinctItems(certain.filter(({ edge, item }) => isWanted(edge, item.isCall === true)).map(({ item }) => item));
  const listed = new Set(certain.map(({ item }) => `${placeKeyOf(item)}:${item.column}`));
  const unresolved = possibleSitesOf(snapshot, symbol).filter((site) => change !== 'signature' || !isImport(site));
  const possible = [
    ...guessed.map((each) => declarationItem(each, ['may implement it', ...doubleMarksOf(each)])),
    ...edges.filter(({ evidence }) => evidence === 'inferred').map(itemOf),
    ...unresolved
      .toSorted((a, b) => Number(a.source.isTest) - Number(b.source.isTest))
      .map((site) => siteItem(site, { marks: site.reason === 'unknown-receiver' ? [] : [site.reason] })),
  ].filter((item) => !listed.has(`${placeKeyOf(item)}:${item.column}`));

  return {
    items: {
      declarations: [
        ...own.filter((each) => each !== symbol),
        ...namesakes,
        ...(isOwnConstructor ? [constructor] : []),
      ].map((each) => declarationItem(each)),
      interface: above.map((each) => declarationItem(each)),
      implementations: below
        .filter((each) => !twins.includes(each))
        .map((each) => declarationItem(each, doubleMarksOf(each))),
      callers: pick((edge, isCall) => isCall && !edge.source.isTest),
      tests: pick((edge) => !isImport(edge) && edge.source.isTest),
      references: pick((edge, isCall) => !isCall && !isImport(edge) && !edge.source.isTest),
      importers: pick(isImport),
      possible: distinctItems(possible),
    },
    unfollowed: relatives.length - followed.length,
  };
}
