/** Keeps the digests of one kind as fresh as the snapshot. */
import type { IndexedFile } from '../../graph/file-set.js';
import type { Snapshot } from '../../graph/snapshot.js';
import { StaleSourceError } from '../../graph/source-lines.js';
import { createFileRules } from '../../workspace/file-rules.js';
import { comparePaths } from '../../workspace/paths.js';
import { readSource } from '../../workspace/source-text.js';
import { messageOfError } from '../../workspace/system-error.js';
import type { Entry } from '../entry.js';
import { Pacer, type ProgressListener } from '../progress.js';
import { DigestFile, type DigestRow } from './digest-file.js';
import type { Digest, DigestKind, Digests } from './digests.js';
import type { WorkspaceView } from './workspace-view.js';

/** What a set needs of its project. */
interface DigestOwner {
  readonly root: string;
  readonly signal: AbortSignal;
  view(): WorkspaceView;
  saveSoon(): void;
  storeFile(name: string): string | undefined;
}

interface Wanted {
  readonly path: string;
  readonly file: IndexedFile | undefined;
  readonly entry: Entry | undefined;
  /** The limit can change while the file does not. */
  readonly isOversized?: boolean;
}

const NO_BYTES = new Uint8Array();

/** Empty for a file so new that a second write could leave its times unchanged. */
function stampOf({ file, entry, isOversized }: Wanted): string {
  return file?.info.hash ?? (entry?.isSettled ? `${entry.size} ${entry.mtimeMs} ${entry.ctimeMs} ${isOversized}` : '');
}

export class DigestSet {
  readonly #file: DigestFile;
  #rows: Map<string, DigestRow> | undefined;
  /** The entry that each row without a stamp was read under. */
  readonly #readUnder = new WeakMap<DigestRow, Entry>();
  #latest: { readonly inputs: readonly unknown[]; readonly digests: Digests } | undefined;
  #running: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly project: DigestOwner,
    private readonly kind: DigestKind,
  ) {
    this.#file = new DigestFile(project.storeFile(kind.name));
  }

  current(snapshot: Snapshot, report: ProgressListener): Promise<Digests> {
    const result = this.#running.then(() => this.#update(snapshot, report));
    this.#running = result.catch(() => undefined);
    return result;
  }

  save(): void {
    if (this.#rows) this.#file.save(this.#rows);
  }

  async #update(snapshot: Snapshot, report: ProgressListener): Promise<Digests> {
    const view = this.project.view();
    const inputs = [snapshot.files, view.entries, view.revision];
    if (this.#latest?.inputs.every((input, at) => input === inputs[at])) return this.#latest.digests;
    const rows = (this.#rows ??= this.#file.load());
    const wanted = this.#wanted(snapshot, view);
    const outdated = wanted.filter((each) => !this.#isCurrent(rows.get(each.path), each));
    const pacer = new Pacer(this.project.signal);
    for (const [done, each] of outdated.entries()) {
      rows.set(each.path, this.#read(each, view, rows.get(each.path)));
      if (!pacer.isDue) continue;
      report({ phase: 'reading', done, total: outdated.length });
      await pacer.pause();
    }
    const digests = new Map(wanted.map(({ path }) => [path, (rows.get(path) as DigestRow).digest]));
    for (const path of rows.keys()) if (!digests.has(path)) rows.delete(path);
    const before = this.#latest?.digests;
    const isSame = before?.size === digests.size && wanted.every(({ path }) => before.get(path) === digests.get(path));
    if (!isSame) this.project.saveSoon();
    this.#latest = { inputs, digests: isSame ? before : digests };
    return this.#latest.digests;
  }

  #wanted({ files }: Snapshot, { entries, config }: WorkspaceView): Wanted[] {
    const { kind } = this;
    const wanted: Wanted[] = [];
    for (const file of files.all())
      if (kind.applies(file.info.path, file)) wanted.push({ path: file.info.path, file, entry: undefined });
    const rules = createFileRules(config);
    for (const [path, entry] of entries) {
      if (!entry.info && !files.get(path) && kind.applies(path, undefined) && rules.isIndexed(path))
        wanted.push({ path, file: undefined, entry, isOversized: entry.size > config.maxFileBytes });
    }
    return wanted.sort((a, b) => comparePaths(a.path, b.path));
  }

  #isCurrent(row: DigestRow | undefined, wanted: Wanted): boolean {
    if (!row) return false;
    return row.stamp === '' ? this.#readUnder.get(row) === wanted.entry && !wanted.file : row.stamp === stampOf(wanted);
  }

  #read(wanted: Wanted, { config }: WorkspaceView, previous: DigestRow | undefined): DigestRow {
    const { path, file, entry } = wanted;
    const source = readSource(this.project.root, path, config.maxFileBytes);
    const hash = 'text' in source ? source.hash : '';
    if (file && hash !== file.info.hash) throw new StaleSourceError(path);
    let digest: Digest;
    if (!('text' in source)) digest = { path, hash, bytes: NO_BYTES, problem: source.skipped };
    else digest = previous?.digest.hash === hash ? previous.digest : this.#compute(source.text, hash, wanted);
    const row = { stamp: stampOf(wanted), digest };
    if (entry) this.#readUnder.set(row, entry);
    return row;
  }

  #compute(text: string, hash: string, { path, file }: Wanted): Digest {
    try {
      return { path, hash, bytes: this.kind.compute(text, path, file) };
    } catch (error) {
      const cause = messageOfError(error).split('\n')[0];
      return { path, hash, bytes: NO_BYTES, problem: `could not be parsed: ${cause}` };
    }
  }
}
