/**
 * The layout of the cache folder, and keeping it from growing without end.
 *
 *     index-BUILD/bytecode/COMMAND-NODE
 *     index-BUILD/facts.db
 *     index-BUILD/worktrees/HASH.log
 *     index-BUILD/worktrees/HASH.log.derived/NAME
 *     vectors/HASH/
 *     maps/NAME-HASH.html
 *     advisories/osv-VERSION.db
 *     extras/NAME.draft-XXXXXX, models/NAME.draft-XXXXXX
 *
 * Invariant: only what has these names is ever deleted, since the user may have chosen a folder that holds more.
 */
import { readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DRAFT_SUFFIX } from '../storage/frame-log.js';
import { currentBuildFolder } from './build-id.js';
import { FactStore } from './fact-store.js';
import { derivedFolderOf, describeSavedIndex, factKeysOfSavedIndex, savedIndexFile } from './saved-index.js';

const DAY_MS = 24 * 60 * 60 * 1000;
const MAX_AGE_MS = 30 * DAY_MS;
const MAX_WORKTREES = 32;
// Projects may pin different versions of Sextant, and each version has its own index.
const MAX_BUILDS = 4;
// Facts that no worktree uses are kept this long, for the branch that someone returns to.
const UNUSED_FACTS_MS = 7 * DAY_MS;
const BUILD_FOLDER = /^index-(?:[\da-f]{12}|source)$/;
const WORKTREE_FILE = /^[\da-f]{24}\.log$/;
const VECTOR_FOLDER = /^[\da-f]{16}$/;
const MAP_FILE = /-[\da-f]{8}\.html$/;
const ADVISORY_FILE = /^osv-\d+\.db(?:-journal)?$/;
const DRAFT_FILE = new RegExp(`\\${DRAFT_SUFFIX}$`);
const DOWNLOAD_FOLDERS = ['extras', 'models'];
// What an interrupted installation or download leaves.
const DRAFT_FOLDER = /\.draft-[\dA-Za-z]{6}$/;

export interface CachedWorktree {
  readonly root: string;
  readonly files: number;
  readonly bytes: number;
  /** In milliseconds since the epoch. */
  readonly usedAt: number;
}

export interface CacheContents {
  readonly folder: string;
  readonly worktrees: readonly CachedWorktree[];
  readonly factsBytes: number;
  readonly vectorsBytes: number;
  readonly mapsBytes: number;
  readonly advisoriesBytes: number;
  /** Local models and optional packages. */
  readonly downloadsBytes: number;
  /** What other versions of Sextant have stored. */
  readonly otherVersionsBytes: number;
}

interface Item {
  readonly path: string;
  readonly bytes: number;
  readonly usedAt: number;
}

/** A file, or a folder with all that is in it. Whatever cannot be read counts as empty. */
function measure(path: string): Item {
  try {
    const stats = statSync(path);
    const parts = stats.isDirectory() ? itemsIn(path, /./) : [];
    const bytes = stats.isDirectory() ? parts.reduce((sum, part) => sum + part.bytes, 0) : stats.size;
    return { path, bytes, usedAt: Math.max(stats.mtimeMs, parts[0]?.usedAt ?? 0) };
  } catch {
    return { path, bytes: 0, usedAt: 0 };
  }
}

/** The most recently used first. */
function itemsIn(folder: string, name: RegExp): Item[] {
  try {
    return readdirSync(folder)
      .filter((each) => name.test(each))
      .map((each) => measure(join(folder, each)))
      .sort((a, b) => b.usedAt - a.usedAt);
  } catch {
    return [];
  }
}

function withDerived(worktree: Item): Item {
  return { ...worktree, bytes: worktree.bytes + measure(derivedFolderOf(worktree.path)).bytes };
}

function worktreesIn(cacheFolder: string): Item[] {
  return itemsIn(join(currentBuildFolder(cacheFolder), 'worktrees'), WORKTREE_FILE).map(withDerived);
}

function otherBuildsIn(cacheFolder: string): Item[] {
  return itemsIn(cacheFolder, BUILD_FOLDER).filter(({ path }) => path !== currentBuildFolder(cacheFolder));
}

/** Vectors take long to make and depend on no version of Sextant, so they lie outside any build's folder. */
export function vectorFolderOf(cacheFolder: string, hash: string): string {
  return join(cacheFolder, 'vectors', hash);
}

function vectorsIn(cacheFolder: string): Item[] {
  return itemsIn(vectorFolderOf(cacheFolder, ''), VECTOR_FOLDER);
}

function mapsIn(cacheFolder: string): Item[] {
  return itemsIn(join(cacheFolder, 'maps'), MAP_FILE);
}

function advisoriesIn(cacheFolder: string): Item[] {
  return itemsIn(join(cacheFolder, 'advisories'), ADVISORY_FILE);
}

function bytesOf(items: readonly Item[]): number {
  return items.reduce((sum, { bytes }) => sum + bytes, 0);
}

function remove(items: readonly Item[]): number {
  for (const { path } of items)
    for (const each of [path, derivedFolderOf(path)]) rmSync(each, { recursive: true, force: true });
  return bytesOf(items);
}

export function describeCache(cacheFolder: string): CacheContents {
  return {
    folder: cacheFolder,
    worktrees: worktreesIn(cacheFolder).flatMap(({ path, bytes, usedAt }) => {
      const saved = describeSavedIndex(path);
      return saved ? { ...saved, bytes, usedAt } : [];
    }),
    factsBytes: measure(join(currentBuildFolder(cacheFolder), 'facts.db')).bytes,
    vectorsBytes: bytesOf(vectorsIn(cacheFolder)),
    mapsBytes: bytesOf(mapsIn(cacheFolder)),
    advisoriesBytes: bytesOf(advisoriesIn(cacheFolder)),
    downloadsBytes: bytesOf(DOWNLOAD_FOLDERS.map((name) => measure(join(cacheFolder, name)))),
    otherVersionsBytes: bytesOf(otherBuildsIn(cacheFolder)),
  };
}

/** Deletes one worktree's index, or without a root all that every version has stored. Returns the bytes freed. */
export function clearCache(cacheFolder: string, root?: string): number {
  const builds = itemsIn(cacheFolder, BUILD_FOLDER);
  return remove(
    root === undefined
      ? [...builds, ...vectorsIn(cacheFolder), ...mapsIn(cacheFolder)]
      : builds.map(({ path }) => withDerived(measure(savedIndexFile(path, root)))),
  );
}

/** Apart from the rest, since they cannot be rebuilt without the network or a dump. Returns the bytes freed. */
export function clearAdvisories(cacheFolder: string): number {
  return remove(advisoriesIn(cacheFolder));
}

/** Does its work once a day, and whenever a worktree has been added. A failure leaves it for the next time. */
export function sweepCache(cacheFolder: string, hasGrown: boolean): void {
  const [build, now] = [currentBuildFolder(cacheFolder), Date.now()];
  const marker = join(build, 'swept');
  const isDue = now - measure(marker).usedAt > DAY_MS;
  if (!isDue && !hasGrown) return;
  const surplus = (items: readonly Item[], most: number): Item[] =>
    items.filter(({ usedAt }, rank) => rank >= most || now - usedAt > MAX_AGE_MS);
  try {
    remove([
      ...surplus(otherBuildsIn(cacheFolder), MAX_BUILDS - 1),
      ...surplus(worktreesIn(cacheFolder), MAX_WORKTREES),
      ...surplus([...vectorsIn(cacheFolder), ...mapsIn(cacheFolder)], Infinity),
      ...[
        ...itemsIn(join(build, 'worktrees'), DRAFT_FILE),
        ...DOWNLOAD_FOLDERS.flatMap((name) => itemsIn(join(cacheFolder, name), DRAFT_FOLDER)),
      ].filter(({ usedAt }) => now - usedAt > DAY_MS),
    ]);
    if (!isDue) return;
    writeFileSync(marker, '');
  } catch {
    return;
  }
  const facts = new FactStore(build);
  facts.sweep(
    now - UNUSED_FACTS_MS,
    () => new Set(worktreesIn(cacheFolder).flatMap(({ path }) => factKeysOfSavedIndex(path))),
  );
  facts.close();
}
