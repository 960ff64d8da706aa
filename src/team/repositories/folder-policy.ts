/**
 * Judges the folders that users name, by their real paths.
 *
 * Invariant: a refusal says the same of what is missing and of what is not allowed.
 */
import { lstat, readdir, readFile, realpath, stat } from 'node:fs/promises';
import { isAbsolute, join, resolve } from 'node:path';
import { InputError } from '../../workspace/input-error.js';
import { pathWithin } from '../../workspace/paths.js';
import type { Organisation } from '../access/principal.js';
import type { TeamSettings } from '../settings.js';
import type { AllowedFolder } from './source-settings.js';

type Owner = Pick<Organisation, 'id' | 'slug'>;

const MAX_POINTER_BYTES = 64 * 1024;

function holds(outer: string, inner: string): boolean {
  return pathWithin(outer, inner) !== undefined;
}

/** A name that was not UTF-8 is another name once it has been decoded. */
async function realPathOf(path: string): Promise<string | undefined> {
  const real = isAbsolute(path) ? await realpath(path).catch(() => undefined) : undefined;
  return `${path}${real}`.includes('\uFFFD') ? undefined : real;
}

async function realPathsOf(paths: readonly string[]): Promise<string[]> {
  return (await Promise.all(paths.map(realPathOf))).filter((path) => path !== undefined);
}

function isThere(path: string): Promise<boolean> {
  return lstat(path).then(
    () => true,
    () => false,
  );
}

/** Not `resolve`, which would drop a `..` before the link in front of it is followed. */
function seenFrom(folder: string, path: string): string {
  return isAbsolute(path) ? path : `${folder}/${path}`;
}

function leadsOutside(): InputError {
  return new InputError(
    'source_refused',
    "The folder's .git leads to a place that is missing, or that this server's operator has not allowed.",
  );
}

export function foldersFor({ id, slug }: Owner, folders: readonly AllowedFolder[]): AllowedFolder[] {
  return folders.filter(({ organisation }) => [undefined, id, slug].includes(organisation));
}

/** What one organisation may read, as the disk is now. */
export class FolderPolicy {
  private constructor(
    private readonly own: readonly string[],
    private readonly others: readonly string[],
    /** The server's data and cache, which hold every tenant's code. */
    private readonly servers: readonly string[],
  ) {}

  static async of(org: Owner, { sources, dataFolder, cacheFolder }: TeamSettings): Promise<FolderPolicy> {
    const own = await realPathsOf(foldersFor(org, sources.folders).map(({ path }) => path));
    const all = await realPathsOf(sources.folders.map(({ path }) => path));
    const others = all.filter((path) => !own.includes(path));
    return new FolderPolicy(own, others, await realPathsOf([resolve(dataFolder), resolve(cacheFolder)]));
  }

  /** Its real path. */
  async folder(written: string): Promise<string> {
    const real = await this.#allowed(written);
    if (real !== undefined && (await stat(real)).isDirectory()) return real;
    throw new InputError(
      'source_refused',
      "That is no folder that this server's operator has allowed for your organisation; give an absolute path inside one.",
    );
  }

  /** The real path of its git folder, or undefined if it has none. All that git would read from there is allowed. */
  async gitFolderOf(folder: string): Promise<string | undefined> {
    if (!(await isThere(join(folder, '.git')))) return undefined;
    let own = await this.#required(join(folder, '.git'));
    if (!(await stat(own)).isDirectory()) {
      const pointer = /^gitdir: (.+)$/.exec((await this.#textOf(own)).replace(/[\r\n]+$/, ''))?.[1];
      if (pointer === undefined) throw leadsOutside();
      own = await this.#required(seenFrom(folder, pointer));
    }
    const shared = (await this.#textOf(join(own, 'commondir'))).replace(/[\r\n]+$/, '');
    const common = shared === '' ? own : await this.#required(seenFrom(own, shared));
    for (const each of new Set([own, common]))
      for (const name of ['HEAD', 'config', 'packed-refs', 'shallow', 'refs'])
        if (await isThere(join(each, name))) await this.#requireTree(join(each, name), new Set());
    await this.#requireObjects(join(common, 'objects'), new Set());
    return own;
  }

  /** A folder that is kept for another organisation is cut out of any wider one, and so is whatever holds it. */
  async #allowed(path: string): Promise<string | undefined> {
    const real = await realPathOf(path);
    if (real === undefined) return undefined;
    const overlaps = (other: string): boolean => holds(other, real) || holds(real, other);
    const isOpen = (root: string): boolean =>
      holds(root, real) && !this.others.some((other) => holds(root, other) && overlaps(other));
    return this.own.some(isOpen) && !this.servers.some(overlaps) ? real : undefined;
  }

  async #required(path: string): Promise<string> {
    const real = await this.#allowed(path);
    if (real === undefined) throw leadsOutside();
    return real;
  }

  /** Empty if it is not there. */
  async #textOf(file: string): Promise<string> {
    if (!(await isThere(file))) return '';
    const stats = await stat(await this.#required(file));
    if (!stats.isFile() || stats.size > MAX_POINTER_BYTES) throw leadsOutside();
    return readFile(file, 'utf8');
  }

  async #requireTree(path: string, seen: Set<string>): Promise<void> {
    const real = await this.#required(path);
    if (seen.has(real) || !(await stat(real)).isDirectory()) return;
    seen.add(real);
    for (const entry of await readdir(real, { withFileTypes: true }))
      if (!entry.isFile()) await this.#requireTree(join(real, entry.name), seen);
  }

  async #requireObjects(path: string, seen: Set<string>): Promise<void> {
    const real = await this.#required(path);
    if (seen.has(real)) return;
    seen.add(real);
    await this.#requireTree(real, new Set());
    for (const line of (await this.#textOf(join(real, 'info/alternates'))).split('\n')) {
      if (line === '' || line.startsWith('#')) continue;
      if (line.startsWith('"')) throw leadsOutside();
      // Some releases of git drop `..` before they follow links, and some after.
      for (const reading of [resolve(real, line), seenFrom(real, line)]) await this.#requireObjects(reading, seen);
    }
  }
}
