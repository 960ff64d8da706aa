/**
 * The team server that a client's hooks use: the one that its own MCP entry names.
 *
 * Invariant: a project's file is the repository's word, so only the key that the user saved for that very server is sent.
 */
import type { TeamChat } from '../../app/hooks/team-chat.js';
import { InputError } from '../../workspace/input-error.js';
import { CLIENTS } from '../install/clients.js';
import { readTextFile } from '../install/formats/text-file.js';
import { Machine } from '../install/machine.js';
import { ownersAt } from '../install/places.js';
import { entryIn, filesWithEntry, presenceOf } from '../install/server-files.js';
import { teamEntryOf, type TeamEntry } from '../install/team/entry.js';
import { inChat, registerChat, savedKeyFor } from './agent-access.js';
import { checkoutAt, routeOf } from './checkout.js';
import { Connection, serverUrlOf } from './connection.js';

// A chat's start waits for this at most twice.
const LIMIT_MS = 3000;

/** A project's entry hides the user's. */
function entryUsedAt(root: string, id: string): TeamEntry | undefined {
  const [client, machine] = [CLIENTS.find((each) => each.id === id), new Machine()];
  if (!client) return undefined;
  const path = ownersAt(root)
    .toSorted((a, b) => Number(a.scope === 'user') - Number(b.scope === 'user'))
    .flatMap((owner) => filesWithEntry(client, owner, machine))
    .find((each) => presenceOf(client, each) === 'there');
  return path === undefined ? undefined : teamEntryOf(entryIn(client, readTextFile(path).text));
}

export function teamChatOf(root: string, client: string, chat: string): TeamChat | undefined {
  const entry = entryUsedAt(root, client);
  if (!entry) return undefined;
  const open = async (): Promise<Connection> => {
    const server = serverUrlOf(entry.server);
    const key = savedKeyFor(server);
    if (key === undefined) throw new InputError('bad_setting', `There is no key for ${server}.`);
    const connection = new Connection(server, key, { ...inChat(chat), 'User-Agent': `${client} hook` });
    await registerChat(connection, chat, { signal: AbortSignal.timeout(LIMIT_MS) });
    return connection;
  };
  let opened: Promise<Connection> | undefined;
  const ask = async <Answer>(method: string, rest: string, body?: object): Promise<Answer> => {
    const [connection, checkout] = await Promise.all([(opened ??= open()), checkoutAt(root, entry.repo)]);
    return connection.ask<Answer>(method, routeOf(checkout, rest), { body, signal: AbortSignal.timeout(LIMIT_MS) });
  };
  return {
    async register() {
      await (opened ??= open());
    },
    facts: (limit) => ask('GET', `session-memory?limit=${limit}`),
    offload: (turns) => ask('POST', 'session-memory/offload', { turns, source: 'compaction' }),
  };
}
