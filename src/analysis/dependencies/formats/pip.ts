/** Requirements files, with what they include. The graph comes from the `# via` comments of pip-compile and uv. */
import { joinPath } from '../../../languages/common/module-paths.js';
import { baseNameOf, folderOf } from '../../../workspace/paths.js';
import type { LockFormat, LockSource } from '../format.js';
import { declaredInPyproject, normalizedName } from './python-names.js';

interface Requirement {
  readonly name: string;
  readonly version: string | undefined;
  readonly isFromRegistry: boolean;
  readonly path: string;
  /** The packages and files that asked for it. */
  readonly via: string[];
}

export const REQUIREMENTS_FILE = /(?:^|\/)(?:(?:[^/]*[-_.])?requirements(?:[-_.][^/]*)?|requirements\/[^/]+)\.txt$/;
const DEV_WORD = /(?:^|[-_./])(?:dev|develop|development|tests?|testing|lint|docs?|ci|typing)(?=[-_./])/;
const INCLUDE = /^(?:-([rc])\s*|--(r)equirement[\s=]+|--(c)onstraint[\s=]+)["']?([^"']+)/;
const NAMED = /^([a-z\d][\w.-]*)\s*(?:\[[^\]]*\])?\s*(?:$|(?=[@;<>=!~(]|\s--)(.*))/i;
const PLACE = /^(?:[\w+]+:|[./\\])|^[\w.-]+[/\\]|\.(?:whl|zip|tar\.gz)$/;

function requirementOf(line: string): Omit<Requirement, 'path' | 'via'> | undefined {
  const written = line.replace(/^(?:-e|--editable)[\s=]*/, '').replace(/\s+--\w.*/, '');
  const [, name, rest = ''] = NAMED.exec(written) ?? [];
  if (name !== undefined && (rest !== '' || !PLACE.test(written))) {
    const specifiers = rest.replace(/;.*|[()\s]/g, '').split(',');
    const version = specifiers.map((each) => /^===?([^*=]+)$/.exec(each)?.[1]).find((each) => each !== undefined);
    return { name: normalizedName(name), version, isFromRegistry: !rest.startsWith('@') };
  }
  if (!PLACE.test(written)) return undefined;
  // The rest of an address may hold a password.
  const last = baseNameOf(written.replace(/[#?;].*|\/+$/g, '')).replace(/\.git\b.*|[@[].*|-\d.*/, '');
  const named = /[#&]egg=([\w.-]+)/.exec(written)?.[1] ?? last;
  return { name: /^\.*$/.test(named) ? '' : normalizedName(named), version: undefined, isFromRegistry: false };
}

/** `constraints` receives what `-c` files pin. A file that is read in its own right is not listed a second time. */
function readFile(source: LockSource, path: string, seen: Set<string>, constraints: Requirement[]): Requirement[] {
  if (seen.has(path)) return [];
  seen.add(path);
  source.covers(path);
  const requirements: Requirement[] = [];
  let latest: Requirement | undefined;
  let isInVia = false;
  const text = path === source.path ? source.text : (source.textOf(path) ?? '');
  for (const whole of text.replace(/^((?![ \t]*#).*)\\[ \t]*\n/gm, '$1 ').split('\n')) {
    const [, written = '', comment = ''] = /^(.*?)(?:(?:^|\s)#(.*))?$/.exec(whole) ?? [];
    const line = written.trim();
    const include = INCLUDE.exec(line);
    if (line !== '') [latest, isInVia] = [undefined, false];
    if (include) {
      const target = joinPath(folderOf(path), include[4] ?? '');
      if (!source.paths.has(target))
        source.problem(`includes ${baseNameOf(target)}, which is not a file of the repository`, path);
      else if (include.includes('c')) constraints.push(...readFile(source, target, new Set(seen), constraints));
      else if (!REQUIREMENTS_FILE.test(target)) requirements.push(...readFile(source, target, seen, constraints));
    } else if (line !== '' && !/^-(?!e|-editable)/.test(line)) {
      const requirement = requirementOf(line);
      if (!requirement) source.problem('has a line that is not a requirement', path);
      else if (requirement.name !== '') requirements.push((latest = { ...requirement, path, via: [] }));
    }
    const via: RegExpExecArray | null = /^ via\b(.*)/.exec(comment) ?? (isInVia ? /^ {3}(.*)/.exec(comment) : null);
    isInVia = via !== null;
    latest?.via.push(...(via?.[1]?.split(',') ?? []).map((user) => user.trim()).filter((user) => user !== ''));
  }
  return requirements;
}

export const pip: LockFormat = {
  ecosystem: 'PyPI',
  read(source) {
    const constraints: Requirement[] = [];
    const requirements = readFile(source, source.path, new Set(), constraints).map((requirement) => ({
      ...requirement,
      version: requirement.version ?? constraints.find(({ name }) => name === requirement.name)?.version,
      via: requirement.via.filter((user) => !user.startsWith('-c')).map(normalizedName),
    }));
    const unpinned = requirements.filter(({ version, isFromRegistry }) => isFromRegistry && version === undefined);
    for (const path of new Set(unpinned.map((each) => each.path))) {
      const names = unpinned.filter((each) => each.path === path).map(({ name }) => name);
      source.problem(`does not pin ${names.join(', ')}, so no version is known`, path);
    }
    const names = new Set(requirements.map(({ name }) => name));
    const isDev = DEV_WORD.test(source.path.split('/').slice(-2).join('/')) || undefined;
    const direct = requirements
      .filter(({ via }) => via.length === 0 || via.some((user) => !names.has(user)))
      .map(({ name }) => name);
    const project = declaredInPyproject(source);
    // Only in a file that was exported from the project do its groups mean anything.
    const isExported = /^#.*\b(?:uv|pdm) export\b/m.test(source.text);
    const isForDev = (name: string): boolean =>
      isExported && project.declaredForDev?.includes(name) === true && !project.declared?.includes(name);
    return {
      packages: requirements.map(({ name, version, isFromRegistry }) => ({
        key: name,
        name,
        version,
        isFromRegistry,
        isDev,
        needs: requirements.filter(({ via }) => via.includes(name)).map((each) => each.name),
      })),
      declared: direct.filter((name) => !isForDev(name)),
      declaredForDev: direct.filter(isForDev),
    };
  },
};
