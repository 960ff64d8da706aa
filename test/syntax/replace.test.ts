import { chmodSync, lstatSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { connect, refusal as httpRefusal, serve } from '../http/support.js';
import { openProject } from '../support/ask.js';
import { keptMode, makeLink, modeOf } from '../support/platform.js';
import { temporaryFolder, unpack } from '../support/txtar.js';

const RENAME = { pattern: 'old($A)', rewrite: 'fresh($A)' };
const TWO_FILES = '-- a.js --\nold(1);\n-- b.js --\nkeep();\nold(2);\n';

async function open(archive: string) {
  const project = await openProject(archive);
  const read = (path: string) => readFileSync(join(project.root, path), 'utf8');
  const write = async (path: string, content: string | Buffer) => {
    writeFileSync(join(project.root, path), content);
    await project.refresh();
  };
  return { ...project, read, write };
}

test('previews by default, and writes what the token stood for', async () => {
  const { text, data, read, root } = await open(TWO_FILES);
  chmodSync(join(root, 'a.js'), 0o751);
  const { token } = await data('ast_grep_replace', RENAME);
  expect(await text('ast_grep_replace', RENAME)).toBe(
    `preview: 2 replacements in 2 files; to write them, repeat with apply=true token=${token}
a.js
  1 -old(1);
    +fresh(1);
b.js
  2 -old(2);
    +fresh(2);`,
  );
  expect(read('a.js')).toBe('old(1);\n');
  expect(await text('ast_grep_replace', { ...RENAME, apply: true, token })).toBe(
    'applied: 2 replacements in 2 files\na.js, b.js',
  );
  expect(read('a.js')).toBe('fresh(1);\n');
  expect(read('b.js')).toContain('keep();\nfresh(2);\n');
  expect(modeOf(join(root, 'a.js'))).toBe(keptMode(0o751));
  expect(readdirSync(root)).toEqual(['a.js', 'b.js']);
});

test('refuses a token once a file has changed, even in its line ends alone, or a new one matches', async () => {
  const { data, refusal, read, write } = await open(TWO_FILES);
  for (const [path, content] of [
    ['b.js', 'keep();\r\nold(2);\r\n'],
    ['c.js', 'old(3);'],
  ]) {
    const { token } = await data('ast_grep_replace', RENAME);
    await write(path, content);
    expect(await refusal('ast_grep_replace', { ...RENAME, apply: true, token })).toContain('changed since the preview');
  }
  expect(read('a.js')).toBe('old(1);\n');
});

test.each([
  ['nested matches', 'a.js', 'old(old(old(1)), 2); old(old(3));', RENAME, 'old(fresh(fresh(1)), 2); fresh(fresh(3));'],
  ['a chain', 'a.js', 'a.x().x();', { pattern: '$O.x()', rewrite: 'x($O, $O)' }, 'x(x(a, a), x(a, a));'],
  ['a list', 'a.js', 'f(); f(1,  2);', { pattern: 'f($$$A)', rewrite: 'g($$$A)' }, 'g(); g(1,  2);'],
  ['wide characters', 'a.py', '"😀é"; old("文")', RENAME, '"😀é"; fresh("文")'],
  ['a semicolon', 'a.js', 'var a = 1;', { pattern: 'var $A = $B', rewrite: 'let $A = $B' }, 'let a = 1;'],
  ['its own semicolon', 'a.js', 'var a = 1;', { pattern: 'var $A = $B', rewrite: 'let $A = $B;' }, 'let a = 1;'],
  [
    'a keyword that the pattern lacks, with cst',
    'a.js',
    'async function f() { a(); } function g() { b(); }',
    { pattern: 'function $F() { $$$B }', rewrite: 'const $F = () => { $$$B };', strictness: 'cst' },
    'async function f() { a(); } const g = () => { b(); };',
  ],
  ['a deletion', 'a.js', 'a(); old(1); b();', { pattern: 'old($A);', rewrite: '' }, 'a();  b();'],
  [
    'the rest of a node that the pattern does not mention',
    'a.js',
    'if (a) { b(); } else { c(); }',
    { pattern: 'if ($C) { $$$B }', rewrite: 'if (!!$C) { $$$B }' },
    'if (!!a) { b(); } else { c(); }',
  ],
  [
    'the rest after a list',
    'a.js',
    'try { a(); } catch (e) { b(); } finally { c(); }',
    { pattern: 'try { $$$A } catch ($E) { $$$B }', rewrite: 'try { $$$A } catch { $$$B }' },
    'try { a(); } catch { b(); } finally { c(); }',
  ],
  [
    'indentation, but not that of a string',
    'a.py',
    'def f():\n    old([\n        1,\n\n        """a\n        b""",\n    ])\n',
    { pattern: 'old($A)', rewrite: 'with lock:\n    fresh($A)' },
    'def f():\n    with lock:\n        fresh([\n            1,\n\n            """a\n        b""",\n        ])\n',
  ],
  [
    'tabs',
    'a.go',
    'package a\nfunc f() {\n\tif ok {\n\t\ta()\n\t\tb()\n\t}\n}\n',
    { pattern: 'if ok { $$$B }', rewrite: 'for {\n\tif ok {\n\t\t$$$B\n\t}\n}' },
    'package a\nfunc f() {\n\tfor {\n\t\tif ok {\n\t\t\ta()\n\t\t\tb()\n\t\t}\n\t}\n}\n',
  ],
  [
    'a component',
    'a.svelte',
    '<p>é😀 old(0)</p>\n<script>\n  old(1);\n</script>',
    RENAME,
    '<p>é😀 old(0)</p>\n<script>\n  fresh(1);\n</script>',
  ],
  [
    "a rule's fix and transform",
    'a.js',
    'get(userName);',
    { rule: 'rule: {pattern: get($A)}\ntransform: {B: {convert: {source: $A, toCase: snakeCase}}}\nfix: row.$B' },
    'row.user_name;',
  ],
  [
    'a fix that takes in a comma',
    'a.js',
    'x = {a: 1,b: 2};',
    { rule: 'rule: {kind: pair, has: {field: key, regex: ^a$}}\nfix: {template: "", expandEnd: {regex: ","}}' },
    'x = {b: 2};',
  ],
])('handles %s', async (_, path, before, args, after) => {
  const { text, read, write } = await open('-- empty.txt --\n');
  await write(path, before);
  expect(await text('ast_grep_replace', { ...args, apply: true })).toMatch(/^applied/);
  expect(read(path)).toBe(after);
});

test('says when one match overwrites another', async () => {
  const { text } = await open('-- a.js --\nold(old(1));');
  const answer = await text('ast_grep_replace', { pattern: 'old($A)', rewrite: '0' });
  expect(answer).toContain('1 replacement in 1 file');
  expect(answer).toContain('1 match left out');
});

test('refuses a mistyped metavariable, and code that would not parse unless told', async () => {
  const { refusal, text, read } = await open(TWO_FILES);
  expect(await refusal('ast_grep_replace', { ...RENAME, rewrite: 'fresh($B)' })).toContain('uses $B, which');
  expect(await refusal('ast_grep_replace', { pattern: 'old($$$)', rewrite: 'fresh($$$)' })).toContain('without a name');
  expect(await refusal('ast_grep_replace', { pattern: 'old($A)' })).toContain('needs "rewrite"');
  for (const rewrite of ['fresh($A 2 +)', 'fresh($A']) {
    expect(await text('ast_grep_replace', { ...RENAME, rewrite })).toContain('broken: 2 files with a new syntax error');
    expect(await refusal('ast_grep_replace', { ...RENAME, rewrite, apply: true })).toContain(
      'does not parse at a.js:1',
    );
  }
  expect(read('a.js')).toBe('old(1);\n');
  await text('ast_grep_replace', { ...RENAME, rewrite: 'fresh($A', apply: true, allow_syntax_errors: true });
  expect(read('a.js')).toBe('fresh(1;\n');
});

test('one file that cannot be written, or cannot hold the text, stops them all', async () => {
  const { refusal, read, write, root } = await open(TWO_FILES);
  await write('c.js', Buffer.from('old("é");', 'latin1'));
  expect(await refusal('ast_grep_replace', { ...RENAME, rewrite: 'f("文", $A)', apply: true })).toContain(
    'c.js is saved as windows-1252, which has no "文"',
  );
  chmodSync(join(root, 'b.js'), 0o444);
  expect(await refusal('ast_grep_replace', { ...RENAME, apply: true })).toBe(
    'b.js cannot be written (it is read-only); no file was changed.',
  );
  expect(read('a.js')).toBe('old(1);\n');
  expect(readdirSync(root)).toEqual(['a.js', 'b.js', 'c.js']);
});

test('writes through no link', async () => {
  const { text, read, root, refresh } = await open(TWO_FILES);
  const outside = join(temporaryFolder(), 'outside.js');
  writeFileSync(outside, 'old(0);');
  makeLink(outside, join(root, 'out.js'));
  makeLink('a.js', join(root, 'in.js'));
  await refresh();
  expect(await text('ast_grep_replace', { pattern: 'old($A)', rewrite: 'old($A + 1)', apply: true })).toContain(
    'applied: 2 replacements in 2 files',
  );
  expect([readFileSync(outside, 'utf8'), read('a.js')]).toEqual(['old(0);', 'old(1 + 1);\n']);
  expect(lstatSync(join(root, 'in.js')).isSymbolicLink()).toBe(true);
});

test('over HTTP it previews, and writes only on a server started with --allow-write', async () => {
  const root = unpack(TWO_FILES);
  const closed = await serve({ root, toolsets: ['text'] });
  expect((await closed.post('/tools/ast_grep_replace', RENAME)).body.replacements).toBe(2);
  for (const apply of [true, ' TRUE '])
    expect(await closed.post('/tools/ast_grep_replace', { ...RENAME, apply })).toMatchObject(
      httpRefusal(403, 'writing_off'),
    );
  const { client, call } = await connect(`${closed.url}/mcp`, '2025-11-25');
  expect(await call('ast_grep_replace', { ...RENAME, apply: true })).toContain('--allow-write');
  const destructive = (await client.listTools()).tools.filter(({ annotations }) => annotations?.destructiveHint);
  expect(destructive).toMatchObject([{ name: 'ast_grep_replace', annotations: { readOnlyHint: false } }]);
  expect(readFileSync(join(root, 'a.js'), 'utf8')).toBe('old(1);\n');

  const { post } = await serve({ root, allowWrite: true });
  expect((await post('/tools/ast_grep_replace', { ...RENAME, apply: true })).body.applied).toBe(true);
  expect((await post('/tools/ast_grep_search', { pattern: 'fresh($A)' })).body.matches).toHaveLength(2);
});
