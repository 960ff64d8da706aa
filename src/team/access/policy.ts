/**
 * The one policy: what an operation needs, and whether a request has it.
 *
 * Invariant: what a caller may not know of is refused in the same words as what does not exist.
 */
import type { Tool } from '../../toolkit/tool.js';
import { quoted, someOf } from '../../toolkit/wording.js';
import { InputError } from '../../workspace/input-error.js';
import { nearestName } from '../../workspace/nearest-name.js';
import type { Level } from '../store/tables.js';
import { isAtLeast, isManager, type Membership, type Repository } from './principal.js';

export type RepositoryNeed = 'read' | 'write' | 'admin';

export interface Access {
  /**
   * `account` is any valid credential; `platform` the root account or a platform administrator; `membership` any role
   * in the organisation; `management` its owners and admins. `read`, `write` and `admin` are of the repository in the
   * path. With `tool`, the tool that is called decides, by the repository in its arguments.
   */
  readonly need: 'nothing' | 'account' | 'platform' | 'membership' | 'management' | RepositoryNeed | 'tool';
  /** Whether it needs a registered runtime session. A tool always does. */
  readonly needsChat?: boolean;
  /** Whether a key is refused, so that no agent can do it. */
  readonly isForPeople?: boolean;
  /** Whether a guest is refused, because it shows who is in the organisation. */
  readonly excludesGuests?: boolean;
}

const LEVELS: Readonly<Record<RepositoryNeed, Level>> = { read: 'READ', write: 'WRITE', admin: 'ADMIN' };
const MAX_NAMES_SHOWN = 10;

/** A server has no working tree to check or to rewrite, and runs no program on a repository's code. */
export function isServedToTeams(tool: Pick<Tool, 'isAnsweredByResident' | 'overwritesFiles'>): boolean {
  return !tool.isAnsweredByResident && !tool.overwritesFiles;
}

export function readableIn(membership: Membership): Repository[] {
  return [...membership.repositories.values()].filter((each) => isAtLeast(membership.levelOf(each), 'READ'));
}

function unknownRepository(written: string, visible: readonly Repository[]): InputError {
  const nearest = nearestName(
    written,
    visible.map(({ name }) => name),
  );
  const remedy = nearest ? `did you mean "${nearest}"?` : 'repo_list shows those that you may read.';
  return new InputError('unknown_repo', `No repository is named ${quoted(written)}; ${remedy}`);
}

function named(written: string | undefined, visible: readonly Repository[]): Repository {
  const matching = written === undefined ? visible : visible.filter(({ name }) => name.endsWith(`/${written}`));
  const [only, other] = matching;
  if (only && !other) return only;
  const names = someOf(
    matching.map(({ name }) => name),
    MAX_NAMES_SHOWN,
  );
  if (written !== undefined)
    throw only
      ? new InputError('ambiguous_repo', `${quoted(written)} may be ${names}; give the whole name.`)
      : unknownRepository(written, visible);
  throw only
    ? new InputError('missing_argument', `This call needs the argument "repo": ${names}.`)
    : new InputError('unknown_repo', 'You may read no repository here; ask an administrator for access.');
}

/**
 * By its name or the end of it. Without one, the only one that the caller may read. Those who manage the organisation
 * may administer any, which lets them read none.
 */
export function repositoryFor(membership: Membership, written: string | undefined, need: RepositoryNeed): Repository {
  const managesAll = need === 'admin' && isManager(membership);
  const exact = written === undefined ? undefined : membership.repositories.get(written);
  const isVisible = exact !== undefined && (managesAll || isAtLeast(membership.levelOf(exact), 'READ'));
  const found = isVisible
    ? exact
    : named(written, managesAll ? [...membership.repositories.values()] : readableIn(membership));
  if (managesAll || isAtLeast(membership.levelOf(found), LEVELS[need])) return found;
  throw new InputError(
    'forbidden',
    `This needs ${LEVELS[need]} access to ${found.name}; ask one of its administrators.`,
  );
}
