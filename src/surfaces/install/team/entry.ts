/** Reads and writes an entry that uses a team server. Invariant: it names the variable that holds a key, and never a key. */
import { InputError } from '../../../workspace/input-error.js';
import { mcpPathFor, PARENT_SESSION_HEADER, SESSION_HEADER } from '../../remote/agent-access.js';
import type { Client, RemoteShape } from '../client.js';
import { entryFor, localEntryOf, tuningFor, valuesOf, type ServerFlags } from '../entry.js';
import { isTable, type Table } from '../formats/format.js';
import type { Installation } from '../installation.js';

export interface TeamEntry {
  /** As the entry has it, which may be anything. */
  readonly server: string;
  readonly isBridge: boolean;
  readonly toolsets: readonly string[];
  readonly repo?: string | undefined;
}

const BRIDGE = 'bridge';
const KEY_VARIABLE = 'SEXTANT_MCP_TOKEN';
const HEADER_VARIABLES = {
  [SESSION_HEADER]: 'SEXTANT_SESSION_ID',
  [PARENT_SESSION_HEADER]: 'SEXTANT_PARENT_SESSION_ID',
};
export const LAUNCHER_NOTE = `Whatever starts it must register each chat's id and set ${KEY_VARIABLE}, ${Object.values(HEADER_VARIABLES).join(' and ')}.`;
const KEYS_OF_A_PROGRAM = ['type', 'command', 'args', 'env', 'environment', 'env_vars', 'cwd'];
const BRIDGE_FLAGS = ['--server', '--toolsets', '--repo', '--worktree', '--root'];

function listIn(values: readonly string[]): string[] {
  return values.flatMap((list) => list.split(',')).filter((name) => name !== '' && name !== 'core');
}

/** Undefined for any other entry, another remote one included. */
export function teamEntryOf(entry: unknown): TeamEntry | undefined {
  if (!isTable(entry)) return undefined;
  const flags = localEntryOf(entry)?.flags;
  if (flags) {
    const [server, repo] = [valuesOf(flags, '--server').at(-1), valuesOf(flags, '--repo').at(-1)];
    if (server === undefined || !flags.includes(BRIDGE)) return undefined;
    return { server, repo, isBridge: true, toolsets: listIn(valuesOf(flags, '--toolsets')) };
  }
  const address = entry.url ?? entry.httpUrl ?? entry.serverUrl;
  const isOurs = [entry.headers, entry.env_http_headers].some((each) => isTable(each) && SESSION_HEADER in each);
  if (!isOurs || typeof address !== 'string') return undefined;
  const [server = '', query] = address.split('?');
  const toolsets = listIn(new URLSearchParams(query).getAll('toolsets'));
  return { server: server.replace(/\/mcp\/?$/, ''), isBridge: false, toolsets };
}

function bridgeEntry(client: Client, installation: Installation, changes: ServerFlags, old: Table): Table {
  const flags = localEntryOf(old)?.flags ?? [];
  // Those of a server on this machine would stop the bridge.
  const kept = flags.filter((word, at) => {
    const name = word.startsWith('--') ? word.replace(/=.*/s, '') : flags[at - 1];
    return word !== BRIDGE && name !== undefined && BRIDGE_FLAGS.includes(name);
  });
  const start = { command: installation.node, args: [installation.script, 'mcp', BRIDGE, ...kept] };
  const own = localEntryOf(old) || !teamEntryOf(old) ? old : {};
  return entryFor(client.entries.local, installation, changes, { ...own, ...start });
}

function remoteEntry(client: Client, shape: RemoteShape, address: string, old: Table): Table {
  const { type, urlKey = 'url', sending } = shape;
  const own = Object.entries({ ...tuningFor(client.entries.local, []), ...old });
  const sent = Object.entries(sending(KEY_VARIABLE, HEADER_VARIABLES)).map(([key, value]) => {
    const added = old[key];
    return [key, isTable(value) && isTable(added) ? { ...added, ...value } : value] as const;
  });
  return {
    ...(type && { type }),
    [urlKey]: address,
    ...Object.fromEntries(own.filter(([key]) => key !== urlKey && !KEYS_OF_A_PROGRAM.includes(key))),
    ...Object.fromEntries(sent),
  };
}

/** `old` is an entry of Sextant's of either kind, or empty. A flag that `changes` does not name stays as it is. */
export function teamEntryFor(
  client: Client,
  installation: Installation,
  server: string,
  changes: ServerFlags,
  old: Table,
): Table {
  const shape = client.entries.team;
  const [idle] = Object.entries(changes).find(([name, value]) => value && !BRIDGE_FLAGS.includes(name)) ?? [];
  if (!shape || idle !== undefined)
    throw new InputError(
      'bad_file',
      `uses a team server, and only --reset makes that a local one${idle ? ` for ${idle}` : ''}`,
    );
  if (shape === BRIDGE) return bridgeEntry(client, installation, { '--server': server, ...changes }, old);
  const chosen = changes['--toolsets'];
  const before = teamEntryOf(old)?.toolsets ?? listIn(valuesOf(localEntryOf(old)?.flags ?? [], '--toolsets'));
  const toolsets = chosen === undefined ? before : listIn(typeof chosen === 'string' ? [chosen] : []);
  return remoteEntry(client, shape, server + mcpPathFor(toolsets), old);
}
