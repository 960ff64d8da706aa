/** Where a project's packaging and test settings say that its importable code is. */
import { parse as parseToml } from 'smol-toml';
import type { ModuleHost } from '../../../facts/modules.js';
import { baseNameOf } from '../../../workspace/paths.js';
import { listOf, reasonOf, stringOf, stringsOf, tableAt, type Table } from '../../common/manifest-values.js';
import { childPath, isOutsideRoot, joinPath } from '../../common/module-paths.js';

export interface ImportRoot {
  readonly folder: string;
  /** Set when the folder does not hold packages but is one, under this name. */
  readonly packageName?: string;
}

export interface Project {
  readonly folder: string;
  /** What installing the project makes importable. */
  readonly roots: readonly ImportRoot[];
  /** What only its test runner adds. */
  readonly testRoots: readonly ImportRoot[];
  /** The single-file modules beside its manifest that it installs. */
  readonly modules: readonly string[];
}

/** Folders are as the manifest writes them. */
interface Layout {
  /** Pairs of a package name and its folder. The empty name stands for every package. */
  readonly packageFolders: readonly (readonly [string, string])[];
  readonly testFolders: readonly string[];
  readonly modules: readonly string[];
}

export const PROJECT_MANIFESTS = ['pyproject.toml', 'setup.cfg', 'setup.py'] as const;

function holdingPackages(folders: readonly string[]): [string, string][] {
  return folders.map((folder) => ['', folder]);
}

function wordsOf(text: string): string[] {
  return [...text.matchAll(/"([^"]*)"|'([^']*)'|([^\s,]+)/g)].map((match) => match[1] ?? match[2] ?? match[3] ?? '');
}

function pyprojectLayout(manifest: Table): Layout {
  const tool = tableAt(manifest, 'tool');
  const setuptools = tableAt(tool, 'setuptools');
  const hatchBuilds = [tableAt(tool, 'hatch', 'build'), tableAt(tool, 'hatch', 'build', 'targets', 'wheel')];
  const pytestPath = tableAt(tool, 'pytest', 'ini_options')['pythonpath'] ?? tableAt(tool, 'pytest')['pythonpath'];
  const folders = [
    ...stringsOf(tableAt(setuptools, 'packages', 'find')['where']),
    ...listOf(tableAt(tool, 'poetry')['packages']).flatMap((entry) => stringsOf(tableAt(entry)['from'])),
    ...hatchBuilds.flatMap((build) => [
      ...stringsOf(build['packages']).map((folder) => `${folder}/..`),
      ...stringsOf(build['sources']),
      ...Object.keys(tableAt(build, 'sources')),
    ]),
    ...stringsOf(tableAt(tool, 'pdm', 'build')['package-dir'] ?? tableAt(tool, 'pdm')['package-dir']),
    ...stringsOf(tableAt(tool, 'maturin')['python-source']),
    ...stringsOf(tableAt(tool, 'uv', 'build-backend')['module-root']),
  ];
  const named = Object.entries(tableAt(setuptools, 'package-dir')).flatMap(([name, folder]) =>
    typeof folder === 'string' ? [[name, folder] as const] : [],
  );
  return {
    packageFolders: [...named, ...holdingPackages(folders)],
    testFolders: typeof pytestPath === 'string' ? wordsOf(pytestPath) : stringsOf(pytestPath),
    modules: [...stringsOf(setuptools['py-modules']), stringOf(tableAt(manifest, 'project')['name']) ?? ''],
  };
}

/** One option of an INI file as `configparser` reads it: indented lines continue a value. */
function iniOption(text: string, section: string, option: string): string {
  const sections = text.replace(/^[ \t]*[#;].*/gm, '').split(/^(?=\[)/m);
  const body = sections.find((candidate) => candidate.startsWith(`[${section}]`)) ?? '';
  return new RegExp(`^${option}[ \\t]*[=:](.*(?:\\n+[ \\t].*)*)`, 'm').exec(body)?.[1] ?? '';
}

function iniLayout(text: string): Layout {
  const named = iniOption(text, 'options', 'package[_-]dir')
    .split(/[\n,]/)
    .filter((entry) => entry.trim() !== '')
    .map((entry) => entry.split('=').map((part) => part.trim()))
    .map((parts) => [parts.at(-2) ?? '', parts.at(-1) ?? ''] as const);
  return {
    packageFolders: [...named, ...holdingPackages(wordsOf(iniOption(text, 'options.packages.find', 'where')))],
    testFolders: ['tool:pytest', 'pytest'].flatMap((section) => wordsOf(iniOption(text, section, 'pythonpath'))),
    modules: wordsOf(iniOption(text, 'options', 'py_modules')),
  };
}

/** setup.py is never run, so only literal arguments are seen. */
function setupScriptLayout(script: string): Layout {
  const text = script.replace(/^[ \t]*#.*/gm, '');
  const mapping = /\bpackage_dir["']?\s*[=:]\s*\{([^}]*)\}/.exec(text)?.[1] ?? '';
  const named = [...mapping.matchAll(/["']([\w.]*)["']\s*:\s*["']([^"']*)["']/g)];
  const searched = [...text.matchAll(/\bfind_(?:namespace_)?packages\(\s*(?:[^()]*?\bwhere\s*=\s*)?["']([^"']*)["']/g)];
  return {
    packageFolders: [
      ...named.map(([, name = '', folder = '']) => [name, folder] as const),
      ...holdingPackages(searched.flatMap((match) => match[1] ?? [])),
    ],
    testFolders: [],
    modules: wordsOf(/\bpy_modules\s*=\s*\[([^\]]*)\]/.exec(text)?.[1] ?? ''),
  };
}

function readLayout(host: ModuleHost, path: string): Layout {
  const text = host.readText(path) ?? '';
  if (path.endsWith('.py')) return setupScriptLayout(text);
  if (!path.endsWith('.toml')) return iniLayout(text);
  try {
    return pyprojectLayout(parseToml(text));
  } catch (error) {
    host.warn(`${path}: ${reasonOf(error)}; some imports may not resolve until it is fixed`);
    return pyprojectLayout({});
  }
}

function rootOf(name: string, folder: string): ImportRoot[] {
  if (isOutsideRoot(folder)) return [];
  if (name === '') return [{ folder }];
  const tail = `/${name.replaceAll('.', '/')}`;
  if (`/${folder}`.endsWith(tail)) return [{ folder: `/${folder}`.slice(1, -tail.length) }];
  return name.includes('.') ? [] : [{ folder, packageName: name }];
}

export function readProject(host: ModuleHost, folder: string): Project | undefined {
  const present = (names: readonly string[]): string[] =>
    names.map((name) => childPath(folder, name)).filter((path) => host.hasFile(path));
  const manifests = present([...PROJECT_MANIFESTS, 'pytest.ini', 'tox.ini']);
  if (manifests.length === 0) return undefined;
  // Inside a package, `setup.py` is an ordinary module.
  if (manifests.length === 1 && present(['setup.py', '__init__.py']).length === 2 && folder !== '') return undefined;
  const layouts = manifests.map((path) => readLayout(host, path));
  const declared = layouts.flatMap((layout) => layout.packageFolders);
  const usual = holdingPackages(host.hasFolder(childPath(folder, 'src')) ? ['src', '.'] : ['.']);
  const names = [baseNameOf(folder), ...layouts.flatMap((layout) => layout.modules)];
  return {
    folder,
    roots: [...declared, ...usual].flatMap(([name, written]) => rootOf(name, joinPath(folder, written))),
    testRoots: layouts.flatMap((layout) => layout.testFolders).flatMap((path) => rootOf('', joinPath(folder, path))),
    modules: names.map((name) => name.replaceAll('-', '_')),
  };
}
