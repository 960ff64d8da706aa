/** The files that an edit may have broken, the likeliest first. */
import { importersOf } from '../../graph/imports.js';
import type { CodeSymbol, Edge } from '../../graph/model.js';
import type { Snapshot } from '../../graph/snapshot.js';
import { baseNameOf, comparePaths } from '../../workspace/paths.js';
import type { ChangedText } from './baseline.js';
import { changedLinesOf } from './changed-lines.js';

const CALLABLE = new Set(['function', 'method', 'constructor', 'test']);
// Elsewhere a function's result is always declared.
const DECLARED_RESULT: Readonly<Record<string, RegExp>> = {
  typescript: /\): \S/,
  python: /\) -> \S/,
  kotlin: /\): \S/,
};

const PASSES_NAMES_ON = /^[ \t]*(?:export\s+(?:type\s+)?[{*]|pub(?:\(\w+\))?\s+use\s|module\.exports\b)/m;
const DECLARES =
  /^\s*(?:(?:export|default|declare|async|function|public|protected|private|static|def)\s+)*([\w$]+)\s*[<(]/;
// A change that has passed through more declarations or re-exports than this is left to a full scan.
const MAX_HOPS = 3;
const MAX_FOLLOWED_SYMBOLS = 500;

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

/** A symbol has one signature, and its other overloads lie before the last line that declares it. */
function isAmongOverloads({ name, endLine }: CodeSymbol, line: number, lines: readonly string[]): boolean {
  return lines.slice(line - 1, endLine).some((text) => DECLARES.exec(text)?.[1] === name);
}

/** The declarations that the changed lines alter for others, as they were and as they are. */
export function alteredSymbols(
  change: ChangedText,
  before: Snapshot,
  after: Snapshot,
): { snapshot: Snapshot; symbol: CodeSymbol }[] {
  const { added, removed } = changedLinesOf(change);
  const sides = [
    [before, removed, after, change.before],
    [after, added, before, change.after],
  ] as const;
  return sides.flatMap(([snapshot, lines, other, whole]) => {
    const [symbols, all] = [snapshot.symbolsIn(change.path), whole?.split('\n') ?? []];
    const altered = [...lines].flatMap(([line, text]) => {
      const symbol = symbolAt(symbols, line);
      if (symbol)
        return isHidden(symbol, line, other) && (line < symbol.startLine || !isAmongOverloads(symbol, line, all))
          ? []
          : symbol;
      // What is added outside any declaration takes nothing from other files.
      return snapshot === before && !/^(?:\/[/*]|\*|# )/.test(text) ? symbols.slice(0, 1) : [];
    });
    return [...new Set(altered)].map((symbol) => ({ snapshot, symbol }));
  });
}

/** Whether the user shows what it uses to its own users, as a function shows the types of its parameters. */
function exposes({ source, name }: Edge): boolean {
  const { parent, visibility, kind, signature } = source;
  if (parent < 0 || visibility === 'local' || kind === 'callback') return false;
  return !CALLABLE.has(kind) || signature.includes('…') || signature.split(/[^\p{L}\p{N}_$]+/u).includes(name);
}

function passesNamesOn(path: string, text = ''): boolean {
  return baseNameOf(path) === '__init__.py' || PASSES_NAMES_ON.test(text);
}

export function dependentsOf(
  changes: readonly ChangedText[],
  before: Snapshot,
  after: Snapshot,
  textOf: (path: string) => string | undefined,
): string[] {
  const ranks = new Map<string, number>();
  const add = (edges: readonly Edge[], rank: number): void => {
    for (const { source } of edges) ranks.set(source.file.path, Math.min(rank, ranks.get(source.file.path) ?? rank));
  };
  const queue = changes.flatMap((change) =>
    alteredSymbols(change, before, after).map((each) => ({ ...each, hops: 0, text: change.before })),
  );
  const followed = new Set(queue.map(({ symbol }) => symbol));
  const room = followed.size + MAX_FOLLOWED_SYMBOLS;
  for (const { snapshot, symbol, hops, text } of queue) {
    const follow = (next: CodeSymbol | undefined): void => {
      if (next && hops < MAX_HOPS && followed.size < room && followed.size < followed.add(next).size)
        queue.push({ snapshot, symbol: next, hops: hops + 1, text: undefined });
    };
    const [holder, { path }] = [snapshot.parentOf(symbol), symbol.file];
    if (!holder) {
      const isBarrel = passesNamesOn(path, hops === 0 ? text : textOf(path));
      const imports = hops === 0 || isBarrel ? importersOf(snapshot, symbol.file) : [];
      add(imports, 2 + hops);
      for (const { source } of isBarrel ? imports : []) follow(snapshot.symbolsIn(source.file.path)[0]);
      continue;
    }
    const uses = snapshot.edgesTo(symbol);
    add(uses, hops === 0 ? 0 : 2 + hops);
    for (const { source } of uses.filter(exposes)) follow(source);
    // Whatever builds or implements a type depends on all of its members.
    if (holder.parent >= 0 && hops === 0) add(snapshot.edgesTo(holder), 1);
  }
  for (const { path } of changes) ranks.delete(path);
  return [...ranks]
    .filter(([path]) => after.files.get(path)?.info.isVendored === false)
    .sort(([a, first], [b, second]) => first - second || comparePaths(a, b))
    .map(([path]) => path);
}
