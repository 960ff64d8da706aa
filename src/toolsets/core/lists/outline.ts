/** The declarations of a file or a type, and what a file imports. */
import { moduleOf } from '../../../analysis/structure/roles.js';
import { importsOf } from '../../../graph/imports.js';
import type { CodeSymbol, FileInfo } from '../../../graph/model.js';
import type { Snapshot } from '../../../graph/snapshot.js';
import { section, type Fact, type Row, type Section } from '../../../toolkit/report.js';
import { declarationOf, labelsOf, rangeOf } from '../../../toolkit/rows/symbol-rows.js';
import { clipped, counted, tagsOf } from '../../../toolkit/wording.js';

export interface OutlineStyle {
  readonly hasSignatures: boolean;
  readonly hasDecorators: boolean;
}

const MAX_SIGNATURE_LENGTH = 160;
const MAX_INDENT = 12;

export function outlineRow(symbol: CodeSymbol, depth: number, style: OutlineStyle, isNested = true): Row {
  const { id, name, kind, startLine, endLine, visibility } = symbol;
  const signature = clipped(symbol.signature, MAX_SIGNATURE_LENGTH);
  const decorators = style.hasDecorators ? symbol.decorators : [];
  const plain = `${kind} ${isNested ? name : symbol.qualifiedName}`;
  const holder =
    isNested || symbol.container === '' || signature.includes(symbol.container) ? [] : [`in ${symbol.container}`];
  const marks = [
    ...(visibility === 'public' || kind === 'test' || kind === 'callback' ? [] : [visibility]),
    ...labelsOf(symbol).filter((label) => label === 'deprecated'),
  ];
  const declaration = kind === 'callback' ? name : declarationOf({ ...symbol, signature });
  const unsaid = marks.filter((mark) => !declaration.includes(`${mark} `));
  const shown = style.hasSignatures ? `${declaration}${tagsOf([...holder, ...unsaid])}` : `${plain}${tagsOf(marks)}`;
  return {
    text: `${'  '.repeat(Math.min(depth, MAX_INDENT))}${rangeOf(symbol)} ${[...decorators, shown].join(' ')}`,
    data: {
      id,
      name,
      kind,
      start_line: startLine,
      end_line: endLine,
      ...(style.hasSignatures && { signature }),
      ...(marks.length > 0 && { labels: marks }),
      ...(decorators.length > 0 && { decorators }),
    },
  };
}

/** The chosen symbols of a file as a tree, in source order. */
export function outlineSection(
  snapshot: Snapshot,
  { path }: FileInfo,
  isShown: (symbol: CodeSymbol) => boolean,
  style: OutlineStyle,
): Section {
  const all = snapshot.symbolsIn(path);
  const children = all.map((): number[] => []);
  for (const [position, { parent }] of all.entries()) children[parent]?.push(position);
  const entries: { symbol: CodeSymbol; depth: number; isNested: boolean }[] = [];
  const visit = (parent: number, depth: number, isParentShown: boolean): void => {
    const sorted = (children[parent] ?? []).sort((a, b) => (all[a]?.startLine ?? 0) - (all[b]?.startLine ?? 0));
    for (const position of sorted) {
      const symbol = all[position];
      const shows = symbol !== undefined && isShown(symbol);
      if (shows) entries.push({ symbol, depth, isNested: isParentShown });
      visit(position, shows ? depth + 1 : depth, shows);
    }
  };
  visit(0, 0, false);
  const rowOf = ({ symbol, depth, isNested }: (typeof entries)[number]): Row =>
    outlineRow(symbol, depth, style, isNested);
  return section('symbols', `symbols: ${entries.length}`, entries, rowOf, 'no symbols');
}

export function fileHeader(snapshot: Snapshot, { path, language, errorLines }: FileInfo): Fact {
  const [module] = snapshot.symbolsIn(path);
  const labels = module ? labelsOf(module) : [];
  const lines = module?.endLine ?? 0;
  const summary = module?.summary ?? '';
  const status = errorLines.length > 0 ? 'partial' : 'complete';
  const text = `${path}  ${language}, ${counted(lines, 'line')}${tagsOf(labels)}`;
  return {
    text: `${text}${summary && `\n${summary}`}`,
    data: { file: path, language, lines, status, ...(labels.length > 0 && { labels }), ...(summary && { summary }) },
    brief: { text, data: { file: path, status } },
  };
}

export function importSections(snapshot: Snapshot, { path }: FileInfo): Section[] {
  const local = [...new Set(importsOf(snapshot, path).map(({ target }) => moduleOf(target.file)))];
  const external = snapshot.files.get(path)?.links.summary().externalImports ?? [];
  const missing = snapshot.unresolvedIn(path).filter(({ kind }) => kind === 'imports');
  const word = (name: string): Row => ({ text: name, isInline: true, data: name });
  return [
    section('imports', `imports: ${local.length}`, local, word),
    section('external_imports', `external imports: ${external.length}`, external, word),
    section('unresolved_imports', `imports not found: ${missing.length}`, missing, ({ name, line }) => ({
      text: `  ${line} ${name}`,
      data: { specifier: name, line },
    })),
  ];
}
