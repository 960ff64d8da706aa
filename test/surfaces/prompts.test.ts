import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, onTestFinished, test } from 'vitest';
import { ALL_TOOLSETS, selectToolsets } from '../../src/app/tools/catalog.js';
import { describePrompts, promptNamed, promptText } from '../../src/app/prompts.js';
import type { Prompt } from '../../src/toolkit/prompt.js';
import { PROMPTS } from '../../src/toolsets/prompts/index.js';
import { temporaryFolder } from '../support/txtar.js';
import { CLI, scratchEnv } from './built.js';

const CORE = selectToolsets([]);

// The first is served by the direct session, and the second by the SDK.
test.each(['legacy', { pin: '2026-07-28' }] as const)('a client (%j) lists and gets prompts', async (mode) => {
  const client = new Client({ name: 'test', version: '1.0.0' }, { versionNegotiation: { mode } });
  onTestFinished(() => client.close());
  const server = { command: process.execPath, args: [CLI, 'mcp'], cwd: temporaryFolder(), env: scratchEnv() };
  await client.connect(new StdioClientTransport(server));

  const { prompts } = await client.listPrompts();
  expect(prompts.map(({ name, arguments: taken }) => `${name}(${taken!.map((each) => each.name).join()})`)).toEqual([
    'refactor-analysis(symbol)',
    'pr-impact-review(files)',
    'package-onboarding(package)',
    'bug-investigation(symbol)',
    'reuse-first(task)',
  ]);

  const task = 'Keep $& and {{task}} "as is"\r\n````\n9. \u65e5\u672c\u8a9e <b>';
  const { messages } = await client.getPrompt({ name: 'reuse-first', arguments: { task } });
  expect(messages).toMatchObject([{ role: 'user', content: { type: 'text' } }]);
  const { text } = messages[0].content as { text: string };
  const fence = '`'.repeat(5);
  expect(text.split('\n\ntask:\n')).toEqual([expect.stringContaining('`search`'), `${fence}text\n${task}\n${fence}`]);

  for (const [name, given, cause] of [
    ['reuse-frist', { task }, 'did you mean "reuse-first"?'],
    ['reuse-first', undefined, 'needs the argument "task"'],
    ['reuse-first', { task: ' ' }, 'needs the argument "task"'],
    ['reuse-first', { tasks: task }, 'did you mean "task"?'],
  ] as const) {
    const refusal = { code: -32602, message: expect.stringContaining(cause) };
    await expect(client.getPrompt({ name, arguments: given })).rejects.toMatchObject(refusal);
  }
});

test.each(PROMPTS)('every tool that $name names is served with it', (prompt) => {
  const given = Object.fromEntries(prompt.arguments.map(({ name }) => [name, 'x']));
  const everyTool = ALL_TOOLSETS.flatMap(({ tools }) => tools.map(({ name }) => name));
  for (const further of ALL_TOOLSETS) {
    const toolsets = selectToolsets([...prompt.needs, further.name]);
    const text = promptText(promptNamed(prompt.name, toolsets), given, toolsets);
    const marked = [...text.matchAll(/`([^`\n]+)`/g)].map(([, name]) => name);
    expect(marked).not.toEqual([]);
    const named = [...marked, ...everyTool.filter((name) => name.includes('_') && text.includes(name))];
    const served = toolsets.flatMap(({ tools }) => tools.map(({ name }) => name));
    expect(named.filter((name) => !served.includes(name))).toEqual([]);
  }
});

test('a step comes with its toolset, and the steps are numbered without a gap', () => {
  const prompt = promptNamed('reuse-first', CORE);
  const third = (...names: string[]) => /^3\. .*/m.exec(promptText(prompt, { task: 'x' }, selectToolsets(names)))![0];
  expect(third()).toContain('read_symbol');
  expect(third('repos')).toContain('search_all_repos');
});

test('a prompt is offered only with the toolsets that it needs, and may do without an argument', () => {
  const optional = [{ name: 'days', description: 'How far back', required: false }];
  const prompts: Prompt[] = [{ ...PROMPTS[0], name: 'churn', needs: ['repos', 'docs'], arguments: optional }];
  expect(describePrompts(selectToolsets(['repos']), prompts)).toEqual([]);
  expect(() => promptNamed('churn', CORE, prompts)).toThrow('--toolsets repos,docs');
  expect(describePrompts(selectToolsets(['repos', 'docs']), prompts)).toMatchObject([{ name: 'churn' }]);
  expect(promptText(prompts[0], { days: '' }, CORE)).not.toContain('days:');
});
