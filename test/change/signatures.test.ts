import { expect, test } from 'vitest';
import { idsOf } from '../support/ask.js';
import { openRepository } from './support.js';

test('calls are listed for a new signature, unless it only gains optional parameters or an export', async () => {
  const CASES: [before: string, after: string, isListed: boolean][] = [
    ['(a: number)', '(a: number, b = 1)', false],
    ['(a: number)', '(a: number, b?: Map<string, number>, ...more: string[])', false],
    ['()', '({ deep, wide }: Options = {})', false],
    ['(a: number)', '(a: number, b: (x?: number) => void)', true],
    ['(a: number)', '(a: number, { b = 1 }: Options)', true],
    ['(a: number)', '(b = 1, a: number)', true],
    ['(a: number): number', '(a: number, b = 1): string', true],
    ['(a: (x: number) => void)', '(a: (x: number, y?: string) => void)', true],
  ];
  const source = (side: 0 | 1) =>
    CASES.map((each, at) => `export function f${at}${each[side]} {}\n`).join('') +
    `${side === 1 ? 'export ' : ''}function shown() {}\n` +
    CASES.map((_, at) => `f${at}(1);\n`).join('') +
    'shown();\n';
  const { write, data } = await openRepository(`-- a.ts --\n${source(0)}-- b.py --\ndef g(a): pass\ng(1)\n`);
  await write({ 'a.ts': source(1), 'b.py': 'def g(a, *, b=2, **more): pass\ng(1)\n' });
  const review = await data('get_pr_context', {});
  expect(review.unedited_calls.map(({ callee }: { callee: string }) => callee)).toEqual(
    CASES.flatMap(([, , isListed], at) => (isListed ? `a.ts#f${at}` : [])),
  );
  expect(review.summary).toMatchObject({ changed: CASES.length + 2, signatures: CASES.length + 1 });
});

test('a new signature names the interface that it leaves, and the implementations that did not follow', async () => {
  const go = (parameters: string) =>
    `package store\n\ntype Getter interface{ Get(key string) string }\ntype Store struct{}\n\nfunc (s *Store) Get(${parameters}) string { return "" }\n`;
  const shapes = (parameters: string) => `export interface Shape {
  area(${parameters}): number;
}
export class Circle implements Shape {
  area(${parameters}) { return 1; }
}
export class Square implements Shape {
  area() { return 1; }
}
export class Decoy {
  area() { return 1; }
}
`;
  const { write, data, text } = await openRepository(
    `-- go.mod --\nmodule example.com/store\n-- store.go --\n${go('key string')}-- shapes.ts --\n${shapes('')}`,
  );
  await write({ 'store.go': go('key string, limit int'), 'shapes.ts': shapes('scale: number') });
  expect((await data('get_pr_context', {})).unedited_overrides).toMatchObject([
    { id: 'shapes.ts#Square.area', implemented: 'shapes.ts#Shape.area' },
    { id: 'store.go#Getter.Get', was_implemented_by: 'store.go#Store.Get' },
  ]);
  expect(await text('get_pr_context', {})).toContain(
    '3 Getter.Get [was implemented by Store.Get]: Get(key string) string',
  );
});

test("a barrel's users are affected when a name leads elsewhere, and not when it gains one", async () => {
  const { write, data } = await openRepository(`
-- a.ts --
export const one = 1;
export const two = 2;
-- b.ts --
export const one = 3;
-- index.ts --
export { one } from './a';
-- main.ts --
import { one } from './index';
console.log(one);
`);
  const reviewOf = async (barrel: string) => {
    await write({ 'index.ts': barrel });
    const review = await data('get_pr_context', {});
    expect(idsOf(review.changed_symbols)).toEqual(['index.ts']);
    return review.summary.direct_users;
  };
  expect(await reviewOf("export {\n  two,\n  one,\n} from './a';\n")).toBe(0);
  expect(await reviewOf("export { one } from './b';\n")).toBe(1);
  expect(await reviewOf("export { one as uno } from './a';\n")).toBe(1);
  expect(await reviewOf("import './b';\nexport { one } from './a';\n")).toBe(1);
});
