/** Which files a tool is for, where it runs, and which copy of it. Nothing here runs anything. */
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { childOf, folderOf } from '../../../workspace/paths.js';
import { foldersAbove, isExecutable, programsInEnvironment, programsOnPath } from '../../installed.js';
import type { Launch } from '../../program.js';
import type { CheckedWorkspace, Checker } from '../checker.js';

/** A folder of the workspace. */
export interface Folder {
  readonly path: string;
  readonly absolute: string;
  /** Whether it has a file of one of these names. */
  has(...names: string[]): boolean;
  /** Empty for a file that it does not have. */
  textOf(name: string): string;
  /** Itself, and then each one above it up to the root. */
  upwards(): Folder[];
}

export interface Command {
  readonly command: string;
  readonly args: readonly string[];
  /** The file to show, where `command` is only its interpreter. */
  readonly program?: string;
}

export interface Tool {
  readonly name: string;
  /** The paths of the kind that it reads. */
  readonly files: RegExp;
  /** Whether this folder shows that the project uses it. It runs in the nearest such one; without this, in the root. */
  isSetUpIn?(folder: Folder): boolean;
  readonly find: (folder: Folder) => Command | undefined;
  /** The command that adds it. */
  readonly install: string;
  env?(folder: Folder): NodeJS.ProcessEnv;
}

export function folderIn(workspace: CheckedWorkspace, path: string): Folder {
  const has = (name: string): boolean => workspace.has(childOf(path, name));
  const folder: Folder = {
    path,
    absolute: join(workspace.root, path),
    has: (...names) => names.some(has),
    textOf: (name) => (has(name) ? (workspace.textOf(childOf(path, name)) ?? '') : ''),
    upwards: () => (path === '' ? [folder] : [folder, ...folderIn(workspace, folderOf(path)).upwards()]),
  };
  return folder;
}

/** A tool in one workspace. */
export class Placement {
  readonly #nearest = new Map<string, Folder | undefined>();

  constructor(
    private readonly tool: Tool,
    private readonly workspace: CheckedWorkspace,
  ) {}

  /** Where it runs for this file, if the project wants it to. */
  folderFor(path: string): Folder | undefined {
    return this.tool.files.test(path) ? this.#nearestTo(this.tool.isSetUpIn ? folderOf(path) : '') : undefined;
  }

  /** A package of a monorepo may have the only copy, so the folders of the files asked about so far count too. */
  locate(): ReturnType<Checker['locate']> {
    for (const folder of new Set([...this.#nearest.values(), folderIn(this.workspace, '')])) {
      const found = folder && this.tool.find(folder);
      if (found) return { program: found.program ?? found.command };
    }
    return { missing: this.#missing('') };
  }

  launch(folder: Folder, args: readonly string[], find = this.tool.find): Launch {
    const found = find(folder);
    if (!found) throw new Error(this.#missing(folder.path));
    const { FORCE_COLOR: _forced, ...inherited } = process.env;
    const env = { ...inherited, NO_COLOR: '1', PWD: folder.absolute, ...this.tool.env?.(folder) };
    return { command: found.command, args: [...found.args, ...args], cwd: folder.absolute, env };
  }

  #missing(folder: string): string {
    return `${this.tool.name} is not installed${folder && ` for ${folder}`}: ${this.tool.install}`;
  }

  #nearestTo(path: string): Folder | undefined {
    if (!this.#nearest.has(path)) {
      const folder = folderIn(this.workspace, path);
      const isSetUp = this.tool.isSetUpIn?.(folder) ?? true;
      this.#nearest.set(path, isSetUp ? folder : path === '' ? undefined : this.#nearestTo(folderOf(path)));
    }
    return this.#nearest.get(path);
  }
}

/** The path from a folder to a file below it, in a form that no tool takes for an option. */
export function argumentFor(folder: Folder, path: string): string {
  return `./${folder.path === '' ? path : path.slice(folder.path.length + 1)}`;
}

/** The absolute paths of the files of this name in the folder and above it, the nearest last. */
export function filesAbove(folder: Folder, name: string): string[] {
  return folder
    .upwards()
    .filter((above) => above.has(name))
    .map((above) => join(above.absolute, name))
    .reverse();
}

function firstOf(files: readonly string[]): Command | undefined {
  const command = files.find(isExecutable);
  return command === undefined ? undefined : { command, args: [] };
}

export function onPath(...names: string[]): () => Command | undefined {
  return () => firstOf(names.flatMap(programsOnPath));
}

/** On Windows the commands of `.bin` are batch files, which cannot be given every file's name. */
function scriptOf(packageFolder: string, name: string): Command | undefined {
  try {
    const manifest = readFileSync(join(packageFolder, 'package.json'), 'utf8');
    const { bin } = JSON.parse(manifest) as { bin: string | Record<string, string> };
    const program = join(packageFolder, typeof bin === 'string' ? bin : (bin[name] ?? name));
    return existsSync(program) ? { command: process.execPath, args: [program], program } : undefined;
  } catch {
    return undefined;
  }
}

export function fromNpm(name: string, packageName = name): Tool['find'] {
  return (folder) => {
    for (const above of foldersAbove(folder.absolute)) {
      const modules = join(above, 'node_modules');
      const found =
        process.platform === 'win32'
          ? scriptOf(join(modules, packageName), name)
          : firstOf([join(modules, '.bin', name)]);
      if (found) return found;
    }
    return onPath(name)();
  };
}

export function fromPython(name: string): Tool['find'] {
  const copiesIn = (folder: Folder): string[] =>
    ['.venv', 'venv'].flatMap((venv) => programsInEnvironment(join(folder.absolute, venv), name));
  return (folder) => firstOf(folder.upwards().flatMap(copiesIn)) ?? onPath(name)();
}

export function fromBundler(name: string): Tool['find'] {
  const locked = new RegExp(`^ {4}${name} \\(`, 'm');
  return (folder) => {
    // A lock file may be left out of the file set, as machine-made.
    const lock = folder
      .upwards()
      .map((above) => join(above.absolute, 'Gemfile.lock'))
      .find(existsSync);
    const bundle = lock !== undefined && locked.test(readFileSync(lock, 'utf8')) ? onPath('bundle')() : undefined;
    return bundle ? { ...bundle, args: ['exec', name] } : onPath(name)();
  };
}
