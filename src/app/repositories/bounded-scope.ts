/**
 * What may be seen by callers who are not the user: the root, the registered repositories, and the allowed folders.
 *
 * Invariant: a folder is judged by its real path, and every one that is refused gets the same words, whether or not it
 * exists.
 */
import { join, sep } from 'node:path';
import picomatch from 'picomatch';
import type { KnownRepository } from '../../toolkit/tool.js';
import { quoted } from '../../toolkit/wording.js';
import { InputError } from '../../workspace/input-error.js';
import { isOnOtherShare, pathWithin } from '../../workspace/paths.js';
import { realPathOf } from '../../workspace/repositories/git-folder.js';
import { absolutePathOf, isFolder, isTooWide } from '../../workspace/root.js';
import { LocalScope, type LocalScopeOptions } from './local-scope.js';
import { isWrittenAsFolder, offerOf } from './names.js';
import type { Scope } from './scope.js';

export interface Bounds {
  /** Absolute folders or globs. Whatever lies inside a match is allowed too. */
  readonly patterns: readonly string[];
  /** Whether a subfolder is indexed by itself, with paths relative to it, and does not stand for its repository. */
  readonly isEachFolderARoot: boolean;
}

function slashed(path: string): string {
  return path.replaceAll(sep, '/');
}

function matches(pattern: string, folder: string): boolean {
  // A folder's own name may look like a glob, as `app/(shop)` does.
  const plain = realPathOf(pattern);
  if (plain !== undefined) return pathWithin(plain, folder) !== undefined;
  const { base, glob } = picomatch.scan(slashed(pattern));
  const start = glob === '' ? undefined : realPathOf(join(base, '/'));
  const path = start === undefined ? undefined : pathWithin(start, folder);
  const trimmed = glob.replace(/\/+$/, '');
  return Boolean(path) && picomatch([trimmed, `${trimmed}/**`], { dot: true })(path ?? '');
}

function refusalOf(written: string): InputError {
  const remedy = 'the server takes more with --allowed-workspace-root.';
  return new InputError('outside_root', `${quoted(written)} is not a folder in the allowed workspace roots; ${remedy}`);
}

export class BoundedScope implements Scope {
  readonly #local: LocalScope;

  constructor(
    private readonly options: LocalScopeOptions,
    private readonly bounds: Bounds,
  ) {
    this.#local = new LocalScope(options);
  }

  list(): KnownRepository[] {
    return this.#local.list().map((each) => this.#withAllowedWorktrees(each));
  }

  find(repo: string): KnownRepository {
    const written = repo.trim();
    if (this.#isOnOtherShare(written)) throw refusalOf(written);
    const known = this.#findKnown(written);
    if (!isWrittenAsFolder(written)) {
      if (known) return known;
      const cause = `${quoted(written)} is not a repository that this server may read.`;
      throw new InputError('unknown_repo', `${cause}${offerOf(this.list(), written)}`);
    }
    const folder = realPathOf(absolutePathOf(written, this.options.base));
    // The top of a worktree stands for a root inside it, and is then outside that root.
    const isInKnown = known && pathWithin(known.folder, folder ?? known.folder) !== undefined;
    if (isInKnown && (!this.bounds.isEachFolderARoot || folder === undefined || folder === known.folder)) return known;
    if (folder !== undefined && isFolder(folder) && !isTooWide(folder) && (isInKnown || this.#allows(folder)))
      return { name: folder, folder, isMissing: false, isRegistered: false, isDefault: false, worktrees: [] };
    throw refusalOf(written);
  }

  #isOnOtherShare(written: string): boolean {
    const absolute = absolutePathOf(written, this.options.base);
    if (!isWrittenAsFolder(written) || !isOnOtherShare(absolute, this.bounds.patterns)) return false;
    return isOnOtherShare(
      absolute,
      this.list().map(({ folder }) => folder),
    );
  }

  #allows(folder: string): boolean {
    const { ownRoot } = this.options;
    if (ownRoot !== undefined && pathWithin(ownRoot, folder) !== undefined) return true;
    return this.bounds.patterns.some((pattern) => matches(pattern, folder));
  }

  #findKnown(written: string): KnownRepository | undefined {
    try {
      const found = this.#local.find(written);
      return found.isRegistered || this.#allows(found.folder) ? this.#withAllowedWorktrees(found) : undefined;
    } catch (error) {
      if (error instanceof InputError && error.code === 'unknown_repo') return undefined;
      throw error;
    }
  }

  /** Registering a repository allows all its worktrees. Serving a folder allows only that one. */
  #withAllowedWorktrees(repository: KnownRepository): KnownRepository {
    if (repository.isRegistered) return repository;
    return { ...repository, worktrees: repository.worktrees.filter(({ folder }) => this.#allows(folder)) };
  }
}
