/** Each client's payloads and replies for one session, in the form that its documentation gives. */
import { join } from 'node:path';

export type Step = [event: string, fields: object];

interface Output {
  decision?: string;
  reason?: string;
  permission?: string;
  agent_message?: string;
  additional_context?: string;
  followup_message?: string;
  hookSpecificOutput?: Record<string, string>;
}

export interface Dialect {
  /** The user's file of hooks. */
  file: string;
  base(root: string): object;
  start: Step;
  prompt(text: string): Step;
  /** The events before and after a call, and the call. */
  around: [before: string, after: string];
  read(path: string, text: string): [call: object, result: object];
  edit(path: string, oldLine: string, newLine: string, whole: string): [call: object, result: object];
  stop(isAgain: boolean, prompt: string): Step;
  refusal: (output: Output) => string | undefined;
  context: (output: Output) => string | undefined;
  followUp: (output: Output) => string | undefined;
}

const call = (tool_name: string, tool_input: object) => ({ tool_name, tool_input });

const claudeCode: Dialect = {
  file: '.claude/settings.json',
  base: (cwd) => ({ session_id: 'abc', transcript_path: join(cwd, 't.jsonl'), cwd, permission_mode: 'default' }),
  start: ['SessionStart', { source: 'startup' }],
  prompt: (prompt) => ['UserPromptSubmit', { prompt }],
  around: ['PreToolUse', 'PostToolUse'],
  read(filePath, content) {
    const numLines = content.split('\n').length;
    const file = { filePath, content, numLines, startLine: 1, totalLines: numLines };
    return [call('Read', { file_path: filePath }), { tool_response: { type: 'text', file } }];
  },
  edit: (file_path, old_string, new_string) => [
    call('Edit', { file_path, old_string, new_string, replace_all: false }),
    { tool_response: { filePath: file_path } },
  ],
  stop: (stop_hook_active) => ['Stop', { stop_hook_active, last_assistant_message: 'Done.' }],
  refusal: ({ hookSpecificOutput: own }) =>
    own?.permissionDecision === 'deny' ? own.permissionDecisionReason : undefined,
  context: (output) => output.hookSpecificOutput?.additionalContext,
  followUp: (output) => (output.decision === 'block' ? output.reason : output.hookSpecificOutput?.additionalContext),
};

const codex: Dialect = {
  ...claudeCode,
  file: '.codex/hooks.json',
  base: (cwd) => ({ session_id: 'abc', transcript_path: null, cwd, model: 'large', turn_id: '1' }),
  read: (path, text) => [call('Bash', { command: `sed -n '1,200p' '${path}'` }), { tool_response: text }],
  edit: (path, oldLine, newLine) => [
    call('apply_patch', {
      command: `*** Begin Patch\n*** Update File: ${path}\n@@\n-${oldLine}\n+${newLine}\n*** End Patch\n`,
    }),
    { tool_response: `Success. Updated the following files:\nM ${path}\n` },
  ],
};

const cursor: Dialect = {
  file: '.cursor/hooks.json',
  base: (root) => ({ conversation_id: 'abc', generation_id: '1', cursor_version: '3.0.0', workspace_roots: [root] }),
  start: ['sessionStart', { session_id: 'abc', is_background_agent: false, composer_mode: 'agent' }],
  prompt: (prompt) => ['beforeSubmitPrompt', { prompt, attachments: [] }],
  around: ['preToolUse', 'postToolUse'],
  read: (file_path) => [call('Read', { file_path }), { tool_output: '{}', duration: 3 }],
  edit: (file_path, _old, _new, content) => [call('Write', { file_path, content }), { tool_output: '{}', duration: 3 }],
  stop: (isAgain) => ['stop', { status: 'completed', loop_count: Number(isAgain) }],
  refusal: (output) => (output.permission === 'deny' ? output.agent_message : undefined),
  context: (output) => output.additional_context,
  followUp: (output) => output.followup_message,
};

const denial = (output: Output) => (output.decision === 'deny' ? output.reason : undefined);

const gemini: Dialect = {
  file: '.gemini/settings.json',
  base: (cwd) => ({ session_id: 'abc', transcript_path: join(cwd, 't.json'), cwd, timestamp: '2026-01-01T00:00:00Z' }),
  start: ['SessionStart', { source: 'startup' }],
  prompt: (prompt) => ['BeforeAgent', { prompt }],
  around: ['BeforeTool', 'AfterTool'],
  read: (file_path, llmContent) => [
    call('read_file', { file_path }),
    { tool_response: { llmContent, returnDisplay: '' } },
  ],
  edit: (file_path, old_string, new_string) => [
    call('replace', { file_path, old_string, new_string, instruction: 'Rename it.' }),
    { tool_response: { llmContent: 'Successfully modified file', returnDisplay: '' } },
  ],
  stop: (stop_hook_active, prompt) => ['AfterAgent', { prompt, prompt_response: 'Done.', stop_hook_active }],
  refusal: denial,
  context: claudeCode.context,
  followUp: denial,
};

export const DIALECTS = { 'claude-code': claudeCode, codex, cursor, gemini };
