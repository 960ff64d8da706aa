/** Reads `--repos`, once, so that a call without `repo` needs no registry to know whether it may be answered. */
import { InputError } from '../../workspace/input-error.js';
import { resolveRoot, usableRoot } from '../../workspace/root.js';
import { isWorktreeOf } from './local-scope.js';
import { registrationOf } from './registration.js';
import { readRegistry } from './registry-file.js';

export interface Selection {
  /** Whole names, so that one registered later cannot take the place of a short one. */
  readonly names: ReadonlySet<string>;
  /** Whether the server's own root may be seen. */
  readonly hasOwnRoot: boolean;
}

const OWN_ROOT = '.';

export function selectRepositories(written: readonly string[], explicitRoot: string | undefined): Selection {
  if (written.length === 0)
    throw new InputError('invalid_argument', '--repos is empty; give names from `sextant repo list`, or leave it out.');
  const names = written.filter((each) => each !== OWN_ROOT);
  const registered = names.length === 0 ? [] : readRegistry();
  const chosen = names.map((each) => registrationOf(registered, each));
  const isAskedFor = written.includes(OWN_ROOT);
  const ownRoot = (isAskedFor ? resolveRoot : usableRoot)(explicitRoot, process.cwd());
  return {
    names: new Set(chosen.map(({ name }) => name)),
    hasOwnRoot: isAskedFor || (ownRoot !== undefined && chosen.some(({ folder }) => isWorktreeOf(folder, ownRoot))),
  };
}
