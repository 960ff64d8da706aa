/**
 * The frames of a saved index. Each sets or removes some files' rows, and says what the whole then is.
 *
 *     length of the JSON | JSON | each row's symbols and links
 *
 * Every part starts at a multiple of four bytes, so that tables of keys are read in place.
 */
import type { FileSet, IndexedFile } from '../graph/file-set.js';
import { LinkTable } from '../graph/link-table.js';
import { SymbolTable } from '../graph/symbol-table.js';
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

interface Row {
  readonly path: string;
  /** Absent for a file that is gone. */
  readonly entry: Entry | undefined;
  /** Lengths in bytes. */
  readonly symbols: number;
  readonly links: number;
}

interface Head extends Pick<StateToSave, 'root' | 'config' | 'indexedAt'> {
  readonly installs: [string, string][];
  readonly entryCount: number;
  readonly rows: readonly Row[];
}

const WORD = 4;

function padded(length: number): number {
  return Math.ceil(length / WORD) * WORD;
}

export function encodeFrame(state: StateToSave, paths: readonly string[]): Uint8Array {
  const { root, config, indexedAt, installs, entries, files } = state;
  const tables: Uint8Array[] = [];
  const rows = paths.map((path): Row => {
    const file = files.get(path);
    if (file) tables.push(file.symbols.bytes, file.links.bytes);
    const [symbols = 0, links = 0] = [file?.symbols.bytes.length, file?.links.bytes.length];
    return { path, entry: entries.get(path), symbols, links };
  });
  const head: Head = { root, config, indexedAt, installs: [...installs], entryCount: entries.size, rows };
  const json = Buffer.from(JSON.stringify(head));
  const parts = [json, ...tables];
  const frame = Buffer.alloc(parts.reduce((sum, part) => sum + padded(part.length), WORD));
  let offset = frame.writeUInt32LE(json.length);
  for (const part of parts) {
    frame.set(part, offset);
    offset += padded(part.length);
  }
  return frame;
}

/** Undefined when the frames do not add up to a whole index. */
export function decodeFrames(frames: readonly Uint8Array[]): LoadedIndex | undefined {
  const [entries, files] = [new Map<string, Entry>(), new Map<string, IndexedFile>()];
  let head: Head | undefined;
  let rowCount = 0;
  for (const frame of frames) {
    const buffer = Buffer.from(frame.buffer, frame.byteOffset, frame.length);
    const jsonEnd = WORD + buffer.readUInt32LE();
    head = JSON.parse(buffer.toString('utf8', WORD, jsonEnd)) as Head;
    rowCount += head.rows.length;
    let offset = padded(jsonEnd);
    for (const { path, entry, symbols, links } of head.rows) {
      if (entry) entries.set(path, entry);
      else entries.delete(path);
      const linksAt = offset + padded(symbols);
      if (entry?.info) {
        files.set(path, {
          info: entry.info,
          symbols: new SymbolTable(entry.info, frame.subarray(offset, offset + symbols)),
          links: new LinkTable(frame.subarray(linksAt, linksAt + links)),
        });
      } else files.delete(path);
      offset = linksAt + padded(links);
    }
  }
  if (head?.entryCount !== entries.size) return undefined;
  const { root, config, indexedAt } = head;
  return { root, config, indexedAt, installs: new Map(head.installs), entries, files, rowCount };
}
