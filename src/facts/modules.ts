/**
 * The contract between the linker and a language's module resolution.
 *
 * Invariant: a resolver learns about the repository only through its `ModuleHost`, and keeps results only through
 * `memoize`. The host records each probe, misses included, which is how an edit finds the files it must relink.
 * Paths are relative to the root, with `/` as the separator; the root folder is the empty string.
 */
import type { ImportForm } from './module-outline.js';

/** The little that module resolution may know about a source file without loading its facts. */
export interface FileHeader {
  /** The package that the file says it belongs to, in languages where files say so. Otherwise empty. */
  readonly packageName: string;
  /** The condition under which the file is compiled, in the language's own syntax. Empty means always. */
  readonly buildCondition: string;
  /** Names that the file makes visible everywhere without an import. */
  readonly globalNames: readonly string[];
  /** The modules in other files that it declares as its own, in a form that its language's resolver reads. */
  readonly submodules?: readonly string[];
}

/** Among `globalNames`, stands for a member that the file adds to a type that a dependency declares. */
export function augmentationName(member: string): string {
  return `.${member}`;
}

/** Among `globalNames`, says that the file declares something in this namespace or in one inside it. */
export function namespaceMarker(namespace: string): string {
  return `${namespace}.`;
}

/** Among `globalNames`, says that the file declares something directly in this namespace. */
export function holderMarker(namespace: string): string {
  return `${namespace}..`;
}

/** Only whether any file has a marker matters, not which. */
export function isMarker(globalName: string): boolean {
  return globalName.endsWith('.');
}

export interface ResolutionSettings {
  /** The platform that build conditions are evaluated for. */
  readonly build: { readonly os: string; readonly arch: string; readonly tags: readonly string[] };
  /** Extra folders that absolute imports start from. */
  readonly importRoots: readonly string[];
}

export interface ModuleHost {
  readonly settings: ResolutionSettings;
  /** The name of the root folder itself, for a root that is a package. */
  readonly rootName: string;
  hasFile(path: string): boolean;
  /** Whether any file lies in or below the folder. */
  hasFolder(folder: string): boolean;
  /** The paths of the files directly in a folder, sorted. */
  filesIn(folder: string): readonly string[];
  /** The paths of all files with this base name, sorted. */
  filesNamed(name: string): readonly string[];
  /** The text of a manifest or configuration file. */
  readText(path: string): string | undefined;
  /** Undefined for a file that is not indexed source. */
  headerOf(path: string): FileHeader | undefined;
  /** Reports a problem that does not stop indexing, as one line that starts with the file at fault. */
  warn(message: string): void;
  /** Caches a function by its key. A cached result replays the probes and warnings that produced it. */
  memoize<T>(compute: (key: string) => T): (key: string) => T;
}

/** A module of the repository. Resolvers return the same object for the same module where they can. */
export interface LocalModule {
  /** The files whose exports make up the module. Empty for a bare folder of modules. */
  readonly files: readonly string[];
  /** Folders that hold its submodules, in languages where a submodule is a member of its package. */
  readonly folders?: readonly string[];
  /** For a module that is written inside a file: the names that lead to it from the file's own. */
  readonly inside?: readonly string[];
}

/**
 * - `external`: a dependency or the standard library.
 * - `standard`: a standard module that the language's prelude describes.
 * - `missing`: the specifier points into the repository, and nothing is there.
 */
export type ModuleResolution = LocalModule | 'external' | 'standard' | 'missing';

/** How a module is asked for, in languages where that selects between entry points. */
export type ImportStyle = 'import' | 'require';

/** What tracing may ask beyond the `ModuleHost`. None of it is recorded, so none of it may decide an edge. */
export interface Surroundings {
  /** At any depth, sorted. */
  filesBelow(folder: string): readonly string[];
  /** Where a folder on disk really is, from the root, with its links followed. Undefined when there is none. */
  realFolder(path: string): string | undefined;
}

/** A specifier that names a file, not a package: where that file would be. A path may be absolute or lead outside the root. */
export interface Sought {
  readonly paths: readonly string[];
}

/** Whether a file is the other, or opens it through any number of `openedModules`. */
export type Reaches = (from: string, path: string) => boolean;

export interface ModuleResolver {
  resolve(specifier: string, importer: string, style: ImportStyle): ModuleResolution;
  /** As `resolve`, for the module graph: it follows what linking has no use for, and says where a lost file would be. */
  trace?(specifier: string, importer: string, form: ImportForm, around: Surroundings): ModuleResolution | Sought;
  /** The submodule that `module.name` means when the module does not declare the name. */
  submodule?(module: LocalModule, name: string): LocalModule | undefined;
  /** The files, this one included, whose top-level names this file sees without importing them. */
  packageOf?(path: string): LocalModule;
  /** The files that may declare methods for this file's types: its package, with the package's tests. */
  methodScopeOf?(path: string): LocalModule;
  /** Of the files that declare the qualified `name`, those that the file `from` can mean. Without it, all. */
  visibleAmong?(paths: readonly string[], from: string, name: string, reaches: Reaches): readonly string[];
  /** Of several files that define what `announcer` has a prototype of, those that `from` can mean, the likeliest last. */
  definersAmong?(paths: readonly string[], from: string, announcer: string, reaches: Reaches): readonly string[];

  /** The full names of the namespaces and types that the build's settings open in a file. */
  openedByBuild?(path: string): readonly string[];
}
