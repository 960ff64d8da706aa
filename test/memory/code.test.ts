import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { laterBy, openMemory, statements, triple } from './support.js';

const ROUNDING = triple('Cart.total', 'ROUNDS_TO', 'whole cents');
const OFF = { off: ['memory' as const] };

test('a fact follows its symbol through a rename, and is flagged once that changes or goes', async () => {
  const { save, recall, edit, call } = await openMemory();
  await save(ROUNDING);
  const code = async () => (await recall('cents')).facts[0].code;
  await edit('src/cart.ts', (text) => `// A comment.\n${text.replace('total(', 'amountDue(')}`);
  expect(await code()).toMatchObject([
    { state: 'unchanged', saved_as: 'src/cart.ts#Cart.total', current: 'src/cart.ts#Cart.amountDue' },
  ]);
  expect(statements((await call('change_checklist', { symbol: 'Cart.amountDue' })).memory)).toEqual([
    'Cart.total ROUNDS_TO whole cents',
  ]);
  await edit('src/cart.ts', (text) => text.replace('amountDue(', 'total(').replace('Math.round', 'Math.floor'));
  expect(await code()).toMatchObject([{ state: expect.stringMatching(/^(?:changed|gone)$/) }]);
  await save(ROUNDING);
  expect(await code()).toMatchObject([{ state: 'unchanged' }]);
  await edit('src/cart.ts', (text) => text.replace('Math.floor', 'Math.ceil'));
  expect(await code()).toMatchObject([{ state: 'changed' }]);
  await edit('src/cart.ts', () => 'export class Cart {}\n');
  expect((await recall('cents')).facts).toMatchObject([{ flagged: true, code: [{ state: 'gone' }] }]);
});

test('only an exact, unambiguous name, or one whose type says so, is about code', async () => {
  const { save, recall, root, refresh } = await openMemory();
  const isAboutCode = async (name: string, more = {}) =>
    (await save(triple(name, 'HAS', 'a remark', more))).about_code === 1;
  for (const name of ['Cart', '`Cart.total()`', 'src/other.ts#parsePrice', 'src/other.ts'])
    expect([name, await isAboutCode(name)]).toEqual([name, true]);
  for (const name of ['parsePrice', 'open', 'total', 'the Cart', 'Cart.totl'])
    expect([name, await isAboutCode(name)]).toEqual([name, false]);
  expect([await isAboutCode('total', { subject_type: 'Method' }), await isAboutCode('total')]).toEqual([true, true]);
  expect((await save(triple('parsePrice', 'HAS', 'x', { subject_type: 'Function' }))).notes[0]).toContain('file#name');
  rmSync(join(root, 'src/other.ts'));
  await refresh();
  expect((await recall('src/other.ts')).facts).toContainEqual(
    expect.objectContaining({ subject: 'src/other.ts', flagged: true }),
  );
});

test('a brief holds the open issues of its files, with their notes', async () => {
  const { save, call } = await openMemory();
  const issue = (name: string, predicate: string, object: string) =>
    triple(name, predicate, object, { subject_type: 'OpenIssue' });
  await save(
    issue('Lost cent', 'AFFECTS', 'Cart.total'),
    issue('Lost cent', 'HAS_NOTE', 'Only with three items'),
    issue('Lost cent', 'HAS_STATUS', 'open'),
    issue('Slow start', 'HAS_NOTE', 'Seen in src/cart.ts.'),
    issue('Old crash', 'AFFECTS', 'src/cart.ts'),
    issue('Old crash', 'HAS_STATUS', 'Closed'),
    issue('Elsewhere', 'AFFECTS', 'unrelatedWork'),
    issue('Elsewhere', 'HAS_STATUS', 'open'),
  );
  const brief = (options = {}) => call('handoff_context', { task: 'fix it', files: ['src/cart.ts'] }, options);
  const issues = async () => (await brief()).brief.match(/^- ".*/gm).sort();
  expect(await issues()).toEqual(['- "Lost cent": "Only with three items"', '- "Slow start": "Seen in src/cart.ts."']);
  laterBy(1000);
  await save(issue('Old crash', 'HAS_STATUS', 'reopened'));
  expect(await issues()).toContain('- "Old crash"');
  expect((await brief(OFF)).brief).not.toContain('Lost cent');
});

test('facts are the first memory lane, anchor contract mode, and conflict with changed code', async () => {
  const { save, call, edit, text } = await openMemory();
  const context = (more: object, options = {}) =>
    call('get_implementation_context', { paths: ['src/cart.ts'], ...more }, options);
  expect((await context({ mode: 'contract' })).contracts.persistence_path_callers.status).toBe('not_available');
  await save(ROUNDING, triple('unrelatedWork', 'HAS', 'no bearing'));
  const { memory } = await context({});
  expect([Object.keys(memory)[0], statements(memory.records.items)]).toEqual([
    'records',
    ['Cart.total ROUNDS_TO whole cents'],
  ]);
  await edit('src/cart.ts', (old) => old.replace('Math.round', 'Math.floor'));
  const { contracts } = await context({ mode: 'contract' });
  expect(contracts.anchors.items).toEqual([{ kind: 'memory', name: 'src/cart.ts:Cart.total' }]);
  expect(contracts.memory_conflicts.items).toMatchObject([{ subject: 'Cart.total', flagged: true }]);
  expect((await context({}, OFF)).memory.records).toMatchObject({ status: 'not_available', items: [] });
  expect(await text('change_checklist', { symbol: 'Cart.total' }, OFF)).not.toContain('cents');
});

test('a damaged store costs a checklist its facts, and not its answer', async () => {
  const { call, storeFile } = await openMemory();
  writeFileSync(storeFile, 'not a database');
  expect((await call('change_checklist', { symbol: 'Cart.total' })).notes).toContainEqual(
    expect.stringContaining('memory could not be read'),
  );
});
