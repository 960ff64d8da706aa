/** Answers `tools/call`. Invariant: whatever goes wrong comes back as a result that a model can read and act on. */
import type { CallToolResult } from '@modelcontextprotocol/server';
import type { CallLog } from '../../app/call-log/call-log.js';
import { requireSwitchedOn } from '../../app/tools/calls.js';
import { toolNamed, type Toolset } from '../../app/tools/catalog.js';
import { failureOf, logStackIfDebugging } from '../../app/errors.js';
import { OUT_OF_TIME } from '../../app/non-answers.js';
import type { TeamCallOptions } from '../../app/team/answering.js';
import type { Answer } from '../../app/types.js';
import type { Switch } from '../../toolkit/tool.js';
import { InputError } from '../../workspace/input-error.js';
import { ProgressNotifier } from './progress-notifier.js';
import type { McpRequest } from './request.js';

export interface ServerSettings {
  /** What answers the calls. It is loaded by the first, so that the handshake does not wait for it. */
  readonly repository: () => Promise<{
    call(tool: string, args: ToolCall['arguments'], options: TeamCallOptions): Promise<Answer>;
  }>;
  /** A team audits every call, so one that is not served goes there too, to be refused by the `check` of its options. */
  readonly isOfTeam?: boolean | undefined;
  /** So does a local server that keeps a log of calls. */
  readonly isLogged?: boolean | undefined;
  readonly toolsets: readonly Toolset[];
  readonly switchedOff?: ReadonlySet<Switch>;
  /** The chat that the connection belongs to. */
  readonly session?: string | undefined;
  readonly output: 'text' | 'json';
  /** How long a call waits for the index. */
  readonly waitMs: number;
  /** Whether the client chooses the toolsets, in its URL. */
  readonly isChosenByUrl?: boolean;
}

interface ToolCall {
  readonly name: string;
  readonly arguments?: Record<string, unknown> | undefined;
}

type Call = (tool: string, args: unknown, options?: TeamCallOptions) => Promise<Answer>;

/** Makes `call` note every call in a local log, those that are not served too. */
export function logging(log: CallLog, call: Call): Call {
  return (tool, args, options = {}) =>
    log.record(tool, args, options, () => {
      options.check?.();
      return call(tool, args, options);
    });
}

export function loggedIn(log: CallLog, call: Call): Pick<ServerSettings, 'repository' | 'isLogged'> {
  const answerer = { call: logging(log, call) };
  return { repository: () => Promise.resolve(answerer), isLogged: true };
}

export async function callTool(settings: ServerSettings, call: ToolCall, request: McpRequest): Promise<CallToolResult> {
  try {
    if (!settings.isOfTeam && !settings.isLogged) requireServed(call.name, settings);
    const answer = await answerInTime(settings, call, request);
    const content = [{ type: 'text' as const, text: answer.text }];
    return settings.output === 'json' ? { content, structuredContent: answer.data } : { content };
  } catch (error) {
    if (!request.controller.signal.aborted) logStackIfDebugging(error);
    return { content: [{ type: 'text', text: failureOf(error).message }], isError: true };
  }
}

function requireServed(name: string, { toolsets, switchedOff, isChosenByUrl }: ServerSettings): void {
  const tool = toolNamed(
    name,
    toolsets.flatMap(({ tools }) => tools),
  );
  if (switchedOff) requireSwitchedOn(tool, switchedOff);
  if (toolsets.some((toolset) => toolset.name === tool.toolset)) return;
  const remedy = isChosenByUrl ? 'connect to /mcp?toolsets=' : 'start the server with --toolsets ';
  throw new InputError('unknown_tool', `${name} is not served; ${remedy}${tool.toolset}.`);
}

async function answerInTime(settings: ServerSettings, call: ToolCall, request: McpRequest): Promise<Answer> {
  const timer = setTimeout(() => request.controller.abort(OUT_OF_TIME), settings.waitMs);
  const notifier = new ProgressNotifier(request);
  try {
    const repository = await settings.repository();
    return await repository.call(call.name, call.arguments, {
      format: settings.output,
      session: settings.session,
      client: request.client,
      check: () => requireServed(call.name, settings),
      surface: 'mcp',
      signal: request.controller.signal,
      onProgress: (progress) => notifier.update(progress),
    });
  } finally {
    clearTimeout(timer);
    await notifier.finish();
  }
}
