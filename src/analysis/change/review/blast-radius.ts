/** What uses the changed code, directly or through other code, and is not changed itself. */
import { groupedBy } from '../../../facts/grouping.js';
import { compareSymbols, compareText, type CodeSymbol, type FileInfo } from '../../../graph/model.js';
import type { Snapshot } from '../../../graph/snapshot.js';
import { boundName } from '../../broken/site-text.js';
import { usersOf } from '../../risk/reach.js';
import { codeLinesOf } from '../code-lines.js';
import type { Change, FileChange, LineRange, SymbolChange } from '../model.js';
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
// The lines around a list of imported names, or one with no code.
const LIST_FRAME = /^\s*(?:(?:import|export)(?: type)?\s*\{|\}\s*from\s*['"].*|from \S+ import\s*\(|\))?\s*$/;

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

/** What the changed lines of one side import or pass on, or undefined when they do more. */
function bindingsOn(snapshot: Snapshot, path: string, lines: readonly LineRange[]): string[] | undefined {
  const isChanged = (line: number): boolean => lines.some(({ start, end }) => start <= line && line <= end);
  const sites = [...snapshot.edgesIn(path), ...snapshot.externalIn(path), ...snapshot.unresolvedIn(path)].filter(
    ({ line }) => isChanged(line),
  );
  if (sites.some(({ kind }) => kind !== 'binds' && kind !== 'imports')) return undefined;
  const binding = new Set(sites.flatMap(({ kind, line }) => (kind === 'binds' ? line : [])));
  const code = codeLinesOf(snapshot.linesOf(path), snapshot.files.get(path)?.info.family ?? '');
  if (code.some((text, at) => isChanged(at + 1) && !binding.has(at + 1) && !LIST_FRAME.test(text))) return undefined;
  return sites.map((site) => `${site.name} ${boundName(snapshot, site)} ${'target' in site ? site.target.id : ''}`);
}

/** A barrel that gains a name, or whose imports are sorted, is the same to all that used it before. */
function onlyGainsNames({ before, after }: Change, { path, status, hunks }: FileChange): boolean {
  if (status !== 'modified') return false;
  const had = bindingsOn(
    before,
    path,
    hunks.map((hunk) => hunk.before),
  );
  const has =
    had &&
    bindingsOn(
      after,
      path,
      hunks.map((hunk) => hunk.after),
    );
  return has !== undefined && (had ?? []).every((binding) => has.includes(binding));
}

export function blastRadiusOf(whole: Change): BlastRadius {
  const { before, after, symbols } = whole;
  const edits = new Map(whole.files.map((file) => [file.path, file]));
  const changed = new Set(symbols.flatMap((change) => change.after ?? []));
  const steps = new Map<CodeSymbol, number>();
  const reach = (users: readonly CodeSymbol[], step: number): void => {
    for (const user of users) {
      const holder = holderOf(after, user);
      if (!changed.has(holder) && !steps.has(holder)) steps.set(holder, step);
    }
  };
  for (const change of withoutIncidentalTopLevels(symbols)) {
    const file = change.after?.kind === 'module' ? edits.get(change.after.file.path) : undefined;
    if (file && onlyGainsNames(whole, file)) continue;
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
