/**
 * The contract for finding the declarations of installed dependencies, which lie outside the file set.
 *
 * A dependency's path is absolute, with `/` as the separator and a leading `/` on every platform. A workspace path
 * never starts with `/`, so the two cannot be confused. Nothing of a dependency is run, and nothing enters the graph.
 */
import type { FileHeader, ModuleHost, ModuleResolver } from './modules.js';

export function isOutsideWorkspace(path: string): boolean {
  return path.startsWith('/');
}

export interface Disk {
  /** The workspace's root and the user's home, as dependency paths. */
  readonly root: string;
  readonly home: string;
  /** An environment variable, such as `VIRTUAL_ENV`. */
  variable(name: string): string | undefined;
  /**
   * Whether there is a folder that packages are installed into, such as `node_modules`. Ask this before looking
   * inside one: these are the only probes that are watched, so they are how an installation is noticed.
   */
  hasInstallFolder(folder: string): boolean;
  hasFile(path: string): boolean;
  hasFolder(folder: string): boolean;
  /** The names of the files and folders in a folder, sorted. */
  namesIn(folder: string): readonly string[];
  /** The path with its links followed, or the path itself when it does not exist. */
  realPath(path: string): string;
  readText(path: string): string | undefined;
  /** Parses the file, so ask only about those that a module is made of. */
  headerOf(path: string): FileHeader | undefined;
}

/**
 * Resolves what the workspace's resolver calls `external`, and every import of a dependency's own files.
 * Its answer is `external` wherever nothing is installed.
 */
export type DependencyResolverFactory = (workspace: ModuleHost, disk: Disk) => ModuleResolver;
