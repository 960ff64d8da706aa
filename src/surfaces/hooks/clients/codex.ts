import type { HookAction } from '../../../app/hooks/events.js';
import { claudeProtocol } from './claude-protocol.js';
import { editsInCommand, editsInPatch, withoutPatches } from './patch-text.js';
import { requiredText } from './payload.js';
import { editing, shell, type ToolCall, type ToolTable } from './tool-calls.js';

// Codex keeps about 2,500 tokens, and code takes about three bytes for one.
const TEXT_LIMIT = 7500;

/** Codex reports a call whether or not it worked. */
function hasFailed({ response }: ToolCall): boolean {
  return typeof response === 'string' && /^(?:apply_patch verification failed|Exit code: [1-9])/.test(response);
}

function patch(call: ToolCall): HookAction | undefined {
  const text = requiredText(call.input, 'command', 'input', 'patch');
  return hasFailed(call) ? undefined : editing(call, editsInPatch(text, call.phase));
}

function shellOrPatch(call: ToolCall): HookAction | undefined {
  const command = requiredText(call.input, 'command');
  const edits = editsInCommand(command, call.phase);
  if (edits.length === 0) return shell(call);
  // A call is one event, and a patch must not carry a commit past its guard.
  const rest = withoutPatches(command);
  if (call.phase === 'before' && /\bgit\b.*\b(?:commit|push)\b/.test(rest))
    return { kind: 'before_shell', command: rest };
  return editing(call, edits);
}

export const CODEX_TOOLS: ToolTable = { apply_patch: patch, Bash: shellOrPatch };

export const codex = claudeProtocol(CODEX_TOOLS, TEXT_LIMIT);
