import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { git } from '../hooks/support.js';
import { temporaryFolder } from '../support/txtar.js';
import { askingIn, KEEP, total, trackedProject } from './project.js';

const caller = (name: string, from: string) =>
  `import { ${name} } from './${from}';\nexport const pay = () => ${name}([]);\n`;
const cart = (name = 'Cart', extra = '') => `export class ${name} {
  items = [];
  add(item: Item) { if (!this.items.includes(item)) this.items.push({ ...item, added: Date.now() }); }
  drop(id: string) { this.items = this.items.filter((item) => item.id !== id && item.count > 0); }
  size() { return 0${extra}; }
}
`;

type Files = Record<string, string | undefined>;

test.each<[string, Files, Files, string, string | undefined, string?]>([
  ['an edit', { 'a.ts': total() }, { 'a.ts': 'export const total = () => 0;' }, 'a.ts#total', 'a.ts#total'],
  ['a rename', { 'a.ts': total() }, { 'a.ts': total('sum2') }, 'a.ts#total', 'a.ts#sum2', 'same-code'],
  [
    'a move',
    { 'a.ts': total() + KEEP, 'b.ts': KEEP },
    { 'a.ts': KEEP, 'b.ts': KEEP + total() },
    'a.ts#total',
    'b.ts#total',
    'same-code',
  ],
  [
    'a rename with another literal',
    { 'a.ts': total() },
    { 'a.ts': total('gross', '1.25') },
    'a.ts#total',
    'a.ts#gross',
    'same-structure',
  ],
  [
    'a rename and a move with the same caller',
    { 'a.ts': total() + KEEP, 'pay.ts': caller('total', 'a') },
    { 'a.ts': KEEP, 'b.ts': total('gross'), 'pay.ts': caller('gross', 'b') },
    'a.ts#total',
    'b.ts#gross',
    'same-neighbours',
  ],
  [
    'a rename and a move with no caller',
    { 'a.ts': total() + KEEP },
    { 'a.ts': KEEP, 'b.ts': total('gross') },
    'a.ts#total',
    undefined,
  ],
  [
    'a rename and a move with another caller',
    { 'a.ts': total() + KEEP, 'pay.ts': caller('total', 'a') },
    {
      'a.ts': KEEP,
      'b.ts': total('gross'),
      'pay.ts': undefined,
      'bill.ts': caller('gross', 'b').replace('pay', 'bill'),
    },
    'a.ts#total',
    undefined,
  ],
  [
    'a move to two files',
    { 'a.ts': total() + KEEP },
    { 'a.ts': KEEP, 'b.ts': total(), 'c.ts': total() },
    'a.ts#total',
    undefined,
  ],
  ['two merged into one', { 'a.ts': total() + total('other') }, { 'a.ts': total('one') }, 'a.ts#total', undefined],
  [
    'a copy',
    { 'a.ts': total() },
    { 'a.ts': total('first') + total('total', '2'), 'b.ts': total() },
    'a.ts#total',
    'a.ts#total',
  ],
  [
    'a rename of something small',
    { 'a.ts': 'export const a = 1;' },
    { 'a.ts': 'export const b = 1;' },
    'a.ts#a',
    undefined,
  ],
  [
    'a like field in another class',
    { 'a.ts': 'class A {\n  name = text({ max: 9, blank: true });\n}\nclass B {}' },
    { 'a.ts': 'class A {}\nclass B {\n  title = text({ max: 9, blank: true });\n}' },
    'a.ts#A.name',
    undefined,
  ],
  [
    'a small type is renamed and grows',
    { 'a.ts': 'interface A {\n  x: X;\n  y: Y;\n}' },
    { 'a.ts': 'interface B {\n  x: X;\n  y: Y;\n  z: Z;\n}' },
    'a.ts#A',
    'a.ts#B',
    'same-members',
  ],
  [
    'a type in the place of a function',
    { 'a.ts': total() },
    { 'a.ts': 'export class total {}' },
    'a.ts#total',
    undefined,
  ],
  [
    'a renamed class, for a field',
    { 'a.ts': cart() },
    { 'a.ts': cart('Bag') },
    'a.ts#Cart.items',
    'a.ts#Bag.items',
    'same-holder',
  ],
  [
    'a moved and edited class',
    { 'a.ts': cart() + KEEP },
    { 'a.ts': KEEP, 'b.ts': cart('Cart', ' + f(1)') },
    'a.ts#Cart',
    'b.ts#Cart',
    'same-members',
  ],
  [
    'a moved file, for a constant',
    { 'a.ts': total() + KEEP },
    { 'a.ts': undefined, 'x/b.ts': `//\n${total()}${KEEP}` },
    'a.ts#keep',
    'x/b.ts#keep',
    'same-holder',
  ],
  [
    'an overload put first',
    { 'A.java': 'class A {\n  int f(int a) { return 1; }\n}' },
    { 'A.java': 'class A {\n  int f() { return 3; }\n  int f(int a) { return 2; }\n}' },
    'A.java#A.f',
    'A.java#A.f~2',
  ],
  [
    'a Python method, renamed and indented anew',
    { 'a.py': 'class A:\n    def f(self, xs):\n        return [x.name for x in xs if x.ok] or self.f([])\n' },
    {
      'a.py': 'class A:\n  def g(self, xs):\n    """Names."""\n    return [x.name for x in xs if x.ok] or self.g([])\n',
    },
    'a.py#A.f',
    'a.py#A.g',
    'same-code',
  ],
  [
    'a renamed Go type, for a small method',
    {
      'a.go':
        'package a\ntype A struct{ n, m int }\nfunc (a A) N() {}\nfunc (a A) Sum(k int) int { return a.n + a.m*k }\n',
    },
    {
      'a.go':
        'package a\ntype B struct{ n, m int }\nfunc (a B) N() {}\nfunc (a B) Sum(k int) int { return a.n + a.m*k }\n',
    },
    'a.go#A.N',
    'a.go#B.N',
    'same-company',
  ],
])('an id after %s', async (_, before, after, symbol, place, match) => {
  const project = trackedProject(before as Record<string, string>);
  const id = await project.idOf(symbol);
  project.save(after);
  const found = await project.identity(id);
  expect([found.current?.id, found.match]).toEqual([place, match]);
  expect(found.history.map(({ locator }) => locator)).toEqual(place === symbol ? [] : [symbol]);
});

test('rivals get fresh ids, and the old one as their candidate', async () => {
  const project = trackedProject({ 'a.ts': total() + KEEP });
  const id = await project.idOf('total');
  project.save({ 'a.ts': KEEP, 'b.ts': total(), 'c.ts': total() });
  const { identities } = await project.data('code_identities', { review_only: true });
  expect(identities.map((each) => [each.current.id, each.candidates[0].symbol_id, each.candidate_count])).toEqual([
    ['b.ts#total', id, 1],
    ['c.ts#total', id, 1],
  ]);
  await expect(project.data('read_symbol', { symbol: id })).rejects.toThrow('was a.ts#total, which has gone');
});

test('code that is cut in one save and pasted in the next keeps its id, and a later copy of the old text does not take it', async () => {
  const project = trackedProject({ 'a.ts': total() + KEEP });
  const id = await project.idOf('total');
  project.save({ 'a.ts': KEEP });
  expect(await project.placeOf(id)).toBeUndefined();
  project.save({ 'b.ts': total() });
  expect(await project.placeOf(id)).toBe('b.ts#total');
  project.save({ 'a.ts': total() + KEEP });
  expect(await project.placeOf(id)).toBe('b.ts#total');
  expect(await project.idOf('a.ts#total')).not.toBe(id);
});

test('worktrees on different branches agree on ids, however their questions alternate', async () => {
  const main = trackedProject({ 'a.ts': total() });
  const folder = join(temporaryFolder(), 'linked');
  git(main.root, 'worktree', 'add', '-q', '--detach', folder);
  const [linked, id] = [askingIn(folder), await main.idOf('total')];
  linked.save({ 'a.ts': total('gross') });
  expect(await linked.placeOf(id)).toBe('a.ts#gross');
  linked.save({
    'a.ts': 'export function gross() { return 1; }\nexport function total(x) { return [x, x, x].join(" and "); }',
  });
  const fresh = await linked.idOf('total');
  for (let round = 0; round < 2; round++) {
    expect([await main.placeOf(id), await main.placeOf(fresh)]).toEqual(['a.ts#total', undefined]);
    expect([await linked.placeOf(id), await linked.placeOf(fresh)]).toEqual(['a.ts#gross', 'a.ts#total']);
  }
});

test('a file that is saved with other line ends, or half typed, changes no id', async () => {
  const project = trackedProject({ 'a.ts': total('gross') });
  await project.idOf('gross');
  project.save({ 'a.ts': total() });
  const id = await project.idOf('total');
  for (const text of [Buffer.from(`\uFEFF${total().replaceAll('\n', '\r\n')}`, 'utf16le'), 'export func', total()]) {
    project.save({ 'a.ts': text });
    expect(await project.placeOf(id)).toBe(text === 'export func' ? undefined : 'a.ts#total');
  }
});

test('whatever is saved, and whichever process sees it, no two symbols share an id and one that stays keeps its own', async () => {
  const first = trackedProject({ 'a.ts': KEEP, 'b.ts': KEEP });
  const second = askingIn(first.root);
  const file = fc.dictionary(fc.constantFrom('f', 'g', 'h'), fc.constantFrom('1', '2', 'rate(3)'));
  let known = new Map<string, { id: string; tax: string }>();
  for (const [step, files] of fc
    .sample(fc.record({ 'a.ts': file, 'b.ts': file }), { seed: 12, numRuns: 25 })
    .entries()) {
    const now = new Map<string, { id: string; tax: string }>();
    for (const [path, functions] of Object.entries(files))
      first.save({
        [path]:
          Object.entries(functions)
            .map(([name, tax]) => total(name, tax))
            .join('') + KEEP,
      });
    for (const [path, functions] of Object.entries(files))
      for (const [name, tax] of Object.entries(functions)) {
        const ids = await Promise.all(
          (step % 3 === 0 ? [first, second] : [step % 2 ? first : second]).map((each) => each.idOf(`${path}#${name}`)),
        );
        expect(new Set(ids).size).toBe(1);
        now.set(`${path}#${name}`, { id: ids[0], tax });
      }
    expect(new Set([...now.values()].map(({ id }) => id)).size).toBe(now.size);
    const stayed = [...now].filter(([place, { tax }]) => known.get(place)?.tax === tax);
    expect(stayed).toEqual(stayed.map(([place]) => [place, known.get(place)]));
    if (now.size > 0) known = now;
  }
});
