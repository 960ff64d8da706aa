/** The keys of a contract that list symbols, each written `module:symbol`. */
export const CONTRACT_ROLES = [
  'symbols',
  'version_constants',
  'persistence',
  'serialization',
  'deserialization',
  'store_api',
] as const;

export type ContractRole = (typeof CONTRACT_ROLES)[number];

/** A format or an API that others rely on. */
export interface Contract extends Readonly<Record<ContractRole, readonly string[]>> {
  readonly name: string;
  /** Patterns of the files that hold it to its promise. */
  readonly tests: readonly string[];
}

/** Takes security findings out of the score for a while. It has a rule, and may be narrowed to a place. */
export interface Suppression {
  /** A rule's id, or an advisory's. */
  readonly rule: string;
  readonly paths: readonly string[];
  readonly symbol: string | undefined;
  readonly reason: string;
  /** Its last day, as `2027-01-31`. */
  readonly expires: string;
}

/** The keys under `architecture` that hold patterns of files. */
export const RECORD_PATTERN_KEYS = ['decisions', 'standards', 'rfcs', 'overviews', 'ignore'] as const;

/** Where architecture records are, beside the usual places. */
export interface ArchitectureSettings extends Readonly<
  Record<(typeof RECORD_PATTERN_KEYS)[number], readonly string[]>
> {
  /** Of a decision or standard that states none. */
  readonly defaultStatus: string | undefined;
}

export interface FileSelection {
  /** When not empty, only source that matches is indexed. */
  readonly include: readonly string[];
  readonly exclude: readonly string[];
}

export interface WorkspaceConfig extends FileSelection {
  /** From a repository's settings on a team server. A file must pass this too. */
  readonly narrowedTo?: FileSelection;
  readonly generated: readonly string[];
  readonly vendored: readonly string[];
  readonly maxFileBytes: number;
  /** The target that Go's build constraints are judged against. */
  readonly build: { readonly os: string; readonly arch: string; readonly tags: readonly string[] };
  /** Further folders that absolute Python imports start from, as workspace paths. */
  readonly importRoots: readonly string[];
  readonly contracts?: readonly Contract[];
}

export const CONFIG_FILE = '.sextant.yaml';

export const DEFAULT_CONFIG: WorkspaceConfig = {
  include: [],
  exclude: [],
  generated: [],
  vendored: [],
  maxFileBytes: 4 * 1024 * 1024,
  build: { os: 'linux', arch: 'amd64', tags: [] },
  importRoots: [],
};
