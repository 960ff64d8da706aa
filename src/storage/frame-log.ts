/**
 * A file of frames that is only appended to, or replaced whole. It needs no lock and no library.
 *
 * Invariant: `read` gives a sequence of frames that one process really wrote. Each frame's checksum continues that of
 * the frame before it, so reading stops at one that is torn, or that lost a race to follow its predecessor.
 */
import { closeSync, fstatSync, mkdirSync, openSync, readSync, renameSync, rmSync, statSync, writeSync } from 'node:fs';
import { dirname } from 'node:path';
import { crc32 } from 'node:zlib';
import { toStorageError } from './storage-error.js';

const HEADER_BYTES = 8;
const WORD_BYTES = 4;
/** Ends the name of a replacement that is being written, or whose writer was killed. */
export const DRAFT_SUFFIX = '.draft';

/** Where the frames that this process last read or wrote end. */
interface End {
  readonly inode: number;
  readonly size: number;
  readonly checksum: number;
}

function withFile<T>(file: string, flags: string, work: (descriptor: number) => T): T {
  const descriptor = openSync(file, flags, 0o600);
  try {
    return work(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

function writeFrame(descriptor: number, frame: Uint8Array, { inode, size, checksum: previous }: End): End {
  const [header, checksum] = [Buffer.alloc(HEADER_BYTES), crc32(frame, previous)];
  header.writeUInt32LE(frame.length);
  header.writeUInt32LE(checksum, 4);
  const bytes = Buffer.concat([header, frame]);
  for (let written = 0; written < bytes.length;) written += writeSync(descriptor, bytes, written);
  return { inode, size: size + bytes.length, checksum };
}

/** Each method throws only `StorageError`. */
export class FrameLog {
  #end: End | undefined;

  constructor(private readonly file: string) {}

  /** Whether the file holds exactly the frames that this process knows of, so that one more can follow them. */
  get canAppend(): boolean {
    const stats = this.#attempt(() => statSync(this.file, { throwIfNoEntry: false }));
    return stats !== undefined && stats.ino === this.#end?.inode && stats.size === this.#end.size;
  }

  /** Each frame starts a buffer of its own, so it is aligned. */
  read(): Uint8Array[] {
    this.#end = undefined;
    if (!this.#attempt(() => statSync(this.file, { throwIfNoEntry: false }))) return [];
    return this.#attempt(() => withFile(this.file, 'r', (descriptor) => this.#readFrames(descriptor)));
  }

  append(frame: Uint8Array): void {
    const end = this.#end;
    if (!end) throw new Error('A frame can only follow those that have been read or written.');
    this.#end = undefined;
    this.#end = this.#attempt(() => withFile(this.file, 'a', (descriptor) => writeFrame(descriptor, frame, end)));
  }

  replace(frames: Iterable<Uint8Array>): void {
    const draft = `${this.file}.${Math.random().toString(36).slice(2)}${DRAFT_SUFFIX}`;
    this.#end = undefined;
    this.#end = this.#attempt(() => {
      mkdirSync(dirname(this.file), { recursive: true, mode: 0o700 });
      try {
        const end = withFile(draft, 'wx', (descriptor) => {
          let last: End = { inode: fstatSync(descriptor).ino, size: 0, checksum: 0 };
          for (const frame of frames) last = writeFrame(descriptor, frame, last);
          return last;
        });
        renameSync(draft, this.file);
        return end;
      } finally {
        rmSync(draft, { force: true });
      }
    });
  }

  #readFrames(descriptor: number): Uint8Array[] {
    const { ino: inode, size: fileSize } = fstatSync(descriptor);
    const [frames, header] = [[] as Uint8Array[], Buffer.alloc(HEADER_BYTES)];
    let [size, checksum] = [0, 0];
    while (readSync(descriptor, header, 0, HEADER_BYTES, size) === HEADER_BYTES) {
      const length = header.readUInt32LE();
      if (length === 0 || size + HEADER_BYTES + length > fileSize) break;
      const frame = new Uint8Array(Buffer.allocUnsafeSlow(length).buffer);
      const isWhole = readSync(descriptor, frame, 0, length, size + HEADER_BYTES) === length;
      if (!isWhole || crc32(frame, checksum) !== header.readUInt32LE(4)) break;
      frames.push(frame);
      [size, checksum] = [size + HEADER_BYTES + length, header.readUInt32LE(4)];
    }
    this.#end = { inode, size, checksum };
    return frames;
  }

  #attempt<T>(work: () => T): T {
    try {
      return work();
    } catch (error) {
      throw toStorageError(this.file, error);
    }
  }
}

function padded(length: number): number {
  return Math.ceil(length / WORD_BYTES) * WORD_BYTES;
}

/** A frame of some JSON and some bytes. Each part starts at a multiple of four, so that it can be read in place. */
export function packFrame(head: unknown, parts: readonly Uint8Array[]): Uint8Array {
  const json = Buffer.from(JSON.stringify([head, parts.map(({ length }) => length)]));
  const frame = Buffer.alloc([json, ...parts].reduce((sum, part) => sum + padded(part.length), WORD_BYTES));
  let offset = frame.writeUInt32LE(json.length);
  for (const part of [json, ...parts]) {
    frame.set(part, offset);
    offset += padded(part.length);
  }
  return frame;
}

/** The parts are views of the frame. */
export function unpackFrame<Head>(frame: Uint8Array): { head: Head; parts: Uint8Array[] } {
  const buffer = Buffer.from(frame.buffer, frame.byteOffset, frame.length);
  const jsonEnd = WORD_BYTES + buffer.readUInt32LE();
  const [head, lengths] = JSON.parse(buffer.toString('utf8', WORD_BYTES, jsonEnd)) as [Head, number[]];
  let end = jsonEnd;
  const parts = lengths.map((length) => {
    const start = padded(end);
    return frame.subarray(start, (end = start + length));
  });
  return { head, parts };
}
