import { once } from 'node:events';
import { createServer } from 'node:net';
import type { AddressInfo } from 'node:net';
import { afterEach, expect, test, vi } from 'vitest';
import { normalised } from '../../src/search/models/families.js';
import { openEmbedder } from '../../src/search/models/open-embedder.js';
import { refuse, startEndpoint, vectorOfWords } from '../support/models.js';

afterEach(() => void vi.unstubAllEnvs());

const TEXTS = ['alpha', 'beta gamma', 'delta delta epsilon'];
const expected = (texts: string[], size = 64) => texts.map((text) => normalised(vectorOfWords(text, size)));

async function open(provider: 'openai' | 'ollama' = 'openai', more = {}) {
  const endpoint = await startEndpoint();
  const url = provider === 'openai' ? `${endpoint.url}/v1/` : endpoint.url;
  const embedder = await openEmbedder({ provider, model: 'words', url, ...more });
  endpoint.asked.length = 0;
  return { endpoint, embedder };
}

test.each([
  ['openai', '/v1/embeddings'],
  ['ollama', '/api/embed'],
] as const)('%s gives vectors of length one in the order of the texts', async (provider, path) => {
  vi.stubEnv('OPENAI_API_KEY', 'meant-for-openai-alone');
  const { endpoint, embedder } = await open(provider, { dimensions: 48 });
  expect(embedder.dimensions).toBe(48);
  expect(await embedder.embed(TEXTS, 'document')).toEqual(expected(TEXTS, 48));
  expect(endpoint.asked).toEqual([
    { path, authorization: undefined, body: { model: 'words', input: TEXTS, dimensions: 48 } },
  ]);
});

test('no text is sent empty or with half a character, and a family gets its prefixes', async () => {
  const { endpoint, embedder } = await open();
  await embedder.embed([' ', `${'x'.repeat(5999)}😀`], 'document');
  expect(endpoint.asked[0]!.body.input).toEqual(['.', `${'x'.repeat(5999)}\uFFFD`]);
  const nomic = await open('ollama', { model: 'nomic-embed-text:v1.5' });
  await nomic.embedder.embed(['a'], 'query');
  await nomic.embedder.embed(['b'], 'document');
  expect(nomic.endpoint.asked.flatMap(({ body }) => body.input)).toEqual(['search_query: a', 'search_document: b']);
});

test('failures that may pass are tried again, and a dropped connection too', async () => {
  const { endpoint, embedder } = await open();
  const statuses = [408, 409, 429, 503];
  endpoint.intercept = (_, response) => {
    if (endpoint.asked.length === 1) return Boolean(response.destroy());
    const status = statuses.shift();
    return status !== undefined && refuse(response, status, 'busy', { 'retry-after-ms': '1' });
  };
  expect(await embedder.embed(TEXTS, 'document')).toEqual(expected(TEXTS));
  expect(endpoint.asked).toHaveLength(6);
});

test.each([
  [429, { message: 'Slow down.' }, { 'retry-after': '3600' }, /answered 429: Slow down\.$/, true],
  [429, { message: 'Out of credit', code: 'insufficient_quota' }, {}, /insufficient_quota/, false],
  [404, 'model "words" not found, try pulling it first', {}, /404: model "words" not found/, false],
  [401, { message: 'Incorrect key sk-123' }, {}, /401: Incorrect key \*\*\*\.$/, false],
  [307, '', { location: '/elsewhere' }, /a redirect, which is not followed/, false],
])('a %i that waiting will not cure is asked once', async (status, error, headers, message, isPassing) => {
  vi.stubEnv('MY_KEY', 'sk-123');
  const { endpoint, embedder } = await open('openai', { api_key_env: 'MY_KEY' });
  endpoint.intercept = (_, response) => refuse(response, status, error, headers);
  await expect(embedder.embed(TEXTS, 'document')).rejects.toMatchObject({
    message: expect.stringMatching(message),
    isPassing,
  });
  expect(endpoint.asked.map(({ authorization }) => authorization)).toEqual(['Bearer sk-123']);
});

test('batches and texts shrink to what the server takes', async () => {
  const { endpoint, embedder } = await open();
  endpoint.intercept = ({ body: { input } }, response) =>
    (input.length > 2 && refuse(response, 413, 'batch size')) ||
    (input.some((text) => text.length > 500) && refuse(response, 500, 'input is too large to process'));
  const texts = [...TEXTS, 'zeta '.repeat(400), 'eta'];
  expect(await embedder.embed(texts, 'document')).toEqual(expected(texts));
});

test.each([
  ['<html>Welcome</html>', /did not answer in JSON/],
  ['null', /did not give a vector for each text/],
  ['{"data":[{"index":0,"embedding":[1]},{"index":0,"embedding":[1]}]}', /did not give a vector for each text/],
  ['{"data":[{"embedding":[1]},{"embedding":[null]}]}', /did not give a vector for each text/],
  ['{"data":[{"embedding":[1]},{"embedding":[1]}]}', /now gives vectors of 1 numbers, not 64/],
])('the answer %s is refused', async (body, message) => {
  const { endpoint, embedder } = await open();
  endpoint.intercept = (_, response) => Boolean(response.end(body));
  await expect(embedder.embed(['a', 'b'], 'query')).rejects.toThrow(message);
});

test('a missing key, a key in clear and a server that is down each name their cause', async () => {
  const sent = vi.spyOn(globalThis, 'fetch').mockRejectedValue(new Error('Nothing may be sent.'));
  const setting = { provider: 'openai', model: 'm', url: 'http://models.invalid/v1', api_key_env: 'MY_KEY' } as const;
  await expect(openEmbedder(setting)).rejects.toThrow('The variable MY_KEY is not set');
  vi.stubEnv('MY_KEY', 'sk-123');
  await expect(openEmbedder(setting)).rejects.toThrow('not sent to models.invalid over plain HTTP');
  expect(sent).not.toHaveBeenCalled();
  sent.mockRestore();
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  await once(server.close(), 'close');
  await expect(openEmbedder({ provider: 'ollama', model: 'm', url })).rejects.toThrow(
    'cannot be reached (ECONNREFUSED)',
  );
});
