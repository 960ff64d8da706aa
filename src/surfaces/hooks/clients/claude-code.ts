import type { HookAction } from '../../../app/hooks/events.js';
import { claudeProtocol } from './claude-protocol.js';
import { countIn, requiredText, tableOf, tablesOf } from './payload.js';
import { askedLines, editing, reading, replacement, shell, wholeFile } from './tool-calls.js';
import type { ToolCall, ToolTable } from './tool-calls.js';

// A longer string is saved to a file, and the model sees only its start.
const TEXT_LIMIT = 10_000;
const DEFAULT_READ_LINES = 2000;

function read(call: ToolCall): HookAction | undefined {
  const asked = askedLines(requiredText(call.input, 'file_path'), call.input);
  const response = tableOf(call.response);
  const shown = tableOf(response.file);
  const lineCount = countIn(shown, 'numLines');
  if (lineCount === undefined)
    return reading(call, asked, response.type === 'notebook' ? undefined : DEFAULT_READ_LINES);
  return reading(call, { file: asked.file, startLine: countIn(shown, 'startLine') || asked.startLine, lineCount });
}

export const CLAUDE_CODE_TOOLS: ToolTable = {
  Read: read,
  Edit: (call) => editing(call, [replacement(requiredText(call.input, 'file_path'), [call.input])]),
  MultiEdit: (call) => editing(call, [replacement(requiredText(call.input, 'file_path'), tablesOf(call.input.edits))]),
  NotebookEdit: wholeFile('change', 'notebook_path'),
  Write: wholeFile('write', 'file_path'),
  Bash: shell,
  PowerShell: shell,
};

export const claudeCode = claudeProtocol(CLAUDE_CODE_TOOLS, TEXT_LIMIT);
