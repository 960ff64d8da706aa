/** The frames of a saved index. Each sets or removes some files' rows, and says what the whole then is. */
import type { FileSet, IndexedFile } from '../graph/file-set.js';
import { LinkTable } from '../graph/link-table.js';
import { SymbolTable } from '../graph/symbol-table.js';
import { packFrame, unpackFrame } from '../storage/frame-log.js';
import type { Entry } from './entry.js';

export interface StateToSave {
  readonly root: string;
  /** The configuration that the index was built under, as JSON. */
  readonly config: string;
  readonly indexedAt: number;
  /** The stamps of the folders that dependencies are installed in. */
  readonly installs: Map<string, string>;
  readonly entries: ReadonlyMap<string, Entry>;
  readonly files: Pick<FileSet, 'get'>;
}

export interface LoadedIndex extends StateToSave {
  readonly entries: Map<string, Entry>;
  readonly files: ReadonlyMap<string, IndexedFile>;
  /** How many rows were read, replaced ones included. */
  readonly rowCount: number;
}

/** A row of source has two parts of the frame: its symbols and its links. */
interface Row {
  readonly path: string;
  /** Absent for a file that is gone. */
  readonly entry: Entry | undefined;
}

interface Head extends Pick<StateToSave, 'root' | 'config' | 'indexedAt'> {
  readonly installs: [string, string][];
  readonly entryCount: number;
  readonly rows: readonly Row[];
}

export function encodeFrame(state: StateToSave, paths: readonly string[]): Uint8Array {
  const { root, config, indexedAt, installs, entries, files } = state;
  const rows = paths.map((path): Row => ({ path, entry: entries.get(path) }));
  const tables = paths
    .flatMap((path) => files.get(path) ?? [])
    .flatMap(({ symbols, links }) => [symbols.bytes, links.bytes]);
  const head: Head = { root, config, indexedAt, installs: [...installs], entryCount: entries.size, rows };
  return packFrame(head, tables);
}

/** Undefined when the frames do not add up to a whole index. */
export function decodeFrames(frames: readonly Uint8Array[]): LoadedIndex | undefined {
  const [entries, files] = [new Map<string, Entry>(), new Map<string, IndexedFile>()];
  let latest: Head | undefined;
  let rowCount = 0;
  for (const frame of frames) {
    const { head, parts } = unpackFrame<Head>(frame);
    let next = 0;
    for (const { path, entry } of head.rows) {
      if (entry) entries.set(path, entry);
      else entries.delete(path);
      if (entry?.info) {
        const symbols = new SymbolTable(entry.info, parts[next++] as Uint8Array);
        files.set(path, { info: entry.info, symbols, links: new LinkTable(parts[next++] as Uint8Array) });
      } else files.delete(path);
    }
    rowCount += head.rows.length;
    latest = head;
  }
  if (latest?.entryCount !== entries.size) return undefined;
  const { root, config, indexedAt } = latest;
  return { root, config, indexedAt, installs: new Map(latest.installs), entries, files, rowCount };
}
