/** Changes the folders that the text tools may read beside the repositories. */
import { InputError } from '../../workspace/input-error.js';
import { realPathOf } from '../../workspace/repositories/git-folder.js';
import { absolutePathOf, isFolder } from '../../workspace/root.js';
import { changeSetting } from './changes.js';

function listIn(saved: unknown): unknown[] {
  return Array.isArray(saved) ? saved : [];
}

/** Gives its real path. */
export async function allowFolder(written: string): Promise<string> {
  const folder = realPathOf(absolutePathOf(written, process.cwd()));
  if (folder === undefined || !isFolder(folder))
    throw new InputError('invalid_argument', `${written} is not a folder.`);
  await changeSetting('allowed_folders', (saved) => [...new Set([...listIn(saved), folder])]);
  return folder;
}

/** Gives its absolute path. It need not exist any more. */
export async function disallowFolder(written: string): Promise<string> {
  const folder = absolutePathOf(written, process.cwd());
  const spellings = new Set<unknown>([folder, realPathOf(folder)]);
  await changeSetting('allowed_folders', (saved) => {
    if (listIn(saved).some((each) => spellings.has(each))) return listIn(saved).filter((each) => !spellings.has(each));
    throw new InputError('invalid_argument', `${folder} is not among the allowed folders; see \`sextant config\`.`);
  });
  return folder;
}
