import type { FileInfo } from '../graph/model.js';
import type { FileStamp } from '../workspace/listing.js';

/** What the indexer last saw of one file of the workspace, source or not. */
export interface Entry extends FileStamp {
  /** False while the file is so new that another write could leave its stamp unchanged. It is then read again. */
  readonly isSettled: boolean;
  /** Set for source that is in the graph. */
  readonly info?: FileInfo;
  /** Set for source that is not. */
  readonly skipped?: string;
  /** Set for a manifest that linking has read. */
  readonly textHash?: number;
}

// The coarsest clock among common file systems, FAT's, ticks every two seconds.
const SETTLING_MS = 2000;

export function entryOf({ size, mtimeMs, ctimeMs }: FileStamp, listedAt: number): Entry {
  return { size, mtimeMs, ctimeMs, isSettled: listedAt - ctimeMs > SETTLING_MS };
}

export function isUnchanged(entry: Entry | undefined, { size, mtimeMs, ctimeMs }: FileStamp): boolean {
  return (
    entry !== undefined &&
    entry.isSettled &&
    entry.size === size &&
    entry.mtimeMs === mtimeMs &&
    entry.ctimeMs === ctimeMs
  );
}
