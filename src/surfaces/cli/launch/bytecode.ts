/**
 * The bytecode that V8 compiled for a command's chunks, kept for its next run.
 *
 *     a chunk's number | its length | its bytecode | ... | checksum
 */
import { closeSync, fstatSync, mkdirSync, openSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { Script } from 'node:vm';
import { crc32 } from 'node:zlib';

declare const SEXTANT_PROGRAM_CHECKSUM: number;

/** By the chunk's number. */
export type Bytecode = ReadonlyMap<number, Uint8Array>;

const WORD_BYTES = 4;
// V8 copies bytecode that does not start at a multiple of this.
const ALIGNMENT = 8;
const OTHERS_ACCESS = 0o077;

const aligned = (length: number): number => Math.ceil(length / ALIGNMENT) * ALIGNMENT;

/** V8 checks neither the bytes nor that they are of this source. */
function checksumOf(bytes: Uint8Array): number {
  return crc32(bytes, SEXTANT_PROGRAM_CHECKSUM);
}

/** Differs once a flag of V8 has been set, as a large index does. Bytecode made after that is of no use at a start. */
export function stateOfFlags(): number {
  return crc32(new Script('').createCachedData());
}

export function loadBytecode(file: string): Bytecode | undefined {
  const descriptor = openSync(file, 'r');
  try {
    // Bytecode is a program, so it must be as this user wrote it, and not as a checkout or an archive leaves files.
    const { uid, mode } = fstatSync(descriptor);
    if (process.getuid && (uid !== process.getuid() || (mode & OTHERS_ACCESS) !== 0)) return undefined;
    const bytes = readFileSync(descriptor);
    const end = bytes.length - WORD_BYTES;
    if (bytes.readUInt32LE(end) !== checksumOf(bytes.subarray(0, end))) return undefined;
    const bytecode = new Map<number, Uint8Array>();
    for (let at = 0; at < end;) {
      const [start, length] = [at + 2 * WORD_BYTES, bytes.readUInt32LE(at + WORD_BYTES)];
      bytecode.set(bytes.readUInt32LE(at), bytes.subarray(start, start + length));
      at = start + aligned(length);
    }
    return bytecode;
  } finally {
    closeSync(descriptor);
  }
}

function encoded(bytecode: Bytecode): Buffer {
  const size = [...bytecode.values()].reduce((sum, { length }) => sum + 2 * WORD_BYTES + aligned(length), 0);
  const bytes = Buffer.alloc(size + WORD_BYTES);
  let at = 0;
  for (const [number, own] of bytecode) {
    at = bytes.writeUInt32LE(own.length, bytes.writeUInt32LE(number, at));
    bytes.set(own, at);
    at += aligned(own.length);
  }
  bytes.writeUInt32LE(checksumOf(bytes.subarray(0, size)), size);
  return bytes;
}

export function saveBytecode(file: string, bytecode: Bytecode): void {
  try {
    // Not recursive: where there is no index, as after `cache clear --all`, nothing is stored.
    mkdirSync(dirname(file), { mode: 0o700 });
  } catch {
    // It is there already, or the next step fails.
  }
  const draft = `${file}.${process.pid}`;
  try {
    writeFileSync(draft, encoded(bytecode), { flag: 'wx', mode: 0o600 });
    renameSync(draft, file);
  } finally {
    rmSync(draft, { force: true });
  }
}
