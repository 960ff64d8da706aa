/** A reading on disk. The commits are most of it, and are decoded only when they are asked for. */
import { FrameLog, packFrame, unpackFrame } from '../../storage/frame-log.js';
import { StorageError } from '../../storage/storage-error.js';
import type { Churn, ChurnTable } from './churn.js';
import type { Log, Reading, Tip } from './reading.js';

export interface SavedHistory {
  /** The checkout's, when it was read. */
  readonly stamp: string;
  readonly reading: Reading;
  readonly churn: ChurnTable;
}

interface Head {
  readonly stamp: string;
  readonly tip: Tip;
  readonly churn: readonly (readonly [string, Churn])[];
}

/** A cache that cannot be used costs only time here, and the index's own store reports it. */
function ifUsable<Result>(file: string | undefined, work: (log: FrameLog) => Result): Result | undefined {
  try {
    return file === undefined ? undefined : work(new FrameLog(file));
  } catch (error) {
    if (error instanceof StorageError) return undefined;
    throw error;
  }
}

export function loadHistory(file: string | undefined): SavedHistory | undefined {
  const [frame] = ifUsable(file, (frames) => frames.read()) ?? [];
  if (!frame) return undefined;
  const { head, parts } = unpackFrame<Head>(frame);
  let decoded: Log | undefined;
  const log = (): Log => (decoded ??= JSON.parse(new TextDecoder().decode(parts.pop())) as Log);
  return { stamp: head.stamp, reading: { tip: head.tip, log }, churn: new Map(head.churn) };
}

export function saveHistory(file: string | undefined, { stamp, reading, churn }: SavedHistory): void {
  const head: Head = { stamp, tip: reading.tip, churn: [...churn] };
  ifUsable(file, (frames) => frames.replace([packFrame(head, [Buffer.from(JSON.stringify(reading.log()))])]));
}
