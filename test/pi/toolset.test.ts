import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, onTestFinished, test } from 'vitest';
import { toolNamed } from '../../src/app/tools/catalog.js';
import { UNLISTED_TOOLS } from '../../src/toolsets/index.js';
import { committed } from '../hooks/support.js';
import { openProject } from '../support/ask.js';
import { unpack } from '../support/txtar.js';
import { CLI, scratchEnv, sextant, SHOP } from '../surfaces/built.js';

const PROJECT = `${SHOP}-- app/main.ts --
import { checkout } from '../src/checkout';
export function saveAll(store) {
  checkout(store);
}
-- scripts/save.py --
def save():
    pass
`;

async function connect(root: string, toolsets: string) {
  const client = new Client({ name: 'test', version: '1.0.0' });
  onTestFinished(() => client.close());
  const args = [CLI, 'mcp', '--toolsets', toolsets];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, cwd: root, env: scratchEnv() }));
  const call = async (name: string, given = {}) => {
    const { content, isError } = await client.callTool({ name, arguments: given });
    return `${isError ? 'refused: ' : ''}${(content as { text: string }[])[0]!.text}`;
  };
  return { call, listed: (await client.listTools()).tools.map(({ name }) => name) };
}

test('an adapter answers as its target does', async () => {
  const { text } = await openProject(PROJECT);
  const pairs = [
    ['symbol_search', { query: 'save', lang: 'py' }, 'search', { query: 'save', language: 'python' }],
    ['symbol_search', { query: 'save', paths: 'src' }, 'search', { query: 'save', path: 'src' }],
    ['read_enclosing', { path: 'src/store.ts', line: 7 }, 'read_symbol', { symbol: 'DiskStore.save' }],
    [
      'read_enclosing',
      { filePath: 'src/store.ts', line: '11', maxLines: 1 },
      'read_symbol',
      { symbol: 'encodeItem', max_lines: 1 },
    ],
    ['project_report', {}, 'repo_overview', {}],
    ['ast_grep_outline', { path: 'src/store.ts' }, 'file_outline', { file: 'src/store.ts' }],
  ] as const;
  for (const [name, args, target, targetArgs] of pairs)
    expect(await text(name, args)).toBe(await text(target, targetArgs));
});

test('several paths narrow a search, and are outlined together', async () => {
  const { data, text } = await openProject(PROJECT);
  const { items } = await data('symbol_search', { query: 'save', paths: ['./app/', 'scripts/save.py'] });
  expect(items.map(({ id }) => id).sort()).toEqual(['app/main.ts#saveAll', 'scripts/save.py', 'scripts/save.py#save']);

  const args = { paths: ['src', 'scripts/save.py', 'src/store.ts'] };
  const { symbols, file_count } = await data('ast_grep_outline', args);
  expect(file_count).toBe(3);
  expect(new Set(symbols.map(({ file }) => file))).toEqual(
    new Set(['src/checkout.ts', 'src/store.ts', 'scripts/save.py']),
  );
  expect(await text('ast_grep_outline', args)).toMatch(/\nscripts\/save\.py\n .*save/);
});

test('module_report names importers, and with blastRadius their importers too', async () => {
  const { text } = await openProject(PROJECT);
  const plain = await text('module_report', { path: 'src/store.ts' });
  expect(plain).toMatch(/encodeItem\(item: string\)[^]*imported by[^]*checkout\.ts/);
  expect(plain).not.toMatch(/main\.ts|item\.trim/);
  expect(await text('module_report', { file: 'src/store.ts', blastRadius: true })).toContain('main.ts');
});

test("bad input is refused in the adapter's own names", async () => {
  const { refusal } = await openProject(PROJECT);
  expect(await refusal('read_enclosing', { line: 1 })).toContain('read_enclosing needs the argument "path"');
  expect(await refusal('module_report', { path: 'src/store.ts', blastRadus: true })).toContain('"blastRadius"?');
  expect(await refusal('ast_grep_outline', { paths: [] })).toContain('needs a path in "paths"');
  expect(await refusal('ast_grep_outline', { paths: ['src/stoer.ts'] })).toContain('src/store.ts');
});

test('the pilens_ twins are answered and not listed, and only while the toolset is served', async () => {
  const root = unpack(PROJECT);
  const [served, unserved] = await Promise.all([connect(root, 'pi-lens'), connect(root, 'all')]);
  expect(served.listed).toContain('module_report');
  expect(served.listed).not.toContain('pilens_module_report');
  expect(await served.call('pilens_module_report', { file: 'src/store.ts', cwd: root })).toBe(
    await served.call('module_report', { path: 'src/store.ts' }),
  );
  expect(await served.call('pilens_read_symbol', { path: 'src/store.ts', symbol: 'encodeItem' })).toContain(
    'item.trim()',
  );
  expect(await served.call('pilens_rebuild')).toMatch(/^refused: pilens_rebuild has no meaning here/);

  const rewrite = { pattern: '$A.trim()', rewrite: '$A.trimEnd()', apply: true, cwd: root };
  expect(toolNamed('pilens_ast_grep_replace').overwritesFiles?.(rewrite)).toBe(true);
  expect(await unserved.call('pilens_ast_grep_replace', rewrite)).toContain('start the server with --toolsets pi-lens');
  expect(readFileSync(join(root, 'src/store.ts'), 'utf8')).toContain('item.trim()');
  await served.call('pilens_ast_grep_replace', rewrite);
  expect(readFileSync(join(root, 'src/store.ts'), 'utf8')).toContain('item.trimEnd()');
});

test('a client without hooks checks a turn, and marks a finding, by the names of pi-lens', async () => {
  const { root, replace } = committed(SHOP);
  const { call, listed } = await connect(root, 'pi-lens');
  const own = ['analyze', 'project_scan', 'session_start', 'turn_end', 'health', 'latency'];
  expect(listed.filter((name) => name.startsWith('pilens_'))).toEqual(own.map((name) => `pilens_${name}`));
  for (const { name } of UNLISTED_TOOLS) expect(listed).not.toContain(name);
  expect(UNLISTED_TOOLS).toHaveLength(11);
  for (const name of ['lens_diagnostics', 'pilens_diagnostics', 'lens_diagnostic_mark', 'pilens_health'])
    expect(toolNamed(name).isAnsweredByResident).toBe(true);
  expect(toolNamed('lens_diagnostic_mark').permission).toBe('write');

  expect(await call('pilens_session_start', { cwd: root })).toContain('0 files changed');
  replace('src/store.ts', 'class DiskStore', 'class FileStore');
  const broken = /^blocked[^]*src\/checkout\.ts[^]*DiskStore/;
  expect(await call('pilens_turn_end', { files: ['src/store.ts'] })).toMatch(broken);
  expect(await call('pilens_analyze', { file: 'src/checkout.ts' })).toMatch(broken);
  expect(await call('pilens_project_scan')).toMatch(broken);
  expect(await call('pilens_diagnostics', { mode: 'full', path: 'src' })).toMatch(broken);
  expect(await call('lsp_diagnostics', { path: 'src/store.ts' })).not.toContain('checkout');
  expect(await call('pilens_latency')).toMatch(/p50 \d+ ms/);
  expect(await call('pilens_health')).toContain('not trusted');

  const data = JSON.parse(sextant(root, ['call', 'lsp_diagnostics', '{"paths":"src/checkout.ts"}', '--json']).stdout);
  const mark = { id: data.blockers[0].id, disposition: 'false-positive', reason: 'generated later' };
  expect(await call('lens_diagnostic_mark', mark)).toContain('marked false_positive');
  expect(await call('lens_diagnostics', { mode: 'full' })).toContain('1 finding marked as false');
});
