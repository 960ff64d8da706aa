/**
 * The links of contents that files had until lately. A review asks for the state before the edits, and an undo returns
 * to it, and neither need link those files again.
 *
 * Invariant: nothing that a kept version read has changed since it was linked.
 */
import type { IndexedFile } from '../graph/file-set.js';
import type { FileInfo } from '../graph/model.js';
import { positionIn } from '../graph/postings.js';
import { SymbolTable } from '../graph/symbol-table.js';
import { LinkTable } from '../graph/link-table.js';

interface Version extends Pick<FileInfo, 'path' | 'hash' | 'dialect'> {
  readonly symbols: Uint8Array;
  readonly links: Uint8Array;
  readonly reads: Int32Array;
}

export type EarlierLinks = readonly Version[];

// More saves than most changes take before they are reviewed. Each update looks at all of them.
const MAX_VERSIONS = 200;

function versionOf({ info: { path, hash, dialect }, symbols, links }: IndexedFile): Version {
  return { path, hash, dialect, symbols: symbols.bytes, links: links.bytes, reads: links.reads() };
}

/** What is still good after an update that replaced these files and changed the answers of the `dirty` keys. */
export function earlierLinksAfter(
  earlier: EarlierLinks,
  replaced: readonly IndexedFile[],
  dirty: ReadonlySet<number>,
): EarlierLinks {
  const keys = [...dirty];
  const isAffected = ({ reads }: Version): boolean =>
    keys.length < reads.length ? keys.some((key) => positionIn(reads, key) >= 0) : reads.some((key) => dirty.has(key));
  // A link that failed recorded no reads, and a compiler's answers lapse with any edit.
  const sound = replaced.slice(-MAX_VERSIONS).filter(({ links }) => {
    const { warnings, typedBy } = links.summary();
    return warnings.length === 0 && typedBy === '';
  });
  return [...earlier, ...sound.map(versionOf)].filter((each) => !isAffected(each)).slice(-MAX_VERSIONS);
}

export function restored(earlier: EarlierLinks, info: FileInfo): IndexedFile | undefined {
  const same = earlier.find(
    ({ path, hash, dialect }) => hash === info.hash && path === info.path && dialect === info.dialect,
  );
  return same && { info, symbols: new SymbolTable(info, same.symbols), links: new LinkTable(same.links) };
}
