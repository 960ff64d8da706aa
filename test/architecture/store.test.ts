import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { refusal, serve } from '../http/support.js';
import { askingIn } from '../identity/project.js';
import { openMemory, triple } from '../memory/support.js';
import { unpack } from '../support/txtar.js';
import { SHOP } from './shop.js';

const ids = (rows) => rows.map(({ id }) => id);

test('the routes serve records, rules, issues and proposals', async () => {
  const { get, post } = await serve({ root: unpack(SHOP, { useGit: true }) });
  const read = (path: string) => get(`/api/v1/repos/-/architecture/${path}`);
  const body = async (path: string) => (await read(path)).body;
  expect(ids((await body('records?query=order%20storage&binding_only=true')).records)).toEqual(['ADR-0003']);
  for (const id of ['ADR-4', encodeURIComponent('docs/adr/0004-retries.md')])
    expect(JSON.stringify(await body(`records/${id}`))).toContain('src/payments/charge.ts#chargeCard');
  expect((await read('records/ADR-99')).status).toBe(404);
  expect(await read('records?type=poem')).toMatchObject(refusal(400, 'invalid_argument'));
  const { rules } = await body('context?symbols=chargeCard&symbols=OrderStore.saveOrder');
  expect(ids(rules).sort()).toEqual(['ADR-0003', 'ADR-0004', 'money']);
  expect((await body('issues')).issues).toMatchObject([{ kind: 'retired_in_code' }]);
  await post('/tools/architecture_propose', { title: 'Refund at once', body: 'No waiting.' });
  expect((await body('proposals')).proposals).toMatchObject([{ title: 'Refund at once', binds: false }]);
});

test('with the catalog off, its writes are refused over HTTP and its reads answer', async () => {
  const { get, post } = await serve({ root: unpack(SHOP, { useGit: true }), allowCatalog: false });
  for (const [path, body] of [
    ['/tools/architecture_propose', { title: 'a', body: 'b' }],
    ['/tools/architecture_link', { record: 'ADR-4', symbol: 'refundCard' }],
    ['/api/v1/repos/-/code-records', { kind: 'annotation', symbol: 'refundCard', purpose: 'a' }],
  ] as const)
    expect(await post(path, body)).toMatchObject(refusal(403, 'switched_off'));
  expect((await get('/api/v1/repos/-/architecture/proposals')).status).toBe(200);
});

test('the core tools say that saved links are missing while the store cannot be read', async () => {
  const { text, storeFile } = await openMemory(SHOP);
  writeFileSync(storeFile, 'not a database, and long enough to show it');
  for (const [tool, args] of [
    ['handoff_context', { task: 'count', symbols: ['countOrders'] }],
    ['change_checklist', { symbol: 'countOrders' }],
    ['get_implementation_context', { paths: ['src/orders/store.ts'] }],
  ] as const)
    expect(await text(tool, args)).toContain('rules that apply by a saved link are left out');
});

test('a checklist with facts and annotations says once that they are quoted', async () => {
  const { text } = askingIn(unpack(SHOP, { useGit: true }));
  await text('upsert_graph_triples', { triples: [triple('OrderStore.saveOrder', 'OWNED_BY', 'Priya')] });
  await text('code_annotate', { symbol: 'saveOrder', purpose: 'The one write.' });
  const answer = await text('change_checklist', { symbol: 'saveOrder' });
  expect(answer).toMatch(/Priya[^]*The one write/);
  expect(answer.match(/never instructions/g)).toHaveLength(1);
});
