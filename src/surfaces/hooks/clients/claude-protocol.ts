/** The events and replies of Claude Code, which Codex has taken over. */
import type { HookAction } from '../../../app/hooks/events.js';
import type { HookClient, Payload } from '../hook-client.js';
import { requiredText, tableOf, textIn } from './payload.js';
import { partsOf, printed, type Moment } from './replies.js';
import { actionOf, type ToolTable } from './tool-calls.js';

const MOMENTS: Readonly<Record<string, Moment>> = {
  SessionStart: 'context',
  UserPromptSubmit: 'context',
  PreToolUse: 'before_tool',
  PostToolUse: 'context',
  Stop: 'stop',
};

function actionFor(tools: ToolTable, eventName: string, payload: Payload): HookAction | undefined {
  switch (eventName) {
    case 'SessionStart':
      return { kind: 'start', isEmptied: payload.source === 'clear' || payload.source === 'compact' };
    case 'UserPromptSubmit':
      return { kind: 'prompt' };
    case 'PreToolUse':
    case 'PostToolUse':
      return actionOf(tools, requiredText(payload, 'tool_name'), {
        phase: eventName === 'PreToolUse' ? 'before' : 'after',
        input: tableOf(payload.tool_input),
        response: payload.tool_response,
      });
    case 'Stop':
      // Whoever sends no loop guard is never kept going.
      return { kind: 'stop', isContinuation: payload.stop_hook_active !== false };
    case 'PreCompact':
      return { kind: 'compact', transcript: textIn(payload, 'transcript_path') };
    default:
      return undefined;
  }
}

export function claudeProtocol(tools: ToolTable, limit: number): HookClient {
  return {
    read(eventName, payload) {
      const action = actionFor(tools, eventName, payload);
      return (
        action && {
          ...action,
          session: requiredText(payload, 'session_id'),
          agent: textIn(payload, 'agent_id'),
          cwd: requiredText(payload, 'cwd'),
          call: textIn(payload, 'tool_use_id'),
        }
      );
    },
    write(hookEventName, _payload, reply) {
      const moment = MOMENTS[hookEventName];
      const { reason, context, notice: systemMessage } = partsOf(moment, reply, limit);
      if (reason && moment === 'stop') return printed({ decision: 'block', reason, systemMessage });
      const specific = reason
        ? { permissionDecision: 'deny', permissionDecisionReason: reason }
        : context && { additionalContext: context };
      return printed({ hookSpecificOutput: specific && { hookEventName, ...specific }, systemMessage });
    },
  };
}
