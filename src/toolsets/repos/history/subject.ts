/** What a question about history is about. Unlike other tools' subjects, it need not be source, or exist any more. */
import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { commitsOfFile, commitsOfFolder } from '../../../analysis/history/co-change.js';
import type { History } from '../../../analysis/history/model.js';
import type { Snapshot } from '../../../graph/snapshot.js';
import { findFile, workspacePathOf } from '../../../toolkit/file-lookup.js';
import { findPlace } from '../../../toolkit/place-lookup.js';
import type { Notice } from '../../../toolkit/report.js';
import type { Subject } from '../../../toolkit/symbol-lookup.js';

export interface HistorySubject {
  readonly path: string;
  readonly isFolder: boolean;
  readonly symbol?: Subject;
  readonly notices: readonly Notice[];
}

export function kindAt({ status }: Snapshot, path: string): 'file' | 'folder' | undefined {
  try {
    return lstatSync(join(status.root, path)).isDirectory() ? 'folder' : 'file';
  } catch {
    return undefined;
  }
}

export function symbolSubject(snapshot: Snapshot, symbol: string, file: string | undefined): HistorySubject {
  const place = findPlace(snapshot, symbol, file);
  if ('folder' in place) return { path: place.folder, isFolder: true, notices: [] };
  const { path } = place.symbol.file;
  if (place.symbol.kind === 'module') return { path, isFolder: false, notices: place.notices };
  return { path, isFolder: false, symbol: place, notices: [] };
}

export function pathSubject(snapshot: Snapshot, history: History, input: string): HistorySubject {
  const path = workspacePathOf(snapshot, input);
  const kind = kindAt(snapshot, path);
  if (kind) return { path, isFolder: kind === 'folder', notices: [] };
  const gone = [{ note: `${path} is not in the working tree` }];
  if (commitsOfFile(history, path).length > 0) return { path, isFolder: false, notices: gone };
  const rename = history.commits.flatMap(({ renames }) => renames).find(({ from }) => from === path);
  if (rename) return { path: rename.path, isFolder: false, notices: [{ note: `${path} became ${rename.path}` }] };
  if (commitsOfFolder(history, path).length > 0) return { path, isFolder: true, notices: gone };
  return { path: findFile(snapshot, input).path, isFolder: false, notices: [] };
}
