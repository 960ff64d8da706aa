/** The workspace as module resolution wants it, for one state of its files. It records no reads. */
import { realpathSync, statSync } from 'node:fs';
import { basename, relative, resolve, sep } from 'node:path';
import type { FileHeader, ModuleHost, ResolutionSettings, Surroundings } from '../../facts/modules.js';
import type { Snapshot } from '../../graph/snapshot.js';
import type { Project } from '../../indexer/derived/project.js';
import type { Entry } from '../../indexer/entry.js';
import { FileTree } from '../../indexer/file-tree.js';
import { dialectOf } from '../../languages/index.js';
import { folderOf, pathWithin } from '../../workspace/paths.js';
import { readText } from '../../workspace/source-text.js';
import { tenantOf } from '../tenant.js';

export function memoized<Value>(compute: (key: string) => Value): (key: string) => Value {
  const known = new Map<string, Value>();
  return (key) => (known.has(key) ? known : known.set(key, compute(key))).get(key) as Value;
}

export class WorkspaceHost implements ModuleHost, Surroundings {
  readonly settings: ResolutionSettings;
  readonly rootName: string;
  readonly memoize = memoized;
  readonly #root: string;
  readonly #isConfined: boolean;
  readonly #entries: ReadonlyMap<string, Entry>;
  readonly #tree = new FileTree();
  #sorted: readonly string[] | undefined;

  /** The `deleted` files count as present, so that the imports which named them still lead there. */
  constructor(
    project: Project,
    private readonly snapshot: Snapshot,
    private readonly deleted: ReadonlySet<string>,
  ) {
    const { entries, config } = project.view();
    this.settings = config;
    this.rootName = basename(project.root);
    this.#root = project.root;
    this.#isConfined = tenantOf(project) !== undefined;
    // The indexer changes its own map at the next refresh.
    this.#entries = new Map(entries);
    for (const path of [...entries.keys(), ...deleted]) this.#tree.change(path, 'add');
  }

  hasFile(path: string): boolean {
    return this.#entries.has(path) || this.deleted.has(path);
  }

  hasFolder(folder: string): boolean {
    return this.#tree.hasFolder(folder);
  }

  filesIn(folder: string): readonly string[] {
    return this.#tree.byFolder.get(folder);
  }

  filesNamed(name: string): readonly string[] {
    return this.#tree.byName.get(name);
  }

  readonly filesBelow = memoized((folder): readonly string[] => {
    this.#sorted ??= [...this.#entries.keys(), ...this.deleted].sort();
    return folder === '' ? this.#sorted : this.#sorted.filter((path) => path.startsWith(`${folder}/`));
  });

  readText(path: string): string | undefined {
    return this.#entries.has(path) ? readText(this.#root, path) : undefined;
  }

  /** Source that is deleted or not read is taken to be of its neighbours' package. */
  headerOf(path: string): FileHeader | undefined {
    const own = this.snapshot.files.get(path)?.info.header;
    const language = own || !this.hasFile(path) ? undefined : dialectOf(path, () => undefined)?.language;
    if (!language) return own;
    const folder = folderOf(path);
    const neighbours = this.filesIn(folder)
      .flatMap((each) => this.snapshot.files.get(each)?.info ?? [])
      .filter(({ family }) => family === language.name);
    const model = neighbours.find(({ isTest }) => !isTest)?.header.packageName;
    const guess = language.rules.guessPackageName?.(folder || this.rootName) ?? '';
    return { packageName: model ?? guess, buildCondition: '', globalNames: [] };
  }

  /** The linker has reported the problems of manifests already. */
  warn(): void {}

  isLinkToOutside(path: string): boolean {
    return this.#entries.get(path)?.skipped === 'link-outside-root';
  }

  readonly realFolder = memoized((path) => this.#onDisk(path, true));

  /**
   * What is on disk at a path, whether or not the workspace lists it: its real path from the root, spelled as the
   * file system spells it. A path that ends in `/` asks for a folder. Nothing is opened.
   */
  realPath(path: string): string | undefined {
    return this.#onDisk(path, path.endsWith('/'));
  }

  #onDisk(path: string, isFolder: boolean): string | undefined {
    try {
      const absolute = resolve(this.#root, path);
      if (this.#isConfined && pathWithin(this.#root, absolute) === undefined) return undefined;
      if (statSync(absolute, { throwIfNoEntry: false })?.isDirectory() !== isFolder) return undefined;
      return relative(realpathSync.native(this.#root), realpathSync.native(absolute)).replaceAll(sep, '/');
    } catch {
      return undefined;
    }
  }
}
