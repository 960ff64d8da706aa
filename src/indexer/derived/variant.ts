/**
 * The graph as it would be if some files had other contents: at another commit, or before or after a diff. It costs
 * what making those edits would, and leaves the index and the working tree as they are.
 */
import { Snapshot } from '../../graph/snapshot.js';
import { SourceLines } from '../../graph/source-lines.js';
import { comparePaths } from '../../workspace/paths.js';
import { textsWith, type Content, type Texts } from '../../workspace/texts.js';
import type { FactStore } from '../fact-store.js';
import { FileReader, type Candidate } from '../file-reader.js';
import { InstallFolders } from '../installed.js';
import { WorkspaceSources } from '../link-sources.js';
import type { Pacer, ProgressListener } from '../progress.js';
import { applyWork, type IndexState } from '../update.js';

export interface Original {
  readonly state: IndexState;
  readonly snapshot: Snapshot;
  readonly texts: Texts;
  readonly facts: FactStore;
}

export async function variantOf(
  { state, snapshot, texts: onDisk, facts }: Original,
  contents: ReadonlyMap<string, Content>,
  pacer: Pacer,
  report: ProgressListener,
): Promise<Snapshot> {
  const { config } = state;
  const texts = textsWith(onDisk, contents);
  const entries = new Map(state.sources.entries);
  const installs = new InstallFolders(new Map(state.sources.installs.stamps));
  // The working tree still needs the facts of the files that are replaced here.
  const sources = new WorkspaceSources(texts, config, entries, installs, {
    get: (key) => facts.get(key),
    release() {},
  });
  const candidates: Candidate[] = [];
  const removed: string[] = [];
  for (const [path, content] of contents) {
    const bare = { size: content instanceof Uint8Array ? content.length : 0, mtimeMs: 0, ctimeMs: 0, isSettled: false };
    if (content !== undefined) candidates.push({ path, bare, previous: entries.get(path) });
    else if (entries.has(path)) removed.push(path);
  }
  const variant = { ...state, sources };
  const reader = new FileReader(texts, config, facts, { makesDrafts: false });
  await applyWork(texts, variant, { candidates, removed, reinstalled: [] }, { reader, pacer, report });

  const unchanged = snapshot.status.skipped.filter(({ path }) => !contents.has(path));
  const changed = [...sources.skipped]
    .filter(([path]) => contents.has(path))
    .map(([path, reason]) => ({ path, reason }));
  const skipped = [...unchanged, ...changed].sort((a, b) => comparePaths(a.path, b.path));
  return new Snapshot(variant.files, { ...snapshot.status, skipped }, new SourceLines(texts));
}
