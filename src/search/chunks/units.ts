/** The boundaries that chunks follow. */
import { qualifiedNameOf, type SymbolFacts } from '../../facts/symbol.js';
import { isReadingUnit } from '../term-table.js';
import type { Unit } from './split.js';

export function unitsOfSymbols(symbols: readonly SymbolFacts[]): Unit[] {
  return symbols
    .filter(isReadingUnit)
    .map((symbol) => ({ name: qualifiedNameOf(symbol), startLine: symbol.docLine, endLine: symbol.endLine }));
}

/** Each from its heading to the next. A wrong guess only moves a cut, so this is not worth a parser. */
export function unitsOfMarkdown(text: string): Unit[] {
  const lines = text.split('\n');
  let isFenced = false;
  const headings = lines.flatMap((line, at) => {
    if (/^\s*(?:```|~~~)/.test(line)) isFenced = !isFenced;
    const name = isFenced ? undefined : /^#{1,6}[ \t]+(\S.{0,120})/.exec(line)?.[1];
    return name === undefined ? [] : { name: name.trim(), startLine: at + 1 };
  });
  return headings.map((each, at) => ({ ...each, endLine: (headings[at + 1]?.startLine ?? lines.length + 1) - 1 }));
}
