/** All that lies directly in one folder, file or symbol, with its neighbours and every edge. A browser loads this too. */
import type { Atlas, AtlasFile, AtlasSymbol, MapNode, MapPlace, MapRequest } from './model.js';

export type Part = Omit<MapNode, 'hub' | 'uses' | 'used_by'>;

export interface Level {
  readonly trail: readonly MapPlace[];
  readonly parts: ReadonlyMap<string, Part>;
  /** How often each part refers to each other. No edge joins two that are outside. */
  readonly uses: ReadonlyMap<string, ReadonlyMap<string, number>>;
  /** How many of the parts inside hold nothing but tests, and are left out. */
  readonly hiddenTests: number;
}

class Uses extends Map<string, Map<string, number>> {
  add(from: Part | undefined, to: Part | undefined, count: number): void {
    if (!from || !to || from.id === to.id || (from.outside && to.outside)) return;
    const targets = this.get(from.id) ?? new Map<string, number>();
    this.set(from.id, targets.set(to.id, (targets.get(to.id) ?? 0) + count));
  }
}

function sharedFolder(a: string, b: string): string {
  let end = 0;
  for (let at = 0; at < a.length && a[at] === b[at]; at++) if (a[at] === '/') end = at + 1;
  return a.slice(0, end);
}

/** The deepest folder that holds them all, with its last slash. */
function folderAround(files: readonly AtlasFile[]): string {
  return files.reduce((folder, { path }) => sharedFolder(folder, path), files[0]?.path ?? '');
}

function trailTo(path: string, kind: 'folder' | 'file'): MapPlace[] {
  const names = path.split('/').filter((name) => name !== '');
  return names.map((name, at) => ({
    id: names.slice(0, at + 1).join('/'),
    name,
    kind: at === names.length - 1 ? kind : 'folder',
  }));
}

function filePart({ path, lines, isTest }: AtlasFile, name: string, outside: boolean): Part {
  return { id: path, name, kind: 'file', lines, opens: true, outside, test: isTest };
}

/** A chain of folders that each hold only the next is one part. */
function folderPart(files: readonly AtlasFile[], within: string, outside: boolean): Part {
  const id = folderAround(files).slice(0, -1);
  const lines = files.reduce((sum, file) => sum + file.lines, 0);
  const [name, test] = [outside ? id : id.slice(within.length), files.every(({ isTest }) => isTest)];
  return { id, name, kind: 'folder', lines, files: files.length, opens: true, outside, test };
}

function folderLevel({ files }: Atlas, asked: string, showsTests: boolean): Level | undefined {
  const below = files.filter(({ path }) => path.startsWith(asked));
  if (below.length === 0 && asked !== '') return undefined;
  const folder = folderAround(below);
  const branches = new Map<string, AtlasFile[]>();
  for (const file of files) {
    // Outside the folder, a file counts as the branch on which its path leaves the folder's.
    const end = file.path.indexOf('/', sharedFolder(folder, file.path).length);
    const branch = end < 0 ? file.path : file.path.slice(0, end + 1);
    if (!branches.get(branch)?.push(file)) branches.set(branch, [file]);
  }
  // A folder of nothing but tests would otherwise be empty.
  const hidesTests = !showsTests && below.some(({ isTest }) => !isTest);
  const [parts, partOf] = [new Map<string, Part>(), new Map<AtlasFile | undefined, Part>()];
  let hiddenTests = 0;
  for (const [branch, all] of branches) {
    const [shown, outside] = [hidesTests ? all.filter(({ isTest }) => !isTest) : all, !branch.startsWith(folder)];
    const [first] = shown;
    if (!first) {
      hiddenTests += Number(!outside);
      continue;
    }
    const name = outside ? branch : branch.slice(folder.length);
    const part = branch.endsWith('/') ? folderPart(shown, folder, outside) : filePart(first, name, outside);
    parts.set(part.id, part);
    for (const file of shown) partOf.set(file, part);
  }
  const uses = new Uses();
  for (const file of files) {
    const from = partOf.get(file);
    for (let at = 0; from && at < file.uses.length; at += 2)
      uses.add(from, partOf.get(files[file.uses[at] ?? -1]), file.uses[at + 1] ?? 0);
  }
  return { trail: trailTo(folder, 'folder'), parts, uses, hiddenTests };
}

/** `key` names a symbol of the file, or is undefined for the file itself. */
function fileLevel(atlas: Atlas, position: number, key: string | undefined, showsTests: boolean): Level | undefined {
  const file = atlas.files[position] as AtlasFile;
  const { symbols, uses: triples } = atlas.interiorOf(position);
  const place = symbols.findIndex((symbol) => symbol.key === key);
  if (key !== undefined && place < 0) return undefined;
  const holders = new Set(symbols.map(({ parent }) => parent));
  const placeOf = ({ key: own, name, kind }: AtlasSymbol): MapPlace => ({ id: `${file.path}#${own}`, name, kind });
  const above: AtlasSymbol[] = [];
  for (let symbol = symbols[place]; symbol; symbol = symbols[symbol.parent]) above.unshift(symbol);

  const hidesTests = !showsTests && !file.isTest && !symbols[place]?.isTest;
  const parts = new Map<string, Part>();
  const kept = (part: Part): Part | undefined => {
    if (hidesTests && part.test) return undefined;
    parts.set(part.id, part);
    return part;
  };
  const partOf: (Part | undefined)[] = [];
  symbols.forEach((symbol, at) => {
    const { parent, line, lines, isTest: test } = symbol;
    const holder = symbols[parent];
    if (above.includes(symbol)) partOf.push(undefined);
    else if (holder && !above.includes(holder)) partOf.push(partOf[parent]);
    else
      partOf.push(kept({ ...placeOf(symbol), line, lines, opens: holders.has(at), outside: parent !== place, test }));
  });
  const endOf = (end: number): Part | undefined => {
    const other = end < 0 ? atlas.files[~end] : undefined;
    return other ? kept(filePart(other, other.path, true)) : partOf[end];
  };
  const uses = new Uses();
  for (let at = 0; at < triples.length; at += 3)
    uses.add(endOf(triples[at] ?? 0), endOf(triples[at + 1] ?? 0), triples[at + 2] ?? 0);
  const hiddenTests = hidesTests ? symbols.filter(({ parent, isTest }) => parent === place && isTest).length : 0;
  return { trail: [...trailTo(file.path, 'file'), ...above.map(placeOf)], parts, uses, hiddenTests };
}

function positionOf({ files }: Atlas, id: string): number {
  return files.findLastIndex(({ path }) => id === path || id.startsWith(`${path}#`));
}

/** The view in which a symbol is a part. One that is not drawn, such as a field, is found as the symbol around it. */
export function requestFor(atlas: Atlas, id: string): MapRequest | undefined {
  const position = positionOf(atlas, id);
  const path = atlas.files[position]?.path;
  if (path === undefined || path === id) return undefined;
  const [{ symbols }, key] = [atlas.interiorOf(position), id.slice(path.length + 1)];
  const symbol = symbols.find((each) => each.key === key) ?? symbols.findLast((each) => key.startsWith(`${each.key}.`));
  const holder = symbol && symbols[symbol.parent];
  return {
    path: holder ? `${path}#${holder.key}` : path,
    focus: symbol && `${path}#${symbol.key}`,
    ...(symbol?.isTest && { tests: true }),
  };
}

/** Undefined if nothing has that path or id. */
export function levelOf(atlas: Atlas, written: string, showsTests: boolean): Level | undefined {
  const id = written.replace(/^\.(?:\/|$)/, '');
  const position = positionOf(atlas, id);
  const path = atlas.files[position]?.path;
  if (path !== undefined)
    return fileLevel(atlas, position, id === path ? undefined : id.slice(path.length + 1), showsTests);
  return folderLevel(atlas, id === '' || id.endsWith('/') ? id : `${id}/`, showsTests);
}
