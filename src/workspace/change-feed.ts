/**
 * Tells what has changed in a workspace since it was last asked.
 *
 * Changes to files that are already in the set are read from a watcher. Anything that could change which files are
 * in the set, and any doubt, gives a full listing instead, so the rules for the set live in one place.
 */
import { lstatSync, readdirSync, statSync, type Dirent, type Stats } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { CONFIG_FILE } from './config.js';
import { isIgnored, rulesInside, withIgnoreFile, type IgnoreRules } from './ignore-rules.js';
import { createInstalledCheck } from './installed-packages.js';
import { BUILD_SETTINGS, listFiles, type FileStamp, type Listing } from './listing.js';
import { baseNameOf, childOf, folderOf } from './paths.js';
import { enclosingWorktree } from './root.js';
import { readText } from './source-text.js';
import { barrier, CannotWatchError, FolderWatcher } from './watcher.js';

export type Changes =
  | { readonly listing: Listing; readonly touched?: undefined }
  /** The files that were written to, with undefined for those that are gone. */
  | { readonly listing?: undefined; readonly touched: ReadonlyMap<string, FileStamp | undefined> };

/** Files whose content or presence decides what else is in the set. */
const RULE_FILES = new Set(['.gitignore', '.gitmodules', '.git', 'pyvenv.cfg', CONFIG_FILE]);
// Logs and build output that sit beside source. Forgetting them costs one listing each.
const MAX_KNOWN_OUTSIDERS = 10_000;

function statsOf(path: string, follow = false): Stats | undefined {
  try {
    return (follow ? statSync : lstatSync)(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** What decides the file set from outside the watched folders. */
function outsideRuleFiles(root: string): string[] {
  const worktree = enclosingWorktree(root);
  if (worktree === undefined) return [];
  const linked = /^gitdir: (.+)/.exec(readText(worktree, '.git') ?? '')?.[1];
  const gitFolder = resolve(worktree, linked ?? '.git');
  const common = resolve(gitFolder, readText(gitFolder, 'commondir')?.trim() ?? '.');
  const files = [join(gitFolder, 'index'), join(common, 'info', 'exclude'), join(common, 'config')];
  for (let folder = root; folder !== worktree; folder = dirname(folder))
    files.push(join(dirname(folder), '.gitignore'));
  return files;
}

export class ChangeFeed {
  #watcher: FolderWatcher | undefined;
  /** Why there is no watcher, once that is settled. */
  #obstacle: string | undefined;
  #needsListing = true;
  #needsFolders = true;
  #rootIdentity: number | undefined;
  #ruleFiles: readonly string[] = [];
  #ruleStamp = '';
  #skipped: ReadonlySet<string> = new Set();
  /** Files that exist in watched folders and that the last listing left out. */
  readonly #outsiders = new Set<string>();

  /** `obstacle` turns watching off from the start, and completes "Files are not watched, because ...". */
  constructor(
    private readonly root: string,
    obstacle?: string,
  ) {
    this.#obstacle = obstacle;
  }

  /** Undefined while files are watched. Otherwise why every question starts with a listing. */
  get obstacle(): string | undefined {
    return this.#obstacle;
  }

  isWatched(folder: string): boolean {
    return this.#watcher?.has(folder) ?? false;
  }

  /** Makes the next answer a full listing, for a caller that could not act on the last. */
  forget(): void {
    this.#needsListing = true;
  }

  /** Releases the watches. A later `poll` sets them up again. */
  close(): void {
    this.#watcher?.remove('');
    this.#watcher = undefined;
    this.#needsListing = this.#needsFolders = true;
  }

  /** `isListed` tells whether a path was a file of the set after the last answer. */
  async poll(isListed: (path: string) => boolean): Promise<Changes> {
    if (this.#obstacle !== undefined) return { listing: await listFiles(this.root) };
    if (this.#watcher) await barrier();
    const changed = this.#watcher?.take();
    if (!changed || statsOf(this.root)?.ino !== this.#rootIdentity) this.close();
    const newcomers: string[] = [];
    const touched = new Map<string, FileStamp | undefined>();
    for (const path of changed ?? []) this.#classify(path, isListed(path), touched, newcomers);
    if (this.#stampOfRules() !== this.#ruleStamp) this.#rulesChanged();
    if (!this.#needsListing && newcomers.length === 0) return { touched };

    // Watches come first, so that nothing slips in between them and the listing.
    this.#needsListing = true;
    this.#unlessObstructed(() => this.#watchFolders());
    this.#ruleStamp = this.#stampOfRules();
    const listing = await listFiles(this.root);
    this.#needsListing = false;
    this.#skipped = new Set(listing.skipped.map(({ path }) => path));
    if (this.#outsiders.size > MAX_KNOWN_OUTSIDERS) this.#outsiders.clear();
    for (const path of newcomers) if (!listing.files.has(path)) this.#outsiders.add(path);
    this.#unlessObstructed(() => this.#watchListed(listing));
    return { listing };
  }

  #classify(path: string, isListed: boolean, touched: Map<string, FileStamp | undefined>, newcomers: string[]): void {
    const stats = statsOf(join(this.root, path));
    if (RULE_FILES.has(baseNameOf(path))) this.#rulesChanged(true);
    if (this.#watcher?.has(path) || stats?.isDirectory()) {
      // A folder of this name may be another folder now.
      this.#watcher?.remove(path);
      this.#needsListing = this.#needsFolders = true;
    } else if (this.#skipped.has(path) || (stats && !stats.isFile())) this.#needsListing = true;
    else if (isListed) touched.set(path, stats && { size: stats.size, mtimeMs: stats.mtimeMs, ctimeMs: stats.ctimeMs });
    else if (stats && !this.#outsiders.has(path)) newcomers.push(path);
  }

  #rulesChanged(mayRevealFolders = false): void {
    this.#needsListing = true;
    this.#needsFolders ||= mayRevealFolders;
    this.#outsiders.clear();
  }

  #stampOfRules(): string {
    return this.#ruleFiles
      .map((path) => statsOf(path, true))
      .map((stats) => `${stats?.ino} ${stats?.size} ${stats?.mtimeMs}`)
      .join();
  }

  #unlessObstructed(work: () => void): void {
    try {
      if (this.#obstacle === undefined) work();
    } catch (error) {
      if (!(error instanceof CannotWatchError)) throw error;
      this.close();
      this.#obstacle = error.message;
    }
  }

  /** Every folder that no `.gitignore` rules out, empty ones too, since source may appear in any of them. */
  #watchFolders(): void {
    if (!this.#needsFolders) return;
    const watcher = (this.#watcher ??= new FolderWatcher(this.root));
    const isInstalled = createInstalledCheck(this.root);
    const visit = (folder: string, inherited: IgnoreRules): void => {
      if (!watcher.add(folder)) return;
      const entries = entriesOf(join(this.root, folder));
      const ignoreText = entries.some(({ name }) => name === '.gitignore')
        ? readText(this.root, childOf(folder, '.gitignore'))
        : undefined;
      // A repository inside this one starts with no rules of ours.
      const outer = entries.some(({ name }) => name === '.git') ? [] : inherited;
      const rules = ignoreText === undefined ? outer : withIgnoreFile(outer, folder, ignoreText);
      for (const entry of entries) {
        const path = childOf(folder, entry.name);
        if (entry.isDirectory() && entry.name !== '.git' && !isIgnored(rules, `${path}/`) && !isInstalled(path))
          visit(path, rulesInside(rules, path));
      }
    };
    this.#rootIdentity = statsOf(this.root)?.ino;
    const builds = BUILD_SETTINGS.filter((path) => folderOf(path) !== '' && statsOf(join(this.root, folderOf(path))));
    this.#ruleFiles = [...outsideRuleFiles(this.root), ...builds.map((path) => join(this.root, path))];
    visit('', []);
    this.#needsFolders = false;
  }

  /** Git tracks files in ignored folders too. A write before their watch began needs one more listing to be seen. */
  #watchListed({ files }: Listing): void {
    for (const path of files.keys()) {
      for (
        let folder = folderOf(path);
        folder !== '' && this.#watcher?.has(folder) === false;
        folder = folderOf(folder)
      ) {
        this.#watcher.add(folder);
        this.#needsListing = true;
      }
    }
  }
}

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}
