import { qualifiedNameOf } from '../../facts/symbol.js';
import type { FileInfo } from '../../graph/model.js';
import type { Snapshot } from '../../graph/snapshot.js';
import { flag, integer, PAGING, text } from '../../toolkit/arguments.js';
import { partialNotices, wordPattern } from '../../toolkit/blind-spots.js';
import { defineTool } from '../../toolkit/define-tool.js';
import { findFile } from '../../toolkit/file-lookup.js';
import { section, type Notice, type Part, type Row } from '../../toolkit/report.js';
import { excerptOf } from '../../toolkit/rows/site-rows.js';
import { dottedName } from '../../toolkit/spelling.js';
import { checkLine, findSymbol, positionIn, unquoted, type Subject } from '../../toolkit/symbol-lookup.js';
import { signedData, symbolLine } from '../../toolkit/rows/symbol-rows.js';
import type { ToolContext } from '../../toolkit/tool.js';
import { quoted, someOf, tagsOf } from '../../toolkit/wording.js';
import { InputError } from '../../workspace/input-error.js';
import { meaningOfUnlinked, meaningsOnLine, type Meaning } from './names-on-line.js';

const WORDS = /#?[\p{ID_Start}_$][\p{ID_Continue}$]*/gu;
const MAX_NAMESAKES = 4;

function byName({ declarations, notices }: Subject): Part[] {
  const rows = section('definitions', '', declarations, (symbol) => ({
    text: `${symbolLine(symbol)}${symbol.summary && `\n  ${symbol.summary}`}`,
    data: { ...signedData(symbol), ...(symbol.summary && { summary: symbol.summary }) },
  }));
  return [{ name: 'definitions', sections: [rows] }, ...notices];
}

function meaningRow({ name, column, status, target, evidence, explanation }: Meaning): Row {
  const site = { written: name, column, status };
  if (!target) return { text: `${name}: ${status}, ${explanation}`, data: { ...site, explanation } };
  const marks = [...(status === 'resolved' ? [] : [status]), ...(evidence === 'inferred' ? ['guess'] : [])];
  return {
    text: `${name}${tagsOf(marks)}: ${symbolLine(target)}`,
    data: { ...signedData(target), ...site, ...(evidence && { evidence }) },
  };
}

interface Position {
  readonly file: FileInfo;
  readonly line: number;
  readonly column: number | undefined;
  readonly name: string | undefined;
}

function meaningsAt(snapshot: Snapshot, { file, line, column, name }: Position, text: string): Meaning[] {
  const all = meaningsOnLine(snapshot, file, line);
  if (column === undefined && name === undefined) return all;
  // A cursor may stand just after a name.
  const covers = (start: number, word: string): boolean =>
    column === undefined || (column >= start && column <= start + word.length);
  const named = all.filter((meaning) => name === undefined || meaning.name === name);
  const exact = named.filter((meaning) => covers(meaning.column, meaning.name));
  if (exact.length > 0) return exact;
  if (name !== undefined && named.length > 0) return named;

  const word =
    name === undefined
      ? [...text.matchAll(WORDS)].find((match) => covers(match.index + 1, match[0]))
      : wordPattern(name).exec(text);
  if (word) return [meaningOfUnlinked(snapshot, file, line, word[0], word.index + 1)];
  const missing = name === undefined ? `no name at column ${column}` : `no ${quoted(name)}`;
  const message = `${file.path}:${line} has ${missing}; check the position against the line: ${excerptOf(text, 1)}`;
  throw new InputError('invalid_position', message);
}

function namesakeNotices(snapshot: Snapshot, meanings: readonly Meaning[]): Notice[] {
  const names = new Set(meanings.flatMap(({ name, status }) => (status === 'unresolved' ? name : [])));
  return [...names].slice(0, MAX_NAMESAKES).map((name) => {
    const ids = snapshot
      .symbolsNamed(name)
      .filter(({ visibility, kind }) => visibility !== 'local' && kind !== 'test')
      .sort((a, b) => Number(a.isTest) - Number(b.isTest))
      .map(({ id }) => id);
    const note =
      ids.length > 0 ? `declarations named ${name}: ${someOf(ids, MAX_NAMESAKES)}` : `nothing here declares ${name}`;
    return { state: 'unconfirmed', note };
  });
}

/** Dependencies are not in the graph, so their declarations are read only now. */
async function dependencyRows(
  { findInDependencies }: ToolContext,
  { file, line }: Position,
  meanings: readonly Meaning[],
): Promise<Row[]> {
  const rows: Row[] = [];
  for (const { name, column } of meanings.filter(({ target, status }) => !target && status !== 'local')) {
    for (const symbol of await findInDependencies(file, line, column)) {
      const { path, startLine, endLine, signature, summary } = symbol;
      const qualified = qualifiedNameOf(symbol);
      rows.push({
        text: `${name}: ${qualified}  ${path}:${startLine}-${endLine}  ${signature}${summary && `\n  ${summary}`}`,
        data: {
          written: name,
          name: qualified,
          kind: symbol.kind,
          file: path,
          line: symbol.line,
          end_line: endLine,
          signature,
          summary,
        },
      });
    }
  }
  return rows;
}

async function byPosition(context: ToolContext, position: Position, includesDependencies = false): Promise<Part[]> {
  const { snapshot } = context;
  const { file, line, column = 1 } = position;
  checkLine(snapshot, file, line);
  const text = snapshot.linesOf(file.path)[line - 1] ?? '';
  const meanings = meaningsAt(snapshot, position, text);
  const installed = includesDependencies ? await dependencyRows(context, position, meanings) : undefined;
  const excerpt = excerptOf(text, column);
  const none = 'no name on this line is linked; add "symbol" or "column" to ask about one';
  return [
    { text: `${file.path}:${line}: ${excerpt}`, data: { site: { file: file.path, line, text: excerpt } } },
    { name: 'definitions', sections: [section('definitions', '', meanings, meaningRow, none)] },
    ...(installed
      ? [
          {
            name: 'dependencies',
            sections: [
              section(
                'dependencies',
                'in dependencies',
                installed,
                (row) => row,
                'no installed dependency declares it',
              ),
            ],
          },
        ]
      : []),
    ...namesakeNotices(snapshot, meanings),
    ...partialNotices([file], 'names near them may not be linked'),
  ];
}

export const findDefinition = defineTool({
  name: 'find_definition',
  toolset: 'navigate',
  title: 'Go to definition',
  description:
    'Where a name is declared. Give symbol, or file and line (with symbol or column to pick one name there) to follow imports, aliases and receiver types, which grep cannot. Says when the name is local, external or unresolved.',
  input: {
    symbol: text().optional().describe('Name, Class.method, id, or file:line:column'),
    file: text().optional(),
    line: integer(1).optional(),
    column: integer(1).optional(),
    include_dependencies: flag().optional().describe('With a position: also look in installed dependencies'),
    ...PAGING,
  },
  check({ symbol, file, line, column }) {
    const isPosition = line !== undefined || column !== undefined;
    if (isPosition ? file === undefined || line === undefined : symbol === undefined)
      throw new InputError('missing_argument', 'find_definition needs "symbol", or both "file" and "line".');
  },
  report({ symbol, file, line, column, include_dependencies }, context) {
    const { snapshot } = context;
    const written = unquoted(symbol ?? '');
    if (file !== undefined && line !== undefined) {
      const name = symbol === undefined ? undefined : dottedName(written).split('.').at(-1);
      return byPosition(context, { file: findFile(snapshot, file), line, column, name }, include_dependencies);
    }
    const at = positionIn(written);
    if (at && !snapshot.symbolWithId(written))
      return byPosition(context, { ...at, file: findFile(snapshot, at.file), name: undefined }, include_dependencies);
    if (file === undefined) return byName(findSymbol(snapshot, written));
    // The file may use the name without declaring it.
    const used =
      snapshot.files.get(file) && snapshot.edgesIn(file).find((edge) => edge.kind === 'binds' && edge.name === written);
    return byName(used ? findSymbol(snapshot, used.target.id) : findSymbol(snapshot, written, file));
  },
});
