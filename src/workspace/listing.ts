/**
 * Which files make up a workspace.
 *
 * Invariant: a listed path is a regular file reached through no link, so no file appears twice.
 */
import { type Dirent, lstatSync, readdirSync, realpathSync, type Stats } from 'node:fs';
import { join, resolve } from 'node:path';
import { GitError, recordsOf, runGit } from './git.js';
import { type IgnoreRules, isIgnored, rulesInside, withIgnoreFile } from './ignore-rules.js';
import { createInstalledCheck, PACKAGE_FOLDER_NAMES } from './installed-packages.js';
import { childOf, comparePaths, folderOf, pathWithin } from './paths.js';
import { enclosingWorktree, isWorktreeTop } from './root.js';
import { readText, type SkipReason } from './source-text.js';
import { isMissing } from './system-error.js';

export interface FileStamp {
  readonly size: number;
  readonly mtimeMs: number;
  readonly ctimeMs: number;
}

export interface SkippedFile {
  readonly path: string;
  readonly reason: SkipReason;
}

export interface Listing {
  /** Every regular file of the set, whatever its extension, sorted by path. */
  readonly files: ReadonlyMap<string, FileStamp>;
  readonly skipped: readonly SkippedFile[];
  readonly source: 'git' | 'walk';
  readonly warnings: readonly string[];
}

// `-t` tells untracked files from tracked ones, so one process lists both. `--exclude` spares tracked files.
const LIST_FILES = [
  'ls-files',
  '-z',
  '-t',
  '--cached',
  '--others',
  '--exclude-standard',
  ...PACKAGE_FOLDER_NAMES.map((name) => `--exclude=${name}`),
];

/** A build writes these and git ignores them, yet they say where includes are found. */
export const BUILD_SETTINGS = ['compile_commands.json', 'build/compile_commands.json'];

type Place = 'folder' | 'outside' | 'gone';

class Lister {
  private readonly files = new Map<string, FileStamp>();
  private readonly skipped = new Map<string, SkipReason>();
  private readonly warnings = new Set<string>();
  private readonly places = new Map<string, Place>([['', 'folder']]);
  private readonly nestedRepositories = new Set<string>();
  private readonly isInstalled: (folder: string) => boolean;

  constructor(private readonly root: string) {
    this.isInstalled = createInstalledCheck(root);
  }

  async list(): Promise<Listing> {
    const inGit = enclosingWorktree(this.root) !== undefined && (await this.addFromGit(''));
    if (!inGit) this.walk('', []);
    for (const path of BUILD_SETTINGS)
      if (this.placeOf(folderOf(path)) === 'folder' && this.statsOf(path)?.isFile()) this.add(path);
    // Each round lists one level of nesting, all its repositories at once.
    while (this.nestedRepositories.size > 0) {
      const folders = [...this.nestedRepositories];
      this.nestedRepositories.clear();
      await Promise.all(folders.map((folder) => this.addNestedRepository(folder)));
    }
    return {
      files: new Map(sortedByPath(this.files)),
      skipped: sortedByPath(this.skipped).map(([path, reason]) => ({ path, reason })),
      source: inGit ? 'git' : 'walk',
      warnings: [...this.warnings].sort(),
    };
  }

  private async addNestedRepository(folder: string): Promise<void> {
    if (this.isSecondCheckout(folder)) this.skipped.set(folder, 'linked-worktree');
    else if (!(await this.addFromGit(folder))) this.walk(folder, []);
  }

  /** Agents keep linked worktrees inside the main one, where they would double every symbol. */
  private isSecondCheckout(folder: string): boolean {
    const gitFolder = /^gitdir: (.+)/.exec(readText(this.root, `${folder}/.git`) ?? '')?.[1];
    if (gitFolder === undefined) return false;
    const path = pathWithin(enclosingWorktree(this.root) ?? this.root, resolve(this.root, folder, gitFolder));
    return /^\.git\/worktrees\/[^/]+$/.test(path ?? '');
  }

  /** False when git cannot speak for the folder. */
  private async addFromGit(folder: string): Promise<boolean> {
    const absolute = join(this.root, folder);
    let records: string[];
    try {
      records = recordsOf(await runGit(absolute, LIST_FILES));
    } catch (error) {
      if (!(error instanceof GitError)) throw error;
      const subject = folder === '' ? 'the files' : folder;
      this.warnings.add(`Git could not list ${subject} (${error.message}); walked the folders instead.`);
      return false;
    }
    // Git says nothing at all about a folder that the enclosing repository ignores.
    if (records.length === 0) return isWorktreeTop(absolute);
    for (const record of records) {
      const name = record.slice(2, record.endsWith('/') ? -1 : undefined);
      // Git lists "./" for a root that is a submodule nobody checked out.
      if (name === '.') return false;
      const path = childOf(folder, name);
      if (record.startsWith('?') && this.isInstalled(folderOf(path))) continue;
      const place = this.placeOf(folderOf(path));
      if (place === 'folder') this.add(path);
      else if (place === 'outside') this.skipped.set(path, 'link-outside-root');
    }
    return true;
  }

  private walk(folder: string, inherited: IgnoreRules): void {
    let entries: Dirent[];
    try {
      entries = readdirSync(join(this.root, folder), { withFileTypes: true });
    } catch (error) {
      this.noteFailure(folder, error);
      return;
    }
    const hasIgnoreFile = entries.some((entry) => entry.name === '.gitignore' && entry.isFile());
    const ignoreText = hasIgnoreFile ? readText(this.root, childOf(folder, '.gitignore')) : undefined;
    const rules = ignoreText === undefined ? inherited : withIgnoreFile(inherited, folder, ignoreText);
    for (const entry of entries) {
      if (entry.name === '.git' || PACKAGE_FOLDER_NAMES.includes(entry.name)) continue;
      const path = childOf(folder, entry.name);
      if (!entry.isDirectory()) {
        if (!isIgnored(rules, path)) this.add(path);
      } else if (!isIgnored(rules, `${path}/`) && !this.isInstalled(path)) {
        if (isWorktreeTop(join(this.root, path))) this.nestedRepositories.add(path);
        else this.walk(path, rulesInside(rules, path));
      }
    }
  }

  private add(path: string): void {
    const stats = this.statsOf(path);
    if (stats === undefined) return;
    if (stats.isFile()) {
      this.files.set(path, { size: stats.size, mtimeMs: stats.mtimeMs, ctimeMs: stats.ctimeMs });
    } else if (stats.isDirectory()) {
      if (isWorktreeTop(join(this.root, path))) this.nestedRepositories.add(path);
    } else {
      const reason = stats.isSymbolicLink() ? this.problemOfLink(path) : 'special-file';
      if (reason !== undefined) this.skipped.set(path, reason);
    }
  }

  /** Git's index may name files in a folder that has since been deleted or replaced by a link. */
  private placeOf(folder: string): Place {
    let place = this.places.get(folder);
    if (place === undefined) {
      place = folder === '..' || folder.endsWith('/..') ? 'outside' : this.placeOf(folderOf(folder));
      if (place === 'folder') {
        const stats = this.statsOf(folder);
        if (stats?.isSymbolicLink() && this.problemOfLink(folder) === 'link-outside-root') place = 'outside';
        else if (!stats?.isDirectory()) place = 'gone';
      }
      this.places.set(folder, place);
    }
    return place;
  }

  /** A link that stays inside the root is no loss: its target is listed under its own name. */
  private problemOfLink(path: string): SkipReason | undefined {
    try {
      const target = realpathSync.native(join(this.root, path));
      return pathWithin(this.root, target) === undefined ? 'link-outside-root' : undefined;
    } catch {
      return 'broken-link';
    }
  }

  private statsOf(path: string): Stats | undefined {
    try {
      const stats = lstatSync(`${this.root}/${path}`, { throwIfNoEntry: false });
      if (stats === undefined && hasUndecodableName(path)) this.skipped.set(path, 'unreadable');
      return stats;
    } catch (error) {
      this.noteFailure(path, error);
      return undefined;
    }
  }

  private noteFailure(path: string, error: unknown): void {
    if (!isMissing(error) || hasUndecodableName(path)) this.skipped.set(path || '.', 'unreadable');
  }
}

/** A name that is not UTF-8 looks like a deleted file once it has been decoded. */
function hasUndecodableName(path: string): boolean {
  return path.includes('\uFFFD');
}

function sortedByPath<Value>(entries: ReadonlyMap<string, Value>): [string, Value][] {
  return [...entries].sort((a, b) => comparePaths(a[0], b[0]));
}

/** What git tracks plus what it does not ignore; without git, a walk. `root` is a real path, from `resolveRoot`. */
export function listFiles(root: string): Promise<Listing> {
  return new Lister(root).list();
}
