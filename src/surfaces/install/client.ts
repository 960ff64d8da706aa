/** What Sextant knows about an MCP client. Invariant: no code outside the table asks for a client by name. */
import type { Format, KeyPath, Table } from './formats/format.js';
import type { JsonDialect } from './formats/jsonc.js';
import type { Machine } from './machine.js';

export type Scope = 'user' | 'project';

/** One kind of a client's files. Of several names, the first is created if none exists. */
export interface SettingsFiles {
  readonly format: Format;
  /** The table of the file that this kind of setting lives in. */
  readonly key: KeyPath;
  readonly user: (machine: Machine, folder: string) => readonly string[];
  /** From the project's root. */
  readonly project: readonly string[];
  /** What the client's own JSON reader takes, where that is known to be less than Sextant's does. */
  readonly dialect?: JsonDialect;
}

/** How a client spells an entry that starts a program. */
export interface LocalShape {
  readonly type?: string;
  /** Whether `command` is one array that includes the arguments. */
  readonly isOneArray?: boolean;
  /** The key of its environment variables, if that is not `env`. */
  readonly envKey?: string;
  /** Settings that suit the served toolsets. A value that the user has changed stays. */
  readonly tuning?: (toolsets: readonly string[]) => Table;
}

/** How a client spells an entry for a server that it reaches over HTTP. */
export interface RemoteShape {
  readonly type?: string;
  /** The key of its address, if that is not `url`. */
  readonly urlKey?: string;
  /** The settings that make it send a key and headers from the environment variables that are named. */
  readonly sending: (keyVariable: string, headerVariables: Readonly<Record<string, string>>) => Table;
}

/**
 * How a server learns which project is open: it is started there, the client expands a variable in its arguments, or
 * it does not.
 */
export type RootSource = 'working-folder' | { readonly variable: string } | 'none';

export interface Client {
  /** As `--only` spells it. */
  readonly id: string;
  readonly title: string;
  readonly aliases?: readonly string[];
  /** Its folder of settings. That, or one of its programs on the PATH, shows that it is installed. */
  readonly folder: (machine: Machine) => string;
  readonly programs: readonly string[];
  readonly files: { readonly servers: SettingsFiles };
  /** `team` is `bridge` for a client that tells the programs it starts the chat's id. Without it there is no way. */
  readonly entries: { readonly local: LocalShape; readonly team?: RemoteShape | 'bridge' };
  /** For an entry in the user's file, and in a project's. The default is the working folder. */
  readonly root?: Partial<Record<Scope, RootSource>>;
  /** Servers that the user's file holds for one project, which outrank all others, and the command that drops ours. */
  readonly perProject?: { readonly key: (root: string) => KeyPath; readonly removal: string };
  /** What the user must still do before the client uses a new entry. */
  readonly consent?: Partial<Record<Scope, string>>;
}
