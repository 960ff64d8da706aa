/** What a user and an agent said, from the file in which the agent's client keeps a chat. */
import { open, stat } from 'node:fs/promises';
import { slicesOf } from '../../../facts/grouping.js';
import { putChat } from '../../../records/memory/chats.js';
import { redacted } from '../../../records/redaction.js';
import { jsonIn } from '../../../workspace/strings/json.js';
import { sha256Of } from '../../../workspace/strings/sha256.js';
import { MAX_TURNS } from '../limits.js';
import type { Author } from '../model.js';
import { writeMemory, type Memory } from '../spaces.js';
import { addJob } from './queue.js';
import type { Turn } from './turns.js';

type Table = Readonly<Record<string, unknown>>;

// Most of a transcript is the output of tools. This holds several full contexts.
const MAX_READ_BYTES = 32 << 20;
// The rest of a longer turn is mostly pasted code or logs.
const MAX_KEPT_LENGTH = 4000;
const MAX_JOBS = 3;
const ROLES: ReadonlyMap<unknown, string> = new Map([
  ['user', 'user'],
  ...['assistant', 'gemini', 'model'].map((name) => [name, 'assistant'] as const),
]);
// What clients add to a user's message themselves.
const INJECTED =
  /<(system-reminder|environment_context|user_instructions|INSTRUCTIONS|local-command-\w+|command-\w+|task-notification)>[^]*?(?:<\/\1>|$)|<\/?user_query>|^# AGENTS\.md instructions.*/g;

function tableOf(value: unknown): Table {
  return typeof value === 'object' && value !== null ? (value as Table) : {};
}

function parsed(json: string): Table {
  // The first line may have been cut, and the last may still be being written.
  return tableOf(jsonIn(json));
}

/** Claude Code, Cursor and pi put a message under `message`, Codex under `payload`, and Gemini CLI at the top. */
function turnOf(entry: Table): Turn[] {
  const message = { ...entry, ...tableOf(entry.message), ...tableOf(entry.payload) };
  const role = ROLES.get(message.role ?? message.type);
  if (!role || entry.isMeta || entry.isSidechain || entry.isCompactSummary) return [];
  const texts = [message.content]
    .flat()
    .map((part) => (typeof part === 'string' ? part : tableOf(part).thought ? '' : tableOf(part).text));
  const said = texts.filter((text) => typeof text === 'string').join('\n');
  const content = said.replace(INJECTED, '').replaceAll('\0', ' ').trim();
  return content === '' || content.startsWith('[Sextant, automatic]') ? [] : [{ role, content }];
}

/** One JSON value a line, or one object with `messages`. */
export function turnsIn(transcript: string): Turn[] {
  const text = transcript.replace(/^\uFEFF/, '');
  const { messages } = parsed(text);
  return (Array.isArray(messages) ? messages.map(tableOf) : text.split(/[\r\n]+/).map(parsed)).flatMap(turnOf);
}

async function endOf(file: string): Promise<string> {
  const stats = await stat(file);
  // Opening a pipe would wait for ever.
  if (!stats.isFile()) return '';
  const handle = await open(file);
  try {
    const buffer = Buffer.alloc(Math.min(stats.size, MAX_READ_BYTES));
    const { bytesRead } = await handle.read(buffer, 0, buffer.length, stats.size - buffer.length);
    return buffer.toString('utf8', 0, bytesRead);
  } finally {
    await handle.close();
  }
}

/** Of a turn and the two before it, since "Done." is said more than once. */
function markAt(turns: readonly Turn[], at: number): string {
  return sha256Of(JSON.stringify(turns.slice(Math.max(at - 2, 0), at + 1)), 24);
}

export interface MarkedTurn {
  readonly turn: Turn;
  readonly mark: string;
}

/** As many as one offloading takes, redacted. */
export async function latestTurnsIn(file: string): Promise<MarkedTurn[]> {
  const all = turnsIn(await endOf(file));
  const start = Math.max(all.length - MAX_JOBS * MAX_TURNS, 0);
  // It is redacted before it is cut, so that no half of a secret is left.
  return all.slice(start).map(({ role, content }, at) => ({
    turn: {
      role,
      content: redacted(content.slice(0, 2 * MAX_KEPT_LENGTH))
        .slice(0, MAX_KEPT_LENGTH)
        .toWellFormed(),
    },
    mark: markAt(all, start + at),
  }));
}

/** Those after the turn with that mark, as many in each as one job takes. */
export function batchesAfter(mark: string | null | undefined, turns: readonly MarkedTurn[]): MarkedTurn[][] {
  const rest = turns.slice(turns.findLastIndex((each) => each.mark === mark) + 1);
  return slicesOf(rest, MAX_TURNS);
}

/** Queues the latest turns that no earlier call has, and gives the ids of the jobs. */
export async function queueTranscript(memory: Memory, author: Author, file: string): Promise<string[]> {
  const latest = await latestTurnsIn(file);
  const last = latest.at(-1);
  if (!last) return [];
  return writeMemory(memory, async (db, chat) => {
    const ids: string[] = [];
    for (const batch of batchesAfter(chat?.transcript_mark, latest))
      ids.push(await addJob(db, memory, author, { turns: batch.map(({ turn }) => turn), source: 'compaction' }));
    if (chat) await putChat(db, { ...chat, transcript_mark: last.mark });
    return ids;
  });
}
