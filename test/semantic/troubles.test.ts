import { mkdirSync, readdirSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, onTestFinished, test, vi } from 'vitest';
import { postToModel } from '../../src/search/models/endpoint.js';
import { refuse, saveSettings, vectorOfWords } from '../support/models.js';
import { command, sessionIn, setUp, SHOP, SOON, steps } from './shop.js';

test.each([
  ['turned off', {}],
  ['unreadable', { embedding: 1 }],
])('no more code is sent once the settings are %s', async (_, settings) => {
  const { endpoint, env, root, choose, sextant } = await setUp(steps(300));
  const { data } = sessionIn(root, env);
  endpoint.intercept = ({ body }) => {
    if (body.input.length > 1) saveSettings(env, settings);
    return false;
  };
  expect(await sextant('embed')).toContain('The settings changed');
  expect(endpoint.takeDocuments()).toHaveLength(32);

  choose('words');
  await data('list_indexed_files');
  await vi.waitFor(() => expect(endpoint.asked.filter(({ body }) => body.input.length > 1)).toHaveLength(2), SOON);
  expect(await sextant('embed', 'status')).toMatch(/off, with no model|must be an object/);
  choose('words');
  expect(await sextant('embed', 'status')).toContain('pending');
  expect(endpoint.takeDocuments()).toHaveLength(32);
});

test('a command starts no work that would end with it, and says what does it', async () => {
  const { endpoint, env, root, sextant } = await setUp(steps(300));
  expect(await sextant('find', 'step7')).toMatch(
    /partial: ranked by words alone; embedding: pending, 0 of 300 chunks, words; `sextant embed` does the rest$/,
  );
  expect(await command(root, { ...env, SEXTANT_CACHE: 'off' }, 'embed')).toContain('no vector would be kept');
  expect(endpoint.asked.flatMap(({ body }) => body.input)).toEqual(['size']);
});

test('a chunk that is refused, or gets zeros, holds up no other', async () => {
  const { endpoint, env, root, sextant } = await setUp(steps(100));
  let zeroed = /step5\(|nothing/;
  endpoint.intercept = ({ body: { input } }, response) => {
    if (input.some((text) => text.includes('step40'))) return refuse(response, 400, 'content filter');
    const data = input.map((text) => ({ embedding: vectorOfWords(zeroed.test(text) ? '' : text, 64) }));
    return Boolean(response.end(JSON.stringify({ data })));
  };
  expect(await sextant('embed')).toBe('embedding: indexed, 98 of 100 chunks, 2 refused by the model, words');
  const { data, text } = sessionIn(root, env);
  expect(await text('search_codebase', { query: 'nothing' })).toMatch(/words alone: .*zeros for this query/);
  const found = await data('search_codebase', { query: 'step5' });
  expect(found).toMatchObject({ ranked_by: 'fused', states: ['partial'], items: { 0: { name: 'step5' } } });

  zeroed = /./;
  expect(await sextant('embed', '--rebuild')).toContain('The model refuses every chunk');
  expect(await sextant('config', 'embedding', 'openai:other', '--url', endpoint.url)).toMatch(
    /zeros.*Nothing was saved/,
  );
});

test('a silent endpoint is given up on, even after garbage has been collected', async () => {
  const { endpoint } = await setUp('');
  setFlagsFromString('--expose-gc');
  endpoint.intercept = () => (runInNewContext('gc')(), true);
  const setting = { provider: 'openai', model: 'words', url: endpoint.url } as const;
  const patience = { attempts: 2, timeLimitMs: 500, outlastsSilence: false, longestPauseMs: 1000 };
  const asked = postToModel(setting, { path: '/embeddings', body: {} }, patience, new AbortController().signal);
  await expect(asked).rejects.toThrow('gave no answer in 0.5 seconds');
  expect(endpoint.asked.length).toBeLessThan(2);
});

test('after waiting in vain for a model, questions go by words without asking it again', async () => {
  const { endpoint, env, root } = await setUp(SHOP);
  const { data, text } = sessionIn(root, env);
  expect((await data('search_codebase', { query: 'weekend' })).ranked_by).toBe('fused');
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'], shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  endpoint.asked.length = 0;
  endpoint.intercept = () => (vi.advanceTimersByTime(20_000), true);
  const byWords = /calendar[^]*unavailable: .*gave no answer/;
  expect(await text('search_codebase', { query: 'weekend' })).toMatch(byWords);
  vi.advanceTimersByTime(30_000);
  expect(await text('search_codebase', { query: 'weekend' })).toMatch(byWords);
  expect(await text('minimal_context', { task: 'weekend' })).toContain('calendar');
  expect(endpoint.asked).toHaveLength(1);
  endpoint.intercept = () => false;
  vi.advanceTimersByTime(120_000);
  expect((await data('search_codebase', { query: 'weekend' })).ranked_by).toBe('fused');
});

test("a server's failure is forgotten once another process has done the work", async () => {
  const { endpoint, env, root, sextant } = await setUp(SHOP);
  const { data } = sessionIn(root, env);
  endpoint.intercept = ({ body }, response) => body.input.length > 1 && refuse(response, 403, 'no');
  expect((await data('list_indexed_files')).embedding.status).toBe('error');
  endpoint.intercept = () => false;
  await sextant('embed');
  expect(await data('list_indexed_files', { file_filter: './src/media' })).toMatchObject({
    embedding: { status: 'indexed' },
    chunks: 1,
  });
});

test('what an interrupted download left is swept after a day', async () => {
  const { env, sextant } = await setUp(SHOP);
  const models = join(env.SEXTANT_CACHE_DIR!, 'models');
  for (const name of ['old', 'old.draft-a1B2c3', 'new.draft-a1B2c3']) {
    mkdirSync(join(models, name), { recursive: true });
    if (name.startsWith('old')) utimesSync(join(models, name), 1, 1);
  }
  await sextant('index');
  expect(readdirSync(models)).toEqual(['new.draft-a1B2c3', 'old']);
});
