/**
 * A content hash for every file of the workspace, and the form in which records keep that.
 *
 * Invariant: stored runs are compared with hashes made by later releases, so no recipe here ever changes.
 */
import { createHash } from 'node:crypto';
import { constants } from 'node:fs';
import { open } from 'node:fs/promises';
import { join } from 'node:path';
import { deflateSync, inflateSync } from 'node:zlib';
import type { Snapshot } from '../../graph/snapshot.js';
import { StaleSourceError } from '../../graph/source-lines.js';
import type { Project } from '../../indexer/derived/project.js';
import { isUnchanged, type Entry } from '../../indexer/entry.js';
import { Pacer } from '../../indexer/progress.js';
import type { Chunk } from '../../records/runs.js';
import { comparePaths } from '../../workspace/paths.js';
import { decodeText } from '../../workspace/decoding.js';
import { readText } from '../../workspace/source-text.js';
import { sha256Of } from '../../workspace/strings/sha256.js';

/** By path, and sorted by it. Text is hashed once decoded, so another encoding or line end is no change. */
export type Manifest = ReadonlyMap<string, string>;

export interface FileDifference {
  readonly path: string;
  readonly status: 'added' | 'modified' | 'removed';
}

// 64 bits. A hash is only ever compared with another of the same path.
const HASH_LENGTH = 16;
// A chunk ends after about one path in this many, chosen by the path, so an edit or a new file changes one chunk.
const FILES_A_CHUNK = 128;
// A data set or a video is not read for every question.
const MAX_HASHED_BYTES = 256 * 1024 * 1024;

export function shortHashOf(content: string | Uint8Array): string {
  return sha256Of(content, HASH_LENGTH);
}

/** What a manifest would hold for a file of these bytes. */
export function hashOfContent(bytes: Uint8Array): string {
  return shortHashOf(decodeText(bytes) ?? bytes);
}

async function hashOfFile(root: string, path: string, { size, mtimeMs }: Entry): Promise<string> {
  const stamp = shortHashOf(`${size} ${mtimeMs}`);
  if (size > MAX_HASHED_BYTES) return stamp;
  const text = readText(root, path);
  if (text !== undefined) return shortHashOf(text);
  try {
    const file = await open(join(root, path), constants.O_RDONLY | constants.O_NONBLOCK | constants.O_NOFOLLOW);
    const hash = createHash('sha256');
    for await (const bytes of file.createReadStream({ end: size })) hash.update(bytes as Buffer);
    return hash.digest('hex').slice(0, HASH_LENGTH);
  } catch {
    // A file that cannot be read still shows that it was written to.
    return stamp;
  }
}

function knownHashes(): Map<string, { readonly entry: Entry; readonly hash: string }> {
  return new Map();
}

/** Source has its hash in the index. Any other file is read once for as long as it stays the same. */
export async function manifestOf(project: Project, snapshot: Snapshot): Promise<Manifest> {
  const entries = [...project.view().entries].sort(([a], [b]) => comparePaths(a, b));
  const indexed = entries.filter(([path, { info }]) => info && info.hash === snapshot.files.get(path)?.info.hash);
  // Another question has refreshed the index since this one's snapshot.
  if (indexed.length !== snapshot.files.all().length) throw new StaleSourceError('the working tree');
  const known = project.held(knownHashes);
  const pacer = new Pacer(project.signal);
  const manifest = new Map<string, string>();
  for (const [path, entry] of entries) {
    let hash = entry.info?.hash.slice(0, HASH_LENGTH);
    if (hash === undefined) {
      const earlier = known.get(path);
      hash = earlier && isUnchanged(earlier.entry, entry) ? earlier.hash : await hashOfFile(project.root, path, entry);
      known.set(path, { entry, hash });
      if (pacer.isDue) await pacer.pause();
    }
    manifest.set(path, hash);
  }
  return manifest;
}

function textOf(files: Iterable<readonly [string, string]>): string {
  return Array.from(files, ([path, hash]) => `${hash}${path}\0`).join('');
}

/** Equal trees have one id, in every process and worktree. */
export function runIdOf(manifest: Manifest): string {
  return `run-${shortHashOf(textOf(manifest))}`;
}

export function chunksOf(manifest: Manifest): Chunk[] {
  const groups: [string, string][][] = [[]];
  for (const file of manifest) {
    groups.at(-1)?.push(file);
    if (Number.parseInt(sha256Of(file[0], 4), 16) % FILES_A_CHUNK === 0) groups.push([]);
  }
  return groups.map(textOf).map((text) => ({ hash: sha256Of(text, 32), content: deflateSync(text) }));
}

/** Undefined when the chunks are not those of the run. */
export function manifestFrom(chunks: readonly Chunk[], runId: string): Manifest | undefined {
  try {
    const files = chunks.flatMap(({ content }) => inflateSync(content).toString().split('\0').slice(0, -1));
    const manifest = new Map(files.map((file) => [file.slice(HASH_LENGTH), file.slice(0, HASH_LENGTH)]));
    return runIdOf(manifest) === runId ? manifest : undefined;
  } catch {
    return undefined;
  }
}

export function differencesBetween(before: Manifest, after: Manifest): FileDifference[] {
  const paths = [...new Set([...before.keys(), ...after.keys()])].filter(
    (path) => before.get(path) !== after.get(path),
  );
  return paths.sort(comparePaths).map((path) => ({
    path,
    status: before.has(path) ? (after.has(path) ? 'modified' : 'removed') : 'added',
  }));
}
