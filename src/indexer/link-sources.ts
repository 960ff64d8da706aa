/** The indexer's picture of the workspace, in the form that the linker reads. */
import { basename } from 'node:path';
import { decodeSurface, type DecodedSurface } from '../facts/decode.js';
import { isOutsideWorkspace } from '../facts/dependencies.js';
import type { EncodedFacts } from '../facts/file-facts.js';
import { isMarker, type FileHeader, type ResolutionSettings } from '../facts/modules.js';
import { readKey } from '../facts/read-keys.js';
import { changedNames } from '../facts/surface-digest.js';
import type { FileInfo } from '../graph/model.js';
import type { Evaluator } from '../linker/evaluator.js';
import type { LinkSources } from '../linker/sources.js';
import { folderOf } from '../workspace/paths.js';
import type { Texts } from '../workspace/texts.js';
import type { Entry } from './entry.js';
import { factsKeyOf, type FactStore } from './fact-store.js';
import { manifestHashOf } from './file-reader.js';
import { FileTree, PathGroups } from './file-tree.js';
import type { InstallFolders } from './installed.js';

/** The facts of a file are not in the store: it was swept, is busy, or has never seen this prelude or dependency. */
export class MissingFactsError extends Error {
  constructor(readonly path: string) {
    super(`The facts of ${path} are not in the cache.`);
  }
}

// Decoded, a surface is about twenty times this size. Past it, all are dropped and decoded again as needed.
const MAX_DECODED_SURFACE_BYTES = 6_000_000;

export class WorkspaceSources implements LinkSources {
  readonly rootName: string;
  /** Counts the changes to `entries`. */
  revision = 0;
  /** The source files that are not in the graph, with the reason. */
  readonly skipped = new Map<string, string>();
  /** Paths whose entries have changed since the index was last saved. */
  readonly unsavedPaths = new Set<string>();
  /** The preludes, and the files of dependencies that have been asked for. One that is unusable maps to undefined. */
  readonly outsideFacts = new Map<string, { readonly key: string; readonly header: FileHeader } | undefined>();
  /** By language, and by whether it reads dependencies. Each lives until something that it may have read changes. */
  readonly evaluators = new Map<string, Evaluator>();
  readonly #surfaces = new Map<string, DecodedSurface>();
  #surfaceBytes = 0;
  #indexes: { tree: FileTree; globals: PathGroups } | undefined;

  constructor(
    private readonly texts: Texts,
    readonly settings: ResolutionSettings,
    readonly entries: Map<string, Entry>,
    readonly installs: InstallFolders,
    private readonly store: Pick<FactStore, 'get' | 'release'>,
  ) {
    this.rootName = basename(texts.root);
    for (const [path, { skipped }] of entries) if (skipped !== undefined) this.skipped.set(path, skipped);
  }

  hasFile(path: string): boolean {
    return this.entries.has(path);
  }

  hasFolder(folder: string): boolean {
    return this.#indexed().tree.hasFolder(folder);
  }

  filesIn(folder: string): readonly string[] {
    return this.#indexed().tree.byFolder.get(folder);
  }

  filesNamed(name: string): readonly string[] {
    return this.#indexed().tree.byName.get(name);
  }

  filesDeclaringGlobal(name: string): readonly string[] {
    return this.#indexed().globals.get(name);
  }

  headerOf(path: string): FileHeader | undefined {
    return (isOutsideWorkspace(path) ? this.#outside(path) : this.entries.get(path)?.info)?.header;
  }

  readText(path: string): string | undefined {
    const entry = this.entries.get(path);
    if (!entry) return undefined;
    const text = this.texts.text(path);
    // A hash that is already there stays, so that a change since the listing is seen as one at the next.
    if (entry.textHash === undefined) {
      this.entries.set(path, { ...entry, textHash: manifestHashOf(text) });
      this.unsavedPaths.add(path);
    }
    return text;
  }

  factsOf(path: string): EncodedFacts | undefined {
    const info = this.entries.get(path)?.info;
    const key = info ? factsKeyOf(info) : isOutsideWorkspace(path) ? this.#outside(path)?.key : undefined;
    if (key === undefined) return undefined;
    const facts = this.store.get(key);
    if (!facts) throw new MissingFactsError(path);
    return facts;
  }

  surfaceOf(path: string, facts?: EncodedFacts): DecodedSurface | undefined {
    let surface = this.#surfaces.get(path);
    const bytes = surface ? undefined : (facts ?? this.factsOf(path))?.surface;
    if (bytes) {
      this.#surfaces.set(path, (surface = decodeSurface(bytes, path)));
      this.#surfaceBytes += bytes.length;
    }
    return surface;
  }

  /** Forgets what was read of the dependencies, after something has been installed or removed in these folders. */
  reinstall(folders: readonly string[], dirty: Set<number> | undefined): void {
    if (folders.length === 0) return;
    for (const folder of folders) {
      this.installs.stamps.delete(folder);
      dirty?.add(readKey.entry(folder));
    }
    for (const path of this.outsideFacts.keys()) this.#surfaces.delete(path);
    this.outsideFacts.clear();
    this.#dropEvaluators();
  }

  #dropEvaluators(): void {
    for (const evaluator of this.evaluators.values()) evaluator.forgetTypes();
    this.evaluators.clear();
  }

  #outside(path: string): { readonly key: string; readonly header: FileHeader } | undefined {
    if (!this.outsideFacts.has(path)) throw new MissingFactsError(path);
    return this.outsideFacts.get(path);
  }

  /** Drops the decoded surfaces, and all that was worked out from them, once they take more than their share. */
  trim(limit = MAX_DECODED_SURFACE_BYTES): void {
    if (this.#surfaceBytes <= limit) return;
    this.#surfaces.clear();
    this.#surfaceBytes = 0;
    for (const evaluator of this.evaluators.values()) evaluator.forgetTypes();
  }

  /** Replaces or removes a file's entry, and adds to `dirty` the read keys whose answers that changes. */
  replace(path: string, entry: Entry | undefined, dirty: Set<number> | undefined): void {
    this.revision++;
    const previous = this.entries.get(path);
    const [before, after] = [previous?.info, entry?.info];
    if (!previous !== !entry) this.#indexed().tree.change(path, entry ? 'add' : 'remove', dirty);
    const isManifestEdit = previous?.textHash !== undefined && previous.textHash !== entry?.textHash;
    if (isManifestEdit) dirty?.add(readKey.text(path));
    if (isManifestEdit || !previous !== !entry) this.#dropEvaluators();
    if (before !== after) this.#replaceHeader(path, before?.header, after?.header, dirty);
    if (entry) this.entries.set(path, entry);
    else this.entries.delete(path);
    if (entry?.skipped === undefined) this.skipped.delete(path);
    else this.skipped.set(path, entry.skipped);
    this.unsavedPaths.add(path);
    if (!before || before === after) return;
    // A compiler's answers can rest on more than the surface shows, so they record the whole text as read.
    dirty?.add(readKey.text(path));

    // Whoever can see a file's names has probed its entry, which is the answer when the surfaces cannot be compared.
    const comparison =
      dirty && after ? this.#compareSurfaces(before, after, this.#surfaces.get(path), dirty) : 'changed';
    if (dirty && comparison === 'unknown') {
      dirty.add(readKey.entry(path));
      for (const name of before.header.globalNames) dirty.add(readKey.global(name));
    }
    if (comparison !== 'same' && this.#surfaces.delete(path))
      for (const evaluator of this.evaluators.values()) evaluator.forgetTypes();
    this.store.release(factsKeyOf(before));
  }

  #replaceHeader(
    path: string,
    before: FileHeader | undefined,
    after: FileHeader | undefined,
    dirty: Set<number> | undefined,
  ): void {
    if (JSON.stringify(before) === JSON.stringify(after)) return;
    dirty?.add(readKey.entry(path));
    this.#dropEvaluators();
    const { globals } = this.#indexed();
    const [old, current] = [new Set(before?.globalNames), new Set(after?.globalNames)];
    for (const name of new Set([...old, ...current])) {
      if (old.has(name) === current.has(name)) continue;
      const wasDeclared = dirty && isMarker(name) && globals.get(name).length > 0;
      if (old.has(name)) globals.remove(name, path);
      else globals.add(name, path);
      if (!wasDeclared || globals.get(name).length === 0) dirty?.add(readKey.global(name));
    }
  }

  #compareSurfaces(
    before: FileInfo,
    after: FileInfo,
    decoded: DecodedSurface | undefined,
    dirty: Set<number>,
  ): 'same' | 'changed' | 'unknown' {
    const { path } = after;
    const [old, current] = [before, after].map((info) => this.store.get(factsKeyOf(info))?.surface);
    if (!current || !(decoded ?? old)) return 'unknown';
    if (old && Buffer.compare(old, current) === 0) return 'same';
    const scopes = [readKey.scope(path), readKey.scope(folderOf(path))];
    for (const name of changedNames(decoded ?? (old && decodeSurface(old, path)), decodeSurface(current, path))) {
      for (const scope of scopes) dirty.add(readKey.declarations(scope, name));
    }
    return 'changed';
  }

  /** A process that finds its index fresh links nothing, and never needs these. */
  #indexed(): { tree: FileTree; globals: PathGroups } {
    if (this.#indexes) return this.#indexes;
    const [tree, globals] = [new FileTree(), new PathGroups()];
    for (const [path, { info }] of this.entries) {
      tree.change(path, 'add');
      for (const name of info?.header.globalNames ?? []) globals.add(name, path);
    }
    return (this.#indexes = { tree, globals });
  }
}
