import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { grep } from '../../src/toolsets/text/grep.js';
import { IS_WINDOWS, allowedName, needs } from '../support/platform.js';
import { git, temporaryFolder, unpack } from '../support/txtar.js';
import { largeRepository, sextant, SHOP } from '../surfaces/built.js';
import { ENGINES, open, setEnv, useEngine } from './session.js';

test('matches are grouped by file and name their symbols', async () => {
  const { text, data, root } = await open(unpack(`${SHOP}-- notes.txt --\n\tSee encodeItem.`));
  expect(await text('grep', { pattern: 'encodeItem' })).toBe(`3 matches in 2 files
notes.txt
  1: See encodeItem.
src/store.ts
  7 DiskStore.save: encodeItem(item);
  10 encodeItem: export function encodeItem(item: string): string {`);
  expect(await data('grep', { pattern: 'order', path: join(root, 'src') })).toEqual({
    engine: 'ripgrep',
    files: 1,
    matches: [
      { file: 'src/checkout.ts', line: 3, column: 15, in: 'src/checkout.ts#checkout', text: "  store.save('order');" },
    ],
    totals: { matches: 1 },
    states: [],
  });
  expect(await text('grep', { pattern: String.raw`order\|trim` })).toMatch(/^no line matches; write a\|b.*ignored/);
  expect(await text('grep', { pattern: 'order', file_pattern: '*.ts,*.js' })).toMatch(/^nothing was searched/);
  expect(await text('grep', { pattern: 'absent', file_pattern: '*.ts' })).toMatch(/^no line matches/);
  await expect(text('grep', { pattern: 'order', path: 'gone' })).rejects.toThrow('does not exist; check the path.');
});

test('context gives no line twice, and a later page starts with its own', async () => {
  const { text } = await open(unpack('-- a.txt --\n1\n2\nx\nx\n5\n6\nx\n8\n9'));
  const rows = async (args: object) =>
    (await text('grep', { pattern: 'x', context: 2, ...args })).split('\n  ').slice(1).join('|');
  expect(await rows({})).toBe('1- 1|2- 2|3: x|4: x|5- 5|6- 6|7: x|8- 8|9- 9');
  expect(await rows({ offset: 2 })).toBe('5- 5|6- 6|7: x|8- 8|9- 9');
});

test('a large answer has exact totals, continues, and is smaller than that of grep', async () => {
  const { text, data, root } = await open(largeRepository(20));
  const args = { pattern: 'return step' };
  expect(await text('grep', { ...args, max_matches: 2 })).toMatch(/^1219 matches in 20 files, 2 shown\n[^]*offset=2 /);
  expect((await data('grep', { ...args, offset: 1218 })).matches).toMatchObject([{ file: 'src/part9.ts', line: 63 }]);
  const plain = git(root, 'grep', '-n', 'return step', 'src/part0.ts');
  expect((await text('grep', { ...args, path: 'src/part0.ts' })).length).toBeLessThan(plain.length);
});

test('an answer follows edits, to the encoding too', async () => {
  const { places, data, root } = await open(unpack('-- a.py --\ndef f(): return "café"'));
  const args = { pattern: 'café' };
  expect(await places(args)).toEqual(['a.py:1']);
  writeFileSync(join(root, 'a.py'), '\rdef g():\r  return "café"\r', 'latin1');
  writeFileSync(join(root, 'b.txt'), 'café', 'utf16le');
  expect((await data('grep', args)).matches).toMatchObject([{ line: 3, in: 'a.py#g' }, { file: 'b.txt' }]);
  writeFileSync(join(root, '.gitignore'), 'b.txt');
  expect(await places(args)).toEqual(['a.py:3']);
  rmSync(join(root, 'a.py'));
  expect(await data('grep', args)).toMatchObject({ matches: [], states: [] });
});

test('without an index the matches come without symbols, and say so', async () => {
  const indexOf = () => Promise.resolve({ state: 'indexing' as const, reason: 'parsing' });
  const { text } = await grep.prepare({ pattern: 'order' }, 'text')({ area: { root: unpack(SHOP) }, indexOf });
  expect(text).toMatch(/ {2}3: store.save\('order'\);\nindexing: the search is complete, but symbols are missing/);
});

test('an index that cannot be opened does not stop a search', () => {
  const root = unpack(`${SHOP}-- .sextant.yaml --\nexclude: [`);
  const { stdout, status } = sextant(root, ['call', 'grep', '{"pattern":"order","file_pattern":"*.ts"}']);
  expect(stdout).toMatch(/^1 match in 1 file\n[^]*\nunavailable: .*\.sextant\.yaml/);
  expect(status).toBe(0);
});

describe.each(ENGINES)('%s', (engine) => {
  test('files as people save them match like clean ones, on the lines of the graph', async () => {
    useEngine(engine);
    const source = '# début\ndef first():\n    pass\n\ndef second():\n    return "é café"\n';
    const marked = Buffer.from(`\uFEFF${source}`, 'utf16le');
    const saved = {
      bom: `\uFEFF${source}`,
      clean: source,
      cr: source.replaceAll('\n', '\r'),
      crlf: source.replaceAll('\n', '\r\n'),
      dos: `${source.trimEnd()}\x1A`,
      latin1: Buffer.from(source, 'latin1'),
      mixed: source.replace('\n', '\r'),
      nul: source.replace('pass', '"\0"'),
      utf16be: Buffer.from(marked).swap16(),
      utf16le: marked,
      utf16unmarked: marked.subarray(2),
    };
    const root = temporaryFolder();
    for (const [name, bytes] of Object.entries(saved)) writeFileSync(join(root, `${name}.py`), bytes);
    writeFileSync(join(root, 'image.png'), `return "é café"\n${'\0'.repeat(50)}\xFF`);
    const { data } = await open(root);
    const files = Object.keys(saved).map((name) => `${name}.py`);
    const text = '    return "é café"';
    for (const pattern of ['café', 'caf."$', String.raw`\bCAF\w\b`, '(?<=é )c'])
      expect(await data('grep', { pattern, ignore_case: true })).toMatchObject({
        engine,
        matches: files.map((file) => ({ file, line: 6, column: 15, in: `${file}#second`, text })),
        states: [],
      });
    for (const pattern of ['^# d', '^$']) expect((await data('grep', { pattern })).totals.matches).toBe(files.length);
    expect((await data('grep', { pattern: 'café', path: 'latin1.py' })).totals.matches).toBe(1);
  });

  test('ignored files, .git and links are left out, whatever the user has configured', async () => {
    useEngine(engine);
    const hits = ['.env', 'a.log', 'dist/b.js', 'local.txt', 'nested/n.log', 'src/a.log', 'src/c.ts', 'src/keep.log'];
    const root = unpack(`${hits.map((file) => `-- ${file} --\nneedle`).join('\n')}
-- .gitignore --\n*.log\ndist/\n-- src/.gitignore --\n!keep.log\n-- .ignore --\nsrc\n-- link [symlink] --\nsrc`);
    git(join(root, 'nested'), 'init', '-q');
    writeFileSync(join(root, '.git/info/exclude'), 'local.txt\n# needle');
    const home = unpack('-- rg --\n--ignore-case\n--glob=!*.ts\n-- git/ignore --\n.env', { useGit: false });
    setEnv('RIPGREP_CONFIG_PATH', join(home, 'rg'));
    setEnv('XDG_CONFIG_HOME', home);
    const { places } = await open(root);
    const files = async (args: object) =>
      (await places({ pattern: 'needle', ...args })).map((each) => each.slice(0, -2));
    expect(await files({})).toEqual(['.env', 'nested/n.log', 'src/c.ts', 'src/keep.log']);
    expect(await files({ include_ignored: true })).toEqual(hits);
    expect(await files({ path: 'src' })).toEqual(['src/c.ts', 'src/keep.log']);
    expect(await files({ path: 'dist' })).toEqual(['dist/b.js']);
    expect(await files({ path: 'a.log' })).toEqual(['a.log']);
    expect(await files({ recursive: false })).toEqual(['.env']);
    expect(await files({ file_pattern: '*.{log,js}' })).toEqual(['nested/n.log', 'src/keep.log']);
    expect(await files({ file_pattern: 'src/*.log' })).toEqual(['src/keep.log']);
    expect(await files({ file_pattern: '!*.log' })).toEqual(['.env', 'src/c.ts']);
    expect(await files({ pattern: 'NEEDLE' })).toEqual([]);
  });

  test('dashes, spaces and odd names stay text', async () => {
    useEngine(engine);
    const withColon = allowedName('-d/1:2 é.txt');
    const root = unpack(`-- --help --\n--version\n-- - --\n-e a.c\n-- ${withColon} --\n=abc`);
    writeFileSync(join(root, allowedName('two\nlines')), 'zzz');
    const { places, text } = await open(root);
    expect(await places({ pattern: '--version', path: '--help' })).toEqual(['--help:1']);
    expect(await places({ pattern: '-e', path: '-' })).toEqual(['-:1']);
    expect(await places({ pattern: '=a', path: '-d', file_pattern: '*.txt' })).toEqual([`${withColon}:1`]);
    expect(await places({ pattern: 'a.c', fixed: true })).toEqual(['-:1']);
    expect(await places({ pattern: ' ' })).toEqual(['-:1']);
    expect(await text('grep', { pattern: 'zzz' })).toContain(
      IS_WINDOWS ? '\ntwo#lines\n  1: zzz' : '\n"two\\nlines"\n  1: zzz',
    );
  });

  test('a long line is cut around its match', async () => {
    useEngine(engine);
    const { data } = await open(unpack(`-- a.min.js --\n${'é😀'.repeat(9000)}needle${'b'.repeat(9000)}`));
    const [{ text, column }] = (await data('grep', { pattern: 'ne+dle' })).matches;
    expect(text).toMatch(/^…[é😀]{30,60}needleb{100,140}…$/u);
    expect(column).toBe(27_001);
  });

  test('a bad pattern is named, and a catastrophic one is stopped', async () => {
    useEngine(engine);
    const { refusal, places } = await open(unpack(`-- ${'a'.repeat(200)} --\n${'a'.repeat(60)}!b`));
    expect(await refusal('grep', { pattern: 'save(' })).toMatch(/^bad_regex: .*(?:parenthesis|group).*fixed=true/);
    expect(await refusal('grep', { pattern: String.raw`a\nb` })).toMatch(/^multiline_pattern: /);
    expect(await refusal('grep', { pattern: 'a', file_pattern: '*.{a,b' })).toMatch(/^bad_glob: .*missing closing/);
    expect(await refusal('grep', { pattern: String.raw`^(a+)+\1b` })).toMatch(/^slow_pattern: /);
    expect(await places({ pattern: '!b' })).toHaveLength(1);
  });
});

test('a catastrophic glob is stopped', async () => {
  const { refusal } = await open(unpack(`-- ${'a'.repeat(200)} --\nx`));
  expect(await refusal('glob', { pattern: `${'*a'.repeat(12)}*b` })).toMatch(/^slow_pattern: /);
});

test('a ripgrep that hangs gives way to the fallback, which has a limit too', async () => {
  needs('scripts that start without a shell');
  const { data, refusal } = await open(unpack(`${SHOP}-- a.txt --\n${'a'.repeat(60)}!`));
  const hanging = join(temporaryFolder(), 'rg');
  writeFileSync(hanging, '#!/bin/sh\nexec sleep 60\n', { mode: 0o755 });
  setEnv('SEXTANT_RIPGREP_PATH', hanging);
  setEnv('SEXTANT_SEARCH_TIMEOUT', '3000');
  expect(await data('searchText', { query: 'order' })).toMatchObject({
    engine: 'node-fallback',
    engineFallbackReason: 'ripgrep was stopped after 3000 ms',
    count: 1,
  });
  setEnv('SEXTANT_SEARCH_TIMEOUT', '100');
  expect(await refusal('grep', { pattern: '(a+)+$' })).toMatch(/^timeout: .*100 ms/);
  setEnv('SEXTANT_SEARCH_TIMEOUT', 'soon');
  expect(await refusal('grep', { pattern: 'a' })).toMatch(/^bad_setting: SEXTANT_SEARCH_TIMEOUT/);
});

test('a pattern that only one engine knows is answered by it, with what that leaves out', async () => {
  const { data } = await open(unpack('-- a.txt --\nkey  value\n-- b.txt [latin1] --\né'));
  expect(await data('grep', { pattern: '(?<=key +)value' })).toMatchObject({ engine: 'node-fallback', files: 1 });
  expect(await data('grep', { pattern: '(?>key) ' })).toMatchObject({ files: 1, notes: ['could not search b.txt'] });
});

test('searchText takes options and plain text, and pages', async () => {
  const { data, root } = await open(unpack(SHOP));
  const args = { workspaceRoot: root, query: 'save(', options: { maxResults: 1, searchPath: 'src' } };
  const first = await data('searchText', args);
  expect(first).toMatchObject({ query: 'save(', engine: 'ripgrep', count: 3, states: ['truncated'] });
  expect(first.notes).toEqual([expect.stringContaining('plain text')]);
  const [filePath, snippet] = ['src/checkout.ts', "store.save('order');"];
  expect(first.matches).toEqual([{ filePath, line: 3, column: 9, snippet, symbol: `${filePath}#checkout` }]);
  const second = await data('searchText', { ...args, ...first.more[0].continue_with });
  expect(second.matches).toMatchObject([{ filePath: 'src/store.ts', line: 2 }]);
  expect((await data('searchText', { ...args, offset: 9 })).matches).toEqual([]);
});
