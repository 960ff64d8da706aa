import type { FileInfo } from '../../graph/model.js';
import { enclosingSymbol } from '../../graph/positions.js';
import type { Snapshot } from '../../graph/snapshot.js';
import { BUDGET, integer, PAGING, SUBJECT, text } from '../../toolkit/arguments.js';
import { partialNotices } from '../../toolkit/blind-spots.js';
import { defineTool } from '../../toolkit/define-tool.js';
import { findFile } from '../../toolkit/file-lookup.js';
import type { Fact, Part } from '../../toolkit/report.js';
import { checkLine, findSymbol, type Subject } from '../../toolkit/symbol-lookup.js';
import { labelOf, labelsOf, placeOf, symbolData } from '../../toolkit/rows/symbol-rows.js';
import { tagsOf } from '../../toolkit/wording.js';
import { InputError } from '../../workspace/input-error.js';
import { documentPlaceIn, isText } from '../docs/places.js';
import { sourceOf, type LineRange } from './lists/source.js';

function read(snapshot: Snapshot, file: FileInfo, opening: readonly Part[], ranges: readonly LineRange[]): Part[] {
  const { lines, notices } = sourceOf(snapshot, file.path, ranges);
  return [
    ...opening,
    ...partialNotices([file], 'a declaration may end elsewhere than shown'),
    { name: 'lines', sections: [lines] },
    ...notices,
  ];
}

function readSubject(snapshot: Snapshot, { symbol, declarations, notices }: Subject): Part[] {
  // The signature is about to be shown, so the header goes without it.
  const text = `${labelOf(symbol)}  ${placeOf(symbol)}${tagsOf(labelsOf(symbol))}`;
  const header: Fact = {
    text,
    data: { symbol: symbolData(symbol) },
    brief: { text, data: { symbol: { id: symbol.id } } },
  };
  const ranges = declarations.map(({ docLine, endLine }): LineRange => [docLine, endLine]);
  return read(snapshot, symbol.file, [header, ...notices], ranges);
}

function readAround(snapshot: Snapshot, file: FileInfo, line: number): Part[] {
  checkLine(snapshot, file, line);
  // A one-line local or field is just the line that the caller already has.
  const symbol =
    enclosingSymbol(
      snapshot,
      file.path,
      line,
      (each) => each.endLine > each.startLine || each.visibility !== 'local',
    ) ?? enclosingSymbol(snapshot, file.path, line);
  if (symbol) return readSubject(snapshot, { symbol, declarations: [symbol], notices: [] });
  const [module, ...symbols] = snapshot.symbolsIn(file.path);
  const first = symbols.reduce((most, { endLine }) => (endLine < line ? Math.max(most, endLine + 1) : most), 1);
  const last = symbols.reduce(
    (least, { docLine }) => (docLine > line ? Math.min(least, docLine - 1) : least),
    module?.endLine ?? line,
  );
  const header = {
    text: `${file.path}:${first}-${last}`,
    data: { file: file.path, start_line: first, end_line: last },
  };
  const note = `no symbol encloses line ${line}; this is the top-level code around it`;
  return read(snapshot, file, [header, { note }], [[first, last]]);
}

export const readSymbol = defineTool({
  name: 'read_symbol',
  toolset: 'core',
  title: 'Read a symbol',
  description:
    'Numbered source of one function, class, doc section or other symbol, with its doc comment. Use instead of reading the whole file. Give symbol, or file and line for the symbol around that line.',
  input: {
    symbol: SUBJECT.symbol.optional(),
    file: text().optional(),
    line: integer(1).optional(),
    max_lines: integer(1).optional(),
    offset: PAGING.offset,
    ...BUDGET,
  },
  limitArgument: 'max_lines',
  check({ symbol, file, line }) {
    if (symbol === undefined && (file === undefined || line === undefined))
      throw new InputError('missing_argument', 'read_symbol needs "symbol", or "file" and "line".');
    if (symbol !== undefined && line !== undefined && file === undefined)
      throw new InputError('missing_argument', 'read_symbol needs "file" with "line"; add it, or give "symbol" alone.');
  },
  async report({ symbol, file = '', line }, context) {
    const named = symbol === undefined ? undefined : documentPlaceIn(context, symbol, isText);
    const place = isText(context, file) && !named?.key ? { file, key: symbol, line } : named;
    if (place) return (await import('../docs/reading.js')).readDocument(context, place);
    const { snapshot } = context;
    if (line === undefined) return readSubject(snapshot, findSymbol(snapshot, symbol ?? '', file || undefined));
    const info = findFile(snapshot, file);
    if (symbol === undefined) return readAround(snapshot, info, line);
    // With all three, the line picks among namesakes.
    const namesake = enclosingSymbol(snapshot, info.path, line, (each) =>
      [each.name, each.qualifiedName].includes(symbol),
    );
    return readSubject(snapshot, findSymbol(snapshot, namesake?.id ?? symbol, file));
  },
});
