import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { DEFAULT_CONFIG } from '../../src/workspace/config.js';
import { parseConfig } from '../../src/workspace/configuration/parser.js';
import { FACETS } from '../../src/toolsets/control/facets.js';
import { temporaryFolder } from '../support/txtar.js';
import { openShop, SHOP } from './shop.js';

const TOOL = 'get_implementation_context';
const ORDER = { paths: ['src/order.ts'] };
const BLOCKS = ['change_control', 'structural_context', 'call_context', 'contracts', 'memory'];
const collectionsOf = (answer): Record<string, ReturnType<typeof JSON.parse>> =>
  Object.fromEntries(
    BLOCKS.flatMap((block) =>
      Object.entries<object>(answer[block] ?? {}).filter(([, value]) => Object.hasOwn(value, 'items')),
    ),
  );
const pluck = ({ items }, key: string) => items.map((item) => item[key]);
const digestsOf = (answer) => [answer.context_artifact_digest, answer.context_projection_digest];

test('every facet has evidence, and the right one', async () => {
  const shop = await openShop();
  const earlier = await shop.start(['src/order.ts']);
  await shop.edit('src/order.ts', 'export const FORMAT', 'export function audit() {}\nexport const FORMAT');
  await shop.edit('src/limits.ts', '9', '8');
  await shop.finish(earlier);
  shop.commit();
  await shop.edit('src/order.ts', 'export function audit() {}', "import { gone } from './math';");

  const answer = await shop.context({ ...ORDER, include: FACETS, budget: 200 });
  const all = collectionsOf(answer);
  const empty = Object.keys(all).filter((key) => all[key].total === 0);
  expect(empty).toEqual(['store_api_consumers', 'records']);
  expect(all.module_role.items).toEqual([
    { path: 'src/order.ts', role: 'source', language: 'typescript', dependencies: 1, dependents: 3 },
  ]);
  expect(all.related_modules.items.map(({ path, relations }) => `${relations} ${path}`)).toEqual([
    'imports src/math.ts',
    'imported_by src/store.ts',
    'tested_by test/order.test.ts',
  ]);
  expect(pluck(all.public_api, 'qualname')).toContain('src/order.ts:encodeOrder');
  // `checkout.ts` imports nothing of it, and still fills an order's fields.
  expect(pluck(all.blast_radius, 'path')).toEqual(['src/checkout.ts', 'src/store.ts', 'test/order.test.ts']);
  expect(pluck(all.transitive_dependents, 'path')).toEqual(['src/main.ts']);
  expect(pluck(all.transitive_dependencies, 'path')).toEqual(['src/limits.ts']);
  expect(all.baseline_findings.items).toMatchObject([{ kind: 'broken_reference', about: 'gone', baseline: 'new' }]);
  expect(all.callees.items).toMatchObject([
    { target_qualname: 'src/math.ts:clamp', relation_kind: 'calls', resolution_status: 'resolved' },
    { target_qualname: null, name: 'print', resolution_status: 'unresolved' },
  ]);
  expect(answer.analysis.call_graph_status).toBe('partial');
  expect(new Set(pluck(all.callers, 'source_qualname'))).toEqual(
    new Set(['src/store.ts:FileStore.put', 'src/store.ts:FileStore.load']),
  );
  expect(pluck(all.references, 'relation_kind')).toContain('uses_type');
  expect(pluck(all.test_callers, 'source_qualname')).toContain('test/order.test.ts:encodes');
  expect(pluck(all.test_anchors, 'qualname').join()).toContain('test/order.test.ts');
  expect(all.doc_anchors.items).toMatchObject([{ path: 'README.md', title: 'Orders', names: 'encodeOrder' }]);
  expect(all.trajectories.items).toMatchObject([
    { intent_id: earlier.intent_id, verdict: 'out_of_scope', file_count: 2 },
  ]);
  expect(all.experiences.items).toMatchObject([{ files: ['src/limits.ts'] }]);
  expect(all.definition_sites.items[0]).toMatchObject({ qualname: 'src/order.ts:Order', role: 'contract' });
  expect(pluck(all.version_constants, 'role')).toEqual(['declared', 'by_name']);
  expect(pluck(all.contract_tests, 'qualname')[0]).toBe('test/golden/order.json');
  expect(pluck(all.memory_conflicts, 'qualname')).toEqual(['src/order.ts:LegacyOrder', 'src/order.ts:audit']);
  expect(all.persistence_path_callers.items).toMatchObject([
    { source_qualname: 'src/checkout.ts:checkout', on_path_by: 'declared' },
  ]);
  // `serializeLabel` has only the name for it.
  expect(pluck(all.serialization_path_callers, 'target_qualname')).toEqual(['src/order.ts:encodeOrder']);
  expect(pluck(all.deserialization_path_callers, 'source_qualname')).toEqual(['src/store.ts:FileStore.load']);

  const { contracts } = await shop.context({ symbols: ['src/store:FileStore.put'], mode: 'contract' });
  expect(contracts.store_api_consumers.items).toMatchObject([
    { source_qualname: 'src/checkout.ts:checkout', anchor: 'src/store.ts:Store' },
  ]);
  shop.commit();
  expect(pluck(collectionsOf(await shop.context({ ...ORDER, mode: 'impact' })).baseline_findings, 'baseline')).toEqual([
    'known',
  ]);
});

test('modes, include, depth and detail choose what is given', async () => {
  const shop = await openShop();
  const of = async (args) => collectionsOf(await shop.context({ ...ORDER, ...args }));
  const [usual, impact] = [Object.keys(await of({})), Object.keys(await of({ mode: 'impact' }))];
  expect([usual.includes('callers'), usual.includes('callees')]).toEqual([false, true]);
  expect(impact).toEqual(expect.arrayContaining([...usual, 'callers', 'baseline_findings']));
  expect(await of({ include: ['importers'] })).toEqual({ related_modules: expect.objectContaining({ total: 1 }) });
  const radii = await Promise.all(
    [0, 1, 2, 3].map(async (depth) => (await of({ paths: ['src/limits.ts'], depth })).blast_radius.total),
  );
  expect(radii).toEqual([0, 1, 2, 5]);
  const narrow = await of({ paths: [], symbols: ['src/order.ts:decodeOrder'], mode: 'impact' });
  expect([pluck(narrow.blast_radius, 'path'), narrow.test_callers.total]).toEqual([['src/store.ts'], 0]);
  const levels = await Promise.all(
    ['compact', 'normal', 'full'].map(
      async (detail_level) =>
        (await of({ paths: [], symbols: ['src/order.ts#encodeOrder'], detail_level })).public_api.items[0],
    ),
  );
  expect(levels.map((item) => ['signature' in item, 'summary' in item].join())).toEqual([
    'false,false',
    'true,false',
    'true,true',
  ]);
  const unanchored = await of({ paths: ['src/math.ts'], mode: 'contract' });
  expect(Object.values(unanchored).filter(({ status }) => status === 'not_available')).toHaveLength(4);
});

test('Python protocols and Go interfaces are anchors, and their modules are written their own way', async () => {
  const shop = await openShop(`
-- lib/shop/__init__.py --
-- lib/shop/store.py --
import json
from typing import Protocol
class Store(Protocol):
    def put(self, item): ...
class Disk(Store):
    def put(self, item):
        return json.dumps(item)
def save(store: Store):
    store.put(1)
-- go.mod --
module example.com/shop
-- kv/kv.go --
package kv
type Store interface{ Put() }
func Save(s Store) { s.Put() }
-- kv/disk.go --
package kv
type Disk struct{}
func (d Disk) Put() {}
`);
  const python = (await shop.context({ symbols: ['shop.store:Disk'], mode: 'contract' })).contracts;
  expect(
    [python.store_api_consumers, python.serialization_path_callers].flatMap((each) => pluck(each, 'source_qualname')),
  ).toEqual(['lib/shop/store.py:save', 'lib/shop/store.py:save']);
  const go = (await shop.context({ symbols: ['kv:Disk.Put'], mode: 'contract' })).contracts;
  expect(pluck(go.store_api_consumers, 'source_qualname')).toEqual(['kv/kv.go:Save']);
});

test("the subject is what is named, else the intent's files, else what is uncommitted, and never everything", async () => {
  const shop = await openShop();
  const subject = async (args) => pluck(collectionsOf(await shop.context(args)).module_role, 'path');
  const clean = await shop.context();
  expect([clean.status, collectionsOf(clean), clean.next_steps.length]).toEqual(['no_current_work', {}, 1]);
  await shop.edit('src/limits.ts', '9', '8');
  const { intent_id } = await shop.start(['src/math.ts']);
  expect(await subject({})).toEqual(['src/limits.ts']);
  expect(await subject({ intent_id })).toEqual(['src/math.ts']);
  expect(await subject({ intent_id, changed_scope: true })).toEqual(['src/limits.ts']);
  expect(await subject({ intent_id, ...ORDER })).toEqual(['src/order.ts']);
  const missing = await shop.context({ symbols: ['src/math.ts:encodeOrder'] });
  expect([missing.status, collectionsOf(missing)]).toEqual(['subject_not_found', {}]);
  expect(missing.next_steps[0]).toContain('src/order.ts:encodeOrder');
  expect(await shop.context({ ...ORDER, symbols: ['a:b'] })).toMatchObject({
    status: 'ok',
    subject: { unresolved: { items: ['a:b'] } },
  });
  expect(await shop.context({ paths: ['README.md'] })).toMatchObject({
    analysis: { call_graph_status: 'unavailable' },
  });
  expect(await shop.context({ paths: ['src/math.ts'] })).toMatchObject({ analysis: { call_graph_status: 'complete' } });
  rmSync(join(shop.root, 'src/limits.ts'));
  await shop.refresh();
  const removed = collectionsOf(await shop.context({ mode: 'impact' }));
  expect([pluck(removed.module_role, 'role'), removed.baseline_findings.items[0]]).toMatchObject([
    ['absent'],
    { path: 'src/math.ts', baseline: 'new' },
  ]);
});

test('a renamed member shows the calls that it broke', async () => {
  const shop = await openShop();
  await shop.edit('src/store.ts', 'put(order: Order): void', 'save(order: Order): void');
  expect(collectionsOf(await shop.context({ mode: 'impact' })).baseline_findings.items).toEqual([
    { kind: 'broken_reference', path: 'src/checkout.ts', line: 3, about: 'put', baseline: 'new' },
  ]);
});

test('wrong arguments are refused', async () => {
  const shop = await openShop();
  const intent = await shop.start(['src']);
  for (const [args, message] of [
    [{ symbols: ['shop.order.encode'] }, 'as in shop.order:encode'],
    [{ ...ORDER, changed_scope: true }, 'leave out "paths"'],
    [{ include: ['everything'] }, 'one of module_role'],
    [{ paths: ['../x'] }, 'outside the root'],
    [{ depth: 4 }, 'from 0 to 3'],
    [{ budget: 201 }, 'from 1 to 200'],
    [{ root: 'relative' }, 'absolute folder'],
    [{ intent_id: 'nope' }, 'has no intent'],
    [{ intent_id: intent.intent_id, run_id: 'run-0' }, `pins ${intent.run_id}`],
  ] as const)
    expect(await shop.refusal(TOOL, args)).toContain(message);
  await shop.finish(intent);
  expect(await shop.refusal(TOOL, { intent_id: intent.intent_id })).toContain('is finished');
});

test('a pinned run answers as it was, and says when it cannot', async () => {
  const shop = await openShop();
  const { intent_id, run_id } = await shop.start(['src/order.ts']);
  const before = await shop.context({ intent_id });
  expect(before.analysis).toMatchObject({ run_id, freshness: { status: 'fresh' } });
  await shop.edit('src/order.ts', 'function encodeOrder', 'function writeOrder');
  await shop.write('src/extra.ts', "import './order';\n");
  shop.commit();
  const after = await shop.context({ intent_id });
  expect(after.analysis.freshness).toMatchObject({ status: 'drifted', changed_files: { total: 2 } });
  expect([collectionsOf(after), digestsOf(after)]).toEqual([collectionsOf(before), digestsOf(before)]);
  const symbols = ['src/order.ts:encodeOrder'];
  expect([(await shop.context({ symbols, run_id })).status, (await shop.context({ symbols })).status]).toEqual([
    'ok',
    'subject_not_found',
  ]);
  expect((await shop.context({ run_id: 'run-unknown' })).status).toBe('needs_analysis');

  await shop.edit('src/limits.ts', '9', '8');
  const dirty = await shop.start(['src/limits.ts']);
  await shop.edit('src/limits.ts', '8', '7');
  expect(await shop.context({ run_id: dirty.run_id })).toMatchObject({
    status: 'needs_analysis',
    reason: expect.stringContaining('src/limits.ts'),
  });
  expect(await shop.context({ intent_id: dirty.intent_id })).toMatchObject({
    status: 'ok',
    states: ['partial', 'unconfirmed'],
  });
});

test('the digests change with the tree and with the evidence, and with nothing else', async () => {
  const shop = await openShop();
  const args = { paths: ['src/order.ts', 'src/math.ts'] };
  const [artifact, projection] = digestsOf(await shop.context(args));
  const same = {
    paths: ['./src/math.ts', join(shop.root, 'src/order.ts')],
    depth: 1,
    budget: 50,
    mode: 'implementation',
  };
  expect(await shop.text(TOOL, same)).toContain(`${artifact}\ncontext_projection_digest: ${projection}`);
  const elsewhere = await openShop();
  expect(digestsOf(await elsewhere.context(args))).toEqual([artifact, projection]);
  for (const other of [
    { budget: 49 },
    { depth: 2 },
    { detail_level: 'full' },
    { mode: 'impact' },
    { max_tokens: 600 },
  ]) {
    const digests = digestsOf(await shop.context({ ...args, ...other }));
    expect([digests[0] === artifact, digests[1] === projection]).toEqual([true, false]);
  }
  await shop.write('notes.txt', 'a');
  expect(digestsOf(await shop.context(args)).filter((digest) => [artifact, projection].includes(digest))).toEqual([]);
});

test('one budget is shared, and safety entries take it first', async () => {
  const users = Array.from({ length: 5 }, (_, n) => `-- src/user${n}.ts --\nimport './order';\n`).join('');
  const shop = await openShop(SHOP + users);
  const { intent_id } = await shop.start(['src/order.ts'], { do_not_touch: ['a', 'b', 'c'] });
  for (const budget of [1, 6, 7, 20]) {
    const answer = await shop.context({ intent_id, budget });
    const all = Object.values(collectionsOf(answer));
    expect(all.flatMap(({ items }) => items)).toHaveLength(Math.max(budget, 6));
    for (const { total, shown, omitted, truncated, items } of all)
      expect([shown, omitted, truncated]).toEqual([items.length, total - shown, total > shown]);
    expect(answer).toMatchObject({ status: 'ok', budget: { requested: budget, effective: Math.max(budget, 6) } });
    expect(answer.change_control).toMatchObject({
      do_not_touch: { shown: 5 },
      review_context: {
        items: [{ reasons: ['part of the contract "order file"', 'used by 7 files outside the scope'] }],
      },
      guards: { authorization_source: 'start_controlled_change' },
    });
  }
  const crowded = await shop.start(['src/math.ts'], { do_not_touch: Array.from({ length: 203 }, (_, n) => `f${n}`) });
  expect(await shop.context({ intent_id: crowded.intent_id })).toMatchObject({
    status: 'safety_context_overflow',
    budget: { shown: 200, safety_omitted: 5 },
  });
});

test.each(['text', 'json'] as const)(
  'max_tokens is kept in %s, and never hides that it cost a safety entry',
  async (format) => {
    const shop = await openShop();
    const do_not_touch = Array.from({ length: 30 }, (_, n) => `généré/${'deep/'.repeat(6)}${n}`);
    const { intent_id } = await shop.start(['src'], { do_not_touch });
    await shop.edit('src/limits.ts', '9', '8');
    const statuses = new Set();
    for (const max_tokens of [256, 300, 450, 700, 1000, 1500, 2500, 20_000]) {
      const { text, data } = await shop.answer(TOOL, { intent_id, include: FACETS, budget: 200, max_tokens }, format);
      expect(Buffer.byteLength(format === 'json' ? JSON.stringify(data) : text)).toBeLessThanOrEqual(max_tokens * 4);
      const { do_not_touch: forbidden, review_context: review } = collectionsOf(data);
      expect(data.status).toBe(forbidden.omitted + review.omitted > 0 ? 'safety_context_overflow' : 'ok');
      expect(text.includes('safety entries omitted')).toBe(data.status !== 'ok');
      statuses.add(data.status);
    }
    expect(statuses.size).toBe(2);
  },
);

test('damaged records cost only the lanes that need them', async () => {
  const folder = temporaryFolder();
  writeFileSync(join(folder, 'records.db'), 'not a database'.repeat(99));
  vi.stubEnv('SEXTANT_DATA_DIR', folder);
  onTestFinished(() => void vi.unstubAllEnvs());
  const shop = await openShop();
  expect(await shop.context(ORDER)).toMatchObject({
    status: 'ok',
    memory: { trajectories: { status: 'not_available' } },
  });
  expect(await shop.refusal('start_controlled_change', { description: 'x', allowed_files: ['src'] })).toContain(
    'left as they are',
  );
});

test.each([
  ['- symbols: [a:b]', ':2: a contract needs a name'],
  ['- name: x', 'names no symbol'],
  ['- name: x\n  symbols: [a.b]', ':3: "a.b" does not name a symbol'],
  ['- name: x\n  symbols:\n    - a.ts: b', 'no space after the colon'],
  ['- name: x\n  serialisation: [a:b]', 'did you mean "serialization"'],
  ['- {name: x, symbols: a:b}\n- {name: x, symbols: a:b}', ':3: two contracts'],
])('a wrong contract is refused with its line: %j', (yaml, message) => {
  expect(() => parseConfig('.sextant.yaml', `contracts:\n${yaml}\n`, DEFAULT_CONFIG)).toThrow(message);
});
