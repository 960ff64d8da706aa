import { expect, test } from 'vitest';
import { hookClientFor } from '../../src/surfaces/hooks/clients/index.js';

const BASES: Record<string, object> = {
  'claude-code': { session_id: 's', cwd: '/shop' },
  codex: { session_id: 's', cwd: '/shop' },
  cursor: { conversation_id: 's', cursor_version: '3.0.0', workspace_roots: ['/shop'] },
  gemini: { session_id: 's', cwd: '/shop', timestamp: '2026-01-01T00:00:00Z' },
  sextant: { session: 's', cwd: '/shop' },
};

function read(client: string, event: string, fields: object) {
  const payload = { ...BASES[client], ...fields };
  return hookClientFor(client, payload, {})!.read(event, payload);
}

function write(client: string, event: string, reply: object) {
  const text = hookClientFor(client, {}, {})!.write(event, {}, reply);
  return text === '' ? undefined : JSON.parse(text);
}

const call = (tool_name: string, tool_input: unknown, tool_response?: unknown) => ({
  tool_name,
  tool_input,
  tool_response,
});
const lines = (startLine: number | undefined, lineCount: number | undefined) => ({
  read: { file: 'a', startLine, lineCount },
});
const edit = (action: string, oldTexts: string[] = [], file = 'a') => ({ file, action, oldTexts });
const FILE = { file_path: 'a' };
const SHOWN = '\nIMPORTANT: The file content has been truncated.\nStatus: Showing lines 5-9 of 90 total lines.';

// oxfmt-ignore
test.each<[string, string, object, object]>([
  ['claude-code', 'SessionStart', { source: 'compact' }, { kind: 'start', isEmptied: true }],
  ['claude-code', 'PreToolUse', call('Read', FILE), { kind: 'before_read', ...lines(undefined, undefined) }],
  ['claude-code', 'PostToolUse', call('Read', { ...FILE, offset: 7 }), lines(7, 2000)],
  ['claude-code', 'PostToolUse', call('Read', FILE, { file: { startLine: 1, numLines: 640 } }), lines(1, 640)],
  ['claude-code', 'PreToolUse', call('Edit', { ...FILE, old_string: '' }), { edits: [edit('write')] }],
  ['claude-code', 'PreToolUse', call('MultiEdit', { ...FILE, edits: [{ old_string: 'x' }, { old_string: 'y', replace_all: true }] }), { edits: [{ ...edit('change', ['x', 'y']), replacesAll: true }] }],
  ['claude-code', 'PostToolUse', { ...call('NotebookEdit', { notebook_path: 'a' }), agent_id: 'b' }, { agent: 'b', edits: [edit('change')] }],
  ['claude-code', 'PostToolUse', call('mcp__plugin_sextant_sextant__search', { q: 1 }), { tool: 'search', args: { q: 1 } }],
  ['codex', 'PostToolUse', call('mcp__graph__read_symbol', {}), { kind: 'after_tool', tool: 'read_symbol' }],
  ['codex', 'Stop', {}, { isContinuation: true }],
  ['cursor', 'preToolUse', call('Write', { ...FILE, content: 'new' }), { cwd: '/shop', edits: [edit('change')] }],
  ['cursor', 'preToolUse', call('Shell', { command: 'ls', working_directory: 'src' }), { cwd: '/shop/src' }],
  ['cursor', 'postToolUse', call('MCP:read_symbol', '{"symbol":"f"}'), { tool: 'read_symbol', args: { symbol: 'f' } }],
  ['gemini', 'BeforeTool', call('read_file', { ...FILE, start_line: 3, end_line: 4 }), lines(3, 2)],
  ['gemini', 'BeforeTool', call('read_file', { ...FILE, offset: 3, limit: 4 }), lines(4, 4)],
  ['gemini', 'AfterTool', call('read_file', FILE, { llmContent: SHOWN }), lines(5, 5)],
  ['gemini', 'AfterTool', call('mcp_sextant_read_symbol', {}), { tool: 'read_symbol' }],
  ['gemini', 'AfterAgent', { stop_hook_active: false, prompt: '[Sextant, automatic] Fix it.' }, { isContinuation: true }],
  ['sextant', 'stop', { isContinuation: false }, { kind: 'stop', session: 's' }],
])('%s %s %j', (client, event, fields, expected) => {
  expect(read(client, event, fields)).toMatchObject(expected);
});

test.each<[string, string, object]>([
  ['claude-code', 'PreToolUse', call('constructor', {})],
  ['claude-code', 'PostToolUse', call('mcp__docs__search', {})],
  ['claude-code', 'PostToolUse', call('Bash', { command: 'cat a', run_in_background: true })],
  ['claude-code', 'Stop', { ...BASES.cursor, status: 'completed', loop_count: 0 }],
  ['claude-code', 'Stop', { sessionId: 's', hookEventName: 'Stop', stop_hook_active: false }],
  ['claude-code', 'PreToolUse', { timestamp: '2026-01-01T00:00:00Z', ...call('Read', { filePath: 'a' }) }],
  ['cursor', 'stop', { status: 'aborted', loop_count: 0 }],
  ['cursor', 'beforeSubmitPrompt', { prompt: '[Sextant, automatic] Fix it.' }],
  ['gemini', 'PreCompress', { trigger: 'auto' }],
  ['gemini', 'AfterTool', call('replace', FILE, { error: { message: 'no match' } })],
])('%s ignores %s %j', (client, event, fields) => {
  expect(read(client, event, fields)).toBeUndefined();
});

const PATCH = `*** Begin Patch
*** Add File: new file.ts
+*** Delete File: quoted.ts
*** Update File: a
*** Move to: b
@@ class A
 one

-two
+2
@@
+only added
*** End of File
*** Delete File: c
*** End Patch`;

test.each(['\n', '\r\n'])("reads Codex's patch, alone or in a command, with line ends %j", (eol) => {
  const command = PATCH.replaceAll('\n', eol);
  expect(read('codex', 'PreToolUse', call('apply_patch', { command }))).toMatchObject({
    edits: [
      edit('write', [], 'new file.ts'),
      edit('change', ['one\n\ntwo']),
      edit('write', [], 'b'),
      edit('delete', [], 'c'),
    ],
  });
  const inShell = (event: string, before: string, after = '') =>
    read('codex', event, call('Bash', { command: `${before} <<'EOF'\n${command}\nEOF\n${after}` }));
  expect(inShell('PostToolUse', "cd 'my src' && apply_patch")).toMatchObject({
    edits: ['new file.ts', 'a', 'b', 'c'].map((name) => ({ file: `my src/${name}` })),
  });
  expect(inShell('PreToolUse', 'cat')?.kind).toBe('before_shell');
  expect(inShell('PreToolUse', 'apply_patch', 'git commit -am x')?.kind).toBe('before_shell');
});

test('a payload that lacks something is refused by its name', () => {
  expect(() => read('claude-code', 'PreToolUse', call('Edit', {}))).toThrow('"file_path"');
  expect(() => read('sextant', 'before_edit', { edits: [{ file: 'a' }] })).toThrow('"edits" must be');
  expect(hookClientFor('nope', {}, {})).toBeUndefined();
});

test.each([
  ['claude-code', 'PreToolUse', 'PostToolUse', 'Stop', 10_000],
  ['codex', 'PreToolUse', 'PostToolUse', 'Stop', 7500],
  ['cursor', 'preToolUse', 'postToolUse', 'stop', 10_000],
  ['gemini', 'BeforeTool', 'AfterTool', 'AfterAgent', 10_000],
])(
  '%s is never told to allow, to drop a result, or to go on for mere context',
  (client, before, after, stop, limit) => {
    expect([before, after, stop].map((event) => write(client, event, {}))).toEqual([undefined, undefined, undefined]);
    expect(JSON.stringify(write(client, before, { context: 'c', notice: 'n' }) ?? {})).not.toMatch(/allow|deny/);
    expect(write(client, stop, { context: 'c' })).toEqual(client === 'cursor' ? undefined : { systemMessage: 'c' });
    const output = write(client, after, { deny: 'é'.repeat(20_000) });
    expect(Object.keys(output)).toHaveLength(1);
    const context = output.additional_context ?? output.hookSpecificOutput.additionalContext;
    expect(context).toMatch(/^é+\n\[Cut/);
    expect(Buffer.byteLength(context)).toBeLessThanOrEqual(limit);
  },
);
