/** Reads any file as lines, numbered as the graph numbers them. */
import { isUtf8 } from 'node:buffer';
import { lstatSync } from 'node:fs';
import { decodeText } from '../../workspace/decoding.js';
import { readStart } from '../../workspace/file-bytes.js';

// A file is decoded whole, and a string holds about four times this.
export const MAX_FILE_MEGABYTES = 128;
const HEAD_BYTES = 4096;
// oxlint-disable-next-line no-control-regex
const MISREAD = /\0|\r[^\n]|\x1A$/;

export type Unreadable = 'binary' | 'oversized' | 'unreadable';

/** Only `clean` bytes are what ripgrep takes them for: UTF-8 text, with LF or CRLF. */
export type Form = 'clean' | 'unclean' | 'binary';

/** Spares reading the whole of an image. The head may end inside a character, which proves nothing. */
function hasBinaryHead(file: string): boolean {
  const head = readStart(file, HEAD_BYTES);
  const end = head.findLastIndex((byte) => byte < 0x80) + 1;
  return end > HEAD_BYTES / 2 && decodeText(head.subarray(0, end)) === undefined;
}

function bytesOf(file: string): Buffer | Unreadable {
  try {
    const stats = lstatSync(file);
    if (!stats.isFile()) return 'unreadable';
    if (stats.size > 16 * HEAD_BYTES && hasBinaryHead(file)) return 'binary';
    return stats.size > MAX_FILE_MEGABYTES * 2 ** 20 ? 'oversized' : readStart(file, stats.size);
  } catch {
    return 'unreadable';
  }
}

/** `file` is a real path. */
export function readLines(file: string): string[] | Unreadable {
  const bytes = bytesOf(file);
  if (typeof bytes === 'string') return bytes;
  const lines = decodeText(bytes)?.split('\n');
  if (lines?.at(-1) === '') lines.pop();
  return lines ?? 'binary';
}

/** What cannot be decoded is left to ripgrep, as if it were clean. */
export function formOf(file: string): Form {
  const bytes = bytesOf(file);
  if (typeof bytes === 'string') return bytes === 'binary' ? bytes : 'clean';
  if (decodeText(bytes) === undefined) return 'binary';
  return isUtf8(bytes) && !MISREAD.test(bytes.toString('latin1')) ? 'clean' : 'unclean';
}
