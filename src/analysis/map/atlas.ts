/** Reduces a snapshot to what a map needs. */
import type { SymbolKind } from '../../facts/symbol.js';
import type { IndexedFile } from '../../graph/file-set.js';
import { isLink } from '../../graph/link-table.js';
import { isBookkeepingKind, type CodeSymbol } from '../../graph/model.js';
import type { Snapshot } from '../../graph/snapshot.js';
import { perSnapshot } from '../structure/file-graph.js';
import { linkTotalsOf, outlineOf } from '../structure/file-summary.js';
import { roleOf } from '../structure/roles.js';
import type { Atlas, AtlasFile, AtlasSymbol, Interior, SavedAtlas } from './model.js';

/** These count as part of the symbol around them. */
const FOLDED_KINDS: ReadonlySet<SymbolKind> = new Set(['module', 'field', 'enum_member', 'callback']);

interface Outline {
  readonly symbols: readonly AtlasSymbol[];
  /** For each of the file's symbols, by position and by key: the one that stands for it, if any does. */
  readonly byPosition: readonly (number | undefined)[];
  readonly byKey: ReadonlyMap<number, number | undefined>;
}

function atlasSymbolOf(symbol: CodeSymbol, parent: number): AtlasSymbol {
  const { id, file, qualifiedName, name, kind, startLine, endLine, isTest } = symbol;
  return {
    key: id.slice(file.path.length + 1),
    // A method that is declared apart from its type, as in Go, needs that type's name.
    name: parent < 0 ? qualifiedName : name,
    kind,
    line: startLine,
    lines: endLine - startLine + 1,
    parent,
    isTest,
  };
}

function outlineForMap({ symbols: { all } }: IndexedFile): Outline {
  const symbols: AtlasSymbol[] = [];
  const byPosition: (number | undefined)[] = [];
  for (const symbol of all) {
    const holder = byPosition[symbol.parent];
    const isFolded = FOLDED_KINDS.has(symbol.kind) || (symbol.visibility === 'local' && holder !== undefined);
    byPosition.push(isFolded ? holder : symbols.push(atlasSymbolOf(symbol, holder ?? -1)) - 1);
  }
  return { symbols, byPosition, byKey: new Map(all.map(({ key }, at) => [key, byPosition[at]])) };
}

const positionsOf = perSnapshot((snapshot) => new Map(snapshot.files.all().map(({ info }, at) => [info.path, at])));

const filesOf = perSnapshot((snapshot): AtlasFile[] => {
  const positions = positionsOf(snapshot);
  return snapshot.files.all().map((file) => {
    const role = roleOf(file.info);
    const uses: number[] = [];
    for (const [path, count] of linkTotalsOf(file).uses) {
      const target = positions.get(path);
      if (target !== undefined) uses.push(target, count);
    }
    return { path: file.info.path, lines: outlineOf(file).lines, isTest: role === 'test' || role === 'fixture', uses };
  });
});

/** One pass over the files that touch the wanted ones. */
function interiorsOf(snapshot: Snapshot, wanted: readonly number[]): Interior[] {
  const [files, positions] = [snapshot.files.all(), positionsOf(snapshot)];
  const found = new Map(
    wanted.map((at) => [at, { ...outlineForMap(files[at] as IndexedFile), counts: new Map<string, number>() }]),
  );
  const count = (file: number, from: number | undefined, to: number | undefined): void => {
    if (from === undefined || to === undefined || from === to) return;
    const [counts, ends] = [found.get(file)?.counts, `${from},${to}`];
    counts?.set(ends, (counts.get(ends) ?? 0) + 1);
  };
  filesOf(snapshot).forEach(({ uses }, source) => {
    if (!found.has(source) && !uses.some((value, at) => at % 2 === 0 && found.has(value))) return;
    for (const row of files[source]?.links.allRows() ?? []) {
      if (!isLink(row) || isBookkeepingKind(row.kind) || row.kind === 'imports' || row.kind === 'binds') continue;
      const target = positions.get(row.targetPath);
      if (target === undefined) continue;
      const [from, to] = [found.get(source)?.byPosition[row.owner], found.get(target)?.byKey.get(row.targetKey)];
      count(source, from, source === target ? to : ~target);
      if (source !== target) count(target, ~source, to);
    }
  });
  return Array.from(found.values(), ({ symbols, counts }) => ({
    symbols,
    uses: [...counts].flatMap(([ends, times]) => [...ends.split(',').map(Number), times]),
  }));
}

export function atlasOf(snapshot: Snapshot): Atlas {
  return { files: filesOf(snapshot), interiorOf: (file) => interiorsOf(snapshot, [file])[0] as Interior };
}

export function savedAtlasOf(snapshot: Snapshot, name: string): SavedAtlas {
  const files = filesOf(snapshot);
  return { name, files, interiors: interiorsOf(snapshot, [...files.keys()]) };
}
