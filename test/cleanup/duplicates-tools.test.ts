import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openProject, toolNamed } from '../support/ask.js';
import { EDITED, namesOf, RENAMED, SHOP, TOTAL } from './duplicates-samples.js';

test('plans a merge around the copy that is used, and shows what differs', async () => {
  const { data, refusal } = await openProject(SHOP);
  const [exact, near] = (await data('duplicate_code')).groups;
  const plan = await data('refactor_duplicates', { hash: exact.hash, kind: 'exact' });
  expect(plan).toMatchObject({
    suggested_name: 'totalPrice',
    suggested_home: 'src/cart.ts',
    approach: 'reuse',
    copies: [
      { name: 'invoiceAmount', keep: false, caller_count: 0, test_count: 0 },
      { name: 'totalPrice', keep: true, callers: ['src/cart.ts#checkout'], test_count: 1 },
    ],
  });
  expect(plan.risks).toContain('no test within 3 resolved calls: invoiceAmount');
  expect(await data('refactor_duplicates', { hash: near.hash })).toMatchObject({
    approach: 'extract',
    differences: [{ id: 'src/billing/quote.ts#quoteAmount', line: 9 }],
  });
  const [withTests] = (await data('duplicate_code', { kind: 'near', include_tests: true })).groups;
  expect((await data('refactor_duplicates', { hash: withTests.hash, include_tests: true })).copies).toHaveLength(4);
  expect(await refusal('refactor_duplicates', { hash: 'abcdef' })).toMatch(/No group .* duplicate_code/);
  expect(await refusal('refactor_duplicates', { hash: near.hash, kind: 'exact' })).toMatch(/is near, not exact/);
});

test('a literal that differs becomes a parameter, and the home closes no import cycle', async () => {
  const { data } = await openProject(`
-- app.ts --
import './base';
${TOTAL.replace('totalPrice', 'totalPriceGross')}
export const run = () => totalPriceGross(1, 2);
-- base.ts --
${TOTAL.replace('totalPrice', 'totalPriceNet').replace('<= 0', '<= 1')}`);
  const [{ hash }] = (await data('duplicate_code')).groups;
  expect(await data('refactor_duplicates', { hash })).toMatchObject({
    approach: 'parameterize',
    suggested_name: 'totalPrice',
    suggested_home: 'base.ts',
    differences: [{ line: 4 }, { line: 5 }],
  });
});

test('the context of a symbol and of a change name the copies', async () => {
  const { root, refresh, data } = await openProject(SHOP, { useGit: true });
  expect((await data('get_symbol_context', { symbol: 'src/cart.ts#totalPrice' })).duplicate).toMatchObject([
    { name: 'invoiceAmount', match: 'exact' },
    { name: 'quoteAmount', match: 'near' },
  ]);
  expect(await data('get_symbol_context', { symbol: 'checkout' })).not.toHaveProperty('duplicate');
  writeFileSync(join(root, 'src/billing/invoice.ts'), RENAMED.replace('<= 0', '< 0'));
  await refresh();
  expect((await data('get_pr_context', { files: ['src/billing/invoice.ts'] })).duplicated_changed).toMatchObject([
    { name: 'invoiceAmount', copies: [{ name: 'totalPrice', changed: false }, { name: 'quoteAmount' }] },
  ]);
});

test('in a large repository they say that they have not looked, until the sketches are there', async () => {
  const constants = Array.from({ length: 3100 }, (_, n) => `export const c${n} = 1;`).join('\n');
  const { data } = await openProject(`${SHOP}-- src/many.ts --\n${constants}`);
  const ask = () => data('get_symbol_context', { symbol: 'quoteAmount' });
  expect(await ask()).toMatchObject({ copies_checked: false });
  await data('duplicate_code');
  expect((await ask()).duplicate).toHaveLength(2);
});

test('findDuplicates returns its report, in which a path stays text, and writes nothing', async () => {
  const { root, data } = await openProject(`${SHOP}-- src/a\`<b>.ts --\n${TOTAL}`);
  const before = readdirSync(root, { recursive: true });
  const options = { outputFormat: 'markdown', minSimilarity: 1, exclude: ['src/billing/**'] };
  const { groups, markdownReport } = await data('findDuplicates', { options });
  expect(groups).toMatchObject([
    { kind: 'exact', redundantLines: 10, occurrences: [{ startLine: 1, endLine: 10 }, { filePath: 'src/cart.ts' }] },
  ]);
  expect(markdownReport).toContain('- `totalPrice` in `` src/a`<b>.ts:1-10 ``');
  expect(readdirSync(root, { recursive: true })).toEqual(before);
});

test('shared_code reports what crosses repositories, and names one that it could not read', async () => {
  const projects = {
    'acme/shop': await openProject(SHOP),
    'acme/till': await openProject(`-- src/billing/quote.ts --\n${EDITED}`),
    'other/copy': await openProject(`-- a.ts --\n${TOTAL}`),
  };
  const repositories = ['acme/gone', ...Object.keys(projects)].map((name) => ({ name }));
  const visit = (chosen, work) =>
    Promise.all(
      chosen.map(async (repository) => {
        const open = projects[repository.name];
        if (!open) return { repository, state: 'unavailable', reason: 'its folder is missing' };
        const context = { project: open.project, snapshot: open.snapshot(), wait: (job) => job(() => {}) };
        return { repository, result: await work(context) };
      }),
    );
  const ask = async (args) => (await toolNamed('shared_code').prepare(args, 'json')({ repositories, visit })).data;
  const answer = await ask({ repo_prefix: 'acme/', kind: 'exact' });
  expect(answer.groups.map(namesOf)).toEqual([['quoteAmount', 'quoteAmount']]);
  expect(answer.recommendations).toMatchObject([{ repos: ['acme/shop', 'acme/till'], redundant_lines: 11 }]);
  expect(answer.states).toEqual(['unavailable']);
  expect(await ask({ repo_prefix: 'other/' })).toMatchObject({ compared: 0, states: ['unavailable'] });
  expect(JSON.stringify(await ask({ max_tokens: 256 })).length).toBeLessThanOrEqual(1024);
});

test('a large group keeps to the budget', async () => {
  const files = Array.from({ length: 60 }, (_, n) => `-- ${'ordnér/'.repeat(8)}f${n}.ts --\n${TOTAL}`);
  const { data, answer } = await openProject(files.join('\n'));
  const [group] = (await data('duplicate_code')).groups;
  expect(group).toMatchObject({ copies: 60, members_omitted: 52 });
  const calls = { duplicate_code: {}, refactor_duplicates: { hash: group.hash }, findDuplicates: {} };
  for (const [tool, args] of Object.entries(calls)) {
    for (const tokens of [256, 1000]) {
      const { text } = await answer(tool, { ...args, max_tokens: tokens }, 'text');
      const json = JSON.stringify((await answer(tool, { ...args, max_tokens: tokens }, 'json')).data);
      expect(Math.max(Buffer.byteLength(text), Buffer.byteLength(json))).toBeLessThanOrEqual(tokens * 4);
    }
  }
});
