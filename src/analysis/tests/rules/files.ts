import type { CodeSymbol, FileInfo } from '../../../graph/model.js';
import { remembered } from '../../../graph/remembered.js';
import type { Snapshot } from '../../../graph/snapshot.js';
import { folderHolds } from '../../../workspace/paths.js';

/** At any depth. */
export const filesBelow = remembered((snapshot, folder: string): readonly FileInfo[] =>
  snapshot.files.all().flatMap(({ info }) => (folderHolds(folder, info.path) ? info : [])),
);

export function modulesOf(snapshot: Snapshot, files: readonly FileInfo[]): CodeSymbol[] {
  return files.flatMap(({ path }) => snapshot.symbolsIn(path).slice(0, 1));
}

/** From the nearest outwards, without the file's own symbol. */
export function ancestorsOf(snapshot: Snapshot, symbol: CodeSymbol): CodeSymbol[] {
  const parent = snapshot.parentOf(symbol);
  return !parent || parent.kind === 'module' ? [] : [parent, ...ancestorsOf(snapshot, parent)];
}

export function textOf(snapshot: Snapshot, { file, startLine, endLine }: CodeSymbol): string {
  return snapshot
    .linesOf(file.path)
    .slice(startLine - 1, endLine)
    .join('\n');
}

/** The innermost declaration around a line, or the file's own symbol. */
export function symbolAround(snapshot: Snapshot, path: string, line: number): CodeSymbol | undefined {
  const [module, ...declared] = snapshot.symbolsIn(path);
  const around = declared.filter(({ startLine, endLine }) => startLine <= line && line <= endLine);
  return around.sort((a, b) => a.endLine - a.startLine - (b.endLine - b.startLine))[0] ?? module;
}
