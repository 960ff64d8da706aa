import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { hookedProject } from './support.js';

const body = (name: string, count: number) =>
  Array.from({ length: count }, (_, n) => `  use('${name}${n}');\n`).join('');
// `first` is on lines 2-103, and `second` on 104-605.
const LONG = `declare function use(text: string): void;\nexport function first() {\n${body('first', 100)}}\nexport function second() {\n${body('second', 500)}}\n`;

test('the read guard refuses what is unread, out of range or stale', async () => {
  const files = ['a.ts', 'b.ts', 'c.ts', 'd.ts', 'free/e.ts'].map((name) => `-- ${name} --\n${LONG}`).join('');
  const { root, send, replace, command } = hookedProject(
    `-- .sextant.yaml --\nhooks: {read_guard: true, findings: false}\n-- free/.sextant.yaml --\nhooks: {read_guard: off}\n-- notes.md --\n# Notes\n-- out.log --\nx\n${files}`,
  );
  const edits = (file: string, old?: string) => [
    { file, action: old ? 'change' : 'write', oldTexts: old ? [old] : [] } as const,
  ];
  const refusal = async (file: string, old?: string, more = {}) =>
    (await send({ kind: 'before_edit', edits: edits(file, old) }, more)).deny;
  const read = (file: string, startLine?: number, lineCount?: number) =>
    send({ kind: 'after_read', read: { file, startLine, lineCount } });

  expect(await refusal('a.ts', "'first5'")).toContain('You have not read a.ts');
  await read('a.ts', 1, 200);
  expect(await refusal(join(root, 'a.ts'), "'first5'")).toBeUndefined();
  expect(await refusal('a.ts', "'first5'", { agent: 'helper' })).toContain('not read a.ts');
  expect(await refusal('a.ts', "'second400');\r\n  use")).toContain('not read lines 505-506 of a.ts');
  expect(await refusal('a.ts')).toContain('lines 201-605');
  await read('a.ts', 201);
  expect(await refusal('a.ts')).toBeUndefined();
  appendFileSync(join(root, 'a.ts'), '// By someone else.\n');
  expect(await refusal('a.ts', "'first5'")).toContain('has changed since you read it');

  await read('b.ts', 10, 5);
  expect(await refusal('b.ts', "'first99'")).toBeUndefined();
  replace('b.ts', "'first5'", "'mine');\n  use('more'");
  await send({ kind: 'after_edit', edits: edits('b.ts', "'first5'") });
  expect([await refusal('b.ts', "'more'"), await refusal('b.ts', "'first99'")]).toEqual([undefined, undefined]);
  expect(await refusal('b.ts', "'second0'")).toContain('lines 106-106');

  await send({ kind: 'after_tool', tool: 'read_symbol', args: { symbol: 'c.ts:first' } });
  await send({ kind: 'after_shell', command: "sed -n '300,400p' c.ts" });
  expect([await refusal('c.ts', "'first99'"), await refusal('c.ts', "'second250'")]).toEqual([undefined, undefined]);
  expect(await refusal('c.ts', "'second499'")).toContain('lines 604-604');
  await send({ kind: 'compact' });
  expect(await refusal('c.ts', "'first99'")).toContain('not read c.ts');

  expect(command(['hooks', 'allow-edit', 'd.ts']).stdout).toBe('The next edit of d.ts needs no read.\n');
  expect([await refusal('d.ts'), await refusal('d.ts')]).toEqual([undefined, expect.stringContaining('not read d.ts')]);
  await send({ kind: 'after_edit', edits: edits('d.ts', 'first') });
  expect(await refusal('d.ts', 'second')).toContain('not read d.ts');
  for (const file of ['free/e.ts', 'new.ts', 'out.log', '../outside.ts']) expect(await refusal(file)).toBeUndefined();
  expect(await send({ kind: 'before_edit', edits: edits('notes.md') })).toEqual({
    counts: expect.anything(),
    context: expect.stringContaining('not read notes.md'),
  });
});

test('guards are off until they are switched on, and a large read is turned back once', async () => {
  const { root, send } = hookedProject(`-- a.ts --\n${LONG}-- small.ts --\nexport const a = 1;\n`);
  const refusal = async (file: string, lineCount?: number) =>
    (await send({ kind: 'before_read', read: { file, lineCount } })).deny;
  expect(await send({ kind: 'before_edit', edits: [{ file: 'a.ts', action: 'write', oldTexts: [] }] })).toEqual({});
  expect(await refusal('a.ts')).toBeUndefined();
  writeFileSync(join(root, '.sextant.yaml'), 'hooks:\n  large_reads: true\n');
  expect([await refusal('a.ts', 50), await refusal('small.ts')]).toEqual([undefined, undefined]);
  expect(await refusal('a.ts')).toMatch(/a\.ts has 605 lines[^]*104-605 .*second/);
  expect(await refusal('a.ts')).toBeUndefined();
});

test('the commit guard holds until blockers are fixed, and it alone fails closed', async () => {
  const { root, send, replace, command } = hookedProject(
    '-- .sextant.yaml --\nhooks:\n  commit_guard: true\n-- a.ts --\nexport const a = 1;\n-- old.ts --\ndebugger;\n',
  );
  const shell = (line: string) => send({ kind: 'before_shell', command: line });
  replace('a.ts', ';', ';\ndebugger;');
  replace('old.ts', ';', ';\nexport {};');
  expect((await shell('git status')).deny).toBeUndefined();
  expect((await shell('git commit -am x')).deny).toMatch(/commit guard[^]*1 new blocker.*\n {2}a\.ts:2/);
  const [, id] = /id (\w{8})/.exec((await shell('git push')).deny!)!;
  expect(command(['call', 'mark_diagnostic', JSON.stringify({ id, status: 'deferred' })]).status).toBe(0);
  expect((await shell('git commit -am x')).deny).toBeUndefined();

  appendFileSync(join(root, '.sextant.yaml'), '  formatt: true\n');
  expect((await shell('git commit -am x')).deny).toMatch(/could not check.*\.sextant\.yaml:3: unknown key "formatt"/);
  const edit = await send({ kind: 'after_edit', edits: [{ file: 'a.ts', action: 'write', oldTexts: [] }] });
  expect(edit).toEqual({
    context: expect.stringContaining('This edit was not checked'),
    notice: expect.stringContaining('did you mean "format"'),
  });
});
