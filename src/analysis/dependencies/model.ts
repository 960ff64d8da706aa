/** What a repository depends on, as its lock files resolve it. Invariant: no package manager is run to learn it. */

/** Spelled as OSV spells them. */
export type Ecosystem = 'npm' | 'PyPI' | 'Go' | 'crates.io' | 'Packagist' | 'RubyGems' | 'NuGet' | 'Maven';

/** One version of one package in one lock file. The members of a workspace are not dependencies. */
export interface Dependency {
  readonly ecosystem: Ecosystem;
  /** As published, never an alias. Python's are normalised, and Maven's are `group:artifact`. */
  readonly name: string;
  /** As locked, so a Go module's begins with `v`. Undefined where nothing pins it. */
  readonly version: string | undefined;
  readonly file: string;
  readonly isDirect: boolean;
  /** Needed only to develop, build or test. */
  readonly isDev: boolean;
  /** False for a git repository, a folder or an archive, whose name and version may mean something else in a registry. */
  readonly isFromRegistry: boolean;
  /** May hold cycles. Empty where the format records no graph. */
  readonly dependsOn: readonly Dependency[];
  /** As the lock file states it. */
  readonly license?: string;
}

export interface InventoryProblem {
  readonly path: string;
  readonly reason: string;
}

export interface Inventory {
  /** By file, name and version. */
  readonly dependencies: readonly Dependency[];
  /** The lock files that were read. */
  readonly files: readonly string[];
  /** What the list lacks, and why. */
  readonly problems: readonly InventoryProblem[];
}
