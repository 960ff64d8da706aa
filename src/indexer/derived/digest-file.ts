/** One kind of digest on disk. Each row says what it was made from, so any mixture of old and new rows is safe. */
import { FrameLog, packFrame, unpackFrame } from '../../storage/frame-log.js';
import { unlessUnusable } from '../../storage/storage-error.js';
import type { Digest } from './digests.js';

export interface DigestRow {
  /** What the file was when it was read. Empty when that cannot be told from its times. */
  readonly stamp: string;
  readonly digest: Digest;
}

type RowHead = Pick<DigestRow, 'stamp'> & Omit<Digest, 'bytes'>;

const ROWS_A_FRAME = 1000;
// Rows that later ones replaced are read at every load, until the file is written anew.
const MAX_REPLACED_SHARE = 0.25;

function frameOf(rows: readonly DigestRow[]): Uint8Array {
  const heads = rows.map(({ stamp, digest: { path, hash, problem } }): RowHead => ({ stamp, path, hash, problem }));
  return packFrame(
    heads,
    rows.map(({ digest }) => digest.bytes),
  );
}

function* framesOf(rows: DigestRow[]): Iterable<Uint8Array> {
  while (rows.length > 0) yield frameOf(rows.splice(0, ROWS_A_FRAME));
}

export class DigestFile {
  readonly #log: FrameLog | undefined;
  readonly #stored = new WeakSet<DigestRow>();
  #storedCount = 0;

  constructor(file: string | undefined) {
    this.#log = file === undefined ? undefined : new FrameLog(file);
  }

  load(): Map<string, DigestRow> {
    const rows = new Map<string, DigestRow>();
    unlessUnusable(() => {
      for (const frame of this.#log?.read() ?? []) {
        const { head, parts } = unpackFrame<RowHead[]>(frame);
        for (const [at, { stamp, path, hash, problem }] of head.entries()) {
          const row = { stamp, digest: { path, hash, problem, bytes: parts[at] as Uint8Array } };
          rows.set(path, row);
          this.#stored.add(row);
        }
        this.#storedCount += head.length;
      }
    });
    return rows;
  }

  save(rows: ReadonlyMap<string, DigestRow>): void {
    const log = this.#log;
    const fresh = [...rows.values()].filter((row) => !this.#stored.has(row));
    if (!log || fresh.length === 0) return;
    unlessUnusable(() => {
      const count = this.#storedCount + fresh.length;
      const appends = log.canAppend && fresh.length <= ROWS_A_FRAME && count <= rows.size * (1 + MAX_REPLACED_SHARE);
      if (appends) log.append(frameOf(fresh));
      else log.replace(framesOf([...rows.values()]));
      this.#storedCount = appends ? count : rows.size;
      for (const row of fresh) this.#stored.add(row);
    });
  }
}
