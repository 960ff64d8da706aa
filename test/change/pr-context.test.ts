import { describe, expect, test } from 'vitest';
import { wholeHistory } from '../../src/analysis/history/history.js';
import { describeTool } from '../../src/app/tools/tool-description.js';
import { idsOf, placesOf, toolNamed } from '../support/ask.js';
import { openRepository } from './support.js';

const PRICE = `export function price(count: number) {
  return count * 2;
}
export function tax() {
  return 1;
}
`;
const SHOP = `
-- src/price.ts --
${PRICE}-- src/index.ts --
export { price } from './price';
-- src/cart.ts --
import { price } from './index';
import { tax } from './price';
export function total() {
  return price(1) + tax();
}
-- src/page.ts --
import { total } from './cart';
export const render = () => total();
-- src/decoy.ts --
function tax() {}
export const unrelated = () => tax();
-- src/cart.test.ts --
import { test } from 'vitest';
import { total } from './cart';
test('adds up', () => total());
-- README.md --
# Shop

Call \`price()\` from \`src/price.ts\`.
`;

async function reviewAfter(archive: string, files: Record<string, string | null>, args = {}) {
  const repository = await openRepository(archive);
  await repository.write(files);
  await wholeHistory(repository.project, () => {});
  return { ...repository, review: await repository.data('get_pr_context', args) };
}

test('the declaration keeps its budget', () => {
  const { name, description, inputSchema } = describeTool(toolNamed('get_pr_context'));
  expect(JSON.stringify({ name, description, inputSchema }).length).toBeLessThanOrEqual(720);
});

test('a new signature, with its callers, users, tests and untested neighbour', async () => {
  const edited = `${PRICE.replace('count: number', 'count: number, rate: number')}export function fresh() {}\nfunction hidden() {}\n`;
  const { review } = await reviewAfter(SHOP, { 'src/price.ts': edited, 'notes.txt': 'x\n' });
  expect(review.changed_symbols).toMatchObject([
    {
      id: 'src/price.ts#price',
      old_signature: expect.not.stringContaining('rate'),
      signature: expect.stringContaining('rate'),
    },
  ]);
  expect(idsOf(review.added_symbols)).toEqual(['src/price.ts#fresh', 'src/price.ts#hidden']);
  expect(placesOf(review.unedited_calls)).toEqual(['src/cart.ts:4']);
  expect(review.blast_radius).toMatchObject([
    { file: 'src/cart.ts', direct_users: ['total'] },
    { file: 'src/page.ts', direct: 0, indirect: 1 },
    { file: 'src/cart.test.ts', direct: 0, indirect: 1 },
  ]);
  expect(review.tests).toMatchObject([{ file: 'src/cart.test.ts', reach: 2 }]);
  expect(idsOf(review.exported_untested)).toEqual(['src/price.ts#fresh']);
  expect(review.not_analysed).toMatchObject([{ file: 'notes.txt', status: 'added' }]);
  expect([review.risk, review.broken, review.states]).toEqual(['low', [], []]);
});

test("a file's row gives the range of its tests' reach, and counts the guesses", async () => {
  const archive = `
-- price.py --
class Till:
    def price(self): return 1
def total(): return Till().price()
-- test_price.py --
from price import Till, total
def test_direct(): Till().price()
def test_further(): total()
def test_unknown(till): till.price()
`;
  const edited = 'class Till:\n    def price(self): return 2\ndef total(): return Till().price()\n';
  const { text } = await reviewAfter(archive, { 'price.py': edited });
  expect(await text('get_pr_context', {})).toMatch(/test_price\.py +\[reach 1-2, 1 guessed\]: test_direct, /);
});

describe('broken references', () => {
  test.each<[string, Record<string, string | null>, string[]]>([
    ['a rename', { 'src/price.ts': PRICE.replace('tax', 'duty') }, ['src/cart.ts:2', 'src/cart.ts:4']],
    [
      'a lost export',
      { 'src/price.ts': PRICE.replace('export function tax', 'function tax') },
      ['src/cart.ts:2', 'src/cart.ts:4'],
    ],
    ['a lost re-export', { 'src/index.ts': 'export {};\n' }, ['src/cart.ts:1', 'src/cart.ts:4']],
    [
      'a removed file',
      { 'src/cart.ts': null },
      ['src/page.ts:1', 'src/page.ts:2', 'src/cart.test.ts:2', 'src/cart.test.ts:3'],
    ],
    ['a new use of nothing', { 'src/new.ts': "import { absent } from './price';\n" }, ['src/new.ts:1']],
  ])('by %s, in the tree and in a pending diff', async (_, files, places) => {
    const { review, git, refresh, data } = await reviewAfter(SHOP, files);
    expect([placesOf(review.broken), review.risk]).toEqual([places, 'high']);
    git('add', '-A');
    const diff = git('diff', 'HEAD');
    git('reset', '-q', '--hard');
    await refresh();
    expect(placesOf((await data('get_pr_context', { diff })).broken)).toEqual(places);
  });

  test('in Python and Go', async () => {
    const { review } = await reviewAfter(
      `
-- store.py --
class Store:
    def save(self): pass
-- app.py --
from store import Store
Store().save()
-- go.mod --
module example.com/m
-- a.go --
package m
func helper() {}
func moved() {}
-- b.go --
package m
func Run() { helper(); moved() }
`,
      {
        'store.py': 'class Store:\n    def keep(self): pass\n',
        'a.go': 'package m\n',
        'c.go': 'package m\nfunc moved() {}\n',
      },
    );
    expect(review.broken).toMatchObject([
      { file: 'app.py', line: 2, probably_became: 'store.py#Store.keep' },
      { file: 'b.go', name: 'helper' },
    ]);
  });

  test('on `this` in a class, and not in a hook that its caller binds', async () => {
    const hook = 'export const plugin = {\n  load() {\n    this.emitFile();\n  },\n};\n';
    const own = 'export class Box {\n  open() {\n    this.absent();\n  }\n}\n';
    const { review } = await reviewAfter(SHOP, { 'src/plugin.ts': hook, 'src/box.ts': own });
    expect(placesOf(review.broken)).toEqual(['src/box.ts:3']);
  });

  test('leave out what was broken before, and a namesake on the same line', async () => {
    const old = "import { absent } from './price';\nclass Box {}\nconst size = 1;\nnew Box().size = size;\n";
    const { review } = await reviewAfter(`${SHOP}-- src/old.ts --\n${old}`, {
      'src/old.ts': `const first = 1;\n${old}`,
    });
    expect([review.summary.added, review.broken]).toEqual([1, []]);
  });
});

test('documents that mention a removed name', async () => {
  const { review } = await reviewAfter(SHOP, { 'src/price.ts': PRICE.replace('price', 'cost') });
  expect(review.stale_docs).toMatchObject([{ file: 'README.md', line: 3, was: 'src/price.ts#price' }]);
});

test('files that usually change along, once the history is read', async () => {
  const repository = await openRepository(SHOP);
  for (const round of [3, 4, 5]) {
    await repository.write({ 'src/price.ts': PRICE.replace('2', `${round}`), 'rates.json': `${round}` });
    repository.commit();
  }
  await repository.write({ 'src/price.ts': PRICE });
  expect((await repository.data('get_pr_context')).states).toContain('indexing');
  await wholeHistory(repository.project, () => {});
  expect(await repository.text('get_pr_context')).toContain('rates.json: in 3 of 4 commits to src/price.ts');
});

test('a cut answer keeps the summary and what is broken, and its lists continue', async () => {
  const many = Array.from({ length: 300 }, (_, n) => `export function added${n}(value: string) {}\n`).join('');
  const { text, answer, data } = await reviewAfter(SHOP, {
    'src/price.ts': PRICE.replace('tax', 'duty'),
    'src/a.ts': many,
  });
  expect(await text('get_pr_context', { max_tokens: 256 })).toMatch(/2 broken references[^]*src\/cart.ts\n {2}2 .*tax/);
  for (const max_tokens of [256, 600, 4000]) {
    expect(Buffer.byteLength(await text('get_pr_context', { max_tokens }))).toBeLessThanOrEqual(max_tokens * 4);
    const { data: cut } = await answer('get_pr_context', { max_tokens }, 'json');
    expect(JSON.stringify(cut).length).toBeLessThanOrEqual(max_tokens * 4);
    expect(cut).toMatchObject({
      risk: 'high',
      summary: { broken: 2 },
      broken: expect.arrayContaining([expect.anything()]),
    });
  }
  const rest = await data('get_pr_context', { section: 'symbols', offset: 300 });
  expect(idsOf(rest.added_symbols)).toEqual(['src/a.ts#added299', 'src/price.ts#duty']);
});

test('no change, syntax errors and wrong arguments are named', async () => {
  const { text, write, data, refusal } = await reviewAfter(SHOP, {});
  expect(await text('get_pr_context')).toMatch(
    /^working tree against HEAD \(\w{8}\): no change\nnote: .*already committed.*$/,
  );
  expect(await text('get_pr_context', { base: 'HEAD' })).toMatch(/no change$/);
  await write({ 'src/price.ts': `${PRICE}function open( {\n` });
  expect((await data('get_pr_context')).states).toContain('partial');
  expect(await refusal('get_pr_context', { head: 'main' })).toContain('needs "base"');
  expect(await refusal('get_pr_context', { diff: 'x', base: 'main' })).toContain('whole change');
  expect(await refusal('get_pr_context', { files: ['src/prise.ts'] })).toContain('did you mean "src/price.ts"');
  expect(await refusal('get_pr_context', { files: ['../x.ts'] })).toContain('outside the root');
});

test('paths with spaces and commas survive in files, however the list is written', async () => {
  const { data } = await reviewAfter(SHOP, { 'a, b.ts': 'export {};\n', 'c d.ts': 'export {};\n' });
  const listed = async (files: unknown) =>
    (await data('get_pr_context', { files })).files.map(({ file }: { file: string }) => file);
  for (const files of [['a, b.ts'], 'a, b.ts', '["a, b.ts"]']) expect(await listed(files)).toEqual(['a, b.ts']);
  expect(await listed('c d.ts, src/cart.ts')).toEqual(['c d.ts', 'src/cart.ts']);
  expect(await listed('src/cart.ts src/page.ts')).toEqual(['src/cart.ts', 'src/page.ts']);
});
