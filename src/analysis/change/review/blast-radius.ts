/** What uses the changed code, directly or through other code, and is not changed itself. */
import { groupedBy } from '../../../facts/grouping.js';
import { callersOf } from '../../../graph/calls.js';
import {
  compareSites,
  compareSymbols,
  compareText,
  type CodeSymbol,
  type Edge,
  type FileInfo,
} from '../../../graph/model.js';
import { usersOf } from '../../risk/reach.js';
import type { Change, SymbolChange } from '../model.js';
import { holderOf } from '../symbol-changes.js';

export interface AffectedFile {
  readonly file: FileInfo;
  readonly direct: readonly CodeSymbol[];
  readonly indirect: readonly CodeSymbol[];
}

export interface BlastRadius {
  /** Production code first, and then those with the most direct users. */
  readonly files: readonly AffectedFile[];
  /** Whether there are indirect users that were not looked for. */
  readonly isCapped: boolean;
}

// Further out, most of a repository uses most of it.
export const MAX_STEPS = 3;
// Each costs a search of the graph, and nobody reads the users of more.
const MAX_FOLLOWED_USERS = 300;

/** Top-level code that changes along with a declaration is nearly always the imports which that one needs. */
export function withoutIncidentalTopLevels(symbols: readonly SymbolChange[]): SymbolChange[] {
  const declaring = new Set(
    symbols
      .flatMap(({ before, after }) => [before, after])
      .flatMap((symbol) => (symbol && symbol.kind !== 'module' ? symbol.file.path : [])),
  );
  return symbols.filter(({ before, after }) => {
    const symbol = after ?? before;
    return symbol !== undefined && (symbol.kind !== 'module' || !declaring.has(symbol.file.path));
  });
}

export function blastRadiusOf({ before, after, symbols }: Change): BlastRadius {
  const changed = new Set(symbols.flatMap((change) => change.after ?? []));
  const steps = new Map<CodeSymbol, number>();
  const reach = (users: readonly CodeSymbol[], step: number): void => {
    for (const user of users) {
      const holder = holderOf(after, user);
      if (!changed.has(holder) && !steps.has(holder)) steps.set(holder, step);
    }
  };
  for (const change of withoutIncidentalTopLevels(symbols)) {
    if (change.after) reach(usersOf(after, change.after), 1);
    else if (change.before)
      reach(
        usersOf(before, change.before).flatMap(({ id }) => after.symbolWithId(id) ?? []),
        1,
      );
  }
  let followed = 0;
  for (const [user, step] of steps) {
    // Importing a file is no use of what its top level uses.
    if (step >= MAX_STEPS || user.isTest || user.kind === 'module') continue;
    if (++followed > MAX_FOLLOWED_USERS) break;
    reach(usersOf(after, user), step + 1);
  }
  const files = [...groupedBy([...steps.keys()].sort(compareSymbols), ({ file }) => file)].map(([file, users]) => ({
    file,
    direct: users.filter((user) => steps.get(user) === 1),
    indirect: users.filter((user) => steps.get(user) !== 1),
  }));
  files.sort(
    (a, b) =>
      Number(a.file.isTest) - Number(b.file.isTest) ||
      b.direct.length - a.direct.length ||
      b.indirect.length - a.indirect.length ||
      compareText(a.file.path, b.file.path),
  );
  return { files, isCapped: followed > MAX_FOLLOWED_USERS };
}

// Enough for the arguments of a call, short of a long callback.
const MAX_CALL_LINES = 30;

function lastLineOfCall(lines: readonly string[], { line, column }: Edge): number {
  let depth = 0;
  for (let at = line; at <= lines.length && at < line + MAX_CALL_LINES; at++) {
    for (const [bracket] of (lines[at - 1] ?? '').slice(at === line ? column - 1 : 0).matchAll(/[()]/g))
      if ((depth += bracket === '(' ? 1 : -1) <= 0) return at;
    if (depth === 0) return at;
  }
  return line;
}

/** The calls of functions with a new signature that the change did not edit. Whether they still fit is not checked. */
export function uneditedCallsOf({ after, files, symbols }: Change): Edge[] {
  const hunks = new Map(files.map((file) => [file.path, file.hunks]));
  const isEdited = (edge: Edge): boolean => {
    const { path } = edge.source.file;
    const edits = hunks.get(path) ?? [];
    const last = edits.length > 0 ? lastLineOfCall(after.linesOf(path), edge) : edge.line;
    return edits.some(({ after: { start, end } }) => start <= last && end >= edge.line);
  };
  const calls = symbols
    .flatMap((change) => (change.isSignatureChanged && change.after ? callersOf(after, change.after) : []))
    .filter(({ route, evidence }) => route === 'direct' && evidence !== 'inferred')
    .map(({ edge }) => edge);
  return [...new Set(calls)].filter((edge) => !isEdited(edge)).sort(compareSites);
}
