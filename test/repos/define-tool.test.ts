import { expect, test } from 'vitest';
import { describeTool } from '../../src/app/tools/tool-description.js';
import { BUDGET, longText } from '../../src/toolkit/arguments.js';
import { defineTool } from '../../src/toolkit/define-tool.js';
import { section } from '../../src/toolkit/report.js';
import type { ToolContext } from '../../src/toolkit/tool.js';

const rows = Array.from({ length: 5000 }, (_, n) => `row ${n}`);
const echo = defineTool({
  name: 'echo',
  toolset: 'core',
  title: 'Echo',
  description: 'Repeats its arguments.',
  input: { task: longText().describe('The task'), notes: longText().optional(), ...BUDGET },
  defaultTokens: 500,
  maxTokens: 1000,
  report: ({ task, notes }) => [
    { text: 'echo', data: { task: task.slice(0, 20), notes } },
    { name: 'rows', sections: [section('rows', 'rows', rows, (text) => ({ text, data: text }))] },
  ],
});
const ask = (args: unknown) => echo.prepare(args, 'text')({} as ToolContext);

test('long text reaches the tool when it is blank, very long or holds NULs', async () => {
  expect((await ask({ task: ' \n\0', notes: ' ' })).data).toMatchObject({ task: '', notes: '' });
  expect((await ask({ task: '' })).data.task).toBe('');
  expect((await ask({ task: 'a\0b' })).data.task).toBe('a b');
  expect((await ask({ task: 'a'.repeat(1_000_000) })).data.task).toBe('a'.repeat(20));
  expect(() => ask({ task: 'a'.repeat(1_000_001) })).toThrow('at most 1000000 characters');
  expect(() => ask({ task: null })).toThrow('echo needs the argument "task": The task.');
});

test('a tool can have its own default budget and cap, which its schema states', async () => {
  const tokens = async (args: object) => Math.ceil((await ask({ task: 'a', ...args })).text.length / 40) * 10;
  expect([await tokens({}), await tokens({ max_tokens: 800 }), await tokens({ max_tokens: 9000 })]).toEqual([
    500, 800, 1000,
  ]);
  expect(describeTool(echo).inputSchema.properties).toMatchObject({
    task: { type: 'string', description: 'The task' },
    max_tokens: { type: 'integer', description: 'Default 500, at most 1000' },
  });
});
