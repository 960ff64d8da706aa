/**
 * The sketches of a project's files, kept as a digest. Text is read through the snapshot, so a variant is served too,
 * and only what describes the working tree is saved.
 */
import type { IndexedFile } from '../../graph/file-set.js';
import type { FileInfo } from '../../graph/model.js';
import type { Snapshot } from '../../graph/snapshot.js';
import { DigestFile, type DigestRow } from '../../indexer/derived/digest-file.js';
import type { Project } from '../../indexer/derived/project.js';
import { Pacer, type ProgressListener } from '../../indexer/progress.js';
import { roleOf } from '../structure/roles.js';
import { decodeSketches, encodeSketches, type Sketch } from './sketch.js';

// Files with this many symbols are sketched in a few hundredths of a second.
const MAX_SYMBOLS_AT_ONCE = 3000;
// The rest is sketched once questions have stopped for this long.
const QUIET_MS = 1500;

/** Samples repeat each other on purpose, so they go with the tests. */
export function isCompared(file: FileInfo, includesTests: boolean): boolean {
  const role = roleOf(file);
  return role === 'source' || (includesTests && (role === 'test' || role === 'sample'));
}

class SketchStore {
  readonly #file: DigestFile;
  #loaded: Map<string, DigestRow> | undefined;
  readonly #decoded = new WeakMap<FileInfo, readonly Sketch[]>();
  readonly #latest = new Map<boolean, { files: WeakRef<object>; sketches: readonly Sketch[] }>();
  #timer: NodeJS.Timeout | undefined;

  constructor(private readonly project: Project) {
    this.#file = new DigestFile(project.storeFile('clones'));
  }

  /** The same list for as long as no function of it changes. */
  async all(snapshot: Snapshot, includesTests: boolean, report: ProgressListener): Promise<readonly Sketch[]> {
    const known = this.#known(snapshot, includesTests);
    if (known) return known;
    const files = snapshot.files.all().filter(({ info }) => isCompared(info, includesTests));
    const missing = files.filter((file) => !this.#has(file));
    const pacer = new Pacer(this.project.signal);
    for (const [done, file] of missing.entries()) {
      this.of(snapshot, file);
      if (!pacer.isDue) continue;
      report({ phase: 'reading', done, total: missing.length });
      await pacer.pause();
    }
    return this.#gather(snapshot, files, includesTests);
  }

  /** Without tests. Undefined where that would take more than a moment; a server then makes them in a pause. */
  atHand(snapshot: Snapshot): readonly Sketch[] | undefined {
    const known = this.#known(snapshot, false);
    if (known) return known;
    const files: IndexedFile[] = [];
    let symbols = 0;
    for (const file of snapshot.files.all()) {
      if (!isCompared(file.info, false)) continue;
      if (!this.#has(file)) symbols += file.symbols.count;
      if (symbols > MAX_SYMBOLS_AT_ONCE) {
        this.#makeLater(snapshot);
        return undefined;
      }
      files.push(file);
    }
    return this.#gather(snapshot, files, false);
  }

  of(snapshot: Snapshot, { info, symbols }: IndexedFile): readonly Sketch[] {
    let sketches = this.#decoded.get(info);
    if (sketches) return sketches;
    const { path, hash } = info;
    let row = this.#rows.get(path);
    if (row?.stamp !== hash) {
      row = { stamp: hash, digest: { path, hash, bytes: encodeSketches(symbols.all, () => snapshot.linesOf(path)) } };
      if (this.project.view().entries.get(path)?.info?.hash === hash) {
        this.#rows.set(path, row);
        this.project.saveSoon();
      }
    }
    this.#decoded.set(info, (sketches = decodeSketches(row.digest.bytes, info)));
    return sketches;
  }

  save(): void {
    if (!this.#loaded) return;
    const { entries } = this.project.view();
    for (const path of this.#loaded.keys()) if (!entries.has(path)) this.#loaded.delete(path);
    this.#file.save(this.#loaded);
  }

  close(): void {
    clearTimeout(this.#timer);
  }

  get #rows(): Map<string, DigestRow> {
    return (this.#loaded ??= this.#file.load());
  }

  #has({ info }: IndexedFile): boolean {
    return this.#decoded.has(info) || this.#rows.get(info.path)?.stamp === info.hash;
  }

  #known(snapshot: Snapshot, includesTests: boolean): readonly Sketch[] | undefined {
    const latest = this.#latest.get(includesTests);
    return latest?.files.deref() === snapshot.files ? latest.sketches : undefined;
  }

  #gather(snapshot: Snapshot, files: readonly IndexedFile[], includesTests: boolean): readonly Sketch[] {
    const found: Sketch[] = [];
    for (const file of files)
      for (const sketch of this.of(snapshot, file)) if (includesTests || !sketch.isInTest) found.push(sketch);
    const before = this.#latest.get(includesTests)?.sketches;
    const isSame = before?.length === found.length && found.every((sketch, at) => sketch === before[at]);
    const sketches = isSame ? before : found;
    this.#latest.set(includesTests, { files: new WeakRef(snapshot.files), sketches });
    return sketches;
  }

  #makeLater(snapshot: Snapshot): void {
    if (this.project.isOneShot) return;
    clearTimeout(this.#timer);
    // It fails if a file has changed since, and the next question then starts it again from where it stopped.
    const make = (): void => void this.all(snapshot, false, () => {}).catch(() => undefined);
    this.#timer = setTimeout(make, QUIET_MS).unref();
  }
}

const createStore = (project: Project): SketchStore => new SketchStore(project);

export function sketchStoreOf(project: Project): SketchStore {
  return project.held(createStore);
}
