/**
 * The files that differ from git HEAD, each with the symbols that it has there.
 *
 * Git is asked for its status once a commit. After that the files' hashes tell which have changed, so git runs only
 * for the first edit of each file.
 */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { KeysOf } from '../../graph/file-set.js';
import { compareText, type CodeSymbol, type FileInfo } from '../../graph/model.js';
import type { Snapshot } from '../../graph/snapshot.js';
import { SymbolTable } from '../../graph/symbol-table.js';
import { workerPool } from '../../indexer/worker-pool.js';
import { dialectOf, displayNameOf } from '../../languages/index.js';
import { loadConfig } from '../../workspace/configuration/load.js';
import { createFileRules } from '../../workspace/file-rules.js';
import { blobsAt, textOfBlob, watchHead, type Blob } from '../../workspace/git-head.js';
import { readGitState } from '../../workspace/git-state.js';
import { GitError } from '../../workspace/git.js';

export interface ChangedFile {
  readonly path: string;
  /** The file's own symbol first. Empty for a file that is new. */
  readonly before: readonly CodeSymbol[];
}

export interface Changes {
  readonly files: readonly ChangedFile[];
  /** How many more files have changed and could not be compared. */
  readonly uncompared: number;
}

/** By path. Undefined for a file whose text at the commit could not be parsed. */
type SymbolsAtCommit = Map<string, Promise<readonly CodeSymbol[] | undefined>>;

interface Baseline {
  readonly commit: string;
  /** The hash of each file that was seen unchanged, and an empty one for each that was not. */
  readonly hashes: ReadonlyMap<string, string>;
  /** The symbols of the files that were seen unchanged, which spares asking git for them after an edit. */
  readonly unchanged: ReadonlyMap<string, SymbolTable>;
  /** Indexes the files that differ from `hashes`. */
  readonly changedKeys: KeysOf;
  /** Only of the files that were compared last, or every file that came and went would leave an entry. */
  symbols: SymbolsAtCommit;
}

interface Head {
  readonly stamp: string;
  readonly currentStamp: () => string;
  readonly baseline: Promise<Baseline | undefined>;
  readonly changes: WeakMap<Snapshot, Promise<Changes>>;
}

const NO_CHANGES: Changes = { files: [], uncompared: 0 };
// Each file costs a run of git and a parse. A change wider than this is a merge or a reformatting, not a rename.
const MAX_COMPARED_FILES = 300;
const CONCURRENT_READS = 4;
// A server may be asked about many roots in its life.
const MAX_ROOTS = 16;

const heads = new Map<string, Head>();

const CHANGED = 1;
const NO_KEYS = new Int32Array();

/** A file set keeps its indexes for good, so this one must not keep an earlier commit's hashes alive. */
function changedKeysOf(hashes: WeakRef<ReadonlyMap<string, string>>): KeysOf {
  return ({ info }) => {
    const known = hashes.deref();
    return known && known.get(info.path) !== info.hash ? Int32Array.of(CHANGED) : NO_KEYS;
  };
}

async function readBaseline(snapshot: Snapshot): Promise<Baseline | undefined> {
  const state = await readGitState(snapshot.status.root);
  if (state?.commit === undefined) return undefined;
  const hashes = new Map(snapshot.files.all().map(({ info }) => [info.path, info.hash]));
  const unchanged = new Map(snapshot.files.all().map(({ info, symbols }) => [info.path, symbols]));
  for (const path of state.changed) {
    if (hashes.has(path) || dialectOf(path, () => undefined)) hashes.set(path, '');
    unchanged.delete(path);
  }
  return {
    commit: state.commit,
    hashes,
    unchanged,
    changedKeys: changedKeysOf(new WeakRef(hashes)),
    symbols: new Map(),
  };
}

async function symbolsOfBlob(snapshot: Snapshot, path: string, blob: Blob): Promise<readonly CodeSymbol[] | undefined> {
  const current = snapshot.files.get(path)?.info;
  const found = dialectOf(path, () => undefined);
  const family = current?.family ?? found?.language.name;
  const dialect = current?.dialect ?? found?.dialect;
  const text = await textOfBlob(snapshot.status.root, blob);
  if (family === undefined || dialect === undefined || text === undefined) return [];
  const facts = await workerPool.run({ language: family, dialect, text });
  if ('failure' in facts) return undefined;
  const info: FileInfo = {
    language: found ? displayNameOf(found) : family,
    isTest: found?.language.isTestFile(path) ?? false,
    isGenerated: false,
    isVendored: false,
    ...current,
    path,
    family,
    dialect,
    hash: blob.id,
    errorLines: facts.errorLines,
    header: facts.header,
  };
  return new SymbolTable(info, facts.symbols).all;
}

async function readUnseen(
  snapshot: Snapshot,
  commit: string,
  paths: readonly string[],
  into: SymbolsAtCommit,
): Promise<void> {
  const { root } = snapshot.status;
  const config = await loadConfig(root);
  const rules = createFileRules(config);
  const blobs = await blobsAt(root, commit, paths);
  const waiting = [...paths];
  const drain = async (): Promise<void> => {
    for (let path = waiting.pop(); path !== undefined; path = waiting.pop()) {
      const blob = blobs.get(path);
      const wasIndexed = blob !== undefined && blob.size <= config.maxFileBytes && rules.isIndexed(path);
      const symbols = wasIndexed ? symbolsOfBlob(snapshot, path, blob) : [];
      into.set(path, Promise.resolve(symbols).catch(unlessGitFailed));
      await into.get(path);
    }
  };
  await Promise.all(Array.from({ length: CONCURRENT_READS }, drain));
}

function unlessGitFailed(error: unknown): undefined {
  if (error instanceof GitError) return undefined;
  throw error;
}

function changedPaths(snapshot: Snapshot, { hashes, changedKeys }: Baseline): string[] {
  const present = snapshot.files.having(changedKeys, CHANGED).map(({ info }) => info.path);
  const knownCount = snapshot.files.size - present.filter((path) => !hashes.has(path)).length;
  if (knownCount === hashes.size) return present;
  // A file that is still there and no longer indexed has lost nothing.
  const absent = [...hashes.keys()].filter(
    (path) => !snapshot.files.get(path) && !existsSync(join(snapshot.status.root, path)),
  );
  return [...absent.sort(compareText), ...present];
}

async function compare(snapshot: Snapshot, baseline: Baseline | undefined): Promise<Changes> {
  if (!baseline) return NO_CHANGES;
  const changed = changedPaths(snapshot, baseline);
  const paths = changed.slice(0, MAX_COMPARED_FILES).sort(compareText);
  const compared = new Set(paths);
  const symbols = (baseline.symbols = new Map([...baseline.symbols].filter(([path]) => compared.has(path))));
  const unseen = paths.filter((path) => !baseline.unchanged.has(path) && !symbols.has(path));
  if (unseen.length > 0) await readUnseen(snapshot, baseline.commit, unseen, symbols).catch(unlessGitFailed);
  const files: ChangedFile[] = [];
  for (const path of paths) {
    const before = baseline.unchanged.get(path)?.all ?? (await symbols.get(path));
    if (before) files.push({ path, before });
  }
  return { files, uncompared: changed.length - files.length };
}

function headOf(snapshot: Snapshot): Head {
  const { root } = snapshot.status;
  const known = heads.get(root);
  if (known && known.stamp === known.currentStamp()) return known;
  const currentStamp = watchHead(root);
  const head = { stamp: currentStamp(), currentStamp, baseline: readBaseline(snapshot), changes: new WeakMap() };
  heads.delete(root);
  heads.set(root, head);
  for (const oldest of [...heads.keys()].slice(0, -MAX_ROOTS)) heads.delete(oldest);
  return head;
}

/** The same object for as long as the snapshot and HEAD stay the same. Without git there are no changes. */
export async function changesSinceHead(snapshot: Snapshot): Promise<Changes> {
  if (snapshot.status.listedBy !== 'git') return NO_CHANGES;
  const head = headOf(snapshot);
  let changes = head.changes.get(snapshot);
  if (!changes) head.changes.set(snapshot, (changes = head.baseline.then((baseline) => compare(snapshot, baseline))));
  return changes;
}
