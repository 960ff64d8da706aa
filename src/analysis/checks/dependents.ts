/** The files that an edit may have broken, the likeliest first. */
import { importersOf } from '../../graph/imports.js';
import type { CodeSymbol } from '../../graph/model.js';
import type { Snapshot } from '../../graph/snapshot.js';
import { comparePaths } from '../../workspace/paths.js';
import type { ChangedText } from './baseline.js';
import { changedLinesOf } from './changed-lines.js';

const CALLABLE = new Set(['function', 'method', 'constructor', 'test']);
// Elsewhere a function's result is always declared.
const DECLARED_RESULT: Readonly<Record<string, RegExp>> = {
  typescript: /\): \S/,
  python: /\) -> \S/,
  kotlin: /\): \S/,
};

/** The innermost that other files can name. */
function symbolAt(symbols: readonly CodeSymbol[], line: number): CodeSymbol | undefined {
  return symbols.findLast(
    ({ parent, visibility, kind, docLine, endLine }) =>
      parent >= 0 && visibility !== 'local' && kind !== 'callback' && docLine <= line && line <= endLine,
  );
}

/** Whether the line lies inside a function that shows its users what it did before. */
function isHidden(symbol: CodeSymbol, line: number, other: Snapshot): boolean {
  const { kind, signature, file, id, startLine } = symbol;
  if (line < startLine) return true;
  if (!CALLABLE.has(kind) || line <= symbol.line || signature.includes('…')) return false;
  return (
    other.symbolWithId(id)?.signature === signature &&
    (kind === 'constructor' || (DECLARED_RESULT[file.family]?.test(signature) ?? true))
  );
}

/** The declarations that the changed lines alter for others, as they were and as they are. */
export function alteredSymbols(
  change: ChangedText,
  before: Snapshot,
  after: Snapshot,
): { snapshot: Snapshot; symbol: CodeSymbol }[] {
  const { added, removed } = changedLinesOf(change);
  const sides = [
    [before, removed, after],
    [after, added, before],
  ] as const;
  return sides.flatMap(([snapshot, lines, other]) => {
    const symbols = snapshot.symbolsIn(change.path);
    const altered = [...lines].flatMap(([line, text]) => {
      const symbol = symbolAt(symbols, line);
      if (symbol) return isHidden(symbol, line, other) ? [] : symbol;
      // What is added outside any declaration takes nothing from other files.
      return snapshot === before && !/^(?:\/[/*]|\*|# )/.test(text) ? symbols.slice(0, 1) : [];
    });
    return [...new Set(altered)].map((symbol) => ({ snapshot, symbol }));
  });
}

export function dependentsOf(changes: readonly ChangedText[], before: Snapshot, after: Snapshot): string[] {
  const ranks = new Map<string, number>();
  const add = (paths: readonly string[], rank: number): void => {
    for (const path of paths) ranks.set(path, Math.min(rank, ranks.get(path) ?? rank));
  };
  for (const { snapshot, symbol } of changes.flatMap((change) => alteredSymbols(change, before, after))) {
    const usersOf = (target: CodeSymbol): string[] => snapshot.edgesTo(target).map(({ source }) => source.file.path);
    const holder = snapshot.parentOf(symbol);
    if (!holder)
      add(
        importersOf(snapshot, symbol.file).map(({ source }) => source.file.path),
        2,
      );
    else add(usersOf(symbol), 0);
    // Whatever builds or implements a type depends on all of its members.
    if (holder && holder.parent >= 0) add(usersOf(holder), 1);
  }
  for (const { path } of changes) ranks.delete(path);
  return [...ranks]
    .filter(([path]) => after.files.get(path)?.info.isVendored === false)
    .sort(([a, first], [b, second]) => first - second || comparePaths(a, b))
    .map(([path]) => path);
}
