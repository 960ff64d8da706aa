/** go.mod, which since Go 1.17 lists every module of the build. It does not say which module needs which. */
import { foldersUp, joinPath } from '../../../languages/common/module-paths.js';
import { directivesOf, FOLDER_PATH } from '../../../languages/go/modules/module-files.js';
import { childOf } from '../../../workspace/paths.js';
import type { LockedPackage, LockFormat, LockSource } from '../format.js';

type Directives = readonly (readonly string[])[];

const INDIRECT = /\/\/\s*indirect\s*(?:;.*)?$/gm;
const FIRST_COMPLETE_MINOR = 17;

function argumentsOf(directives: Directives, verb: string): string[][] {
  return directives.filter(([found]) => found === verb).map((directive) => directive.slice(1));
}

/** The target's path and version. A replacement of the exact version wins over one of every version. */
function replacementIn(directives: Directives, name: string, version: string): string[] | undefined {
  const replacements = argumentsOf(directives, 'replace').filter(([replaced]) => replaced === name);
  const found = replacements.find((each) => each[1] === version) ?? replacements.find((each) => each[1] === '=>');
  return found?.slice(found.indexOf('=>') + 1);
}

/** The nearest go.work, if it uses this module. */
function workspaceOf({ folder, paths }: LockSource, textOf: LockSource['textOf']): Directives {
  const above = foldersUp(folder).find((each) => paths.has(childOf(each, 'go.work')));
  if (above === undefined) return [];
  const directives = directivesOf(textOf(childOf(above, 'go.work')) ?? '');
  return argumentsOf(directives, 'use').some(([used = '']) => joinPath(above, used) === folder) ? directives : [];
}

/** `go 1.22` means 1.22.0. It is the oldest toolchain that may build the module, not the one that does. */
function standardLibrary(directives: Directives): LockedPackage[] {
  const toolchain = /^go(\d[^-]*)/.exec(argumentsOf(directives, 'toolchain')[0]?.[0] ?? '')?.[1];
  const version = (toolchain ?? argumentsOf(directives, 'go')[0]?.[0])?.replace(/^\d+\.\d+$/, '$&.0');
  if (version === undefined) return [];
  return [{ key: 'stdlib', name: 'stdlib', version: `v${version}`, isFromRegistry: true, license: 'BSD-3-Clause' }];
}

export const go: LockFormat = {
  ecosystem: 'Go',
  read(source) {
    const directives = directivesOf(source.text.replace(INDIRECT, ' indirect'));
    if (directives.length > 0 && argumentsOf(directives, 'module').length === 0)
      throw new Error('it has no module line');
    const workspace = workspaceOf(source, (path) => source.textOf(path));
    const excluded = new Set(argumentsOf(directives, 'exclude').map((each) => each.slice(0, 2).join(' ')));
    const packages = standardLibrary(directives);
    const declared = ['stdlib'];
    const requirements = argumentsOf(directives, 'require').filter(([name]) => name !== '(');
    for (const [key = '', required = '', mark] of requirements) {
      if (!/^v\d/.test(required)) throw new Error(`"require ${key}" has no version`);
      if (mark !== 'indirect') declared.push(key);
      const replacement = replacementIn(workspace, key, required) ?? replacementIn(directives, key, required);
      const [name = key, version] = replacement ?? [key, required];
      const isExcluded = excluded.has(`${key} ${required}`);
      if (isExcluded) source.problem(`${key} ${required} is required and excluded; run go mod tidy`);
      if (FOLDER_PATH.test(name)) packages.push({ key, name: key, version: undefined, isFromRegistry: false });
      else packages.push({ key, name, version: isExcluded ? undefined : version, isFromRegistry: true });
    }
    const minor = Number.parseInt(argumentsOf(directives, 'go')[0]?.[0]?.split('.')[1] ?? '0');
    if (minor < FIRST_COMPLETE_MINOR && requirements.length > 0)
      source.problem('is for Go before 1.17, so it may leave out indirect modules; run go mod tidy -go=1.17');
    return { packages, declared };
  },
};
