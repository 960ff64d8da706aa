/** The symbol that a name means in a file, which may declare it or only use it. */
import { isBookkeepingKind, type CodeSymbol, type FileInfo, type UnresolvedSite } from '../../graph/model.js';
import type { Snapshot } from '../../graph/snapshot.js';
import { findFile } from '../../toolkit/file-lookup.js';
import { reportWithOldNames } from '../../toolkit/old-names.js';
import type { Data, Notice, Part } from '../../toolkit/report.js';
import { findSymbol, subjectOf, type Subject } from '../../toolkit/symbol-lookup.js';
import type { ReportingTool, ToolContext } from '../../toolkit/tool.js';
import { quoted, someOf } from '../../toolkit/wording.js';
import { InputError } from '../../workspace/input-error.js';

export interface SymbolInFile {
  readonly symbol: string;
  readonly filePath: string;
}

export interface Asked {
  /** What every answer about a symbol starts with. */
  readonly fields: Data;
  /** Undefined for a name that is gone, whose remaining uses are then in `parts`. */
  readonly subject: Subject | undefined;
  readonly parts: readonly Part[];
}

/** What the file declares at its top level or imports comes first, then its members, then what it only uses. */
function meaningsIn(snapshot: Snapshot, { path }: FileInfo, name: string): CodeSymbol[] {
  const declared = snapshot.symbolsIn(path).filter((each) => each.name === name && each.parent >= 0);
  const used = snapshot
    .edgesIn(path)
    .filter((edge) => edge.name === name && edge.kind !== 'may_call' && !isBookkeepingKind(edge.kind));
  const ranks = [
    declared.filter(({ container, kind }) => container === '' && kind !== 'test' && kind !== 'callback'),
    used.filter(({ kind }) => kind === 'binds').map(({ target }) => target),
    declared.filter(({ visibility }) => visibility !== 'local'),
    used.map(({ target }) => target),
  ];
  return [...new Set(ranks.find((rank) => rank.length > 0)?.map((each) => subjectOf(snapshot, each).symbol))];
}

/** Where the file uses the name, if only a dependency gives it a meaning there. */
export function externalUseOf(snapshot: Snapshot, { symbol, filePath }: SymbolInFile): UnresolvedSite | undefined {
  const file = findFile(snapshot, filePath);
  const site = snapshot.externalIn(file.path).find(({ name }) => name === symbol);
  return site && meaningsIn(snapshot, file, symbol).length === 0 ? site : undefined;
}

/** Scripts cannot answer a question about namesakes, so they get the first, and are told of the others. */
function subjectIn(snapshot: Snapshot, file: FileInfo, name: string): Subject {
  const [first, ...others] = meaningsIn(snapshot, file, name);
  if (!first && externalUseOf(snapshot, { symbol: name, filePath: file.path })) {
    const remedy = 'findDefinitions with includeNodeModules says where';
    throw new InputError('wrong_kind', `${quoted(name)} is declared outside the repository; ${remedy}.`);
  }
  if (!first) return findSymbol(snapshot, name, file.path);
  const ids = others.map(({ id }) => id);
  const note = `${name} was taken as ${first.id}; for another, give its id as "symbol": ${someOf(ids, 3)}`;
  const notices: Notice[] = others.length > 0 ? [{ state: 'unconfirmed', note }] : [];
  return { ...subjectOf(snapshot, first), notices };
}

/** Asks one of Sextant's tools about the symbol. */
export async function askAbout(
  { symbol, filePath }: SymbolInFile,
  context: ToolContext,
  tool: ReportingTool,
  args: Data = {},
): Promise<Asked> {
  const { snapshot } = context;
  const file = findFile(snapshot, filePath);
  const fields = { symbol, sourceFilePath: file.path };
  let subject: Subject;
  try {
    subject = subjectIn(snapshot, file, symbol);
  } catch (error) {
    const question = { subjects: [symbol], file: undefined, hasSections: true };
    return {
      fields,
      subject: undefined,
      parts: await reportWithOldNames(snapshot, question, () => Promise.reject(error)),
    };
  }
  const parts = await tool.report({ ...args, symbol: subject.symbol.id }, context);
  return { fields, subject, parts: [...subject.notices, ...parts] };
}
