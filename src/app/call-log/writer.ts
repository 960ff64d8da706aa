/** Turns calls into the log's entries. Invariant: of an answer only the size is kept. */
import { auditedArguments } from '../../team/audit/arguments.js';
import { firstIdAt, loggedName, type Call } from '../../team/audit/calls.js';
import { readSettings } from '../../toolchain/settings/settings.js';
import { pathWithin } from '../../workspace/paths.js';
import { absolutePathOf } from '../../workspace/root.js';
import { clientName, isSessionId, isTrueIn } from '../caller.js';
import { prepareCall } from '../tools/catalog.js';
import { failureOf } from '../errors.js';
import { OUT_OF_TIME } from '../non-answers.js';
import type { Answer, CallOptions } from '../types.js';
import { dayOf, Segments } from './segments.js';

export interface MadeCall {
  readonly tool: string;
  readonly args: unknown;
  readonly options: CallOptions;
  /** In milliseconds since the epoch. */
  readonly at: number;
  /** Orders the calls that began in one millisecond. */
  readonly sequence: number;
  readonly durationMs: number;
  readonly ending: { readonly answer: Answer } | { readonly error: unknown };
}

/** The folder that a `repo` argument is answered from. It may throw for one that is refused. */
export type RootFinder = (repo: string | undefined) => Promise<string | undefined>;

export interface LoggedCall extends Omit<Call, 'org_id' | 'user_id' | 'key_id' | 'kind' | 'repo'> {
  /** The folder that it was answered from. Null for a call about several, or about one that was refused. */
  readonly root: string | null;
  /** Whether its arguments name no path outside `root`. */
  readonly is_confined: boolean;
}

const NAMES_A_PATH = /file|path|dir|folder|root|include/i;
// With arguments at their longest, this many lines are about a segment.
const LINES_A_WRITE = 100;

/** The variable comes before the setting. Throws when either cannot be read, since it may be meant to say no. */
export function isCallLogOn(): boolean {
  return isTrueIn(process.env, 'SEXTANT_CALL_LOG') ?? readSettings(undefined).call_log ?? true;
}

function entriesOf(args: unknown): [string, unknown][] {
  return typeof args === 'object' && args !== null ? Object.entries(args) : [];
}

/** Null when the call is about no one repository, and undefined for the server's own. */
function repoOf({ tool, args }: MadeCall): string | null | undefined {
  try {
    const { about, answer } = prepareCall(tool, args ?? {}, 'text', new Set());
    return answer.repo ?? (about === 'several' ? null : undefined);
  } catch {
    // The call was refused, for its name or its arguments.
    const [, named] = entriesOf(args).find(([name]) => /^(?:repo|workspace)/i.test(name)) ?? [];
    return named === undefined || typeof named === 'string' ? named : null;
  }
}

function isConfined(args: unknown, root: string): boolean {
  return entriesOf(args)
    .flatMap(([name, given]) => (NAMES_A_PATH.test(name) ? given : []))
    .every((path) => typeof path !== 'string' || pathWithin(root, absolutePathOf(path, root)) !== undefined);
}

/** Requests that name no chat have nothing else in common than their client and their day. */
function chatOf({ at, options: { session, client } }: MadeCall): string {
  if (session !== undefined && isSessionId(session)) return session;
  return `http:${dayOf(at)}:${clientName(client).replace(/[^\w.]+/g, '-')}`;
}

function outcomeOf({ ending, options }: MadeCall): Pick<Call, 'outcome' | 'error_code' | 'bytes'> {
  if ('answer' in ending) {
    // An answer makes its data only when that is read.
    const { answer } = ending;
    const bytes = Buffer.byteLength(options.format === 'json' ? JSON.stringify(answer.data) : answer.text);
    return { outcome: 'ok', error_code: null, bytes };
  }
  const { error } = ending;
  const isCancelled = error instanceof Error && error.name === 'AbortError';
  const error_code = error === OUT_OF_TIME ? 'timeout' : isCancelled ? 'cancelled' : failureOf(error).code;
  return { outcome: 'failed', error_code, bytes: 0 };
}

export class CallWriter {
  readonly #segments: Segments;

  constructor(
    dataFolder: string,
    private readonly tag: string,
    private readonly rootOf: RootFinder,
  ) {
    this.#segments = new Segments(dataFolder);
  }

  async write(calls: readonly MadeCall[]): Promise<void> {
    if (!isCallLogOn()) return;
    const roots = new Map<string | null | undefined, string | undefined>([[null, undefined]]);
    const lines: string[] = [];
    for (const call of calls) {
      const repo = repoOf(call);
      if (!roots.has(repo)) roots.set(repo, await this.rootOf(repo ?? undefined).catch(() => undefined));
      lines.push(JSON.stringify(this.#entryOf(call, roots.get(repo))));
      if (lines.length === LINES_A_WRITE) await this.#segments.append(lines.splice(0));
    }
    if (lines.length > 0) await this.#segments.append(lines);
  }

  #entryOf(call: MadeCall, root: string | undefined): LoggedCall {
    const { at, sequence, tool, args, options, durationMs } = call;
    return {
      id: `${firstIdAt(at)}${sequence.toString(36).padStart(6, '0')}${this.tag}`,
      at: new Date(at).toISOString(),
      session_id: chatOf(call),
      client: clientName(options.client),
      operation: loggedName(tool),
      root: root ?? null,
      is_confined: root !== undefined && isConfined(args, root),
      ...outcomeOf(call),
      duration_ms: Math.round(durationMs),
      arguments: auditedArguments(args),
    };
  }
}
