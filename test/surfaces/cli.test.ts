import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import type { ToolDescription } from '../../src/app/types.js';
import { needs } from '../support/platform.js';
import { git, temporaryFolder, unpack } from '../support/txtar.js';
import { CHECKOUT, largeRepository, modulesRun, OWN_BYTECODE, scratchEnv, sextant, SHOP, start } from './built.js';

const ONE_LINE = /^sextant: [^\n]+\n$/;
const answered = (text: string) => ({ status: 0, stdout: expect.stringContaining(text), stderr: '' });

const SHORT_COMMANDS = [
  ['search encode item', 'encodeItem'],
  ['context DiskStore.save', 'Writes an item to disk.'],
  ['read encodeItem', 'return item.trim();'],
  ['refs DiskStore', 'src/checkout.ts'],
  ['callers encodeItem --depth 2', "store.save('order')"],
  ['callees checkout', 'DiskStore.save'],
  ['impls Store', 'DiskStore'],
  ['outline src/store.ts', 'encodeItem'],
  ['status', 'typescript'],
  ['def encodeItem', 'src/store.ts:10'],
  ['path checkout encodeItem', 'DiskStore.save'],
  ['overview', 'typescript'],
  ['overview src', 'src/store.ts'],
  ['task encode an item', 'encodeItem'],
  ['handoff encode an item', 'encodeItem'],
];

describe('answers', () => {
  test('each short command answers', () => {
    const [root, env] = [unpack(SHOP), scratchEnv()];
    for (const [line, expected] of SHORT_COMMANDS)
      expect({ line, ...sextant(root, line.split(' '), { env }) }).toEqual({ line, ...answered(expected) });
  });

  // All commands get these from the same code, so one with each number of operands stands for the rest.
  test.each(['status', 'search encode item', 'path checkout encodeItem'])('sextant %s has JSON and help', (line) => {
    const [root, args] = [unpack(SHOP), line.split(' ')];
    expect(Object.keys(JSON.parse(sextant(root, [...args, '--json']).stdout))).not.toEqual([]);
    expect(sextant(root, [args[0], '--help'])).toEqual(answered(`Example:\n  sextant ${args[0]} `));
  });

  test('history and hotspots work with and without their first argument', () => {
    const [root, env] = [unpack(SHOP), scratchEnv()];
    git(root, 'commit', '-qm', 'Open the shop');
    const run = (line: string) => sextant(root, line.split(' '), { env });
    for (const line of ['history src/store.ts', 'history --symbol encodeItem'])
      expect(run(line)).toEqual(answered('Open the shop'));
    for (const line of ['hotspots', 'hotspots src']) expect(run(line)).toEqual(answered('src/store.ts'));
  });

  test('a short command, `call` and `call` from stdin agree', () => {
    const [root, env] = [unpack(SHOP), scratchEnv()];
    const json = '{"symbol":"encodeItem","direction":"callers","max_tokens":300}';
    const short = sextant(root, ['callers', 'encodeItem', '--max-tokens', '300'], { env });
    expect(short).toEqual(answered('encodeItem(item);'));
    expect(sextant(root, ['call', 'get_call_graph', json], { env })).toEqual(short);
    expect(sextant(root, ['call', 'get_call_graph', '-'], { env, input: `\uFEFF${json}\r\n` })).toEqual(short);
    expect(sextant(root, ['call', 'repo_status'], { env })).toEqual(answered('typescript'));
  });

  test('the root is the enclosing worktree, or --root on either side of the command', () => {
    const [root, elsewhere, env] = [unpack(SHOP), temporaryFolder(), scratchEnv()];
    const expected = answered('src/store.ts:10');
    expect(sextant(join(root, 'src'), ['def', 'encodeItem'], { env })).toEqual(expected);
    expect(sextant(elsewhere, ['--root', root, 'def', 'encodeItem'], { env })).toEqual(expected);
    expect(sextant(elsewhere, ['def', 'encodeItem', `--root=${root}`], { env })).toEqual(expected);
    expect(sextant(elsewhere, ['config', 'inspect', root])).toEqual(answered(`root: ${root}\n`));
    expect(sextant(elsewhere, ['config', 'inspect', '--root', root])).toEqual(answered(`root: ${root}\n`));
  });

  test('every argument of every tool is explained to people', () => {
    const { tools } = JSON.parse(sextant(temporaryFolder(), ['tools', '--json']).stdout) as {
      tools: ToolDescription[];
    };
    const described = tools.flatMap(({ name, inputSchema }) =>
      Object.entries(inputSchema.properties).map(([key, { description }]) => [`${name}.${key}`, description]),
    );
    expect(described).toContainEqual(['search.limit', expect.any(String)]);
    expect(
      described.filter(([, description]) => !description),
      'Add them to argument-help.ts.',
    ).toEqual([]);
  });

  test('list and boolean flags reach the tool', () => {
    const root = unpack(SHOP);
    const json = '{"file":"src/store.ts","kinds":["class","function","method"],"summary_only":true}';
    const flags = ['--kinds', 'class,function', '--kinds', 'method', '--summary-only'];
    const short = sextant(root, ['outline', 'src/store.ts', ...flags]);
    expect(short).toEqual(answered('encodeItem'));
    expect(short.stdout).not.toContain('item: string');
    expect(sextant(root, ['call', 'file_outline', json])).toEqual(short);
  });

  test('help, version and the tool list need no repository', () => {
    const { version } = JSON.parse(readFileSync(join(CHECKOUT, 'package.json'), 'utf8'));
    const folder = temporaryFolder();
    expect(sextant(folder, ['--version']).stdout).toBe(`${version}\n`);
    expect(sextant(folder, ['--help'])).toEqual(answered('callers'));
    expect(sextant(folder, ['help', 'callers'])).toEqual(answered('--max-tokens <n>'));
    expect(sextant(folder, ['tools'])).toEqual(answered('find_path('));
    expect(sextant(folder, [])).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining('Usage:') });
  });
});

describe('failures', () => {
  test.each([
    [2, ['calers', 'x'], 'Did you mean'],
    [2, ['callers'], "missing required argument 'symbol'"],
    [2, ['callers', 'a', 'b'], 'too many arguments'],
    [2, ['callers', 'checkout', '--deep'], '--deep'],
    [2, ['callers', 'checkout', '--depth', 'many'], 'depth'],
    [2, ['call', 'serach'], 'did you mean "search"?'],
    [2, ['call', 'search', '{query:\nx}'], 'not JSON'],
    [2, ['call', 'search', '["x"]'], 'not an object'],
    [2, ['call', 'search', '{"qeury":"x"}'], 'query'],
    [2, ['export', '--format', 'xml'], 'jsonl'],
    [2, ['mcp', '--toolsets', 'navigat'], 'did you mean "navigate"?'],
    [2, ['mcp', '--output', 'xml'], 'text, json'],
    [2, ['index', '--root', 'missing'], 'does not exist'],
    [1, ['callers', 'encodeItme'], 'encodeItem'],
    [1, ['outline', '../outside.ts'], 'outside'],
  ])('exits %i for %j', (status, args, cause) => {
    const result = sextant(unpack(SHOP), args);
    expect(result).toEqual({ status, stdout: '', stderr: expect.stringMatching(ONE_LINE) });
    expect(result.stderr).toContain(cause);
  });

  test('outside a worktree it asks for --root', () => {
    const stderr = expect.stringMatching(/^sextant: .* pass --root .*\n$/);
    expect(sextant(temporaryFolder(), ['status'])).toEqual({ status: 2, stdout: '', stderr });
  });

  test('a setting that means nothing is refused', () => {
    const env = scratchEnv({ SEXTANT_CACHE: '/tmp/cache' });
    const stderr = expect.stringContaining('set SEXTANT_CACHE_DIR');
    expect(sextant(unpack(SHOP), ['index'], { env })).toEqual({ status: 2, stdout: '', stderr });
  });

  test.each(['config inspect', 'index', 'status'])('sextant %s names the line of a broken configuration', (line) => {
    expect(sextant(unpack(`${SHOP}-- .sextant.yaml --\n\nexclud: [a]`), line.split(' '))).toEqual({
      status: 1,
      stdout: '',
      stderr: 'sextant: .sextant.yaml:2: unknown key "exclud"; did you mean "exclude"?\n',
    });
  });
});

const MESSY = `${SHOP}-- broken.ts --
export function fine() {}
const = 1;
-- lib.min.js --
var a;
-- vendor/lib.js --
export const a = 1;
-- old/a.ts --
export const b = 1;
-- .sextant.yaml --
exclude: [old, olf]
`;

test('index lists partial and skipped files, and saves its work', () => {
  const [root, env] = [unpack(MESSY), scratchEnv()];
  const first = sextant(root, ['index'], { env });
  expect(first).toEqual(answered('partial (syntax errors): 1\n  broken.ts:2\nskipped: 1\n  lib.min.js (minified)\n'));
  expect(first.stdout).toMatch(/^Indexed 4 files /);
  expect(JSON.parse(sextant(root, ['index', '--json'], { env }).stdout)).toMatchObject({ files: 4, parsed: 0 });
});

test('config inspect says what is selected, and which patterns do nothing', () => {
  const root = unpack(MESSY);
  expect(JSON.parse(sextant(root, ['config', 'inspect', '--json']).stdout)).toMatchObject({
    config_file: '.sextant.yaml',
    config: { exclude: ['old', 'olf'], max_file_bytes: 4194304 },
    selected: { typescript: 3, javascript: 1 },
    vendored: 1,
    excluded: 1,
    skipped: [{ path: 'lib.min.js', reason: 'minified' }],
    warnings: ['The exclude pattern "olf" matches no file.'],
  });
  expect(sextant(root, ['config', 'inspect'])).toEqual(answered('selected: 4 source files'));
});

describe('export', () => {
  test('prints every record of a large graph through a pipe', () => {
    const { stdout, ...rest } = sextant(largeRepository(20), ['export', '--format', 'jsonl']);
    const records = stdout
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(rest).toEqual({ status: 0, stderr: '' });
    expect(records.filter(({ kind }) => kind === 'function')).toHaveLength(20 * 61);
  });

  test('ends quietly when its reader has had enough', async () => {
    const { child, ended } = start(largeRepository(20), ['export']);
    await once(child.stdout, 'data');
    child.stdout.destroy();
    expect(await ended).toEqual({ status: 0, signal: null, stderr: '' });
  });

  test.each(['SIGINT', 'SIGTERM'] as const)('saves the index and stops on %s', async (signal) => {
    needs('signals');
    const [root, env] = [largeRepository(20), scratchEnv()];
    const { child, ended } = start(root, ['export'], env);
    // Nothing reads the output, so the export cannot finish before the signal.
    await once(child.stdout, 'readable');
    child.kill(signal);
    expect(await ended).toEqual({ status: null, signal, stderr: '' });
    expect(JSON.parse(sextant(root, ['index', '--json'], { env }).stdout)).toMatchObject({ files: 20, parsed: 0 });
  });
});

test.each([
  ['--help', []],
  ['export', ['indexer']],
  ['callers checkout', ['indexer', 'zod']],
  ['mcp', ['zod', 'otherTools']],
])('sextant %s runs only the modules that it uses', (line, expected) => {
  const folder = temporaryFolder();
  const env = scratchEnv({ ...OWN_BYTECODE, NODE_V8_COVERAGE: folder });
  expect(sextant(unpack(SHOP), line.split(' '), { env }).status).toBe(0);
  const run = modulesRun(folder).join();
  const marks = {
    indexer: 'src/indexer/indexer.ts',
    zod: 'node_modules/zod/',
    sdk: '@modelcontextprotocol',
    prompts: 'src/toolsets/prompts/',
    otherTools: 'src/toolsets/index.ts',
  };
  expect(Object.entries(marks).flatMap(([part, mark]) => (run.includes(mark) ? part : []))).toEqual(expected);
});
