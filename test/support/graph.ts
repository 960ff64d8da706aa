import { onTestFinished } from 'vitest';
import { exportGraph } from '../../src/graph/export.js';
import type { Snapshot } from '../../src/graph/snapshot.js';
import { Indexer } from '../../src/indexer/indexer.js';
import { unpack } from './txtar.js';

/** An indexer that is closed when the running test ends. */
export function openIndexer(root: string, cacheFolder: string | false = false) {
  const indexer = new Indexer({ root, cacheFolder });
  onTestFinished(() => indexer.close());
  return indexer;
}

export function snapshotOf(archive: string) {
  return openIndexer(unpack(archive, { useGit: false })).refresh();
}

/** All that a snapshot knows, as lines to compare. */
export function dump(snapshot: Snapshot) {
  const perFile = snapshot.files
    .all()
    .flatMap(({ info, links }) => [
      JSON.stringify([info, links.summary()]),
      ...snapshot.unresolvedIn(info.path).map(({ source, ...site }) => JSON.stringify([source.id, site])),
    ]);
  return [
    ...[...exportGraph(snapshot)].map((record) => JSON.stringify(record)),
    ...perFile,
    JSON.stringify(snapshot.status.skipped),
  ];
}

export async function dumpFromScratch(root: string) {
  const indexer = new Indexer({ root, cacheFolder: false });
  const lines = dump(await indexer.refresh());
  await indexer.close();
  return lines;
}
