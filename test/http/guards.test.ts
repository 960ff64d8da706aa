import { mkdirSync, writeFileSync } from 'node:fs';
import { connect as connectSocket } from 'node:net';
import { basename, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { ALL_TOOLSETS } from '../../src/app/tools/catalog.js';
import { addRepository } from '../../src/app/repositories/registration.js';
import { describeTool } from '../../src/app/tools/tool-description.js';
import { httpSettingsOf } from '../../src/surfaces/http/settings.js';
import { makeLink } from '../support/platform.js';
import { git, temporaryFolder, unpack } from '../support/txtar.js';
import { SHOP } from '../surfaces/built.js';
import { connect, JSON_TYPE, refusal, send, serve } from './support.js';

const ROUTES = ['/health', '/healthz', '/mcp', '/tools/search', '/api/v1/repos', '/openapi.json', '/shutdown', '/none'];
const PRIVATE = '-- private.ts --\nexport function hiddenTreasure() {}';

test('a foreign Host or Origin is refused on every route', async () => {
  const flags = { root: unpack(SHOP), allowedOrigin: ['https://App.example/'], allowedHost: ['code.example'] };
  const { url, get, post, server } = await serve(flags);
  for (const path of ROUTES) {
    for (const host of ['other.example', `localhost.other.example:${server.port}`]) {
      expect(await get(path, { host })).toMatchObject(refusal(403, 'foreign_host'));
      expect(await post(path, {}, { host })).toMatchObject(refusal(403, 'foreign_host'));
    }
    for (const origin of ['https://other.example', 'null', `http://localhost:${server.port + 1}`]) {
      expect(await get(path, { origin })).toMatchObject(refusal(403, 'foreign_origin'));
      expect(await post(path, {}, { origin })).toMatchObject(refusal(403, 'foreign_origin'));
    }
  }
  for (const headers of [{ host: 'LOCALHOST' }, { host: 'code.example:80' }, { origin: url }])
    expect(await get('/health', headers)).toMatchObject({ status: 200, body: { ok: true } });
  const origin = 'https://app.example';
  expect((await get('/tools/describe', { origin })).headers['access-control-allow-origin']).toBe(origin);
});

test('with a key set, only health is served without it', async () => {
  const file = join(temporaryFolder(), 'key');
  writeFileSync(file, '\uFEFFopen-sesame\r\n', 'utf16le');
  const { url, get, post, requestStop } = await serve({ root: unpack(SHOP), apiKeyFile: file, allowedOrigin: ['*'] });
  for (const path of ROUTES.slice(2))
    for (const headers of [{}, { authorization: 'Bearer open-sesam' }, { 'x-api-key': 'open-sesame2' }])
      expect(await post(path, {}, headers)).toMatchObject(refusal(401, 'unauthorized'));
  expect(await get('/api/v1/repos')).toMatchObject(refusal(401, 'unauthorized'));
  for (const path of ROUTES.slice(0, 2)) expect((await get(path)).status).toBe(200);
  expect((await get('/api/v1/repos', { 'x-api-key': 'open-sesame' })).status).toBe(200);
  const withKey = { authorization: 'Bearer open-sesame' };
  expect(await (await connect(`${url}/mcp`, '2026-07-28', withKey)).call('search', { query: 'checkout' })).toContain(
    'src/checkout.ts',
  );
  expect((await post('/shutdown', {}, withKey)).status).toBe(401);
  expect(requestStop).not.toHaveBeenCalled();
  const preflight = { origin: 'https://app.example', 'access-control-request-method': 'POST' };
  expect((await fetch(`${url}/mcp`, { method: 'OPTIONS', headers: preflight })).status).toBe(204);
});

test('settings that would expose the code are refused before anything listens', () => {
  const root = unpack(SHOP);
  for (const host of ['0.0.0.0', '::', '0', '127.example', 'code.example'])
    expect(() => httpSettingsOf({ root, host }, { SEXTANT_API_KEY: '' })).toThrow('SEXTANT_API_KEY');
  expect(() => httpSettingsOf({ root, host: '' }, {})).toThrow('is not a host');
  expect(httpSettingsOf({ root }, {}).host).toBe('127.0.0.1');
  expect(httpSettingsOf({ root, host: '0.0.0.0' }, { CODE_INTEL_API_KEY: 'k' }).apiKey).toBe('k');
  expect(() => httpSettingsOf({ root }, { SEXTANT_API_KEY: 'open sesame' })).toThrow(/^(?!.*sesame).*one word/);
  expect(() => httpSettingsOf({ root, apiKeyFile: join(root, 'sesame') }, {})).toThrow(/^(?!.*sesame).*ENOENT/);
});

test('a body must be JSON, within the limit, and on time', async () => {
  const { url, post, server } = await serve({ root: unpack(SHOP) }, { maxBodyBytes: 1000, receiveMs: 1000 });
  const padded = (size: number) => '{"query":"checkout"}'.padEnd(size);
  for (const path of ['/tools/search', '/mcp']) {
    expect(await send(url, path, { 'content-type': 'text/plain' }, '{}')).toMatchObject(refusal(415, 'not_json'));
    for (const body of [padded(1001), [padded(600), ' '.repeat(401)]])
      expect(await send(url, path, JSON_TYPE, body)).toMatchObject(refusal(413, 'body_too_large'));
  }
  expect((await send(url, '/tools/search', JSON_TYPE, [padded(600), ' '.repeat(400)])).status).toBe(200);

  const slow = connectSocket(server.port, '127.0.0.1');
  slow.write('POST /mcp HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nContent-Length: 9\r\n\r\n{');
  expect(await text(slow)).toMatch(/^HTTP\/1.1 408/);
  expect((await post('/tools/repo_status', {})).status).toBe(200);
});

test('a repo outside the allowed roots gets one refusal, whether or not it exists', async () => {
  const [root, outside, parent] = [unpack(SHOP), unpack(PRIVATE), temporaryFolder()];
  git(root, 'commit', '-qm', 'First');
  for (const name of ['shop-next', 'other']) git(root, 'worktree', 'add', '-q', '--detach', join(parent, name));
  makeLink(outside, join(root, 'link'));
  makeLink(outside, join(parent, 'shop-link'));
  makeLink(join(outside, 'gone'), join(root, 'dangling'));
  mkdirSync(join(parent, 'shop-plain'));
  writeFileSync(join(parent, 'shop-plain/a.ts'), 'export function checkout() {}');
  const { url, get, post } = await serve({ root, allowedWorkspaceRoot: [join(parent, 'shop-*')] });
  const ask = (repo: string) => post('/tools/search', { query: 'checkout', repo });

  const messages = new Set();
  const beside = ['other', 'shop-link', 'shop-next/../other', 'shop-none', '.'].map((name) => `${parent}/${name}`);
  for (const repo of [outside, `${outside}/gone`, `${outside}/private.ts`, '..', './link', './dangling', ...beside]) {
    const answer = await ask(repo);
    expect({ repo, ...answer }).toMatchObject({ repo, ...refusal(403, 'outside_root') });
    messages.add(answer.body.error.message.replace(/^".*?"/, ''));
  }
  expect(messages.size).toBe(1);
  expect(await ask('link')).toMatchObject(refusal(404, 'unknown_repo'));
  expect(await get(`/api/v1/repos/${encodeURIComponent(outside)}`)).toMatchObject(refusal(403, 'outside_root'));
  expect(await (await connect(`${url}/mcp`, '2025-11-25')).call('repo_status', { repo: outside })).toContain(
    'allowed workspace roots',
  );
  expect(JSON.stringify((await get('/api/v1/repos')).body)).not.toContain(join(parent, 'other'));

  for (const repo of [root, './src', join(parent, 'shop-next')])
    expect(JSON.stringify((await ask(repo)).body)).toContain('src/checkout.ts');
  expect(JSON.stringify((await ask(join(parent, 'shop-plain'))).body)).toContain('a.ts');
  await addRepository(outside, 'vault');
  expect(JSON.stringify((await post('/tools/search', { query: 'hidden', repo: 'vault' })).body)).toContain('Treasure');
});

test('no tool reads a path that leaves the root, or tells whether it exists', async () => {
  const [root, outside] = [unpack(SHOP), unpack(PRIVATE)];
  makeLink(outside, join(root, 'link'));
  makeLink(join(outside, 'private.ts'), join(root, 'alias.ts'));
  git(root, 'add', '.');
  git(root, 'commit', '-qm', 'First');
  const { get, post } = await serve({ root });
  const folders = [outside, `../${basename(outside)}`, `src/../../${basename(outside)}`, 'link'];
  for (const file of [...folders.map((folder) => `${folder}/private.ts`), 'alias.ts']) {
    const refused = refusal(403, 'outside_root');
    expect(await post('/tools/file_outline', { file })).toMatchObject(refused);
    expect(await post('/tools/read_symbol', { file, line: 1 })).toMatchObject(refused);
    expect(await get(`/api/v1/repos/-/outline?file=${encodeURIComponent(file)}`)).toMatchObject(refused);
  }
  expect(JSON.stringify((await post('/tools/search', { query: 'hidden' })).body)).not.toContain('Treasure');

  for (const { name, inputSchema } of ALL_TOOLSETS.flatMap(({ tools }) => tools.map(describeTool))) {
    const { properties, required = [] } = inputSchema;
    const needed = Object.fromEntries(required.map((key) => [key, properties[key].enum?.[0] ?? 'checkout']));
    const names = Object.keys(properties).filter((key) => /file|path|root|^symbol$|coverage|junit/i.test(key));
    for (const key of names) {
      for (const folder of folders) {
        const ask = async (file: string) => {
          const args = { ...needed, ...('line' in properties && { line: 1 }), [key]: `${folder}/${file}.ts` };
          return JSON.stringify((await post(`/tools/${name}`, args)).body).replaceAll(`${file}.ts`, 'FILE');
        };
        const answer = await ask('private');
        expect(answer, `${name} ${key}`).toBe(await ask('vacancy'));
        expect(answer).not.toContain('hiddenTreasure');
      }
    }
  }
});
