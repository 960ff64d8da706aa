/** Who uses a symbol or a file, and how far the nearest test is. Guesses and unresolved sites do not count. */
import { callersOf } from '../../graph/calls.js';
import { importersOf } from '../../graph/imports.js';
import { isBookkeepingKind, type CodeSymbol, type Edge, type FileInfo } from '../../graph/model.js';
import { remembered } from '../../graph/remembered.js';
import type { Snapshot } from '../../graph/snapshot.js';

/** The steps to the nearest test. `unknown` is for a search that was cut short. */
export type TestReach = number | 'none' | 'unknown';

export const MAX_TEST_STEPS = 3;
// A change analysis asks about hundreds of symbols, and a test is usually found among the first few users.
const MAX_FOLLOWED = 30;

function isUse({ kind, evidence }: Edge): boolean {
  return !isBookkeepingKind(kind) && kind !== 'binds' && evidence !== 'inferred';
}

/** The declaration that a local function or callback is part of. */
function holderOf(snapshot: Snapshot, symbol: CodeSymbol): CodeSymbol {
  const parent = symbol.visibility === 'local' && !symbol.isTest ? snapshot.parentOf(symbol) : undefined;
  return parent ? holderOf(snapshot, parent) : symbol;
}

/** The symbols that call it or refer to it, or for a file's own symbol those that import it. */
export const usersOf = remembered((snapshot, symbol: CodeSymbol): readonly CodeSymbol[] => {
  const edges = symbol.kind === 'module' ? importersOf(snapshot, symbol.file) : snapshot.edgesTo(symbol);
  const calls = callersOf(snapshot, symbol).filter(({ evidence }) => evidence !== 'inferred');
  const sources = [...edges.filter(isUse).map(({ source }) => source), ...calls.map(({ caller }) => caller)];
  return [...new Set(sources.map((source) => holderOf(snapshot, source)))].filter((user) => user !== symbol);
});

/** The other files that use what a file declares. */
export const filesUsing = remembered((snapshot, file: FileInfo): readonly FileInfo[] => {
  const users = new Set<FileInfo>();
  for (const symbol of snapshot.symbolsIn(file.path)) {
    // The import of a package names one of its files, which it need not use.
    if (symbol.visibility === 'local' || (symbol.kind === 'module' && file.header.packageName !== '')) continue;
    for (const edge of snapshot.edgesTo(symbol)) if (isUse(edge)) users.add(edge.source.file);
  }
  users.delete(file);
  return [...users];
});

function nearestTest<Node extends { isTest: boolean }>(start: Node, next: (node: Node) => readonly Node[]): TestReach {
  const distances = new Map([[start, 0]]);
  let followed = 0;
  for (const [node, distance] of distances) {
    if (distance >= MAX_TEST_STEPS) break;
    if (followed++ >= MAX_FOLLOWED) return 'unknown';
    for (const user of next(node)) {
      if (user.isTest) return distance + 1;
      if (!distances.has(user)) distances.set(user, distance + 1);
    }
  }
  return 'none';
}

export function testReachOf(snapshot: Snapshot, symbol: CodeSymbol): TestReach {
  // A test that imports a file does not thereby test what the file's top level uses.
  return nearestTest(symbol, (each) => (each.kind === 'module' && each !== symbol ? [] : usersOf(snapshot, each)));
}

export function testReachOfFile(snapshot: Snapshot, file: FileInfo): TestReach {
  return nearestTest(file, (each) => filesUsing(snapshot, each));
}

/** From 0 for what a test uses itself, to 1 for what none reaches. */
export function untestedShare(reach: TestReach): number {
  return reach === 'none' ? 1 : ((reach === 'unknown' ? MAX_TEST_STEPS : reach) - 1) / MAX_TEST_STEPS;
}
