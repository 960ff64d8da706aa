import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import MarkdownIt from 'markdown-it';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../support/txtar.js';
import { scratchEnv, sextant, SHOP } from '../surfaces/built.js';
import { openRepository } from './support.js';

async function branchWith(files: Record<string, string | null>) {
  const repository = await openRepository(SHOP);
  repository.git('checkout', '-qb', 'topic');
  await repository.write(files);
  repository.commit();
  const env = scratchEnv();
  return { ...repository, run: (args: string[], input = '') => sextant(repository.root, args, { env, input }) };
}

test('no list is cut, and each gate decides the exit code', async () => {
  const many = Array.from({ length: 900 }, (_, n) => `export function added${n}(value: string) {}\n`).join('');
  const { run } = await branchWith({ 'src/many.ts': many });
  const passed = run(['review', '--base', 'main', '--offline', '--fail-on', 'broken,high']);
  expect([passed.status, passed.stderr]).toEqual([0, '']);
  expect(passed.stdout.match(/ added\d+/g)).toHaveLength(3 * 900);
  expect(passed.stdout).not.toContain('truncated');
  const failed = run(['review', '--base', 'main', '--json', '--fail-on', 'untested', '--fail-on', 'broken']);
  expect([failed.status, failed.stderr]).toEqual([1, expect.stringContaining('900 untested public functions')]);
  expect(JSON.parse(failed.stdout)).toMatchObject({ failed_gates: [{ gate: 'untested' }], states: [] });
});

test('a diff comes from stdin or from a file as PowerShell saves it, and an empty one passes', async () => {
  const { run, git } = await branchWith({ 'src/store.ts': null });
  const diff = git('diff', 'main');
  const file = join(temporaryFolder(), 'change.diff');
  writeFileSync(file, Buffer.from(`\uFEFF${diff.replaceAll('\n', '\r\n')}`, 'utf16le'));
  const piped = run(['review', '--diff', '-', '--fail-on', 'broken'], diff);
  expect([piped.status, piped.stdout]).toEqual([1, expect.stringContaining("import { DiskStore } from './store'")]);
  expect(run(['review', '--diff', file]).stdout).toBe(piped.stdout);
  expect(run(['review', '--diff', '-', '--fail-on', 'low'])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('no change'),
  });
});

test('names stay text in Markdown', async () => {
  const name = '<img src=x> [a](b) @user';
  const { run } = await branchWith({
    [`${name}\n\`\`\`\n# x.txt`]: 'x\n',
    'src/a.test.ts': `test('${name}', () => {});\n`,
  });
  const html = new MarkdownIt({ html: true }).render(run(['review', '--base', 'main', '--format', 'markdown']).stdout);
  expect(html).toContain('&lt;img src=x&gt; [a](b) @user');
  expect([...new Set(html.match(/<\w+/g))]).toEqual(['<h2', '<pre', '<code', '<h3']);
});

test('a wrong invocation exits with 2, and an unknown ref with 1', async () => {
  const { run } = await branchWith({});
  const wrong = [
    ['--fail-on', 'all'],
    ['--head', 'main'],
    ['--base', ''],
    ['--diff', 'absent'],
    ['--diff', '-', '--base', 'main'],
  ];
  for (const args of wrong) expect(run(['review', ...args])).toMatchObject({ status: 2, stdout: '' });
  expect(run(['review', '--base', 'nowhere'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('"nowhere" is not a commit'),
  });
});

test('the short commands', async () => {
  const { run } = await branchWith({ 'a, b.ts': 'export const a = 1;\n', 'c.ts': 'export const c = 1;\n' });
  expect(run(['changes', '--base', 'main', '--files', 'a, b.ts']).stdout).toContain(
    '1 file; symbols: 0 changed, 1 added',
  );
  expect(run(['diff', 'topic', 'main']).stdout).toContain('0 added, 2 removed');
  expect(run(['impacted', 'c.ts', 'src/store.ts']).stdout).toContain('checkout.ts');
  expect(run(['deps', 'src/checkout.ts']).stdout).toContain('store.ts');
  expect(run(['checklist', 'DiskStore.save']).stdout).toContain("store.save('order')");
  expect(run(['verify', '--base', 'main']).stdout).toContain('against main');
});

test('a given coverage report is measured, and a malformed one is an error', async () => {
  const { run } = await branchWith({ 'src/new.ts': 'export function fresh() {\n  return 1;\n}\n' });
  const [good, bad] = ['lcov.info', 'junit.xml'].map((name) => join(temporaryFolder(), name));
  writeFileSync(good, 'SF:src/new.ts\nFN:1,fresh\nFNDA:0,fresh\nDA:2,0\nend_of_record\n');
  writeFileSync(bad, '<testsuite');
  expect(run(['review', '--base', 'main', '--coverage', good]).stdout).toMatch(/measured[^]*fresh/);
  expect(run(['review', '--base', 'main', '--junit', bad])).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining('junit.xml'),
  });
});
