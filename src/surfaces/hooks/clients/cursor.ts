import { isAbsolute, resolve } from 'node:path';
import type { HookAction } from '../../../app/hooks/events.js';
import type { HookClient, Payload } from '../hook-client.js';
import { requiredText, tableOf, tablesOf, textIn } from './payload.js';
import { isFollowUp, partsOf, printed, type Moment } from './replies.js';
import { actionOf, askedLines, editing, ownTool, reading, replacement, shell, wholeFile } from './tool-calls.js';
import type { ToolCall, ToolTable } from './tool-calls.js';

// Cursor names no limit. This is Claude Code's, whose hooks it also runs.
const TEXT_LIMIT = 10_000;
// Its documentation leaves the tools' inputs open.
const PATH_KEYS = ['file_path', 'path', 'target_file', 'target_notebook'] as const;
const MCP_PREFIX = 'MCP:';

const MOMENTS: Readonly<Record<string, Moment>> = {
  sessionStart: 'context',
  preToolUse: 'before_tool',
  postToolUse: 'context',
  stop: 'stop',
};

/** Every kind of edit can arrive as `Write`, so the new text alone does not mean that all of it was replaced. */
function change(call: ToolCall): HookAction | undefined {
  const { input } = call;
  const pieces = input.edits === undefined ? [input] : tablesOf(input.edits);
  return editing(call, [replacement(requiredText(input, ...PATH_KEYS), pieces)]);
}

export const CURSOR_TOOLS: ToolTable = {
  Read: (call) => reading(call, askedLines(requiredText(call.input, ...PATH_KEYS), call.input)),
  Write: change,
  StrReplace: change,
  EditNotebook: wholeFile('change', ...PATH_KEYS),
  Delete: wholeFile('delete', ...PATH_KEYS),
  Shell: shell,
};

function actionFor(eventName: string, payload: Payload): HookAction | undefined {
  switch (eventName) {
    case 'sessionStart':
      return { kind: 'start', isEmptied: false };
    case 'beforeSubmitPrompt':
      return isFollowUp(payload) ? undefined : { kind: 'prompt', isMute: true };
    case 'preToolUse':
    case 'postToolUse': {
      const name = requiredText(payload, 'tool_name');
      const phase = eventName === 'preToolUse' ? 'before' : 'after';
      const call = { phase, input: tableOf(payload.tool_input), response: payload.tool_output } as const;
      if (!name.startsWith(MCP_PREFIX)) return actionOf(CURSOR_TOOLS, name, call);
      return ownTool(textIn(payload, 'mcp_server_name') ?? '', name.slice(MCP_PREFIX.length), call);
    }
    case 'stop':
      // A turn that the user cut short, or that failed, is not to be started again.
      return payload.status === 'completed' ? { kind: 'stop', isContinuation: payload.loop_count !== 0 } : undefined;
    case 'preCompact':
      return { kind: 'compact', transcript: textIn(payload, 'transcript_path') };
    default:
      return undefined;
  }
}

/** The user's hooks run in `~/.cursor`, and only some payloads have a `cwd`. */
function folderOf(payload: Payload): string | undefined {
  const roots: unknown[] = Array.isArray(payload.workspace_roots) ? payload.workspace_roots : [];
  // On Windows a root is the path of a URI, as in /c:/work.
  const root = roots.find((each) => typeof each === 'string')?.replace(/^\/(?=[a-z]:)/i, '');
  const own = textIn(tableOf(payload.tool_input), 'working_directory', 'cwd') ?? textIn(payload, 'cwd');
  if (own === undefined || root === undefined) return own ?? root;
  return isAbsolute(own) ? own : resolve(root, own);
}

export const cursor: HookClient = {
  read(eventName, payload) {
    const [action, cwd] = [actionFor(eventName, payload), folderOf(payload)];
    // A window need not have a folder open.
    if (action === undefined || cwd === undefined) return undefined;
    const session = requiredText(payload, 'conversation_id', 'session_id');
    return { ...action, session, cwd, call: textIn(payload, 'tool_use_id') };
  },
  write(eventName, _payload, reply) {
    const moment = MOMENTS[eventName];
    const { reason, context, notice } = partsOf(moment, reply, TEXT_LIMIT);
    if (moment === 'stop') return printed({ followup_message: reason });
    if (moment === 'context') return printed({ additional_context: context });
    // Before a tool, any reply without a permission could block the call.
    if (reason) return printed({ permission: 'deny', agent_message: reason, user_message: notice ?? reason });
    return eventName === 'preCompact' ? printed({ user_message: notice }) : '';
  },
};
