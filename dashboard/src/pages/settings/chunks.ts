import { counted, number } from '../../lib/format';

export interface ChunkCounts {
  readonly chunks?: number | undefined;
  readonly embedded?: number | undefined;
  readonly refused?: number | undefined;
}

/** Undefined until they have been counted. */
export function chunksText({ chunks, embedded, refused }: ChunkCounts): string | undefined {
  if (chunks === undefined) return undefined;
  if (embedded === undefined) return counted(chunks, 'chunk');
  const done = `${embedded === chunks ? '' : `${number(embedded)} of `}${counted(chunks, 'chunk')} embedded`;
  return refused ? `${done}, ${number(refused)} refused by the model` : done;
}
