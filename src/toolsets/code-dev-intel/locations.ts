/** The three answers that are positions by file. */
import { groupedBy } from '../../facts/grouping.js';
import { compareText, isBookkeepingKind, type CodeSymbol } from '../../graph/model.js';
import type { Snapshot } from '../../graph/snapshot.js';
import type { Data, Notice } from '../../toolkit/report.js';
import type { ToolContext } from '../../toolkit/tool.js';
import { counted } from '../../toolkit/wording.js';
import { findReferences } from '../core/find-references.js';
import { getImplementations } from '../core/get-implementations.js';
import { findDefinition } from '../navigate/find-definition.js';
import { doubtsOf, noticesOf, rowsOf, symbolsOf, type Place } from './findings.js';
import { listOfRows, type Reply } from './reply.js';
import { askAbout, externalUseOf, type Asked, type SymbolInFile } from './subject.js';

interface Question extends SymbolInFile {
  readonly includeNodeModules?: boolean | undefined;
  readonly includeDeclarationFiles?: boolean | undefined;
}

type Position = Required<Pick<Place, 'file' | 'line' | 'column'>>;

export function isDeclarationFile(path: string): boolean {
  return /\.d\.[cm]?ts$/.test(path);
}

function positionOf({ file, line, column }: CodeSymbol): Position {
  return { file: file.path, line, column };
}

function byFile(positions: readonly Position[]): Data {
  const groups = [...groupedBy(positions, ({ file }) => file)];
  return {
    byFile: Object.fromEntries(groups.map(([file, own]) => [file, own.map((at) => `${at.line}:${at.column}`)])),
  };
}

function replyOf(
  { includeDeclarationFiles }: Question,
  { fields, parts }: Pick<Asked, 'fields' | 'parts'>,
  positions: readonly Position[],
  possible: readonly Place[] = [],
): Reply {
  const all = [...new Map(positions.map((at) => [`${at.file}:${at.line}:${at.column}`, at])).values()];
  const kept = all
    .filter(({ file }) => includeDeclarationFiles || !isDeclarationFile(file))
    .sort((a, b) => compareText(a.file, b.file) || a.line - b.line || a.column - b.column);
  const hidden = all.length - kept.length;
  const note = `${counted(hidden, 'match', 'matches')} in declaration files; set includeDeclarationFiles for them`;
  return {
    fields: { ...fields, count: kept.length },
    lists: [listOfRows('byFile', kept, { fieldsOf: byFile }), ...doubtsOf(parts, possible)],
    notices: [...noticesOf(parts), ...(hidden > 0 ? [{ note }] : [])],
  };
}

export async function definitions(question: Question, context: ToolContext): Promise<Reply> {
  const use = externalUseOf(context.snapshot, question);
  if (!use) {
    const asked = await askAbout(question, context, findDefinition);
    return replyOf(question, asked, asked.subject?.declarations.map(positionOf) ?? []);
  }
  const { file } = use.source;
  const installed = question.includeNodeModules ? await context.findInDependencies(file, use.line, use.column) : [];
  const why = question.includeNodeModules ? 'no installed package declares it' : 'set includeNodeModules to look there';
  const parts: Notice[] = installed.length === 0 ? [{ note: `it comes from outside the repository; ${why}` }] : [];
  const positions = installed.map(({ path, line, column }) => ({ file: path, line, column }));
  return replyOf(question, { fields: { symbol: question.symbol, sourceFilePath: file.path }, parts }, positions);
}

/** A row stands for a whole line, where these answers give each use on it. */
function usesOnLine(snapshot: Snapshot, { file, line, column, via }: Place, ids: ReadonlySet<string>): Position[] {
  const onLine = snapshot.edgesIn(file).filter((edge) => edge.line === line && !isBookkeepingKind(edge.kind));
  const columns = onLine.filter(({ target }) => ids.has(target.id) || target.id === via).map((edge) => edge.column);
  const known = column === undefined ? columns : [column, ...columns];
  return (known.length > 0 ? known : [onLine[0]?.column ?? 1]).map((each) => ({ file, line, column: each }));
}

export async function references(question: Question, context: ToolContext): Promise<Reply> {
  const { snapshot } = context;
  const use = externalUseOf(snapshot, question);
  if (use) {
    const sites = snapshot.externalNamed(use.name);
    const note = 'it is declared outside the repository, so its uses are matched by name only, in "possible"';
    const fields = { symbol: question.symbol, sourceFilePath: use.source.file.path };
    const possible = sites.map(({ source, line, column, reason }) => ({
      file: source.file.path,
      line,
      column,
      reason,
    }));
    return replyOf(question, { fields, parts: [{ state: 'unconfirmed', note }] }, [], possible);
  }
  const asked = await askAbout(question, context, findReferences);
  const declarations = asked.subject?.declarations ?? [];
  const ids = new Set(declarations.map(({ id }) => id));
  const uses = rowsOf(asked.parts, 'references', 'test_references', 'imports', 'related');
  const positions = [...declarations.map(positionOf), ...uses.flatMap((row) => usesOnLine(snapshot, row, ids))];
  return replyOf(question, asked, positions, rowsOf(asked.parts, 'possible_references'));
}

export async function implementations(question: Question, context: ToolContext): Promise<Reply> {
  const asked = await askAbout(question, context, getImplementations);
  const found = symbolsOf(context.snapshot, rowsOf(asked.parts, 'implementations', 'test_implementations'));
  return replyOf(question, asked, found.map(positionOf), rowsOf(asked.parts, 'possible_implementations'));
}
