/** Answers `tools/call`. Invariant: whatever goes wrong comes back as a result that a model can read and act on. */
import type { CallToolResult, ServerContext } from '@modelcontextprotocol/server';
import { toolNamed, type Toolset } from '../../app/catalog.js';
import { failureOf, logStackIfDebugging } from '../../app/errors.js';
import type { Answer, Progress, Repository } from '../../app/types.js';
import { describeProgress } from '../../app/wording.js';
import { InputError } from '../../workspace/input-error.js';
import { ProgressNotifier } from './progress-notifier.js';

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

export async function callTool(
  settings: ServerSettings,
  call: ToolCall,
  context: ServerContext,
): Promise<CallToolResult> {
  try {
    requireServed(call.name, settings.toolsets);
    const { text, data } = await answerInTime(settings, call, context);
    return { content: [{ type: 'text', text }], ...(settings.output === 'json' && { structuredContent: data }) };
  } catch (error) {
    if (!context.mcpReq.signal.aborted) logStackIfDebugging(error);
    return { content: [{ type: 'text', text: failureOf(error).message }], isError: true };
  }
}

function requireServed(name: string, toolsets: readonly Toolset[]): void {
  const served = toolsets.flatMap(({ tools }) => tools);
  const tool = toolNamed(name, served);
  if (served.includes(tool)) return;
  throw new InputError('unknown_tool', `${name} is not served; start the server with --toolsets ${tool.toolset}.`);
}

async function answerInTime(settings: ServerSettings, call: ToolCall, context: ServerContext): Promise<Answer> {
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(), settings.waitMs);
  const notifier = new ProgressNotifier(context.mcpReq);
  let latest: Progress = { phase: 'scanning', done: 0, total: 0 };
  try {
    const repository = await settings.repository();
    return await repository.call(call.name, call.arguments, {
      format: settings.output,
      signal: AbortSignal.any([context.mcpReq.signal, deadline.signal]),
      onProgress: (progress) => notifier.update((latest = progress)),
    });
  } catch (error) {
    if (!deadline.signal.aborted || error !== deadline.signal.reason) throw error;
    return {
      text: `indexing: ${describeProgress(latest)}. There is no answer yet; indexing goes on, so repeat the call.`,
      data: { states: ['indexing'], ...latest },
    };
  } finally {
    clearTimeout(timer);
    await notifier.finish();
  }
}
