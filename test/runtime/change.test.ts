import { expect, test } from 'vitest';
import type { Change } from '../../src/analysis/change/model.js';
import { fitReport } from '../../src/toolkit/budget.js';
import { measuredNotes, measuredParts } from '../../src/toolsets/core/change/measured-parts.js';
import { measuredProject, sample } from './support.js';

const PAGING = { maxTokens: 4000, section: undefined, offset: 0, limit: undefined };

async function changedCart() {
  const opened = await measuredProject(sample('go.txtar'));
  const symbol = (id: string) => opened.snapshot().symbolWithId(id)!;
  const change = (): Change => ({
    label: 'named',
    before: opened.snapshot(),
    after: opened.snapshot(),
    isInWorkingTree: true,
    files: [{ path: 'cart/cart.go', status: 'named', isBinary: false, hunks: [] }],
    symbols: ['Total', 'Cart', 'Cart.Empty', 'Each'].map((name) => {
      const after = symbol(`cart/cart.go#${name}`);
      return { status: 'changed', before: after, after, isSignatureChanged: false };
    }),
  });
  return { ...opened, symbol, change };
}

test("a review lists the troubled tests that reach the change, and its functions' coverage", async () => {
  const { write, edit, context, change, symbol } = await changedCart();
  const review = async (given?: { coverage: string[] }) =>
    fitReport(await measuredParts(context(), change(), [symbol('cart/cart_test.go#TestOne')], given), PAGING, 'text');
  expect((await review()).text).toBe('');
  await write('cover.out', sample('go.profile'));
  await write('junit.xml', sample('gotestsum.xml'));
  expect((await review()).text).toBe(`flaky or failing tests that reach the change: 1
  TestOne  cart/cart_test.go:18: flaky: failed and passed in the last run
measured coverage: 3 changed functions
  Cart.Empty  cart/cart.go:13: 0 of 1 statement covered (0%)
  Each  cart/cart.go:19: 2 of 3 statements covered (67%)
  Total  cart/cart.go:5: 3 of 4 statements covered (75%)`);
  await expect(review({ coverage: ['junit.xml'] })).rejects.toThrow('junit.xml is neither LCOV');
  await edit('cart/cart.go', (text) => `${text}// edited\n`);
  const { data } = await review();
  expect(data.measured).toMatchObject([{ stale: true }, { percent: 0, stale: true }, {}, {}]);
  expect(data.notes).toEqual([expect.stringContaining('coverage of cart/cart.go is stale')]);
});

test('a plan is told what the graph missed, what never ran, and which tests are unreliable', async () => {
  const { write, context, change, symbol } = await changedCart();
  await write('cover.out', sample('go.profile'));
  await write('junit.xml', sample('gotestsum.xml'));
  // A file's own symbol stands for all its tests.
  const tests = [{ symbol: symbol('cart/cart_test.go') }];
  const untested = [symbol('cart/cart.go#Each'), symbol('cart/cart.go#Cart.Empty')];
  const notes = await measuredNotes(context(), change(), { tests, untested });
  expect(notes.map(({ note }) => note)).toEqual([
    'no test reaches these in the graph, but the last run covered them, so run the whole suite: Each',
    'at 0% in the last run, so untested whatever the graph says: Cart.Empty',
    'flaky, so rerun a failure before you chase it: TestOne',
    'failing in the last run: TestTotal',
  ]);
});
