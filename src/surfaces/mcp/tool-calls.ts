/** Answers `tools/call`. Invariant: whatever goes wrong comes back as a result that a model can read and act on. */
import type { CallToolResult } from '@modelcontextprotocol/server';
import { toolNamed, type Toolset } from '../../app/catalog.js';
import { failureOf, logStackIfDebugging } from '../../app/errors.js';
import type { Answer, Progress, Repository } from '../../app/types.js';
import { describeProgress } from '../../app/wording.js';
import { InputError } from '../../workspace/input-error.js';
import { ProgressNotifier } from './progress-notifier.js';
import type { McpRequest } from './request.js';

export interface ServerSettings {
  /** Rejects while there is no usable root. */
  readonly repository: () => Promise<Repository>;
  readonly toolsets: readonly Toolset[];
  readonly output: 'text' | 'json';
  /** How long a call waits for the index. */
  readonly waitMs: number;
}

interface ToolCall {
  readonly name: string;
  readonly arguments?: Record<string, unknown> | undefined;
}

const OUT_OF_TIME = new Error('The call has waited as long as it may.');

export async function callTool(settings: ServerSettings, call: ToolCall, request: McpRequest): Promise<CallToolResult> {
  try {
    requireServed(call.name, settings.toolsets);
    const answer = await answerInTime(settings, call, request);
    const content = [{ type: 'text' as const, text: answer.text }];
    return settings.output === 'json' ? { content, structuredContent: answer.data } : { content };
  } catch (error) {
    if (!request.controller.signal.aborted) logStackIfDebugging(error);
    return { content: [{ type: 'text', text: failureOf(error).message }], isError: true };
  }
}

function requireServed(name: string, toolsets: readonly Toolset[]): void {
  if (toolsets.some(({ tools }) => tools.some((tool) => tool.name === name))) return;
  const tool = toolNamed(
    name,
    toolsets.flatMap(({ tools }) => tools),
  );
  throw new InputError('unknown_tool', `${name} is not served; start the server with --toolsets ${tool.toolset}.`);
}

async function answerInTime(settings: ServerSettings, call: ToolCall, request: McpRequest): Promise<Answer> {
  const timer = setTimeout(() => request.controller.abort(OUT_OF_TIME), settings.waitMs);
  const notifier = new ProgressNotifier(request);
  let latest: Progress = { phase: 'scanning', done: 0, total: 0 };
  try {
    const repository = await settings.repository();
    return await repository.call(call.name, call.arguments, {
      format: settings.output,
      signal: request.controller.signal,
      onProgress: (progress) => notifier.update((latest = progress)),
    });
  } catch (error) {
    if (error !== OUT_OF_TIME) throw error;
    return {
      text: `indexing: ${describeProgress(latest)}. There is no answer yet; indexing goes on, so repeat the call.`,
      data: { states: ['indexing'], ...latest },
    };
  } finally {
    clearTimeout(timer);
    await notifier.finish();
  }
}
