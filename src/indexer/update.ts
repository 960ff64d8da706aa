/** Brings one state of the index up to date with a set of changed files. */
import type { FileSet, IndexedFile, KeysOf } from '../graph/file-set.js';
import { languageNamed } from '../languages/index.js';
import type { Changes } from '../workspace/change-feed.js';
import type { WorkspaceConfig } from '../workspace/config.js';
import { comparePaths } from '../workspace/paths.js';
import type { Texts } from '../workspace/texts.js';
import { earlierLinksAfter, restored, type EarlierLinks } from './earlier-links.js';
import { entryOf, isUnchanged, type Entry } from './entry.js';
import type { Candidate, FileReader } from './file-reader.js';
import { tuneHeapForUpdate } from './jit.js';
import type { WorkspaceSources } from './link-sources.js';
import type { Pacer, ProgressListener } from './progress.js';
import { Relinker } from './relink.js';
import { workerPool } from './worker-pool.js';

export interface IndexState {
  readonly config: WorkspaceConfig;
  readonly sources: WorkspaceSources;
  files: FileSet;
  earlier?: EarlierLinks;
  indexedAt: number;
  /** False while the entries are ahead of the edges. A state that is left so must be neither used nor saved. */
  isWhole: boolean;
}

export interface Work {
  readonly candidates: readonly Candidate[];
  readonly removed: readonly string[];
  /** Folders in which dependencies have been installed or removed. */
  readonly reinstalled: readonly string[];
}

/** The work that one refresh did. */
export interface UpdateReport {
  /** How many texts were parsed, as opposed to found in the cache. */
  readonly parsed: number;
  readonly relinked: readonly string[];
  /** How many of those got back the links that they had with this content before. */
  readonly restored: number;
  readonly removed: readonly string[];
}

export const NOTHING_DONE: UpdateReport = { parsed: 0, relinked: [], restored: 0, removed: [] };

// What a few files' dependencies come to. A first index leaves far more than the next edit needs.
const IDLE_SURFACE_BYTES = 2_000_000;

// A link of more files takes so long that starting a new worker costs less than the memory that an old one holds.
const FILES_WORTH_SHRINKING = 1500;

const READ_KEYS: KeysOf = (file) => file.links.reads();

/** `polledAt` is a moment before the files' stamps were read. */
export function changedFiles(
  entries: ReadonlyMap<string, Entry>,
  { listing, touched }: Changes,
  polledAt: number,
): Omit<Work, 'reinstalled'> {
  const candidates: Candidate[] = [];
  const removed = listing ? [...entries.keys()].filter((path) => !listing.files.has(path)) : [];
  for (const [path, stamp] of listing?.files ?? touched ?? []) {
    const previous = entries.get(path);
    if (!stamp) removed.push(path);
    else if (!listing || !isUnchanged(previous, stamp))
      candidates.push({ path, bare: entryOf(stamp, polledAt), previous });
  }
  return { candidates, removed };
}

/** Does in a pause what the next edit would otherwise have to wait for. */
export function prepareForEdits(state: IndexState): void {
  state.files.compact();
  state.files.prepare(READ_KEYS);
  state.sources.trim(IDLE_SURFACE_BYTES);
  state.sources.hasFolder('');
  const dialects = new Map(state.files.all().map(({ info }) => [info.family, info.dialect]));
  workerPool.isForEdits = true;
  for (const [language, dialect] of dialects)
    void workerPool.run({ language, dialect, text: languageNamed(language).prelude });
}

export async function applyWork(
  texts: Texts,
  state: IndexState,
  { candidates, removed, reinstalled }: Work,
  { reader, pacer, report }: { readonly reader: FileReader; readonly pacer: Pacer; readonly report: ProgressListener },
): Promise<UpdateReport> {
  const { sources, files } = state;
  await tuneHeapForUpdate();
  const changes = new Map<string, Entry | undefined>(await reader.readAll(candidates, pacer, report));
  for (const path of removed) changes.set(path, undefined);

  state.isWhole = false;
  const dirty = sources.entries.size === 0 ? undefined : new Set<number>();
  sources.reinstall(reinstalled, dirty);
  const stale = new Set<string>();
  for (const [path, entry] of changes) {
    if (sources.entries.get(path)?.info !== entry?.info) stale.add(path);
    sources.replace(path, entry, dirty);
  }
  const replaced = [...stale].flatMap((path) => files.get(path) ?? []);
  const earlier = dirty ? earlierLinksAfter(state.earlier ?? [], replaced, dirty) : [];
  for (const key of dirty ?? []) for (const { info } of files.having(READ_KEYS, key)) stale.add(info.path);

  if (stale.size > FILES_WORTH_SHRINKING) workerPool.shrink();
  const linker = new Relinker(texts, sources, reader);
  const linked = new Map<string, IndexedFile | undefined>();
  let restoredCount = 0;
  for (const path of [...stale].sort(comparePaths)) {
    const info = sources.entries.get(path)?.info;
    const known = info && restored(earlier, info);
    if (known) restoredCount++;
    linked.set(path, known ?? (info && (await linker.link(info, files.get(path)))));
    sources.unsavedPaths.add(path);
    report({ phase: 'linking', done: linked.size, total: stale.size });
    if (pacer.isDue) await pacer.pause();
  }
  workerPool.shrink();
  state.files = files.with(linked);
  state.earlier = earlier;
  if (linked.size > 0) state.indexedAt = Date.now();
  state.isWhole = true;
  const paths = [...linked.keys()];
  return {
    parsed: reader.parsedCount,
    restored: restoredCount,
    relinked: paths.filter((path) => linked.get(path)),
    removed: paths.filter((path) => !linked.get(path)),
  };
}
