import type { KnownRepository } from '../../toolkit/tool.js';

/**
 * A rule for which repositories one caller may see.
 *
 * Invariant: nothing that it returns or throws tells of any other repository, nor whether some other folder exists.
 */
export interface Scope {
  /** By name. It opens none of them. */
  list(): readonly KnownRepository[] | Promise<readonly KnownRepository[]>;
  /** The one that a `repo` argument means, with the folder to answer from. Throws `InputError` for any other. */
  find(repo: string): KnownRepository | Promise<KnownRepository>;
}
