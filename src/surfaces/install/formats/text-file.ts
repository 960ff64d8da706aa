/**
 * Reads and replaces a file that belongs to the user.
 *
 * Invariant: its encoding, byte order mark, mode and the links that lead to it stay, and no reader sees half of it.
 * The message of an `InputError` continues a sentence that starts with the file's name.
 */
import { isUtf8 } from 'node:buffer';
import { randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { onceReleased } from '../../../workspace/programs/held-files.js';
import { InputError } from '../../../workspace/input-error.js';
import { errorCodeOf, isMissing } from '../../../workspace/system-error.js';

export interface TextFile {
  readonly path: string;
  /** Undefined if there is no such file. */
  readonly bytes: Buffer | undefined;
  /** Without the byte order mark. */
  readonly text: string;
  readonly encoding: BufferEncoding;
  readonly hasMark: boolean;
}

const BOM = '\uFEFF';
const PERMISSIONS = 0o7777;

function encodingOf(bytes: Buffer | undefined): BufferEncoding {
  return bytes?.[0] === 0xff && bytes[1] === 0xfe && bytes.length % 2 === 0 ? 'utf16le' : 'utf8';
}

function bytesOf(path: string): Buffer | undefined {
  try {
    // Reading a named pipe would wait for ever.
    if (fs.statSync(path).isFile()) return fs.readFileSync(path);
  } catch (error) {
    if (isMissing(error)) return undefined;
    throw new InputError('bad_file', `cannot be read (${errorCodeOf(error)})`);
  }
  throw new InputError('bad_file', 'is not a regular file');
}

export function readTextFile(path: string): TextFile {
  const bytes = bytesOf(path);
  const encoding = encodingOf(bytes);
  if (bytes && encoding === 'utf8' && !isUtf8(bytes)) throw new InputError('bad_file', 'is not UTF-8 text');
  const whole = bytes?.toString(encoding) ?? '';
  const hasMark = whole.startsWith(BOM);
  return { path, bytes, text: hasMark ? whole.slice(1) : whole, encoding, hasMark };
}

/** Where a write to the path lands, even through a link to a file that does not exist yet. */
export function targetOf(path: string): string {
  try {
    return fs.realpathSync.native(path);
  } catch (error) {
    if (!isMissing(error) || dirname(path) === path) return path;
  }
  const folder = targetOf(dirname(path));
  try {
    return targetOf(resolve(folder, fs.readlinkSync(path)));
  } catch {
    return join(folder, basename(path));
  }
}

function replace({ path, bytes: old }: TextFile, bytes: Buffer, newMode: number): void {
  const target = targetOf(path);
  const stats = old && fs.statSync(target);
  // A rename would get round a file that its owner made read-only.
  if (stats) fs.accessSync(target, fs.constants.W_OK);
  fs.mkdirSync(dirname(target), { recursive: true });
  const draft = `${target}.${randomUUID()}.tmp`;
  try {
    fs.writeFileSync(draft, bytes, { flag: 'wx', mode: stats ? 0o600 : newMode, flush: true });
    if (stats && process.getuid?.() === 0) fs.chownSync(draft, stats.uid, stats.gid);
    if (stats) fs.chmodSync(draft, stats.mode & PERMISSIONS);
    onceReleased(() => {
      // A running client saves its settings at any time.
      const current = bytesOf(path);
      if (current && old ? !current.equals(old) : current !== old)
        throw new InputError('bad_file', 'was being changed by another program');
      fs.renameSync(draft, target);
    });
  } finally {
    fs.rmSync(draft, { force: true });
  }
}

function writing(work: () => void): void {
  try {
    work();
  } catch (error) {
    throw error instanceof InputError ? error : new InputError('bad_file', `cannot be written (${errorCodeOf(error)})`);
  }
}

/** `newMode` is for a file that is created. */
export function writeTextFile(file: TextFile, text: string, newMode = 0o666): void {
  writing(() => replace(file, Buffer.from((file.hasMark ? BOM : '') + text, file.encoding), newMode));
}

/** Behind a link the file stays, as `blank`, since the link is the user's own arrangement. */
export function deleteTextFile(file: TextFile, blank: string): void {
  writing(() => (fs.lstatSync(file.path).isSymbolicLink() ? writeTextFile(file, blank) : fs.rmSync(file.path)));
}
