/** Whether anything says how a folder's code is used. Where nothing does, it may be a library without its packaging. */
import { isCallKind } from '../../../graph/model.js';
import { childPath, foldersUp } from '../../../languages/common/module-paths.js';
import { folderOf } from '../../../workspace/paths.js';
import { roleOf } from '../../structure/roles.js';
import type { Survey } from '../survey.js';
import type { FileUses } from './file-uses.js';
import type { Units } from './units.js';

const PYTHON_REQUIREMENTS = /(?:^|\/)(?:requirements[^/]*\.(?:txt|in)|Pipfile|environment\.ya?ml)$/;

/** A file that nothing imports and whose statements call something. A Python library can have such a module too. */
function isProgram({ file: { info, links } }: FileUses, { host }: Survey, units: Units): boolean {
  if (roleOf(info) !== 'source' || units.imported.has(info.path)) return false;
  const isInPackage = foldersUp(folderOf(info.path)).some((each) => host.hasFile(childPath(each, '__init__.py')));
  if (info.family === 'python' && isInPackage) return false;
  for (const { owner, kind } of links.allRows()) if (owner === 0 && isCallKind(kind)) return true;
  return false;
}

/** Tells whether a folder, or one above it, has a program of the family, or for Python an application's manifest. */
export function applicationFinder(survey: Survey, units: Units, family: string): (folder: string) => boolean {
  const { host, paths, sources } = survey;
  const isManifest = (path: string): boolean =>
    PYTHON_REQUIREMENTS.test(path) ||
    (path.endsWith('pyproject.toml') && /^\[project\]/m.test(host.readText(path) ?? ''));
  const programs = sources.filter((uses) => uses.file.info.family === family && isProgram(uses, survey, units));
  const homes = new Set(
    [...programs.map(({ file }) => file.info.path), ...(family === 'python' ? paths.filter(isManifest) : [])].map(
      (path) => folderOf(path),
    ),
  );
  return host.memoize((folder) => foldersUp(folder).some((each) => homes.has(each)));
}
