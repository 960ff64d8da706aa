import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { refuse, startEndpoint } from '../support/models.js';
import { needs } from '../support/platform.js';
import { temporaryFolder, unpack } from '../support/txtar.js';
import { scratchEnv, start } from '../surfaces/built.js';
import { command, sessionIn, setUp, SHOP, SOON, steps } from './shop.js';

test('only changed chunks are embedded, none that is generated, and no token that looks like a key', async () => {
  const token = `ghp_${'a1B2'.repeat(9)}`;
  const others = `-- dist/out.js --\nexport const built = 1;\n-- vendor/x.go --\npackage x\n-- src/key.ts --\nexport const key = '${token}';\n`;
  const { endpoint, env, root, sextant } = await setUp(`${steps(5)}${others}`, { useGit: true });
  const { data } = sessionIn(root, env);
  endpoint.size = 1024;
  const embeddedBySearch = async () => {
    expect((await data('search_codebase', { query: 'stage' })).ranked_by).toBe('fused');
    return endpoint.takeDocuments();
  };
  const first = await embeddedBySearch();
  expect(first.map((text) => text.split(' ')[0])).toEqual(['src/key.ts', ...Array(5).fill('src/steps.ts')]);
  expect(first.join()).not.toContain(token);
  expect(await embeddedBySearch()).toEqual([]);

  const file = join(root, 'src/steps.ts');
  const original = readFileSync(file, 'utf8');
  writeFileSync(file, `\n\n${original.replace("advance('stage', 2)", "retreat('stage', 2)")}`);
  expect(await embeddedBySearch()).toEqual([expect.stringContaining('retreat')]);
  expect((await data('search_codebase', { query: 'retreat', mode: 'vector' })).items[0]).toMatchObject({
    name: 'step2',
    start_line: 37,
  });
  writeFileSync(file, original);
  expect(await embeddedBySearch()).toEqual([]);
  expect(JSON.stringify(await data('search_codebase', { query: 'retreat', mode: 'vector' }))).not.toContain('retreat');

  const [git, worktree] = [
    (...words: string[]) =>
      execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@example.invalid', ...words], {
        cwd: root,
        stdio: 'pipe',
      }),
    join(temporaryFolder(), 'second'),
  ];
  git('add', '-A');
  git('commit', '-qm', 'All', '--allow-empty');
  git('worktree', 'add', '-q', '--detach', worktree);
  expect(await sextant('embed', '--root', worktree)).toBe('embedding: indexed, 6 chunks, words');
  expect(endpoint.takeDocuments()).toEqual([]);

  needs('a way to remove an open database');
  rmSync(join(env.SEXTANT_CACHE_DIR!, 'vectors'), { recursive: true });
  expect(await embeddedBySearch()).toHaveLength(6);
});

test('another model, another size and --rebuild each embed all again', async () => {
  const { endpoint, env, root, choose, sextant } = await setUp(SHOP);
  const { data } = sessionIn(root, env);
  const search = () => data('search_codebase', { query: 'weekend' });
  await search();
  endpoint.takeDocuments();
  choose('other');
  expect((await search()).repositories).toMatchObject([{ status: 'indexed', model: 'other', chunks: 6 }]);
  expect(endpoint.takeDocuments()).toHaveLength(6);
  endpoint.size = 96;
  expect(await search()).toMatchObject({ ranked_by: 'lexical', states: ['unavailable'] });
  expect(await search()).toMatchObject({ ranked_by: 'fused', states: [] });
  expect(endpoint.takeDocuments()).toHaveLength(6);
  await sextant('embed', '--rebuild');
  expect(endpoint.takeDocuments()).toHaveLength(6);
});

test('a long run goes on behind the answers, and another process stops and resumes it', async () => {
  const { endpoint, env, root, sextant } = await setUp(steps(300));
  let batches = 0;
  endpoint.intercept = ({ body }) => body.input.length > 1 && ++batches > 2;
  const { data, text } = sessionIn(root, env);
  expect(await data('search_codebase', { query: 'step7' })).toMatchObject({
    states: ['indexing'],
    items: { 0: { name: 'step7' } },
  });
  await vi.waitFor(() => expect(batches).toBe(3), SOON);
  expect(await text('search_codebase', { query: 'step299' })).toMatch(
    /^\d+ matches\n\S+  step299 [^]*embedding: indexing, 64 of 300 chunks/,
  );
  expect(await sextant('embed', 'stop')).toBe('embedding: stopped, 64 of 300 chunks, words; `sextant embed` resumes');
  expect((await data('search_codebase', { query: 'stage' })).states).toEqual(['partial']);
  expect(batches).toBe(3);

  endpoint.intercept = () => false;
  expect(await sextant('embed', '--background')).toContain('Embedding in process');
  await vi.waitFor(
    async () => expect((await data('repo_list')).repositories[0].embedding.status).toBe('indexed'),
    SOON,
  );
  expect(await data('search_codebase', { query: 'stage' })).toMatchObject({ ranked_by: 'fused', states: [] });
  expect(endpoint.takeDocuments()).toHaveLength(300);
});

test('a kill or a failing endpoint loses nothing, and words still answer', async () => {
  const { endpoint, env, root, sextant } = await setUp(steps(100));
  let batches = 0;
  endpoint.intercept = ({ body }) => body.input.length > 1 && ++batches > 1;
  const { child, ended } = start(root, ['embed'], env);
  await vi.waitFor(() => expect(batches).toBe(2), SOON);
  child.kill('SIGKILL');
  await ended;
  expect(await sextant('embed', 'status')).toBe(
    'embedding: pending, 32 of 100 chunks, words; `sextant embed` does the rest',
  );

  endpoint.intercept = ({ body }, response) =>
    body.input.length > 1 && ++batches > 3 && refuse(response, 503, 'queue is full', { 'retry-after-ms': '1' });
  expect(await sextant('embed')).toMatch(/answered 503: queue is full\. 64 of 100 chunks are kept/);
  expect(JSON.parse(await sextant('embed', 'status', '--json'))).toMatchObject({ status: 'error', embedded: 64 });

  endpoint.intercept = (_, response) => refuse(response, 503, 'down', { 'retry-after-ms': '1' });
  expect(await sextant('call', 'search_codebase', '{"query":"step99"}')).toMatch(
    /step99[^]*unavailable: ranked by words alone: .*503: down/,
  );
  endpoint.intercept = () => false;
  expect(await sextant('embed')).toBe('embedding: indexed, 100 chunks, words');
  expect(endpoint.takeDocuments()).toHaveLength(100);
});

test('a model is saved only once it has answered, and `minimal_context` starts no embedding', async () => {
  const [endpoint, env, root] = [await startEndpoint(), scratchEnv(), unpack(SHOP)];
  const choose = () => command(root, env, 'config', 'embedding', 'ollama:words', '--url', endpoint.url);
  endpoint.intercept = (_, response) => refuse(response, 404, 'model "words" not found');
  expect(await choose()).toMatch(/not found\. Nothing was saved\.$/);
  expect(await command(root, env, 'embed', 'status')).toContain('off, with no model');
  endpoint.intercept = () => false;
  expect(await choose()).toContain(
    `in 64 dimensions. The code that is embedded, and each query, is sent to ${endpoint.url}.`,
  );
  endpoint.asked.length = 0;
  expect(await command(root, env, 'task', 'weekend')).toContain('src/calendar.ts');
  expect(endpoint.asked).toEqual([]);
});
