/** The symbols at a line of a file. */
import { compareSymbols, type CodeSymbol } from './model.js';
import type { Snapshot } from './snapshot.js';

/** Those whose declaration starts on the line or whose name is there, from left to right. */
export function symbolsDeclaredOn(snapshot: Snapshot, path: string, line: number): CodeSymbol[] {
  return snapshot
    .symbolsIn(path)
    .filter((symbol) => symbol.parent >= 0 && (symbol.line === line || symbol.startLine === line))
    .sort(compareSymbols);
}

/** The smallest declaration that holds the line, with its doc comment. Of two on the same lines, the outer. */
export function enclosingSymbol(
  snapshot: Snapshot,
  path: string,
  line: number,
  isWanted: (symbol: CodeSymbol) => boolean = () => true,
): CodeSymbol | undefined {
  return snapshot
    .symbolsIn(path)
    .filter((symbol) => symbol.parent >= 0 && symbol.docLine <= line && line <= symbol.endLine && isWanted(symbol))
    .sort((a, b) => a.endLine - a.docLine - (b.endLine - b.docLine))[0];
}
