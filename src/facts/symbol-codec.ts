/** Encodes a file's symbols with the names and their keys first, so that name tables need not decode the rest. */
import { ByteReader, ByteWriter, codesOf, readerAfterKeys, StringTable, withLeadingKeys } from './bytes.js';
import { hashText } from './hash.js';
import { readModuleOutline, writeModuleOutline, type ModuleOutline } from './module-outline.js';
import { SYMBOL_KINDS, VISIBILITIES, type SymbolFacts } from './symbol.js';

const KIND_CODES = codesOf(SYMBOL_KINDS);
const VISIBILITY_CODES = codesOf(VISIBILITIES);

/** The module outline comes last. Like the symbols, it is read only when a question is answered. */
export function encodeSymbols(symbols: readonly SymbolFacts[], outline: ModuleOutline): Uint8Array {
  const strings = new StringTable();
  const rows = new ByteWriter();
  for (const symbol of symbols) {
    rows.number(strings.positionOf(symbol.container));
    rows.number(symbol.ordinal);
    rows.number(symbol.key);
    rows.number(KIND_CODES[symbol.kind]);
    rows.number(symbol.parent + 1);
    rows.number(VISIBILITY_CODES[symbol.visibility]);
    rows.number(symbol.traits);
    rows.number(symbol.line);
    rows.number(symbol.column);
    rows.signed(symbol.line - symbol.startLine);
    rows.signed(symbol.endLine - symbol.line);
    rows.signed(symbol.line - symbol.docLine);
    rows.number(strings.positionOf(symbol.signature));
    rows.number(strings.positionOf(symbol.summary));
    rows.number(symbol.decorators.length);
    for (const decorator of symbol.decorators) rows.number(strings.positionOf(decorator));
  }
  const out = new ByteWriter();
  out.texts(symbols.map((symbol) => symbol.name));
  out.texts(strings.values);
  out.bytes(rows.finish());
  writeModuleOutline(outline, out);
  const nameKeys = new Int32Array(new Set(symbols.map(({ name }) => hashText(name)))).sort();
  return withLeadingKeys(nameKeys, out.finish());
}

export function decodeSymbolCount(bytes: Uint8Array): number {
  return readerAfterKeys(bytes).number();
}

export function decodeSymbolNames(bytes: Uint8Array): string[] {
  return readerAfterKeys(bytes).texts();
}

export function decodeModuleOutline(bytes: Uint8Array): ModuleOutline {
  const from = readerAfterKeys(bytes);
  from.skipTexts();
  from.skipTexts();
  from.bytes();
  return readModuleOutline(from);
}

const NO_DECORATORS: readonly string[] = [];

function decoratorsFrom(rows: ByteReader, strings: readonly string[]): readonly string[] {
  const length = rows.number();
  return length === 0 ? NO_DECORATORS : Array.from({ length }, () => rows.entryOf(strings));
}

export function decodeSymbols(bytes: Uint8Array): SymbolFacts[] {
  const from = readerAfterKeys(bytes);
  const names = from.texts();
  const strings = from.texts();
  const rows = new ByteReader(from.bytes());
  return names.map((name) => {
    let line: number;
    return {
      name,
      container: rows.entryOf(strings),
      ordinal: rows.number(),
      key: rows.number(),
      kind: rows.entryOf(SYMBOL_KINDS),
      parent: rows.number() - 1,
      visibility: rows.entryOf(VISIBILITIES),
      traits: rows.number(),
      line: (line = rows.number()),
      column: rows.number(),
      startLine: line - rows.signed(),
      endLine: line + rows.signed(),
      docLine: line - rows.signed(),
      signature: rows.entryOf(strings),
      summary: rows.entryOf(strings),
      decorators: decoratorsFrom(rows, strings),
    };
  });
}
