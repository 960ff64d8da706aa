/** Lends the log as a table like a team's audit log, so that the same queries add up both. */
import { createHmac, randomBytes } from 'node:crypto';
import * as z from 'zod';
import { queriesOver } from '../../records/dialect.js';
import { Database } from '../../storage/database.js';
import { callsIn, type Call, type Calls } from '../../team/audit/calls.js';
import type { KnownRepository } from '../../toolkit/tool.js';
import { InputError } from '../../workspace/input-error.js';
import { pathWithin } from '../../workspace/paths.js';
import { jsonIn } from '../../workspace/strings/json.js';
import type { Scope } from '../repositories/scope.js';
import type { CallLog } from './call-log.js';
import { firstKeptMs, Segments } from './segments.js';
import { isCallLogOn, type LoggedCall } from './writer.js';

export interface Reading {
  /** In milliseconds. The default is all that is kept. */
  readonly since?: number | undefined;
  /** Only this chat, which alone comes with its arguments. */
  readonly session?: string | undefined;
  readonly scope: Scope;
  /** Whether the reader is known to be the user. Any other sees the server's own calls and those inside its scope. */
  readonly seesAll: boolean;
  /** Whoever knows a chat's id can read its memory, so a server that others reach gives a digest in its place. */
  readonly hidesChatIds: boolean;
}

export interface Coverage {
  /** Later than was asked for when the log does not reach back so far. */
  readonly since: string;
  readonly is_complete: boolean;
  readonly is_recording: boolean;
  readonly is_limited: boolean;
}

const COLUMNS = [
  'id',
  'at',
  'session_id',
  'client',
  'operation',
  'repo',
  'outcome',
  'error_code',
  'duration_ms',
  'bytes',
  'arguments',
] as const satisfies readonly (keyof Call)[];
const TABLE = `create table logged (${COLUMNS.join(', ')}, org_id default '', user_id, key_id, kind default 'tool')`;
const INSERT = `insert into logged (${COLUMNS.join(', ')})
  select ${COLUMNS.map((_, at) => `value ->> ${at}`).join(', ')} from json_each(?)`;

// These reach SQLite inside JSON. Read back, half of a surrogate pair or a NUL would count as damage.
const TEXT = z.string().transform((text) => text.toWellFormed().replaceAll('\0', '\uFFFD'));

const ENTRY: z.ZodType<LoggedCall> = z.object({
  id: TEXT,
  at: z.iso.datetime(),
  session_id: TEXT,
  client: TEXT,
  operation: TEXT,
  root: TEXT.nullable(),
  is_confined: z.boolean(),
  outcome: z.enum(['ok', 'failed']),
  error_code: TEXT.nullable(),
  duration_ms: z.uint32(),
  bytes: z.uint32(),
  arguments: TEXT,
});

/** A line that was torn, or edited by hand, is passed over. */
function entriesIn(text: string): LoggedCall[] {
  return text.split('\n').flatMap((line) => ENTRY.safeParse(line === '' ? undefined : jsonIn(line)).data ?? []);
}

async function repositoryAt(scope: Scope, root: string): Promise<KnownRepository | undefined> {
  try {
    const found = await scope.find(root);
    // The top of a worktree stands for a root inside it, but a call from the top is about more than that root.
    return pathWithin(found.folder, root) === undefined ? undefined : found;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

// The id that a process gives its chat could be found from a plain hash, by trying.
const DIGEST_KEY = randomBytes(32);

function digestOf(chat: string): string {
  return createHmac('sha256', DIGEST_KEY).update(chat).digest('hex').slice(0, 24);
}

async function load(database: Database, log: CallLog, reading: Reading, since: string): Promise<void> {
  const { session, scope, seesAll, hidesChatIds } = reading;
  const known = new Map<string | null, KnownRepository | undefined>([[null, undefined]]);
  database.run(TABLE);
  for await (const text of new Segments(log.dataFolder).textsSince(since.slice(0, 10))) {
    const rows: unknown[][] = [];
    for (const entry of entriesIn(text)) {
      const { id, at, root, is_confined } = entry;
      const session_id = hidesChatIds ? digestOf(entry.session_id ?? '') : entry.session_id;
      if (at < since || (session ?? session_id) !== session_id) continue;
      if (!known.has(root)) known.set(root, await repositoryAt(scope, root ?? ''));
      const repository = known.get(root);
      if (!seesAll && !id.endsWith(log.tag) && !(repository && is_confined)) continue;
      const hasArguments = session !== undefined && jsonIn(entry.arguments) !== undefined;
      const repo = repository?.isRegistered ? repository.name : root;
      const row = { ...entry, session_id, repo, arguments: hasArguments ? entry.arguments : '{}' };
      rows.push(COLUMNS.map((column) => row[column]));
    }
    database.run(INSERT, [JSON.stringify(rows)]);
  }
}

export async function withLoggedCalls<Result>(
  log: CallLog,
  reading: Reading,
  work: (calls: Calls, coverage: Coverage) => Promise<Result>,
): Promise<Result> {
  await log.flush();
  const cutDay = await new Segments(log.dataFolder).dayCutShort();
  const asked = reading.since ?? firstKeptMs();
  const since = new Date(Math.max(asked, firstKeptMs())).toISOString();
  const isCut = cutDay !== undefined && cutDay >= since.slice(0, 10);
  const coverage: Coverage = {
    since: isCut ? new Date(cutDay).toISOString() : since,
    is_complete: !isCut && asked >= firstKeptMs(),
    is_recording: isCallLogOn(),
    is_limited: !reading.seesAll,
  };
  const database = Database.inMemory();
  try {
    await load(database, log, reading, since);
    const queries = queriesOver('sqlite', (sql, values) => database.query(sql, values));
    return await work(callsIn(queries.withTables<{ logged: Call }>(), 'logged'), coverage);
  } finally {
    // The driver frees a connection only once its statements are collected.
    database.run('drop table if exists logged');
    database.close();
  }
}
