/** Which program each file is checked in: that of the nearest configuration that lists it, or one made for the rest. */
import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type * as Api from 'typescript/sync';
import type { FileQuestions } from '../compiler.js';
import { foldersAbove } from '../installed.js';

const CONFIG_NAMES = ['tsconfig.json', 'jsconfig.json'];
// Scripts without an extension are indexed, and no program can hold them.
const SOURCE_NAME = /\.[cm]?[jt]sx?$/;

interface Config {
  readonly files: ReadonlySet<string>;
  readonly references: readonly string[];
}

class Configs {
  readonly #parsed = new Map<string, Config | undefined>();
  readonly #above = new Map<string, readonly string[]>();

  constructor(private readonly session: Api.API) {}

  ownerOf(file: string): string | undefined {
    return this.#candidates(dirname(file)).find((config) => this.#read(config)?.files.has(file));
  }

  /** Nearest first, each followed by the projects that it refers to. */
  #candidates(folder: string): readonly string[] {
    let candidates = this.#above.get(folder);
    if (candidates) return candidates;
    const found = new Set<string>();
    const add = (config: string): void => {
      const parsed = found.has(config) ? undefined : this.#read(config);
      if (!parsed) return;
      found.add(config);
      parsed.references.forEach(add);
    };
    for (const each of foldersAbove(folder)) for (const name of CONFIG_NAMES) add(join(each, name));
    this.#above.set(folder, (candidates = [...found]));
    return candidates;
  }

  #read(config: string): Config | undefined {
    if (!this.#parsed.has(config)) this.#parsed.set(config, existsSync(config) ? this.#parse(config) : undefined);
    return this.#parsed.get(config);
  }

  #parse(config: string): Config | undefined {
    try {
      const { fileNames, projectReferences } = this.session.parseConfigFile(config);
      return {
        files: new Set(fileNames.map((name) => resolve(name))),
        references: (projectReferences ?? []).map(({ path }) =>
          path.endsWith('.json') ? resolve(path) : resolve(path, 'tsconfig.json'),
        ),
      };
    } catch {
      // The files of a configuration that cannot be read are checked with the defaults.
      return undefined;
    }
  }
}

function defaultOptions({ JsxEmit, ModuleKind, ScriptTarget }: typeof Api): Api.RawCompilerOptions {
  return {
    allowJs: true,
    checkJs: true,
    noEmit: true,
    strict: true,
    allowImportingTsExtensions: true,
    jsx: JsxEmit.Preserve,
    module: ModuleKind.Preserve,
    target: ScriptTarget.ESNext,
    types: ['*'],
  };
}

/** One project at a time, so that a monorepo takes the memory of its largest. */
export function* projectsFor(
  api: typeof Api,
  session: Api.API,
  root: string,
  sources: readonly string[],
  questions: readonly FileQuestions[],
): Generator<{ project: Api.Project; files: readonly FileQuestions[] }> {
  const configs = new Configs(session);
  const groups = new Map<string | undefined, FileQuestions[]>();
  for (const file of questions.filter(({ path }) => SOURCE_NAME.test(path))) {
    const owner = configs.ownerOf(join(root, file.path));
    if (!groups.get(owner)?.push(file)) groups.set(owner, [file]);
  }
  // Files that are not asked about belong too: they may declare globals.
  const looseFiles = (): string[] =>
    sources.map((path) => join(root, path)).filter((file) => SOURCE_NAME.test(file) && !configs.ownerOf(file));
  for (const [config, files] of groups) {
    const snapshot =
      config === undefined
        ? session.createSnapshot({
            createPrograms: [{ rootFiles: looseFiles(), compilerOptions: defaultOptions(api) }],
          })
        : session.createSnapshot({ openProjects: [config] });
    const project =
      config === undefined
        ? snapshot.operation.createdPrograms?.[0]?.getProject()
        : snapshot.getConfiguredProject(config);
    if (project) yield { project, files };
    snapshot.dispose();
    session.clearSourceFileCache();
  }
}
