import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Atlas } from '../../src/analysis/map/model.js';
import { MAX_EDGES, MAX_NODES, viewOf } from '../../src/analysis/map/view.js';
import { serve } from '../http/support.js';
import { unpack } from '../support/txtar.js';

const PROJECT = `
-- src/main/cart.ts --
import { price } from '../lib/deep/er/money';
export class Cart {
  items = [1];
  total() { return this.sum() + price(1) + price(2); }
  sum() { const add = () => price(0); return add(); }
}
export function checkout() { return new Cart().total(); }
-- src/main/cart.test.ts --
import { checkout } from './cart';
checkout();
-- src/lib/deep/er/money.ts --
export function price(cents: number) { return cents; }
-- src/lib/deep/er/c#.ts --
export function sharp() {}
`;

const edgesIn = (view) => view.edges.map(({ from, to, references }) => `${from} > ${to} ${references}`);

test('the map goes from folders to files, symbols and members, with what lies beside each', async () => {
  const { get } = await serve({ root: unpack(PROJECT) });
  const view = async (query) => (await get(`/api/v1/repos/-/map?${new URLSearchParams(query)}`)).body;

  const root = await view({});
  expect(root.trail.map(({ id }) => id)).toEqual(['src']);
  expect(root.nodes.map(({ name, files }) => `${name} ${files}`).sort()).toEqual(['lib/deep/er 2', 'main 1']);
  expect(edgesIn(root)).toEqual(['src/main > src/lib/deep/er 3']);

  const folder = await view({ path: 'src/main' });
  expect(folder.nodes.map(({ id, outside }) => [id, outside])).toEqual([
    ['src/main/cart.ts', false],
    ['src/lib/deep/er', true],
  ]);
  expect(folder.omitted.test_nodes).toBe(1);
  expect(edgesIn(await view({ path: './src/main/', tests: true }))).toContain(
    'src/main/cart.test.ts > src/main/cart.ts 1',
  );

  expect(edgesIn(await view({ path: 'src/main/cart.ts' }))).toEqual([
    'src/main/cart.ts#Cart > src/lib/deep/er/money.ts 3',
    'src/main/cart.ts#checkout > src/main/cart.ts#Cart 2',
  ]);
  expect(edgesIn(await view({ path: 'src/main/cart.ts#Cart', focus: 'src/main/cart.ts#Cart.sum' }))).toEqual([
    'src/main/cart.ts#Cart.sum > src/lib/deep/er/money.ts 1',
    'src/main/cart.ts#Cart.total > src/main/cart.ts#Cart.sum 1',
  ]);
  expect(edgesIn(await view({ path: 'src/lib/deep/er/money.ts' }))).toEqual([
    'src/main/cart.ts > src/lib/deep/er/money.ts#price 3',
  ]);
  for (const [asked, place, focus] of [
    ['Cart.sum', '#Cart', 'Cart.sum'],
    ['Cart.items', '', 'Cart'],
    ['checkout', '', 'checkout'],
  ]) {
    const found = await view({ focus: `src/main/cart.ts#${asked}` });
    expect([found.trail.at(-1).id, found.focus]).toEqual([`src/main/cart.ts${place}`, `src/main/cart.ts#${focus}`]);
  }
  expect((await view({ path: 'src/lib/deep/er/c#.ts' })).nodes).toMatchObject([{ name: 'sharp', kind: 'function' }]);
  for (const path of ['src/ma', 'src/main/cart.ts#Nothing', '../..'])
    expect((await view({ path })).error.code).toBe('unknown_path');
});

function atlasOf(uses: number[][], folders: number): Atlas {
  const files = uses.map((targets, at) => ({
    path: `d${at % folders}/f${at}.ts`,
    lines: at + 1,
    isTest: false,
    uses: [...new Set(targets.map((target) => target % uses.length))].flatMap((target) => [target, 1 + (target % 7)]),
  }));
  return { files, interiorOf: () => ({ symbols: [], uses: [] }) };
}

test('the edges to a hub are folded until they are asked for, or the hub is the focus', () => {
  const atlas = atlasOf(
    Array.from({ length: 10 }, () => [0]),
    1,
  );
  expect(viewOf(atlas, {})).toMatchObject({ edges: [], omitted: { hub_edges: 9 } });
  expect(viewOf(atlas, {}).nodes.filter(({ hub }) => hub)).toMatchObject([{ name: 'f0.ts', used_by: 9 }]);
  expect(viewOf(atlas, { hubs: true }).edges).toHaveLength(9);
  expect(viewOf(atlas, { focus: 'd0/f0.ts' }).edges).toHaveLength(9);
});

test('a view is bounded whatever the repository, and counts all that it leaves out', () => {
  const uses = fc.array(fc.array(fc.nat(), { maxLength: 30 }), { minLength: 1, maxLength: 400, size: 'max' });
  fc.assert(
    fc.property(uses, fc.integer({ min: 1, max: 60 }), fc.boolean(), fc.boolean(), (all, folders, hubs, isFocused) => {
      const atlas = atlasOf(all, folders);
      for (const path of ['', 'd0']) {
        const view = viewOf(atlas, { path, hubs, focus: isFocused ? 'd0/f0.ts' : undefined });
        const drawn = new Set(view.nodes.map(({ id }) => id));
        expect(drawn.size).toBeLessThanOrEqual(MAX_NODES);
        expect(view.edges.length).toBeLessThanOrEqual(MAX_EDGES);
        expect(view.edges.every(({ from, to }) => drawn.has(from) && drawn.has(to))).toBe(true);
        expect(view.folded_edges).toHaveLength(view.omitted.hub_edges + view.omitted.weak_edges);
        const inside = [...view.nodes, ...view.others].filter(({ outside }) => !outside);
        const expected = atlas.files.filter((file) => path === '' || file.path.startsWith('d0/')).length;
        expect(view.focus !== null || inside.reduce((sum, { files = 1 }) => sum + files, 0) === expected).toBe(true);
      }
    }),
    { seed: 14, numRuns: 25 },
  );
});
