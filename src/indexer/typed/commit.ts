import type { FileLinks } from '../../facts/links.js';
import type { FileSet, IndexedFile } from '../../graph/file-set.js';
import type { Indexer } from '../indexer.js';
import type { Merged } from './merge.js';

/**
 * Puts merged links into the index, and returns how many it took. A compiler reads the disk, so a result is discarded
 * unless its file and every file that it names are still as they were in `asked`.
 */
export async function commit(indexer: Indexer, asked: FileSet, results: readonly Merged[]): Promise<number> {
  if (results.length === 0) return 0;
  const valid = new Map<IndexedFile, FileLinks>();
  const checked = indexer.refresh().then(({ files }) => {
    const isSame = (path: string): boolean => files.get(path)?.info.hash === asked.get(path)?.info.hash;
    for (const { file, links, restsOn } of results)
      if (files.get(file.info.path) === file && [...restsOn].every(isSame)) valid.set(file, links);
  });
  // Queued now and filled by the check, so that no other refresh can come between the two.
  await Promise.all([checked, indexer.replaceLinks(valid)]);
  return valid.size;
}
