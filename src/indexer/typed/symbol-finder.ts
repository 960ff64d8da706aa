/** From the place that a compiler names to the symbol that is declared there. */
import type { IndexedFile } from '../../graph/file-set.js';
import type { CodeSymbol } from '../../graph/model.js';
import type { Definition } from '../../toolchain/compiler.js';

interface FileSymbols {
  readonly byLine: ReadonlyMap<number, readonly CodeSymbol[]>;
  readonly byName: ReadonlyMap<string, readonly CodeSymbol[]>;
}

function grouped<Key>(symbols: readonly CodeSymbol[], keyOf: (symbol: CodeSymbol) => Key): Map<Key, CodeSymbol[]> {
  const groups = new Map<Key, CodeSymbol[]>();
  for (const symbol of symbols) if (!groups.get(keyOf(symbol))?.push(symbol)) groups.set(keyOf(symbol), [symbol]);
  return groups;
}

function holds({ docLine, endLine }: CodeSymbol, line: number): boolean {
  return docLine <= line && line <= endLine;
}

export class SymbolFinder {
  readonly #files = new Map<IndexedFile, FileSymbols>();

  /** Undefined for a parameter, a local variable, or anything else that has no symbol. */
  find(file: IndexedFile, { line, column, name }: Definition): CodeSymbol | undefined {
    const { byLine, byName } = this.#symbolsOf(file);
    const onLine = byLine.get(line) ?? [];
    if (name === '') return onLine.find((symbol) => symbol.column >= column) ?? onLine.at(-1);
    const named = byName.get(name) ?? [];
    return (
      named.find((symbol) => symbol.line === line && symbol.column === column) ??
      onLine.find((symbol) => symbol.column === column && symbol.kind !== 'callback' && symbol.kind !== 'test') ??
      // Overloads, and a getter with its setter, are one symbol.
      named.findLast((symbol) => holds(symbol, line) && symbol.line === line)
    );
  }

  #symbolsOf(file: IndexedFile): FileSymbols {
    let known = this.#files.get(file);
    if (!known) {
      const symbols = file.symbols.all.slice(1);
      known = { byLine: grouped(symbols, ({ line }) => line), byName: grouped(symbols, ({ name }) => name) };
      this.#files.set(file, known);
    }
    return known;
  }
}
