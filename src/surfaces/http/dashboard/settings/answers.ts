/** What the routes of the user's settings answer. Invariant: none holds a secret. A browser loads this too. */
export const SETTINGS_PATH = '/api/v1/settings';

export interface LocalRepository {
  readonly name: string;
  readonly folder: string;
  /** False for the folder in which the server was started, until it is added. */
  readonly registered: boolean;
  readonly default: boolean;
  /** Null when its folder or its `.sextant.yaml` cannot be read. */
  readonly patterns: { readonly include: readonly string[]; readonly exclude: readonly string[] } | null;
  readonly status: 'pending' | 'indexing' | 'indexed' | 'stopping' | 'stopped' | 'error';
  readonly progress?: { readonly phase: string; readonly done: number; readonly total: number } | undefined;
  readonly model?: string | undefined;
  readonly chunks?: number | undefined;
  readonly embedded?: number | undefined;
  readonly refused?: number | undefined;
  readonly error?: string | undefined;
}

export interface ShownModel {
  /** As `sextant config` takes it. */
  readonly model: string;
  /** As it was set, with its query hidden. */
  readonly url: string | undefined;
  readonly api_key_env: string | undefined;
  /** The origin that text is sent to. Null for a model that Sextant runs itself. */
  readonly endpoint: string | null;
}

export interface ModelSettings {
  readonly embedding: (ShownModel & { readonly dimensions: number | undefined }) | null;
  readonly llm:
    | (ShownModel & {
        readonly local: boolean | undefined;
        readonly is_local: boolean;
        readonly context_tokens: number | undefined;
      })
    | null;
  /** Whether the package that runs local embedding models is installed. */
  readonly has_runtime: boolean;
}

export interface FolderSettings {
  readonly folders: readonly { readonly folder: string; readonly missing: boolean }[];
}

export interface DatabaseSettings {
  readonly is_set: boolean;
  /** The URL without its password and parameters. Null too when it cannot be read. */
  readonly location: string | null;
  /** Whether SEXTANT_DATABASE_URL decides, whatever is saved. */
  readonly from_environment: boolean;
}

export interface Verdict {
  readonly ok: boolean;
  readonly message: string;
}
