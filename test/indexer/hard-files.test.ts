import { expect, test } from 'vitest';
import { extractFacts } from '../../src/indexer/extraction.js';
import { openIndexer, snapshotOf } from '../support/graph.js';
import { unpack } from '../support/txtar.js';

const lines = (count: number, line: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => line(index)).join('\n');

test('a repository big enough for worker threads is linked whole, with progress', async () => {
  const filler = `// ${'x '.repeat(40)}\n`.repeat(60);
  const files = lines(
    80,
    (index) =>
      `-- f${index}.ts --\n${filler}import { f${index + 1} } from './f${index + 1}';\nexport function f${index}() { f${index + 1}(); }`,
  );
  const indexer = openIndexer(
    unpack(
      `${files}\n-- f80.ts --\nexport function f80() {}\n-- a.py --\ndef a(): a()\n-- a.go --\npackage a\nfunc A() { A() }\n`,
    ),
  );
  const finished: string[] = [];
  indexer.onProgress(({ phase, done, total }) => done === total && finished.push(`${phase} ${total}`));
  const snapshot = await indexer.refresh();
  expect(snapshot.files.all().reduce((sum, file) => sum + file.links.summary().calls.resolved, 0)).toBe(82);
  expect(finished).toEqual(['scanning 0', 'parsing 83', 'linking 83']);
});

test.for([
  [
    'a long chain of calls',
    'a.ts',
    `class A { go() { return this; } end() {} }\nnew A()\n${lines(1500, () => '.go()')}.end();`,
  ],
  [
    'a long chain of variables',
    'a.py',
    `class A:\n    def end(self): ...\nv0 = A()\n${lines(1500, (index) => `v${index + 1} = v${index}`)}\nv1500.end()`,
  ],
  ['a long sum', 'a.go', `package a\nfunc end() int { return 0 }\nvar sum = ${lines(20_000, () => '1 +')} end()`],
  [
    'a long chain of conditions',
    'a.js',
    `function end() {}\n${lines(3000, (index) => `if (globalThis.a === ${index}) {} else`)} end();`,
  ],
])('%s is followed to its end', async ([, path, text]) => {
  const snapshot = await snapshotOf(`-- ${path} --\n${text}\n`);
  const [end] = snapshot.symbolsNamed('end');
  expect(snapshot.edgesTo(end).map((edge) => edge.kind)).toEqual(['calls']);
});

test.for([
  ['a.ts', `const deep = ${'[\n'.repeat(200_000)}${']\n'.repeat(200_000)};`],
  ['a.js', `const deep = ${'a ? a :\n'.repeat(200_000)} a;`],
  ['a.py', `deep = ${'[\n'.repeat(200_000)}${']\n'.repeat(200_000)}`],
])('nesting beyond all reason in %s costs that one file, and says so', async ([path, text]) => {
  const snapshot = await snapshotOf(`-- ${path} --\n${text}\n-- b.ts --\nexport function fine() {}\n`);
  expect(snapshot.symbolsNamed('fine')).toHaveLength(1);
  expect(snapshot.status.skipped).toEqual([{ path, reason: expect.stringContaining('nested too deeply') }]);
});

test('nesting that overflows the stack is reported in the same words', async () => {
  const text = `deep = ${'not '.repeat(100_000)}a\n`;
  expect(await extractFacts({ language: 'python', dialect: 'python', text })).toEqual({ failure: 'nested too deeply' });
});

test('a file with a syntax error is partial, at the line of the error', async () => {
  const snapshot = await snapshotOf(`
-- a.ts --
function fine() {}
const broken = ;
-- a.py --
def fine(): ...

def broken(:
-- a.go --
package a

func fine() {}
func broken( {
-- clean.go --
package a

var pointer = new(len("x"))
-- clean.js --
if (process.env.DONE) return;
`);
  const errors = Object.fromEntries(snapshot.files.all().map(({ info }) => [info.path, info.errorLines]));
  expect(errors).toEqual({ 'a.ts': [2], 'a.py': [3], 'a.go': [4], 'clean.go': [], 'clean.js': [] });
  expect(snapshot.symbolsNamed('fine')).toHaveLength(3);
});
