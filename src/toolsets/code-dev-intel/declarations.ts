/** The answers that describe declarations: `findSymbol`, `getFileOutline` and `getSymbolContent`. */
import { groupedBy } from '../../facts/grouping.js';
import type { SymbolKind } from '../../facts/symbol.js';
import type { CodeSymbol } from '../../graph/model.js';
import type { Snapshot } from '../../graph/snapshot.js';
import { findFile } from '../../toolkit/file-lookup.js';
import type { Data } from '../../toolkit/report.js';
import type { ToolContext } from '../../toolkit/tool.js';
import { counted } from '../../toolkit/wording.js';
import { InputError } from '../../workspace/input-error.js';
import { fileOutline } from '../core/file-outline.js';
import { readSymbol } from '../core/read-symbol.js';
import { search } from '../core/search.js';
import { doubtsOf, noticesOf, rowsOf, symbolsOf } from './findings.js';
import { isDeclarationFile } from './locations.js';
import { listOfRows, type Reply } from './reply.js';
import { askAbout, type SymbolInFile } from './subject.js';

interface OutlineQuestion {
  readonly filePath: string;
  readonly symbolKinds?: readonly string[] | undefined;
  readonly summaryOnly?: boolean | undefined;
}

/** The other server uses the TypeScript language service's words. These are the ones that differ. */
const KINDS: ReadonlyMap<SymbolKind, string> = new Map([
  ['constant', 'const'],
  ['variable', 'let'],
  ['field', 'property'],
  ['property', 'getter'],
  ['namespace', 'module'],
  ['enum_member', 'enum member'],
]);

// Every partial match of a name has a coverage.
const NAME_SIGNALS = /^(?:exact|any_?case|spelling|coverage)$/i;

function kindOf({ kind }: CodeSymbol): string {
  return KINDS.get(kind) ?? kind;
}

/** The graph keeps a declaration's lines, so its columns are those of the text on them. */
function rangeOf(snapshot: Snapshot, { file, startLine, endLine }: CodeSymbol): Data {
  const lines = snapshot.linesOf(file.path);
  const startColumn = Math.max((lines[startLine - 1] ?? '').search(/\S/), 0) + 1;
  return { startLine, startColumn, endLine, endColumn: (lines[endLine - 1] ?? '').trimEnd().length + 1 };
}

export async function matches({ symbol }: { readonly symbol: string }, context: ToolContext): Promise<Reply> {
  const { snapshot } = context;
  const isDeclaration = ({ kind }: CodeSymbol): boolean => !['module', 'test', 'callback'].includes(kind);
  const isListed = ({ file }: CodeSymbol): boolean => !isDeclarationFile(file.path);
  const named = snapshot.symbolsNamed(symbol).filter(isDeclaration);
  const exact = named.filter(isListed);
  const parts = exact.length > 0 ? [] : await search.report({ query: symbol }, context);
  // The search also finds words of a signature, a path or a doc comment.
  const similar = rowsOf<{ id: string; signals: Data }>(parts, 'items').filter(({ signals }) =>
    Object.keys(signals).some((signal) => NAME_SIGNALS.test(signal)),
  );
  const found = exact.length > 0 ? exact : symbolsOf(snapshot, similar).filter(isDeclaration).filter(isListed);
  const rowOf = (each: CodeSymbol): Data => ({
    name: each.name,
    kind: kindOf(each),
    filePath: each.file.path,
    ...rangeOf(snapshot, each),
    ...(each.container !== '' && { containerName: each.container }),
  });
  const hidden = named.length - exact.length;
  const note = `${counted(hidden, 'match', 'matches')} in declaration files left out; search lists them`;
  return {
    fields: { symbol, exact: exact.length > 0, count: found.length },
    lists: [listOfRows('matches', found.map(rowOf))],
    notices: [...noticesOf(parts), ...(hidden > 0 ? [{ note }] : [])],
  };
}

export async function outline(question: OutlineQuestion, context: ToolContext): Promise<Reply> {
  const { filePath, symbolKinds = [], summaryOnly } = question;
  const { snapshot } = context;
  const { path } = findFile(snapshot, filePath);
  const parts = await fileOutline.report({ file: path }, context);
  const wanted = symbolKinds.map((kind) => kind.toLowerCase());
  const isWanted = (each: CodeSymbol): boolean =>
    wanted.length === 0 || wanted.includes(kindOf(each)) || (each.kind !== 'property' && wanted.includes(each.kind));
  const all = symbolsOf(snapshot, rowsOf(parts, 'symbols'));
  const chosen = all.filter(isWanted);
  const rowOf = (each: CodeSymbol): Data => ({
    name: each.name,
    ...rangeOf(snapshot, each),
    ...(!summaryOnly && { signature: each.signature }),
    ...(each.container !== '' && { containerName: each.container }),
  });
  const fieldsOf = (shown: readonly CodeSymbol[]): Data => ({
    symbolsByKind: Object.fromEntries([...groupedBy(shown, kindOf)].map(([kind, own]) => [kind, own.map(rowOf)])),
  });
  const note = `the file's kinds are: ${[...new Set(all.map(kindOf))].sort().join(', ')}`;
  return {
    fields: { filePath: path, appliedKinds: symbolKinds },
    lists: [listOfRows('symbolsByKind', chosen, { fieldsOf }), ...doubtsOf(parts)],
    notices: [...noticesOf(parts), ...(chosen.length === 0 && all.length > 0 ? [{ note }] : [])],
  };
}

export async function content(
  question: SymbolInFile & { readonly maxLines?: number | undefined },
  context: ToolContext,
): Promise<Reply> {
  const { fields, subject, parts } = await askAbout(question, context, readSymbol);
  const notices = noticesOf(parts);
  if (!subject) {
    const why = notices.map(({ note }) => note).join('; ');
    throw new InputError('unknown_symbol', `${question.symbol} is not declared any more: ${why}.`);
  }
  const { symbol } = subject;
  const lines = rowsOf<{ line: number; text: string }>(parts, 'lines').filter(
    ({ line }) => line >= symbol.startLine && line <= symbol.endLine,
  );
  const fieldsOf = (shown: readonly (typeof lines)[number][]): Data => {
    const last = shown.at(-1)?.line ?? symbol.startLine - 1;
    const truncated = last < symbol.endLine;
    return {
      content: shown.map(({ text }) => text).join('\n'),
      truncated,
      ...(truncated && { truncatedAtLine: last }),
    };
  };
  const others = subject.declarations.filter((each) => each !== symbol).map(({ id }) => id);
  return {
    fields: { ...fields, declarationFilePath: symbol.file.path, ...rangeOf(context.snapshot, symbol) },
    lists: [listOfRows('content', lines, { preview: question.maxLines || Infinity, fieldsOf }), ...doubtsOf(parts)],
    notices: [...notices, ...(others.length > 0 ? [{ note: `also declared as ${others.join(', ')}` }] : [])],
  };
}
