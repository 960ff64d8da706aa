/** Where the search for tests starts, on each side of a change. */
import { isCallKind, type CodeSymbol } from '../../graph/model.js';
import type { Snapshot } from '../../graph/snapshot.js';
import type { Change, FileChange, LineRange } from '../change/model.js';
import { symbolAround, textOf } from './rules/files.js';
import { TEST_RULES } from './rules/index.js';
import { DATA_FOLDER, isConfiguration, startsOfFile } from './selection-files.js';
import type { SelectedTest } from './selection-walk.js';

const FILLER_LINE = /^(?:[(){};,]*$|\/\/(?!go:)|\/?\*|#(?![a-z[])|package\s)/;

function linesIn(ranges: readonly LineRange[]): number[] {
  return ranges.flatMap(({ start, end }) => Array.from({ length: end - start + 1 }, (_, at) => start + at));
}

/** The words of the changed top-level lines, when those only import names. */
function importedWords(snapshot: Snapshot, path: string, ranges: readonly LineRange[]): string[] | undefined {
  const rules = TEST_RULES[snapshot.files.get(path)?.info.family ?? ''];
  const source = snapshot.linesOf(path);
  const sites = [...snapshot.edgesIn(path), ...snapshot.externalIn(path), ...snapshot.unresolvedIn(path)];
  const bindingLines = new Set(sites.flatMap(({ kind, line }) => (kind === 'binds' ? line : [])));
  const words: string[] = [];
  for (const line of linesIn(ranges)) {
    const text = (source[line - 1] ?? '').trim();
    if (FILLER_LINE.test(text) || symbolAround(snapshot, path, line)?.kind !== 'module') continue;
    if (!rules?.importLine.test(text) && !(bindingLines.has(line) && /^[\w$\s,]+$/.test(text))) return undefined;
    words.push(
      ...(text.replace(/\b(?:import|from|as|type|const|let|var|require)\b|\bfrom\s*['"].*/g, '').match(/[\w$]+/g) ??
        []),
    );
  }
  return words;
}

/** Most edits touch an import. That changes the code which uses the name, and not all that load the file. */
function narrowedTopLevel(change: Change, module: CodeSymbol, file: FileChange): CodeSymbol[] {
  const { path } = file;
  const snapshot = change.after;
  const declared = snapshot.symbolsIn(path).slice(1);
  if (file.status === 'added' || file.status === 'named') {
    const sites = [...snapshot.edgesFrom(module), ...snapshot.externalIn(path), ...snapshot.unresolvedIn(path)];
    const runsCode = sites.some(({ source, kind }) => source === module && isCallKind(kind));
    return runsCode || module.isTest || declared.length === 0 ? [module] : [];
  }
  const side = (name: 'before' | 'after'): LineRange[] => file.hunks.map((hunk) => hunk[name]);
  const [lost, gained] = [
    importedWords(change.before, file.oldPath ?? path, side('before')),
    importedWords(snapshot, path, side('after')),
  ];
  if (!lost || !gained) return [module];
  const words = new Set([...lost, ...gained]);
  const holders = new Set(declared.map((symbol) => snapshot.parentOf(symbol)));
  const users = declared.filter((symbol) => {
    const text = holders.has(symbol) && symbol.kind === 'class' ? symbol.signature : textOf(snapshot, symbol);
    return !(holders.has(symbol) && symbol.kind === 'test') && text.match(/[\w$]+/g)?.some((word) => words.has(word));
  });
  const hasOtherChanges = change.symbols.some(({ after }) => after?.file === module.file && after !== module);
  return users.length > 0 || hasOtherChanges ? users : [module];
}

export function startAt(symbol: CodeSymbol): SelectedTest {
  return { symbol, reach: 0, isGuess: false };
}

export interface Starts {
  /** The symbols that the change itself lists. */
  readonly changed: ReadonlySet<CodeSymbol>;
  readonly after: readonly SelectedTest[];
  /** Only the earlier graph knows who used what is gone. */
  readonly before: readonly SelectedTest[];
}

export function startsOf(change: Change): Starts {
  const files = new Map(change.files.map((file) => [file.path, file]));
  const changed = new Set(change.symbols.flatMap(({ after }) => after ?? []));
  const edited = [...changed].flatMap((symbol) => {
    const file = symbol.kind === 'module' ? files.get(symbol.file.path) : undefined;
    return file ? narrowedTopLevel(change, symbol, file) : symbol;
  });
  const moved = change.files.flatMap(({ oldPath }) => change.before.symbolsIn(oldPath ?? '').slice(0, 1));
  const movedTests = change.files.flatMap(({ path, oldPath }) =>
    oldPath === undefined ? [] : change.after.symbolsIn(path).filter(({ kind, isTest }) => isTest && kind === 'module'),
  );
  const removed = change.symbols.flatMap(({ before, after }) => (after ? [] : (before ?? [])));
  const isCode = (path: string): boolean =>
    (change.after.files.get(path) ?? change.before.files.get(path)) !== undefined;
  const others = change.files
    .flatMap(({ path, oldPath }) => (oldPath === undefined ? path : [path, oldPath]))
    .filter((path) => !isCode(path) || DATA_FOLDER.test(path) || isConfiguration(path));
  return {
    changed,
    after: [
      ...[...new Set([...edited, ...movedTests])].map(startAt),
      ...others.flatMap((path) => startsOfFile(change.after, path)),
    ],
    before: [...removed, ...moved].map(startAt),
  };
}
