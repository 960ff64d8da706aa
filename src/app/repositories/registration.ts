/** What `sextant repo` does. The library has no way to register a folder: that is the user's own act. */
import type { KnownRepository } from '../../toolkit/tool.js';
import { quoted } from '../../toolkit/wording.js';
import { InputError } from '../../workspace/input-error.js';
import { defaultNameOf } from '../../workspace/repositories/default-name.js';
import { realPathOf } from '../../workspace/repositories/git-folder.js';
import { worktreesOf } from '../../workspace/repositories/worktrees.js';
import { absolutePathOf, enclosingWorktree, isFolder, isTooWide } from '../../workspace/root.js';
import { LocalScope } from './local-scope.js';
import { findByName, folded, offerOf, problemWithName } from './names.js';
import { changeRegistry, readRegistry, requireSettingsOutside, type Registration } from './registry-file.js';

export interface Added extends Registration {
  /** Its name until now, if it was registered already. */
  readonly formerName: string | undefined;
}

/** Its real path. Throws `InputError` for one that cannot be registered. */
export function folderToAdd(written: string | undefined): string {
  const refusal = (problem: string): InputError =>
    new InputError('bad_root', `${problem}; give the folder of one project, as in \`sextant repo add ~/code/shop\`.`);
  if (written === '') throw refusal('The folder is empty text');
  const here = process.cwd();
  const path = written === undefined ? (enclosingWorktree(here) ?? here) : absolutePathOf(written, here);
  const folder = realPathOf(path);
  if (folder === undefined) throw refusal(`${path} does not exist`);
  if (!isFolder(folder)) throw refusal(`${path} is not a folder`);
  if (isTooWide(folder)) throw refusal(`${folder} is your home folder or a whole file system`);
  if (written === undefined && enclosingWorktree(here) === undefined)
    throw refusal(`${here} is not inside a git worktree`);
  return folder;
}

function isAt({ folder }: Registration, path: string): boolean {
  return folder === path || (realPathOf(folder) ?? folder) === realPathOf(path);
}

function nameTaken({ name, folder: holder }: Registration, folder: string): InputError {
  const remedy = worktreesOf(folder).some(({ root }) => root === holder)
    ? 'its other worktrees can be given as "repo" already, and need --name to be registered too'
    : 'choose another with --name, or remove that one first';
  return new InputError('invalid_argument', `The name ${quoted(name)} belongs to ${holder}; ${remedy}.`);
}

/** Adding a registered folder again changes only its name, and that only if one is given. */
export async function addRepository(written: string | undefined, chosenName: string | undefined): Promise<Added> {
  const folder = folderToAdd(written);
  requireSettingsOutside(folder);
  const proposed = chosenName ?? (await defaultNameOf(folder));
  let added: Added = { name: proposed, folder, formerName: undefined };
  await changeRegistry((current) => {
    const former = current.find((each) => isAt(each, folder));
    const others = current.filter((each) => each !== former);
    const name = chosenName ?? former?.name ?? proposed;
    const problem = problemWithName(name);
    if (problem !== undefined)
      throw new InputError('invalid_argument', `The name ${quoted(name)} ${problem}; choose another with --name.`);
    const holder = others.find((each) => folded(each.name) === folded(name));
    if (holder) throw nameTaken(holder, folder);
    added = { name, folder, formerName: former?.name };
    return [...others, { ...former, name, folder }];
  });
  return added;
}

/** The one that a name or a folder means, even if that folder has gone. */
export function registrationOf(registered: readonly Registration[], written: string): Registration {
  const path = absolutePathOf(written, process.cwd());
  const found = written.trim() && (findByName(registered, written) ?? registered.find((each) => isAt(each, path)));
  if (found) return found;
  const offer = offerOf(registered, written) || ' None is; `sextant repo add DIR` registers one.';
  throw new InputError('unknown_repo', `${quoted(written)} is not a registered repository.${offer}`);
}

export async function removeRepository(written: string): Promise<Registration> {
  // A refusal should not leave a settings folder behind.
  let removed = registrationOf(readRegistry(), written);
  await changeRegistry((current) => {
    removed = registrationOf(current, written);
    return current.filter((each) => each !== removed);
  });
  return removed;
}

export function registeredRepositories(): KnownRepository[] {
  return new LocalScope({ ownRoot: undefined, base: process.cwd() }).list();
}
