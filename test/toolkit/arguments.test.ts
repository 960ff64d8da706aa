import fc from 'fast-check';
import { expect, test } from 'vitest';
import { toJSONSchema } from 'zod';
import { TOOLS, TOOLSETS } from '../../src/toolsets/index.js';
import { openProject, toolNamed } from '../support/ask.js';
import { GO, PYTHON, TYPESCRIPT } from '../toolsets/projects.js';

test.each([
  ['get_call_graph', {}, 'get_call_graph needs the argument "symbol": Name, Class.method, file:line or id.'],
  ['search', { query: ' ' }, 'search needs the argument "query": A name or a few words.'],
  ['search', { query: 'a', maxTokens: 1 }, 'search has no argument "maxTokens"; did you mean "max_tokens"?'],
  [
    'find_path',
    { source: 'a' },
    'find_path has no argument "source"; it takes from, to, offset, limit, max_tokens, repo.',
  ],
  ['search', { query: ['a'] }, 'search: "query" must be a string, not ["a"].'],
  ['search', { query: 'a', limit: 'ten' }, 'search: "limit" must be a whole number, 1 or more, not "ten".'],
  ['search', { query: 'a', kind: 'func' }, '"kind" must be one of module, namespace, class'],
  ['get_call_graph', { symbol: 'a', depth: 5 }, '"depth" must be a whole number from 1 to 4, not 5.'],
  ['get_call_graph', { symbol: 'a', direction: 'up' }, '"direction" must be one of callers, callees, both, not "up".'],
  ['file_outline', { file: 'a', include: ['all'] }, 'each of "include" must be one of imports, importers'],
  ['read_symbol', { file: 'a.ts' }, 'read_symbol needs "symbol", or "file" and "line".'],
  ['search', 'a', 'search takes an object of arguments'],
])('%s refuses %j before any indexing', (name, args, message) => {
  expect(() => toolNamed(name).prepare(args, 'text')).toThrow(message);
});

test('what models really send means the same as the clean form', async () => {
  const { text } = await openProject(TYPESCRIPT);
  expect(
    await text('get_call_graph', { symbol: 'flush', depth: '2', direction: 'Callers', file: null, section: '' }),
  ).toBe(await text('get_call_graph', { symbol: 'flush', depth: 2, direction: 'callers' }));
  const file = 'src/store.ts';
  const clean = await text('file_outline', { file, kinds: ['class', 'method'], summary_only: true });
  for (const kinds of ['class, Method', '["class","method"]'])
    expect(await text('file_outline', { file, kinds, summary_only: 'true' })).toBe(clean);
  expect(await text('repo_status', null)).toContain('typescript: 4 files');
});

test('any text gets an answer or a one-line refusal', async () => {
  const { refusal } = await openProject(TYPESCRIPT + PYTHON + GO);
  const pieces = [
    ...'.:#/\\()[]*?<>~ \n$é1'.split(''),
    '😀',
    'save',
    'Store',
    'src',
    'store.ts',
    'constructor',
    '__proto__',
  ];
  const written = fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 6 }).map((parts) => parts.join(''));
  const calls = TOOLS.flatMap(({ name, input }) =>
    ['symbol', 'query', 'file', 'path', 'language', 'from'].flatMap((key) =>
      key in input.shape ? { name, key, input } : [],
    ),
  );
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...calls), written, async ({ name, key, input }, value) => {
      const usual = Object.entries({ symbol: 'flush', query: 'save', to: 'flush' }).filter(
        ([each]) => each in input.shape,
      );
      expect(await refusal(name, { ...Object.fromEntries(usual), [key]: value })).toMatch(
        /^answered: |^[^\n]{20,1200}$/,
      );
    }),
    { seed: 1, numRuns: 1500 },
  );
});

test('schemas are portable', () => {
  const declared = TOOLS.map(({ name, toolset, description, input }) => {
    const { properties, required } = toJSONSchema(input, { io: 'input' });
    return {
      toolset,
      json: JSON.stringify({ name, description, inputSchema: { type: 'object', properties, required } }),
    };
  });
  for (const { toolset, json } of declared) {
    expect(TOOLSETS).toHaveProperty(toolset);
    expect(json).not.toMatch(/anyOf|oneOf|allOf|\$ref|"null"|"type":\[/);
  }
});
