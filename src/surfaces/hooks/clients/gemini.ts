import { resolve } from 'node:path';
import type { FileRead, HookAction } from '../../../app/hooks/events.js';
import type { HookClient, Payload } from '../hook-client.js';
import { countIn, requiredText, tableOf, textIn } from './payload.js';
import { isFollowUp, partsOf, printed, type Moment } from './replies.js';
import { actionOf, editing, ownTool, reading, replacement, shell, wholeFile } from './tool-calls.js';
import type { ToolCall, ToolTable } from './tool-calls.js';

// Context is appended to the tool's result, which is cut at 40,000 characters.
const TEXT_LIMIT = 10_000;
const DEFAULT_READ_LINES = 2000;
const SHOWN_LINES = /^\s*IMPORTANT: .*\nStatus: Showing lines (\d+)-(\d+) of/;

const MOMENTS: Readonly<Record<string, Moment>> = {
  SessionStart: 'context',
  BeforeAgent: 'context',
  BeforeTool: 'before_tool',
  AfterTool: 'context',
  AfterAgent: 'stop',
};

function between(file: string, startLine: number | undefined, end: number | undefined): FileRead {
  return { file, startLine, lineCount: end && Math.max(0, end - (startLine ?? 1) + 1) };
}

function read(call: ToolCall): HookAction {
  const { input } = call;
  const file = requiredText(input, 'file_path', 'absolute_path');
  const [, first, last] = SHOWN_LINES.exec(textIn(tableOf(call.response), 'llmContent') ?? '') ?? [];
  if (first && last) return reading(call, between(file, Number(first), Number(last)));
  // Earlier versions take an offset from 0 and a limit.
  const offset = countIn(input, 'offset');
  const startLine = countIn(input, 'start_line') || (offset ? offset + 1 : undefined);
  const asked = between(file, startLine, countIn(input, 'end_line') || undefined);
  return reading(call, { ...asked, lineCount: asked.lineCount ?? countIn(input, 'limit') }, DEFAULT_READ_LINES);
}

export const GEMINI_TOOLS: ToolTable = {
  read_file: read,
  replace: (call) => editing(call, [replacement(requiredText(call.input, 'file_path'), [call.input])]),
  write_file: wholeFile('write', 'file_path'),
  run_shell_command: shell,
};

function toolAction(phase: ToolCall['phase'], payload: Payload): HookAction | undefined {
  if (tableOf(payload.tool_response).error) return undefined;
  const name = requiredText(payload, 'tool_name');
  const call = { phase, input: tableOf(payload.tool_input), response: payload.tool_response };
  const context = tableOf(payload.mcp_context);
  // A server's name has no underscore here.
  const [, server = textIn(context, 'server_name'), tool = textIn(context, 'tool_name')] =
    /^mcp_([^_]+)_(.+)$/.exec(name) ?? [];
  return server && tool ? ownTool(server, tool, call) : actionOf(GEMINI_TOOLS, name, call);
}

function actionFor(eventName: string, payload: Payload): HookAction | undefined {
  switch (eventName) {
    case 'SessionStart':
      return { kind: 'start', isEmptied: payload.source === 'clear' || payload.source === 'compress' };
    case 'BeforeAgent':
      return isFollowUp(payload) ? undefined : { kind: 'prompt' };
    case 'BeforeTool':
      return toolAction('before', payload);
    case 'AfterTool':
      return toolAction('after', payload);
    case 'AfterAgent':
      // Some versions never set the loop guard.
      return { kind: 'stop', isContinuation: payload.stop_hook_active !== false || isFollowUp(payload) };
    case 'PreCompress':
      // As `auto` it fires before every request, whether or not anything is compressed.
      return payload.trigger === 'manual'
        ? { kind: 'compact', transcript: textIn(payload, 'transcript_path') }
        : undefined;
    default:
      return undefined;
  }
}

export const gemini: HookClient = {
  read(eventName, payload) {
    const action = actionFor(eventName, payload);
    if (action === undefined) return undefined;
    const cwd = requiredText(payload, 'cwd');
    const inner = 'command' in action ? textIn(tableOf(payload.tool_input), 'dir_path', 'directory') : undefined;
    return { ...action, session: requiredText(payload, 'session_id'), cwd: inner ? resolve(cwd, inner) : cwd };
  },
  write(hookEventName, _payload, reply) {
    const moment = MOMENTS[hookEventName];
    const { reason, context, notice: systemMessage } = partsOf(moment, reply, TEXT_LIMIT);
    if (reason) return printed({ decision: 'deny', reason, systemMessage });
    const hookSpecificOutput =
      context && moment === 'context' ? { hookEventName, additionalContext: context } : undefined;
    return printed({ hookSpecificOutput, systemMessage });
  },
};
