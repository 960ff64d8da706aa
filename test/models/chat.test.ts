import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { totalUsage } from '../../src/search/models/chat/chat-model.js';
import { readModelJson } from '../../src/search/models/chat/model-json.js';
import { openChatModel } from '../../src/search/models/chat/open-chat-model.js';
import { RefusedError } from '../../src/search/models/embedder.js';
import { startChat } from '../support/chat.js';
import { refuse } from '../support/models.js';
import { CLI, scratchEnv } from '../surfaces/built.js';

const ASK = { messages: [{ role: 'user' as const, content: 'Hello' }], maxTokens: 50 };
const schema = { type: 'object' };

test.each([
  ['openai', '/chat/completions', { max_tokens: 50, response_format: { json_schema: { schema } } }],
  ['ollama', '/api/chat', { stream: false, format: schema, options: { num_predict: 50, num_ctx: 8192 } }],
] as const)('%s gives text, whether it was cut, and only the usage that it reported', async (provider, path, body) => {
  const { url, asked } = await startChat(() => ({ cut: 'Hi' }));
  expect(await openChatModel({ provider, model: 'tiny', url }).complete({ ...ASK, schema })).toEqual({
    text: 'Hi',
    isCut: true,
    usage: { input: 11, output: 7, cacheRead: null, cacheWrite: null },
  });
  expect(asked).toMatchObject([{ path, body: { model: 'tiny', messages: ASK.messages, ...body } }]);
});

test('cached tokens are counted, and a sum with an unknown part is unknown', async () => {
  const { setting } = await startChat((_, response) => {
    const message = {
      content: [
        { type: 'text', text: 'a' },
        { type: 'text', text: 'b' },
      ],
    };
    const usage = { prompt_tokens: 9, prompt_tokens_details: { cached_tokens: 0, cache_write_tokens: 4 } };
    return Boolean(response.end(JSON.stringify({ choices: [{ message }], usage })));
  });
  const { text, usage } = await openChatModel(setting).complete(ASK);
  expect([text, usage]).toEqual(['ab', { input: 9, output: null, cacheRead: 0, cacheWrite: 4 }]);
  expect(totalUsage([usage, { ...usage, output: 3 }])).toEqual({
    input: 18,
    output: null,
    cacheRead: 0,
    cacheWrite: 8,
  });
});

test('what a server refuses is given up, once', async () => {
  const { setting, asked } = await startChat(({ body }, response) => {
    if ('max_tokens' in body) return refuse(response, 400, { message: "Use 'max_completion_tokens' instead." });
    if ('temperature' in body) return refuse(response, 400, { message: "'temperature' does not support 0." });
    return 'response_format' in body ? refuse(response, 422, 'unknown field') : '{}';
  });
  const model = openChatModel(setting);
  expect((await model.complete({ ...ASK, schema })).text).toBe('{}');
  expect(
    asked
      .splice(0)
      .map(({ body }) => body.response_format?.type)
      .slice(2),
  ).toEqual(['json_schema', 'json_object', undefined]);
  await model.complete({ ...ASK, schema });
  expect(asked.map(({ body }) => body.messages[0]!.content)).toEqual([expect.stringContaining('{"type":"object"}')]);
});

test('a request that is too long is not sent again', async () => {
  const { setting, asked } = await startChat((_, response) =>
    refuse(response, 400, 'exceeds the available context size'),
  );
  await expect(openChatModel(setting).complete({ ...ASK, schema })).rejects.toThrow(RefusedError);
  expect(asked).toHaveLength(1);
});

test('a silent server meets the time limit or the signal', async () => {
  const model = openChatModel((await startChat(() => true)).setting);
  await expect(model.complete({ ...ASK, timeLimitMs: 50 })).rejects.toThrow('gave no answer in 0.05 seconds');
  await expect(model.complete({ ...ASK, signal: AbortSignal.abort(new Error('mine')) })).rejects.toThrow('mine');
});

test.each([
  [{}, true],
  [{ url: 'http://[::1]:1' }, true],
  [{ url: 'http://localhost.example.test' }, false],
  [{ url: 'http://gpu.example.test', local: true }, true],
  [{ local: false }, false],
  [{ model: 'big:120b-cloud' }, false],
  [{ provider: 'openai' as const }, false],
])('the setting %j is local: %s', (more, isLocal) => {
  expect(openChatModel({ provider: 'ollama', model: 'tiny', ...more }).isLocal).toBe(isLocal);
});

test('the command saves a model only once it has answered', async () => {
  const { url } = await startChat(({ body }, response) =>
    body.model === 'tiny' ? 'OK' : refuse(response, 404, 'no such model'),
  );
  const env = scratchEnv();
  const config = async (...words: string[]) =>
    (await promisify(execFile)(process.execPath, [CLI, 'config', ...words], { env })).stdout;
  await expect(config('llm', 'tiny')).rejects.toThrow('names no provider');
  await expect(config('llm', 'ollama:huge', '--url', url)).rejects.toThrow('no such model. Nothing was saved.');
  expect(await config('get', 'llm')).toBe('');
  expect(await config('llm', 'ollama:tiny', '--url', url)).toContain('counts as local');
  expect(JSON.parse(await config('get', 'llm'))).toEqual({ provider: 'ollama', model: 'tiny', url });
});

test.each([
  ['Sure! See [1] and {this}:\n```json\n{"a": ["}", 2]}\n```\nHope it helps.', { a: ['}', 2] }, false],
  ['<think>Perhaps {"a": "a longer draft"}?</think>{"a": 1}', { a: 1 }, false],
  ['Perhaps {"a": "a longer draft"}?\n</think>\n\n{"a": 1}', { a: 1 }, false],
  ['{"a": "<think>x</think> ```"}', { a: '<think>x</think> ```' }, false],
  ["{a: 'it]', // don't }\n b: True, c: [1,],}", { a: 'it]', b: true, c: [1] }, false],
  ['{"a": "two\nlines"}', { a: 'two\nlines' }, false],
  ['{"items": [{"a": 1}, {"a": 2, "b": ["x", "ha', { items: [{ a: 1 }] }, true],
  ['{"a": "whole", "b": "ha', { a: 'whole' }, true],
  ['{"a": "whole", "b"', { a: 'whole' }, true],
  ['```json\n{"a": "whole"\n```', { a: 'whole' }, true],
])('the JSON in %j is read', (text, value, isCut) => {
  expect(readModelJson(text)).toMatchObject({ isCut });
  expect(readModelJson(text)!.value).toEqual(value);
});

test('prose and unfinished thinking hold no JSON, and lines of it are all given', () => {
  expect(['', 'I cannot [really] say.', '<think>{"a": 1}'].map(readModelJson)).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
  expect(readModelJson('{"a": 1}\n{"a": 2}')!.values).toEqual([{ a: 1 }, { a: 2 }]);
});

test('wherever a list is cut, its items are whole or absent', () => {
  const property = fc.property(fc.array(fc.jsonValue(), { minLength: 1 }), fc.nat(), (values, at) => {
    const text = JSON.stringify({ items: values });
    const { items } = JSON.parse(text);
    expect(readModelJson(text)!.value).toEqual({ items });
    const read = readModelJson(text.slice(0, 10 + (at % (text.length - 10))))!;
    const kept = (read.value as { items: unknown[] }).items;
    expect([read.isCut, kept]).toEqual([true, items.slice(0, kept.length)]);
  });
  fc.assert(property, { seed: 8, numRuns: 500 });
});
