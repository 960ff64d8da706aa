/** What a Cargo.toml says about where crates are. */
import { parse as parseToml } from 'smol-toml';
import type { ModuleHost } from '../../../facts/modules.js';
import { folderOf } from '../../../workspace/paths.js';
import { listOf, reasonOf, stringOf, stringsOf, tableAt, type Table } from '../../common/manifest-values.js';
import { childPath, foldersUp, joinPath } from '../../common/module-paths.js';

export const MANIFEST = 'Cargo.toml';
const TARGET_KINDS = ['bin', 'test', 'example', 'bench'] as const;
const DEPENDENCY_TABLES = ['dependencies', 'dev-dependencies', 'build-dependencies'];

/** What finding crates needs of a `ModuleHost`. */
export type CrateHost = Pick<ModuleHost, 'hasFile' | 'readText' | 'headerOf' | 'filesIn' | 'warn' | 'memoize'>;

/** One that the manifest lists, other than the library. */
export interface Target {
  readonly kind: (typeof TARGET_KINDS)[number];
  readonly name: string;
  readonly path: string | undefined;
  readonly features: readonly string[];
}

export interface Package {
  readonly name: string;
  readonly folder: string;
  /** Its own folder, if it is in no workspace. */
  readonly workspaceFolder: string;
  readonly targets: readonly Target[];
  /** With all that they switch on. */
  readonly defaultFeatures: ReadonlySet<string>;
  /** As code spells it, and the root file, which may not exist. */
  readonly library: { readonly name: string; readonly path: string };
  /** The roots that the manifest names, and those that Cargo finds by their full path. */
  readonly roots: ReadonlySet<string>;
  /** Before 2018, the path of a `use` starts at the root of the crate. */
  readonly hasRootedPaths: boolean;
  /** The dependencies that are in the repository, by their key in the manifest. */
  readonly dependencies: readonly { readonly key: string; readonly folder: string; readonly isRenamed: boolean }[];
}

export function crateNameOf(packageName: string): string {
  return packageName.replaceAll('-', '_');
}

export class Manifests {
  readonly #tableIn: (folder: string) => Table | undefined;
  readonly packageIn: (folder: string) => Package | undefined;
  /** The package whose manifest is in the folder or nearest above it. */
  readonly packageAround: (folder: string) => Package | undefined;

  constructor(private readonly host: CrateHost) {
    this.#tableIn = host.memoize((folder) => this.#readTable(childPath(folder, MANIFEST)));
    this.packageIn = host.memoize((folder) => this.#readPackage(folder));
    this.packageAround = host.memoize(
      (folder) => this.packageIn(folder) ?? (folder === '' ? undefined : this.packageAround(folderOf(folder))),
    );
  }

  #readTable(path: string): Table | undefined {
    if (!this.host.hasFile(path)) return undefined;
    try {
      return parseToml(this.host.readText(path) ?? '');
    } catch (error) {
      this.host.warn(`${path}: ${reasonOf(error)}; paths into other crates may not resolve until it is fixed`);
      return undefined;
    }
  }

  #readPackage(folder: string): Package | undefined {
    const table = this.#tableIn(folder);
    const { name, edition, build, workspace } = tableAt(table, 'package');
    if (!table || typeof name !== 'string') return undefined;
    const lib = tableAt(table, 'lib');
    const library = {
      name: stringOf(lib.name) ?? crateNameOf(name),
      path: joinPath(folder, stringOf(lib.path) ?? 'src/lib.rs'),
    };
    const targets = TARGET_KINDS.flatMap((kind) =>
      listOf(table[kind]).map((each): Target => {
        const target = tableAt(each);
        const path = typeof target.path === 'string' ? joinPath(folder, target.path) : undefined;
        return { kind, name: stringOf(target.name) ?? name, path, features: stringsOf(target['required-features']) };
      }),
    );
    const defaultFeatures = new Set(['default']);
    for (const feature of defaultFeatures)
      for (const implied of stringsOf(tableAt(table, 'features')[feature])) defaultFeatures.add(implied);
    const roots = ['src/main.rs', stringOf(build) ?? 'build.rs'].map((path) => joinPath(folder, path));
    const workspaceFolder =
      typeof workspace === 'string'
        ? joinPath(folder, workspace)
        : (foldersUp(folder).find((each) => this.#tableIn(each)?.workspace !== undefined) ?? folder);
    return {
      name,
      folder,
      workspaceFolder,
      targets,
      defaultFeatures,
      library,
      roots: new Set([library.path, ...roots, ...targets.flatMap(({ path }) => path ?? [])]),
      hasRootedPaths: edition === undefined || edition === '2015',
      dependencies: this.#localDependencies(table, folder, workspaceFolder),
    };
  }

  #localDependencies(table: Table, folder: string, workspaceFolder: string): Package['dependencies'] {
    const workspace = this.#tableIn(workspaceFolder);
    const patches = Object.values(tableAt(workspace, 'patch'));
    const listed = [table, ...Object.values(tableAt(table, 'target'))].flatMap((holder) =>
      DEPENDENCY_TABLES.flatMap((kind) => Object.entries(tableAt(holder, kind))),
    );
    return listed.flatMap(([key, written]) => {
      const isInherited = tableAt(written).workspace === true;
      const entry = isInherited ? tableAt(workspace, 'workspace', 'dependencies', key) : tableAt(written);
      const renamed = stringOf(entry.package);
      const own = stringOf(entry.path);
      const path = own ?? patches.flatMap((patch) => stringOf(tableAt(patch, renamed ?? key).path) ?? [])[0];
      if (path === undefined) return [];
      const base = own === undefined || isInherited ? workspaceFolder : folder;
      return { key, folder: joinPath(base, path), isRenamed: renamed !== undefined };
    });
  }
}
