/** Symbols that stand for each other although no declaration says so. */
import { Trait } from '../facts/symbol.js';
import { baseNameOf, folderOf } from '../workspace/paths.js';
import type { CodeSymbol } from './model.js';
import type { Snapshot } from './snapshot.js';

// A name that this many symbols share, such as `get`, says nothing about which of them belong together.
const MAX_NAMESAKES = 200;

function stemOf({ file }: CodeSymbol): string | undefined {
  return baseNameOf(file.path).split('.', 1)[0];
}

/** The same declaration in another file: in a stub beside its source, or in a package's variant for another platform. */
export function twinsOf(snapshot: Snapshot, symbol: CodeSymbol): CodeSymbol[] {
  const { file, qualifiedName } = symbol;
  const { packageName } = file.header;
  if (symbol.parent < 0 || symbol.visibility === 'local' || symbol.ordinal > 1) return [];
  const folder = folderOf(file.path);
  return snapshot
    .symbolsNamed(symbol.name, ({ path }) => path !== file.path && folderOf(path) === folder)
    .filter((other) => other.qualifiedName === qualifiedName && other.file.family === file.family)
    .filter((other) =>
      packageName === ''
        ? stemOf(other) === stemOf(symbol) && [file, other.file].some(({ path }) => /\.(?:d\.\w+|pyi)$/.test(path))
        : other.file.header.packageName === packageName && other.name !== 'init',
    );
}

/** The members of declared types that a function in an object literal is written for. */
export function membersFilledBy(snapshot: Snapshot, member: CodeSymbol): CodeSymbol[] {
  if (member.kind !== 'method' || snapshot.parentOf(member)?.kind === 'class') return [];
  const here = snapshot
    .edgesIn(member.file.path)
    .filter(({ line, column }) => line === member.line && column === member.column);
  return here.flatMap(({ kind, target }) => (kind === 'writes' && target !== member ? target : []));
}

/** The functions in object literals that are written for a declared member. */
export function fillersOf(snapshot: Snapshot, member: CodeSymbol): CodeSymbol[] {
  if (!(member.traits & Trait.Abstract)) return [];
  return snapshot.edgesTo(member).flatMap(({ kind, source, line, column }) => {
    const symbols = kind === 'writes' ? snapshot.symbolsIn(source.file.path) : [];
    return symbols.filter(
      (each) => each.line === line && each.column === column && each.kind === 'method' && each !== member,
    );
  });
}

/** A member of an interface, protocol or written-out type, which anything of the right shape can stand behind. */
function isOfShape(snapshot: Snapshot, member: CodeSymbol): boolean {
  const { kind, traits = 0 } = snapshot.parentOf(member) ?? {};
  if (traits & Trait.Nominal || kind === 'class' || kind === 'struct' || kind === 'enum') return false;
  return kind === 'interface' || (member.traits & Trait.Abstract) !== 0;
}

/**
 * For a method, the namesakes on the other side of a structural match: the interfaces' members for a concrete
 * method, and the concrete methods for an interface's. Only names are compared, so each is a guess.
 */
export function lookalikesOf(
  snapshot: Snapshot,
  member: CodeSymbol,
  hasMember: (type: CodeSymbol, name: string) => boolean,
): CodeSymbol[] {
  const isShape = isOfShape(snapshot, member);
  const isCandidate = (each: CodeSymbol): boolean =>
    (each.kind === 'method' || (each.kind === 'field' && isOfShape(snapshot, each))) && !(each.traits & Trait.Static);
  const namesakes = isCandidate(member) ? snapshot.symbolsNamed(member.name) : [];
  if (namesakes.length > MAX_NAMESAKES) return [];
  return namesakes.filter((other) => {
    if (other.file.family !== member.file.family || !isCandidate(other) || isOfShape(snapshot, other) === isShape)
      return false;
    const [shape, concrete] = (isShape ? [member, other] : [other, member]).map((each) => snapshot.parentOf(each));
    const required = shape
      ? snapshot.childrenOf(shape).filter((each) => isOfShape(snapshot, each) && !(each.traits & Trait.Optional))
      : [];
    return concrete !== undefined && required.every(({ name }) => hasMember(concrete, name));
  });
}
