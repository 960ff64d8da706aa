/** The JSON files of a dump, one at a time: a dump can be far larger than memory. */
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { crc32 } from 'node:zlib';
import { openPromise } from 'yauzl';
import { InputError } from '../../workspace/input-error.js';
import { errorCodeOf, isMissing } from '../../workspace/system-error.js';

// OSV's own API serves nothing larger.
const MAX_RECORD_BYTES = 32 * 1024 * 1024;
// What git, and an archive made on macOS, put beside the records.
const HIDDEN = /(?:^|\/)(?:\.[^/.]|__MACOSX(?:\/|$))/;
const RECORD_FILE = /\.json$/i;

export interface DumpFile {
  readonly place: string;
  readonly bytes: Uint8Array;
}

export function badDump(place: string, cause: string): InputError {
  return new InputError('bad_dump', `${place} ${cause}; nothing was imported.`);
}

function checkSize(place: string, size: number): void {
  if (size > MAX_RECORD_BYTES) throw badDump(place, 'is over 32 MiB, too large for an OSV record');
}

async function* filesInZip(path: string): AsyncGenerator<DumpFile> {
  const zip = await openPromise(path);
  for await (const entry of zip.eachEntry()) {
    if (!RECORD_FILE.test(entry.fileName) || HIDDEN.test(entry.fileName)) continue;
    const place = `${entry.fileName} in ${path}`;
    checkSize(place, entry.uncompressedSize);
    const bytes = await buffer(await zip.openReadStreamPromise(entry));
    // The library does not check this.
    if (crc32(bytes) !== entry.crc32) throw badDump(place, 'is damaged');
    yield { place, bytes };
  }
}

/** `path` is a zip file, one record, or a folder with either at any depth. Throws `InputError`. */
export async function* dumpFilesIn(path: string): AsyncGenerator<DumpFile> {
  try {
    const stats = statSync(path);
    if (stats.isDirectory()) {
      for (const entry of readdirSync(path, { withFileTypes: true }))
        if (!HIDDEN.test(entry.name) && (entry.isDirectory() || /\.(?:json|zip)$/i.test(entry.name)))
          yield* dumpFilesIn(join(path, entry.name));
    } else if (RECORD_FILE.test(path)) {
      checkSize(path, stats.size);
      yield { place: path, bytes: readFileSync(path) };
    } else yield* filesInZip(path);
  } catch (error) {
    if (error instanceof InputError) throw error;
    if (isMissing(error)) throw badDump(path, 'does not exist');
    const code = errorCodeOf(error);
    throw badDump(path, code ? `could not be read (${code})` : 'is not a whole zip file');
  }
}
