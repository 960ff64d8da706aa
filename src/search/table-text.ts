/**
 * A file's symbols as searchable text, one line for each.
 *
 * Scanning one string for a file is far cheaper than visiting its symbols, and the text lives as long as the symbol
 * table, so an edit rebuilds one file's.
 */
import { decodeSymbols } from '../facts/symbol-codec.js';
import type { SymbolTable } from '../graph/symbol-table.js';
import { baseNameOf } from '../workspace/paths.js';
import { spaced, squeezed } from './words.js';

export interface NameText {
  readonly names: readonly string[];
  readonly squeezed: string;
}

export interface TermText {
  readonly name: string;
  readonly container: string;
  readonly summary: string;
  /** One line for the whole file. */
  readonly path: string;
}

const nameTexts = new WeakMap<SymbolTable, NameText>();
const termTexts = new WeakMap<SymbolTable, TermText>();

function linesOf(texts: readonly string[]): string {
  return texts.map((text) => (text.includes('\n') ? text.replaceAll('\n', ' ') : text)).join('\n');
}

export function nameTextOf(table: SymbolTable): NameText {
  let text = nameTexts.get(table);
  if (!text) {
    const names = table.names().with(0, baseNameOf(table.info.path));
    nameTexts.set(table, (text = { names, squeezed: squeezed(linesOf(names)) }));
  }
  return text;
}

export function termTextOf(table: SymbolTable): TermText {
  let text = termTexts.get(table);
  if (!text) {
    // Decoded apart from the table, which would keep every symbol.
    const symbols = decodeSymbols(table.bytes);
    text = {
      name: spaced(linesOf(nameTextOf(table).names)),
      container: spaced(linesOf(symbols.map(({ container }) => container))),
      summary: linesOf(symbols.map(({ summary }) => summary)).toLowerCase(),
      path: spaced(table.info.path),
    };
    termTexts.set(table, text);
  }
  return text;
}

/** The positions of the lines where a global pattern matches, each once. */
export function linesMatching(text: string, pattern: RegExp): number[] {
  const lines: number[] = [];
  let [line, start] = [0, 0];
  for (pattern.lastIndex = 0; pattern.test(text); pattern.lastIndex = start) {
    let end = text.indexOf('\n', start);
    for (; end >= 0 && end < pattern.lastIndex; end = text.indexOf('\n', end + 1)) line++;
    lines.push(line++);
    if (end < 0) break;
    start = end + 1;
  }
  return lines;
}
