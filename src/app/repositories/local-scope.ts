/** What may be seen on a user's own machine: the caller's root, the registered repositories, and their worktrees. */
import { isAbsolute } from 'node:path';
import type { KnownRepository } from '../../toolkit/tool.js';
import { quoted } from '../../toolkit/wording.js';
import { InputError } from '../../workspace/input-error.js';
import { pathWithin } from '../../workspace/paths.js';
import { realPathOf } from '../../workspace/repositories/git-folder.js';
import { worktreesOf } from '../../workspace/repositories/worktrees.js';
import { absolutePathOf, enclosingWorktree, isFolder, isTooWide } from '../../workspace/root.js';
import { findByName, isWrittenAsFolder, listOfNames, offerOf } from './names.js';
import { readRegistry, requireSettingsOutside, type Registration } from './registry-file.js';
import type { Scope } from './scope.js';

export interface LocalScopeOptions {
  /** The root that answers a call without `repo`, if there is one that may be seen. */
  readonly ownRoot: string | undefined;
  /** What a relative folder starts from. */
  readonly base: string;
  /** The only registered names that may be seen. The default is all. */
  readonly only?: ReadonlySet<string> | undefined;
}

interface Place {
  readonly repository: Registration;
  readonly root: string;
  readonly top: string | undefined;
}

/** The real path of a registered folder, unless it has gone or has become one that must not be indexed. */
function rootAt(folder: string): string | undefined {
  const root = realPathOf(folder);
  return root !== undefined && isFolder(root) && !isTooWide(root) ? root : undefined;
}

/** Whether `root` is that registered folder, in the same worktree or another. */
export function isWorktreeOf(folder: string, root: string): boolean {
  const real = rootAt(folder);
  return real !== undefined && (real === root || worktreesOf(real).some((each) => each.root === root));
}

function placesOf(repository: Registration): Place[] {
  const root = rootAt(repository.folder);
  if (root === undefined) return [];
  const others = worktreesOf(root).filter((each) => each.root !== root);
  return [{ root, top: enclosingWorktree(root) }, ...others].map((each) => ({ ...each, repository }));
}

/** A folder belongs to its innermost worktree, so a clone that lies inside a repository is no part of it. */
function placeAround(folder: string, repositories: readonly Registration[]): Place | undefined {
  const top = enclosingWorktree(folder);
  const places = repositories.flatMap(placesOf).filter((place) => place.top === top);
  const around = places.filter(({ root }) => pathWithin(root, folder) !== undefined);
  if (around.length > 0) return around.sort((a, b) => b.root.length - a.root.length)[0];
  // The top of a worktree stands for the one subfolder of it that may be seen.
  return folder === top && new Set(places.map(({ root }) => root)).size === 1 ? places[0] : undefined;
}

export class LocalScope implements Scope {
  constructor(private readonly options: LocalScopeOptions) {}

  list(): KnownRepository[] {
    return this.#visible().map((each) => this.#describe(each, rootAt(each.folder)));
  }

  find(repo: string): KnownRepository {
    const written = repo.trim();
    let visible: Registration[];
    try {
      visible = this.#visible();
    } catch (error) {
      // An agent that has moved to another worktree needs no registry.
      const own = isWrittenAsFolder(written) ? this.#atFolder(written, this.#own()) : undefined;
      if (own) return own;
      throw error;
    }
    const named = findByName(
      visible.filter(({ name }) => !isAbsolute(name)),
      written,
    );
    const known = named ?? visible.find(({ folder }) => folder === absolutePathOf(written, this.options.base));
    const found = known ? this.#describe(known, rootAt(known.folder)) : this.#atFolder(written, visible);
    if (found) return found;
    const remedy = this.options.only
      ? 'This server sees only what its --repos lists.'
      : 'To add one, run `sextant repo add DIR`.';
    const cause = `${quoted(written)} is neither a repository that can be read here nor a worktree of one.`;
    throw new InputError('unknown_repo', `${cause}${offerOf(visible, written)} ${remedy}`);
  }

  /** The refusal of a call that has no `repo` and no root to fall back on, for the reason that `cause` gives. */
  askForRepo(cause: InputError): InputError {
    const visible = this.#visible();
    const message =
      visible.length > 0
        ? `Give "repo", one of: ${listOfNames(visible)}. There is no default: ${cause.message}`
        : `${cause.message} Or register repositories with \`sextant repo add DIR\`, and give one as "repo".`;
    return new InputError(cause.code, message);
  }

  /** A root that is not registered goes by its folder, which `repo` takes as well. */
  #own(): Registration[] {
    const { ownRoot } = this.options;
    return ownRoot === undefined || isTooWide(ownRoot) ? [] : [{ name: ownRoot, folder: ownRoot }];
  }

  #visible(): Registration[] {
    const { only } = this.options;
    const own = this.#own();
    const registered = readRegistry().filter(({ name }) => only?.has(name) ?? true);
    if (registered.length > 0) for (const { folder } of own) requireSettingsOutside(folder);
    const unregistered = own.filter((each) => !registered.some(({ folder }) => isWorktreeOf(folder, each.folder)));
    return [...unregistered, ...registered];
  }

  #atFolder(written: string, repositories: readonly Registration[]): KnownRepository | undefined {
    const folder = realPathOf(absolutePathOf(written, this.options.base));
    const place = folder !== undefined && isFolder(folder) ? placeAround(folder, repositories) : undefined;
    // A name that is not registered must not pass for the subfolder that happens to share it.
    const isMeant = place && (isWrittenAsFolder(written) || folder === place.top || folder === place.root);
    return isMeant ? this.#describe(place.repository, place.root) : undefined;
  }

  #describe({ name, folder }: Registration, root: string | undefined): KnownRepository {
    const { ownRoot } = this.options;
    const worktrees = root === undefined ? [] : worktreesOf(root);
    return {
      name,
      folder: root ?? folder,
      isMissing: root === undefined,
      isRegistered: !isAbsolute(name),
      isDefault: root !== undefined && root === ownRoot,
      worktrees: worktrees.map((each) => ({
        folder: each.root,
        branch: each.branch,
        isDefault: each.root === ownRoot,
      })),
    };
  }
}
