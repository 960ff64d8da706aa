/**
 * From a symbol as someone writes it to the declarations that they mean.
 *
 * Invariant: a similar symbol never stands in for an unknown one, and a choice among namesakes is always noted.
 */
import { Trait } from '../facts/symbol.js';
import { inheritedMemberNamed, isMember, isType } from '../graph/hierarchy.js';
import { compareSymbols, type CodeSymbol, type FileInfo } from '../graph/model.js';
import { mainOf } from '../graph/parts.js';
import { enclosingSymbol, symbolsDeclaredOn } from '../graph/positions.js';
import type { Snapshot } from '../graph/snapshot.js';
import { LANGUAGES } from '../languages/index.js';
import { InputError } from '../workspace/input-error.js';
import { filesAt, findFile, findFiles, notIndexed } from './file-lookup.js';
import { ambiguousSymbol, unknownSymbol } from './lookup-errors.js';
import { nativelyNamed, onWrittenSide } from './native-spellings.js';
import type { Notice } from './report.js';
import { distanceOf, dottedName, modulePathOf, readingsOf, withoutNodeKind } from './spelling.js';
import { counted, someOf } from './wording.js';

export interface Subject {
  readonly symbol: CodeSymbol;
  /** With `symbol`, those of its file that share its name, such as an interface and a constant. In source order. */
  readonly declarations: readonly CodeSymbol[];
  /** How the name was read, where that is not plain. */
  readonly notices: readonly Notice[];
}

const POSITION = /^(.+?)(?::|#L)(\d+)(?:[:-]L?\d+)?$/;
export const FILE_AND_NAME = /^((?:[A-Za-z]:)?[^:]+?)(?:::?|#)(.+)$/;
export const SOURCE_EXTENSION = new RegExp(
  `(?:${LANGUAGES.flatMap(({ extensions }) => Object.keys(extensions).map((each) => each.replace(/\W/g, '\\$&'))).join('|')})$`,
);

const MAX_OVERLOAD_LINES = 8;

function areMerged(a: CodeSymbol, b: CodeSymbol): boolean {
  if (a.qualifiedName !== b.qualifiedName || a.kind === 'test' || a.kind === 'callback') return a === b;
  return a.parent === b.parent && isMember(a) === isMember(b) && ((a.traits ^ b.traits) & Trait.Static) === 0;
}

export function subjectOf(snapshot: Snapshot, part: CodeSymbol): Subject {
  const found = mainOf(snapshot, part);
  const namesakes = found.parent < 0 ? [found] : (snapshot.files.get(found.file.path)?.symbols.named(found.name) ?? []);
  const declarations = namesakes
    .filter((other) => areMerged(found, other) && mainOf(snapshot, other) === other)
    .sort(compareSymbols);
  const value = declarations.find(({ kind }) => kind !== 'interface' && kind !== 'type' && kind !== 'namespace');
  const lines = declarations.flatMap(({ traits, line }) => (traits & Trait.Overloaded ? `${line}` : []));
  const note = `covers all ${lines.length} overloads (lines ${someOf(lines, MAX_OVERLOAD_LINES)}); give file:line for one`;
  return { symbol: value ?? declarations[0] ?? found, declarations, notices: lines.length > 1 ? [{ note }] : [] };
}

/** A place names one overload, where a name means them all. */
function subjectAt(snapshot: Snapshot, found: CodeSymbol): Subject {
  const symbol = mainOf(snapshot, found);
  return symbol.traits & Trait.Overloaded
    ? { symbol, declarations: [symbol], notices: [] }
    : subjectOf(snapshot, symbol);
}

/** The standing of locals and test titles, which no other file can name. */
const HIDDEN = 3;

/** Namesakes compete only with those of the same standing, and 0 is the best. */
function standingOf({ name, kind, visibility, isTest, file }: CodeSymbol): number {
  if (visibility === 'local' || kind === 'test') return HIDDEN;
  if (isTest || file.isVendored || /\.d\.[cm]?ts$|\.pyi$/.test(file.path)) return 2;
  // A field is often named after its type, and is seldom asked about without its holder.
  return kind === 'field' && /^\p{Lu}/u.test(name) ? 1 : 0;
}

function leastBy<Item>(items: readonly Item[], measure: (item: Item) => number | undefined): Item[] {
  const measures = items.map(measure);
  const least = measures.reduce<number>((best, each) => Math.min(best, each ?? Infinity), Infinity);
  return items.filter((_, position) => measures[position] === least);
}

function choose(snapshot: Snapshot, written: string, candidates: readonly CodeSymbol[]): Subject {
  if (candidates.length === 1) return subjectOf(snapshot, candidates[0] as CodeSymbol);
  const distinct = new Map<string, CodeSymbol[]>();
  for (const symbol of candidates.map((each) => mainOf(snapshot, each))) {
    const key = `${symbol.file.path}#${symbol.qualifiedName}`;
    const known = distinct.get(key) ?? [];
    if (!known.some((other) => areMerged(other, symbol))) distinct.set(key, [...known, symbol]);
  }
  const found = [...distinct.values()].flat();
  // A constructor that is named after its class is asked for as `Class.Class`.
  const all = found.filter(
    (each) => each.kind !== 'constructor' || !found.some((type) => isType(type) && type.name === each.name),
  );
  const [best, ...rivals] = leastBy(all, standingOf);
  if (!best || rivals.length > 0) throw ambiguousSymbol(snapshot, written, all, standingOf);
  const subject = subjectOf(snapshot, best);
  const others = all.filter((symbol) => symbol !== best).sort((a, b) => standingOf(a) - standingOf(b));
  const places = others.map(({ file, line }) => `${file.path}:${line}`);
  const note = `passed over ${counted(others.length, 'namesake')} (local, field, test, vendored or stub): ${someOf(places, 2)}`;
  return others.length > 0 ? { ...subject, notices: [...subject.notices, { note }] } : subject;
}

function candidatesFor(snapshot: Snapshot, written: string, scope: ReadonlySet<FileInfo> | undefined): CodeSymbol[] {
  const plain = scope || !/^\w+$/.test(written) ? [] : snapshot.symbolsNamed(written);
  if (plain.length > 0) return plain;
  for (const { name, qualifier } of readingsOf(written)) {
    const named = snapshot.symbolsNamed(name).filter(({ file }) => scope?.has(file) ?? true);
    // Within one file, a bare name is the full name of what is declared at the top.
    const topLevel = scope?.size === 1 && qualifier === '' ? named.filter(({ container }) => container === '') : [];
    if (topLevel.some((symbol) => standingOf(symbol) < HIDDEN)) return topLevel;
    const distances = new Map(named.map((symbol) => [symbol, distanceOf(snapshot, symbol, qualifier)]));
    const matching = named.filter((symbol) => distances.get(symbol) !== undefined);
    // A test titled like a module is no closer than the module itself.
    const best = leastBy(matching, (symbol) => (distances.get(symbol) ?? 0) + (standingOf(symbol) === HIDDEN ? 9 : 0));
    // `Cart.Cart` is the constructor, though it also reads as the class in the file of that name.
    const constructors = best.filter(({ kind }) => kind === 'constructor');
    if (qualifier !== '' && constructors.length > 0) return constructors;
    if (best.length > 0) return qualifier === '' ? matching : best;
  }
  return [];
}

function findByName(snapshot: Snapshot, written: string, files: readonly FileInfo[] | undefined): Subject {
  const scope = files && new Set(files);
  const candidates = candidatesFor(snapshot, written, scope);
  if (candidates.some((symbol) => standingOf(symbol) < HIDDEN))
    return choose(snapshot, written, onWrittenSide(written, candidates));
  for (const { name, qualifier } of readingsOf(written).filter((reading) => reading.qualifier !== '')) {
    const heirs = leastBy(candidatesFor(snapshot, qualifier, scope).filter(isType), standingOf);
    const inherited = heirs.flatMap((heir) => inheritedMemberNamed(snapshot, heir, name) ?? []);
    if (inherited.length === 0) continue;
    const subject = choose(snapshot, written, inherited);
    const note = `${qualifier} inherits ${name} from ${subject.symbol.container}, so this is about that declaration`;
    // A method can stand in another file than its type without being inherited.
    const isOwn = heirs.some((heir) => heir.name === subject.symbol.container);
    return isOwn ? subject : { ...subject, notices: [{ note }, ...subject.notices] };
  }
  // An anonymous default export goes by the name of its file wherever it is imported.
  const [module, ...members] = dottedName(written).split('.');
  const defaults = candidatesFor(snapshot, [module, 'default', ...members].join('.'), scope).filter(
    ({ file, qualifiedName }) => modulePathOf(file).at(-1) === module && qualifiedName.split('.')[0] === 'default',
  );
  if (defaults.length > 0) return choose(snapshot, written, defaults);
  if (candidates.length > 0) return choose(snapshot, written, candidates);
  const native = nativelyNamed(written, (plain) => candidatesFor(snapshot, plain, scope));
  if (native.length > 0) return choose(snapshot, written, native);
  throw unknownSymbol(snapshot, written, files);
}

export function checkLine(snapshot: Snapshot, { path }: FileInfo, line: number): void {
  const last = snapshot.symbolsIn(path)[0]?.endLine ?? 1;
  if (line < 1 || line > last)
    throw new InputError('invalid_line', `${path} has no line ${line}; give one from 1 to ${last}.`);
}

function findByLine(snapshot: Snapshot, file: FileInfo, line: number): Subject {
  checkLine(snapshot, file, line);
  const isNamed = ({ kind }: CodeSymbol): boolean => kind !== 'callback';
  const symbol =
    symbolsDeclaredOn(snapshot, file.path, line).find(isNamed) ??
    enclosingSymbol(snapshot, file.path, line, isNamed) ??
    enclosingSymbol(snapshot, file.path, line);
  if (symbol) return subjectAt(snapshot, symbol);
  throw new InputError('unknown_symbol', `No symbol encloses ${file.path}:${line}; file_outline lists their lines.`);
}

/** The parts of `file:line`, where that is what was written. */
export function positionIn(written: string): { file: string; line: number; column: number | undefined } | undefined {
  const [, file, line] = POSITION.exec(written) ?? [];
  const column = /:\d+:(\d+)$/.exec(written)?.[1];
  return file === undefined ? undefined : { file, line: Number(line), column: column ? Number(column) : undefined };
}

export function unquoted(input: string): string {
  return input.trim().replace(/^([`'"])(.+)\1$/, '$2');
}

function withId(snapshot: Snapshot, id: string): Subject | undefined {
  const symbol = snapshot.symbolWithId(id);
  if (symbol?.traits && symbol.traits & (Trait.Overloaded | Trait.Split)) return subjectAt(snapshot, symbol);
  return symbol && { ...subjectOf(snapshot, symbol), ...(symbol.ordinal > 1 && { symbol }) };
}

/** `file` is a file or folder that the symbol must be declared in. */
export function findSymbol(snapshot: Snapshot, input: string, file?: string): Subject {
  const scope = file === undefined ? undefined : findFiles(snapshot, file);
  const identified = withId(snapshot, unquoted(input));
  if (identified) return identified;

  const written = withoutNodeKind(unquoted(input));
  const isFile = (text: string): boolean => SOURCE_EXTENSION.test(text) || snapshot.files.get(text) !== undefined;
  const isPath = (text: string): boolean => isFile(text) || /^[^()]*[/\\][^()]*$/.test(text);
  const position = positionIn(written);
  if (position && isPath(position.file)) return findByLine(snapshot, findFile(snapshot, position.file), position.line);
  const [, path = '', name = ''] = FILE_AND_NAME.exec(written) ?? [];
  if (isFile(path) || (isPath(path) && filesAt(snapshot, path).length > 0)) {
    const files = findFiles(snapshot, path);
    return (files.length === 1 && withId(snapshot, `${files[0]?.path}#${name}`)) || findByName(snapshot, name, files);
  }
  try {
    return findByName(snapshot, written, scope);
  } catch (error) {
    if (!(error instanceof InputError) || error.code !== 'unknown_symbol' || !isPath(written)) throw error;
    if (filesAt(snapshot, written).length === 0) throw isFile(written) ? notIndexed(snapshot, written) : error;
    return findSymbol(snapshot, findFile(snapshot, written).path);
  }
}
