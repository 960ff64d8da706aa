import { chmodSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createPatch } from 'diff';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { changeOf } from '../../src/analysis/change/change.js';
import { parseDiff } from '../../src/analysis/change/diff/parse.js';
import { sidesOf } from '../../src/analysis/change/diff/sides.js';
import { readDiff } from '../../src/surfaces/cli/review-run.js';
import { openProject } from '../support/ask.js';
import { allowedName, has, makeLink } from '../support/platform.js';
import { temporaryFolder } from '../support/txtar.js';
import { filesOf, openRepository, symbolsOf } from './support.js';

const long = (name: string) =>
  `export function ${name}() {\n${[1, 2, 3, 4, 5, 6].map((n) => `  console.log('${name} ${n}');\n`).join('')}}\n`;
const PRICE = 'export function price() {\n  return 1;\n}\n\nexport const tax = 2;\n';
const DEARER = PRICE.replace('return 1', 'return 5');
const QUOTED = allowedName('src/caf\u00e9 "x".ts');
const PROJECT = `
-- src/price.ts --
${PRICE}-- a/moved.ts --
${long('moved')}-- src/model.ts --
${long('model')}-- src/gone.py --
def gone():
    pass
-- ${QUOTED} [crlf] --
export const bean = 1;
-- run.sh --
echo
`;
const PLAIN =
  '--- src/price.ts\n+++ src/price.ts\n@@ -1,4 +1,4 @@\n export function price() {\n-  return 1;\n+  return 5;\n }\n \n';

describe('every kind of file change', () => {
  const forms: Record<string, string[]> = {
    git: [],
    'without prefixes': ['--no-prefix'],
    'with binary data': ['--binary'],
    'without context': ['-U0'],
    coloured: ['--color=always'],
  };
  test.each(Object.keys(forms))('%s, applied or not', async (form) => {
    const repository = await openRepository(PROJECT);
    await repository.write({ 'logo.png': Uint8Array.of(0, 0, 0, 255, 1) });
    repository.commit();
    chmodSync(join(repository.root, 'run.sh'), 0o755);
    await repository.write({
      'src/price.ts': DEARER.trimEnd(),
      'a/moved.ts': null,
      'lib/moved here.ts': long('moved').replace('moved 6', 'six'),
      'src/copy.ts': `${long('model')}// A copy.\n`,
      'src/model.ts': long('model').replace('model 1', 'one'),
      'src/gone.py': null,
      [QUOTED]: 'export const bean = 2;\r\n',
      'b/new.go': 'package b\n',
      'logo.png': Uint8Array.of(0, 0, 0, 255, 2),
      'icon.png': Uint8Array.of(0, 0, 0, 254, 9, 9, 9),
      'src/__init__.py': '',
    });
    repository.commit();
    const diff = repository.git('diff', '-C', ...forms[form], 'HEAD~', 'HEAD');
    const applied = await repository.change({ diff });
    expect(filesOf(applied)).toEqual([
      'added b/new.go',
      'added icon.png',
      'renamed a/moved.ts -> lib/moved here.ts',
      'modified logo.png',
      ...(has('permission bits') ? ['modified run.sh'] : []),
      'added src/__init__.py',
      `modified ${QUOTED}`,
      'added src/copy.ts',
      'removed src/gone.py',
      'modified src/model.ts',
      'modified src/price.ts',
    ]);
    expect([applied.label, applied.isInWorkingTree]).toEqual(['the diff, applied', true]);
    expect(symbolsOf(applied)).toEqual(symbolsOf(await repository.change({ base: 'HEAD~' })));

    repository.git('checkout', '-q', 'HEAD~');
    const pending = await repository.change({ diff });
    expect([pending.label, pending.isInWorkingTree]).toEqual(['the diff, not applied', false]);
    expect(pending.files).toEqual(applied.files);
    expect(symbolsOf(pending)).toEqual(symbolsOf(applied));
    expect(repository.git('status', '--porcelain')).toBe('');
  });
});

test.each<[string, string]>([
  ['plain', PLAIN],
  ['with CRLF', PLAIN.replaceAll('\n', '\r\n')],
  ['with CR', PLAIN.replaceAll('\n', '\r')],
  ['with a line of spaces after it', `${PLAIN}   \n`],
  ['trimmed', PLAIN.trim()],
  ['in a fence', `Try this:\n\n\`\`\`diff\n${PLAIN}\`\`\`\n- and tell me`],
  ['indented', PLAIN.replace(/^/gm, '    ')],
  ['with prefixes', PLAIN.replace('--- ', '--- a/').replace('+++ ', '+++ b/')],
  ['of two folders', PLAIN.replace('--- ', '--- old/').replace('+++ ', '+++ new/')],
  ['of a backup, with dates', PLAIN.replace('.ts\n', '.ts.orig\t2024-01-02 10:00:00 +0000\n')],
  ['with backslashes', PLAIN.replaceAll('src/', 'src\\')],
  ['at an offset', PLAIN.replace('-1,4 +1,4', '-40,4 +40,4')],
])('a diff %s needs no git', async (_, diff) => {
  const { project, snapshot } = await openProject(PROJECT);
  const change = await changeOf(project, snapshot(), { diff });
  expect(symbolsOf(change)).toEqual(['changed src/price.ts#price']);
  expect(change.files[0].hunks).toEqual([{ before: { start: 2, end: 2 }, after: { start: 2, end: 2 } }]);
  expect(`${change.after.linesOf('src/price.ts').join('\n')}\n`).toBe(DEARER);
});

test('a series of mails is one change, however much of it is applied', async () => {
  const repository = await openRepository(PROJECT);
  await repository.write({ 'src/price.ts': DEARER });
  repository.commit('Raise\n\n--- not a file\n@@ nor a hunk\n```\n');
  repository.git('mv', 'src/price.ts', 'src/cost.ts');
  repository.commit('Move');
  await repository.write({ 'src/cost.ts': DEARER.replace('5', '7') });
  repository.commit('Raise again');
  const diff = repository.git('format-patch', '--stdout', '-3');
  for (const revision of ['main', 'main~', 'main~2', 'main~3']) {
    repository.git('checkout', '-q', revision);
    const change = await repository.change({ diff });
    expect(filesOf(change)).toEqual(['renamed src/price.ts -> src/cost.ts']);
    expect([change.before.linesOf('src/price.ts')[1], change.after.linesOf('src/cost.ts')[1]]).toEqual([
      '  return 1;',
      '  return 7;',
    ]);
  }
});

test('one file may have the diff while another lacks it', async () => {
  const repository = await openRepository(PROJECT);
  await repository.write({ 'src/price.ts': DEARER, 'src/model.ts': long('other') });
  const diff = repository.git('diff');
  repository.git('checkout', 'src/model.ts');
  const change = await repository.change({ diff });
  expect(change.label).toBe('the diff, applied to some of its files');
  expect(symbolsOf(change)).toEqual([
    'removed src/model.ts#model',
    'added src/model.ts#other',
    'changed src/price.ts#price',
  ]);
});

test.each<[string, RegExp]>([
  [
    PLAIN.replace('return 1', 'return 9'),
    /neither as applied nor as unapplied: in src\/price.ts, hunk 1 \(@@ -1 \+1 @@\)/,
  ],
  [PLAIN.replaceAll('price.ts', 'absent.ts'), /src\/absent.ts is not in the workspace/],
  [PLAIN.replace('-1,4 +1,4', '-1,40 +1,40'), /malformed or cut short.*line 3/],
  [PLAIN.replace('@@ -1,4 +1,4 @@\n', '@@ ... @@\n').split('\n').slice(0, 3).join('\n'), /no line numbers|malformed/],
  [PLAIN.split('\n').slice(2).join('\n'), /names no file/],
  ['please review', /no unified diff/],
  ['diff --cc src/price.ts\n', /combined diff/],
  [PLAIN.replaceAll('src/', '../'), /not a path inside the root/],
  [PLAIN.replaceAll('src/', 'link/'), /not a path inside the root/],
  ['diff --git a/../x.ts b/../x.ts\nnew file mode 100644\n', /not a path inside the root/],
])('a bad diff is refused with its cause: %#', async (diff, message) => {
  const { project, snapshot, root } = await openProject(PROJECT);
  makeLink(temporaryFolder(), join(root, 'link'));
  await expect(changeOf(project, snapshot(), { diff })).rejects.toThrow(message);
});

test('either side of a diff gives the other', () => {
  const edits = fc.array(fc.constantFrom('keep', 'keep', 'keep', 'remove', 'add'), { minLength: 1, maxLength: 40 });
  const property = fc.property(edits, fc.integer({ min: 0, max: 3 }), fc.boolean(), (steps, context, isApplied) => {
    const side = (without: string) => steps.flatMap((step, at) => (step === without ? [] : `line ${at}`));
    const [before, after] = [side('add'), side('remove')];
    fc.pre(before.join() !== after.join());
    const text = (lines: string[]) => lines.map((line) => `${line}\n`).join('');
    const patches = parseDiff(createPatch('x', text(before), text(after), '', '', { context }));
    expect(sidesOf(patches, () => (isApplied ? after : before)).pairs).toEqual([{ path: 'x', before, after }]);
  });
  fc.assert(property, { seed: 6, numRuns: 300 });
});

test('a hunk is never passed over for the way in which its header is written', () => {
  const git = `diff --git a/src/price.ts b/src/price.ts\n${PLAIN.replace('--- ', '--- a/').replace('+++ ', '+++ b/')}`;
  expect(parseDiff(git)).toMatchObject([{ hunks: [{ before: { start: 1 } }] }]);
  expect(parseDiff(git.replace(/^@@.*/m, '\u001b[36m$&\u001b[0m'))).toEqual(parseDiff(git));
  expect(() => parseDiff(git.replace(/^@@.*/m, '...'))).toThrow(/no hunk for .*src\/price\.ts/);
});

test('a saved diff of a file with CRLF reads the same in colour, in UTF-16 and with its line ends doubled', async () => {
  const plain = '--- a.ts\n+++ a.ts\n@@ -1,2 +1,2 @@\n caf\u00e9\r\n-one\r\n+two\r\n';
  // Git marks the carriage return of an added line as stray white space.
  const coloured = plain.replace(/^---.*|^\+\+\+.*/gm, '\x1b[1m$&\x1b[m').replace('two\r', 'two\x1b[41m\r\x1b[m');
  const file = join(temporaryFolder(), 'change.diff');
  for (const saved of [coloured, plain.replaceAll('\n', '\r\n'), Buffer.from(`\uFEFF${plain}`, 'utf16le')]) {
    writeFileSync(file, saved);
    expect(parseDiff(await readDiff(file))).toMatchObject([
      { hunks: [{ before: { lines: ['caf\u00e9', 'one'] }, after: { lines: ['caf\u00e9', 'two'] } }] },
    ]);
  }
});

test.each(['one', 'two'])("a diff that went through the console's code page is refused as such: %s", (line) => {
  const patches = parseDiff('--- a\n+++ a\n@@ -1,2 +1,2 @@\n caf\u251c\u2310\n-one\n+two\n');
  expect(() => sidesOf(patches, () => ['caf\u00e9', line])).toThrow(/outside ASCII.*git diff --output/);
});
