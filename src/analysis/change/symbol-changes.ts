/** Compares the declarations of a file by their own code, so that moving one, or editing what it holds, is no change. */
import type { SymbolKind } from '../../facts/symbol.js';
import { groupedBy } from '../../facts/grouping.js';
import type { CodeSymbol } from '../../graph/model.js';
import type { Snapshot } from '../../graph/snapshot.js';
import { codeLinesOf } from './code-lines.js';
import type { FileChange, SymbolChange } from './model.js';

interface Unit {
  readonly symbol: CodeSymbol;
  /** Without the units inside it. */
  readonly code: string;
  readonly members: readonly CodeSymbol[];
}

// Their order gives them their values or their layout.
const ORDERED_KINDS: ReadonlySet<SymbolKind> = new Set(['field', 'enum_member', 'constant', 'variable']);

function standsAlone({ kind, visibility, parent }: CodeSymbol): boolean {
  return parent < 0 || kind === 'test' || (kind !== 'callback' && visibility !== 'local');
}

/** The symbol itself, or for a local or a callback the declaration or test that holds it. */
export function holderOf(snapshot: Snapshot, symbol: CodeSymbol): CodeSymbol {
  const parent = standsAlone(symbol) ? undefined : snapshot.parentOf(symbol);
  return parent ? holderOf(snapshot, parent) : symbol;
}

function unitsOf(snapshot: Snapshot, path: string): Unit[] {
  const symbols = snapshot.symbolsIn(path).filter(standsAlone);
  const [module, ...declared] = symbols;
  if (!module) return [];
  const lines = codeLinesOf(snapshot.linesOf(path), module.file.family);
  // By lines and not by parent, since a method or a field may be declared outside the body of its type.
  const spanOf = (symbol: CodeSymbol): number => (symbol === module ? Infinity : symbol.endLine - symbol.startLine);
  const narrowest = lines.map(() => Infinity);
  for (const symbol of declared)
    for (let line = symbol.startLine - 1; line < symbol.endLine; line++)
      narrowest[line] = Math.min(narrowest[line] ?? Infinity, spanOf(symbol));
  const members = groupedBy(declared, (symbol) => snapshot.parentOf(symbol));
  const owners = new Set(declared.filter(({ kind }) => kind !== 'field').map(({ line }) => line));
  // A field that a method declares by assigning to it is that method's code too.
  const assigned = new Set(declared.filter(({ kind, line }) => kind === 'field' && !owners.has(line)).flatMap(linesOf));
  return symbols.map((symbol) => {
    const [first, last] = symbol === module ? [1, lines.length] : [symbol.startLine, symbol.endLine];
    const isRoutine = symbol.kind === 'method' || symbol.kind === 'constructor' || symbol.kind === 'function';
    let code = '';
    for (let line = first; line <= last; line++) {
      const isHeader = symbol !== module && line <= symbol.line;
      if (isHeader || narrowest[line - 1] === spanOf(symbol) || (isRoutine && assigned.has(line)))
        code += lines[line - 1] ?? '';
    }
    return { symbol, code, members: members.get(symbol) ?? [] };
  });
}

function linesOf({ startLine, endLine }: CodeSymbol): number[] {
  return Array.from({ length: endLine - startLine + 1 }, (_, index) => startLine + index);
}

function nameOf({ symbol }: Unit): string {
  return symbol.parent < 0 ? '' : symbol.qualifiedName;
}

/** Among namesakes, equal code pairs first, so that inserting one does not shift the rest. */
function pairUp(before: readonly Unit[], after: readonly Unit[]): [Unit | undefined, Unit | undefined][] {
  const pairs: [Unit | undefined, Unit | undefined][] = [];
  let [olds, news] = [before, after];
  for (const keyOf of [(unit: Unit): string => `${nameOf(unit)}\0${unit.code}`, nameOf]) {
    const waiting = groupedBy(olds, keyOf);
    news = news.filter((unit) => {
      const old = waiting.get(keyOf(unit))?.shift();
      if (old) pairs.push([old, unit]);
      return !old;
    });
    olds = [...waiting.values()].flat();
  }
  for (const unit of olds) pairs.push([unit, undefined]);
  for (const unit of news) pairs.push([undefined, unit]);
  return pairs;
}

function isReordered(before: Unit, after: Unit): boolean {
  const orderOf = (unit: Unit, other: Unit): string => {
    const kept = new Set(other.members.map(({ name }) => name));
    const ordered = unit.members.filter(({ kind, name }) => ORDERED_KINDS.has(kind) && kept.has(name));
    return ordered.map(({ name }) => name).join();
  };
  return before.members.length > 1 && orderOf(before, after) !== orderOf(after, before);
}

function interfaceOf({ signature, kind, file }: CodeSymbol): string {
  const [code = ''] = codeLinesOf([signature], file.family);
  return `${kind} ${code.replace(/, (?=[)\]}>])/g, '')}`;
}

function changeOfPair(before: Unit | undefined, after: Unit | undefined, isMoved: boolean): SymbolChange | [] {
  const sides = { before: before?.symbol, after: after?.symbol };
  if (!before || !after) return { status: after ? 'added' : 'removed', ...sides, isSignatureChanged: false };
  const [old, current] = [before.symbol, after.symbol];
  const isModule = current.parent < 0;
  const isSame = old.signature === current.signature && old.kind === current.kind;
  const isVisibilityChanged = old.visibility !== current.visibility;
  // Making a symbol public asks nothing of its users.
  const isHidden = isVisibilityChanged && current.visibility !== 'public';
  const isSignatureChanged = !isModule && (isHidden || (!isSame && interfaceOf(old) !== interfaceOf(current)));
  const isChanged =
    isSignatureChanged ||
    isVisibilityChanged ||
    before.code !== after.code ||
    (isModule && isMoved) ||
    isReordered(before, after);
  return isChanged ? { status: 'changed', ...sides, isSignatureChanged } : [];
}

export function symbolChangesIn(before: Snapshot, after: Snapshot, file: FileChange): SymbolChange[] {
  const { path, oldPath = path, status } = file;
  if (status === 'named') {
    return after
      .symbolsIn(path)
      .filter(standsAlone)
      .map((symbol) => ({
        status: 'changed',
        before: before.symbolWithId(symbol.id),
        after: symbol,
        isSignatureChanged: false,
      }));
  }
  const lineOf = (change: SymbolChange): number => (change.after ?? change.before)?.line ?? 0;
  return pairUp(unitsOf(before, oldPath), unitsOf(after, path))
    .flatMap(([old, current]) => changeOfPair(old, current, status === 'renamed'))
    .sort((a, b) => lineOf(a) - lineOf(b));
}

/** As it is after the change, or as it was if it is removed. */
export function symbolOf({ before, after }: SymbolChange): CodeSymbol {
  return (after ?? before) as CodeSymbol;
}
