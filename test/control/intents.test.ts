import { existsSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { chunksOf, manifestFrom, runIdOf, shortHashOf } from '../../src/analysis/control/manifest.js';
import { decodeOutlines } from '../../src/analysis/control/outlines.js';
import { recordsOf } from '../../src/analysis/records.js';
import { openRepository } from '../../src/app/repository.js';
import { outlinesOfIntent } from '../../src/records/intents.js';
import { git, temporaryFolder } from '../support/txtar.js';
import { openShop, SHOP } from './shop.js';

const paths = (files) => files.map(({ path, status }) => `${path} ${status}`);
const symbolsIn = (result) =>
  ['added', 'changed', 'removed'].flatMap((status) =>
    result[`symbols_${status}`].map(
      ({ name, signature_changed }) => `${status} ${name}${signature_changed ? ' signature' : ''}`,
    ),
  );

function ownDataFolder() {
  const folder = join(temporaryFolder(), 'data');
  vi.stubEnv('SEXTANT_DATA_DIR', folder);
  onTestFinished(() => void vi.unstubAllEnvs());
  return folder;
}

test('sorts every changed file, source or not, and names what was declared in vain', async () => {
  const shop = await openShop();
  const intent = await shop.start(['src/order.ts', 'src/main.ts', 'src/new/'], {
    allowed_related: ['*.test.ts'],
    do_not_touch: ['test/golden'],
  });
  await shop.edit('src/order.ts', 'decodeOrder(text: string)', 'decodeOrder(text: string, strict = true)');
  await shop.write('src/new/tax.ts', 'export function tax() {}\n');
  await shop.edit('test/order.test.ts', 'count: 1', 'count: 2');
  await shop.write('test/golden/order.json', '[]\n');
  await shop.write('logo.png', Uint8Array.of(0, 1, 0, 0, 0, 2, 255));
  rmSync(join(shop.root, 'src/limits.ts'));
  await shop.refresh();
  expect(await shop.text('finish_controlled_change', { intent_id: intent.intent_id, dry_run: true })).toMatch(
    /^verdict: violated \(1 do-not-touch file changed, 2 undeclared files changed\)\n.* is still active/,
  );
  const result = await shop.finish(intent);
  expect(result).toMatchObject({
    verdict: 'violated',
    status: 'finished',
    declared_unchanged: ['src/main.ts'],
    states: [],
  });
  expect(result.violations).toEqual([{ path: 'test/golden/order.json', status: 'modified', rule: 'test/golden' }]);
  expect(paths(result.unexpected)).toEqual(['logo.png added', 'src/limits.ts removed']);
  expect(paths(result.in_scope)).toEqual(['src/new/tax.ts added', 'src/order.ts modified']);
  expect(paths(result.related)).toEqual(['test/order.test.ts modified']);
  expect(symbolsIn(result)).toEqual(['added tax', 'changed decodeOrder signature', 'changed encodes', 'removed LIMIT']);

  await shop.edit('src/main.ts', 'checkout(store)', 'checkout(0)');
  expect(await shop.finish(intent)).toEqual({ ...result, status: 'already_finished' });
});

test('each verdict follows from the files, and saving a file differently is no change', async () => {
  const shop = await openShop();
  const intent = await shop.start(['src', '!src/main.ts']);
  const verdict = async () => (await shop.finish(intent, { dry_run: true })).verdict;
  for (const path of ['README.md', 'src/main.ts'])
    await shop.write(path, `\uFEFF${readFileSync(join(shop.root, path), 'utf8').replaceAll('\n', '\r\n')}`);
  expect(await verdict()).toBe('no_change');
  await shop.edit('src/limits.ts', '9', '8');
  expect(await verdict()).toBe('in_scope');
  renameSync(join(shop.root, 'src/math.ts'), join(shop.root, 'math.ts'));
  await shop.refresh();
  expect(await verdict()).toBe('out_of_scope');
  await shop.edit('vendor/lib.js', '1', '2');
  expect(await verdict()).toBe('violated');
});

test('a built-in boundary yields only to a pattern that names it, and a plain name is in the root', async () => {
  const shop = await openShop(`${SHOP}-- app/[id]/page.ts --\n`);
  const [broad, outright] = [
    await shop.start(['.']),
    await shop.start(['vendor', '.sextant.yaml', 'limits.ts', 'app/[id]']),
  ];
  expect([broad.built_in_do_not_touch, outright.built_in_do_not_touch]).toEqual([
    ['.sextant.yaml', 'vendored files'],
    [],
  ]);
  expect(outright.notes).toEqual(['no file yet, so taken as to be created: limits.ts']);
  await shop.edit('vendor/lib.js', '1', '2');
  await shop.edit('.sextant.yaml', 'order file', 'orders');
  await shop.write('app/[id]/page.ts', '1;\n');
  expect([(await shop.finish(outright)).verdict, (await shop.finish(broad)).totals.violations]).toEqual([
    'in_scope',
    2,
  ]);
});

test.each([
  ['uncommitted', true, false],
  ['committed in between', true, true],
  ['outside git', false, false],
])('edits from before the start are not its own: %s', async (_, useGit, commits) => {
  const shop = await openShop(SHOP, useGit);
  await shop.edit('src/store.ts', 'return decodeOrder(text);', 'return decodeOrder(text + "unmistakable");');
  await shop.edit('src/limits.ts', '9', '8');
  const intent = await shop.start(['src/store.ts']);
  const records = recordsOf(shop.project);
  const kept = JSON.stringify([
    ...decodeOutlines(await records.read((db) => outlinesOfIntent(db, records.scope, intent.intent_id))),
  ]);
  expect([kept.includes('FileStore.load'), /unmistakable|text: string/.test(kept)]).toEqual([true, false]);
  if (commits) shop.commit();
  await shop.edit('src/store.ts', '    serializeLabel(order, console);\n  }', '  }\n  // Empties it.\n  clear() {}');
  await shop.edit('src/store.ts', 'put(order: Order): void;', 'put(order: Order): boolean;');
  if (commits) shop.commit();
  const result = await shop.finish(intent);
  expect([result.verdict, paths(result.in_scope), result.states]).toEqual(['in_scope', ['src/store.ts modified'], []]);
  expect(symbolsIn(result)).toEqual(['added FileStore.clear', 'changed Store.put signature', 'changed FileStore.put']);
  expect(String(result.notes).includes('HEAD moved')).toBe(commits);
});

test('intents side by side are told of each other, and one started later excuses nothing', async () => {
  const shop = await openShop();
  const first = await shop.start(['src/order.ts', 'src/new.ts'], { do_not_touch: ['src/main.ts'] });
  expect(await shop.start(['./src/order.ts', 'src\\new.ts'], { do_not_touch: ['src/main.ts'] })).toMatchObject({
    intent_id: first.intent_id,
    is_new: false,
  });
  const second = await shop.start(['src/{order,math,main}.ts', 'src/new.ts']);
  expect(second).toMatchObject({
    run_id: first.run_id,
    overlaps: [{ intent_id: first.intent_id, files: ['src/order.ts', 'src/new.ts'] }],
  });
  await shop.edit('src/math.ts', 'min', 'max');
  await shop.edit('src/main.ts', 'checkout(store)', 'checkout(0)');
  await shop.edit('src/limits.ts', '9', '8');
  await shop.start(['src/limits.ts']);
  const expected = {
    other_intents: [{ path: 'src/math.ts', intent_id: second.intent_id }],
    violations: [{ path: 'src/main.ts' }],
    unexpected: [{ path: 'src/limits.ts' }],
    states: ['unconfirmed'],
  };
  expect(await shop.finish(first, { dry_run: true })).toMatchObject(expected);
  await shop.finish(second);
  const both = await Promise.all([shop.finish(first), shop.finish(first)]);
  expect(both).toMatchObject([expected, expected]);
  expect(new Set(both.map(({ status }) => status))).toEqual(new Set(['finished', 'already_finished']));
});

test('an intent is finished in its own worktree, or in another once that is gone', async () => {
  const shop = await openShop();
  const folder = join(temporaryFolder(), 'linked');
  git(shop.root, 'worktree', 'add', '-q', '--detach', folder);
  const own = await shop.start(['src']);
  const linked = await openRepository({ root: folder, cacheFolder: false, watch: false });
  const { data: intent } = await linked.call('start_controlled_change', {
    description: 'There',
    allowed_files: ['src/math.ts'],
  });
  await linked.close();
  expect(intent).toMatchObject({ run_id: own.run_id, overlaps: [{ worktree: shop.root }] });
  for (const tool of ['finish_controlled_change', 'get_implementation_context'])
    expect(await shop.refusal(tool, { intent_id: intent.intent_id })).toContain(`was started in ${folder}`);
  git(shop.root, 'worktree', 'remove', folder);
  expect(await shop.finish(intent as never)).toMatchObject({
    verdict: 'no_change',
    notes: [expect.stringContaining('is gone')],
  });
});

test('bad input is refused, and neither it nor a question creates the store', async () => {
  const folder = ownDataFolder();
  const shop = await openShop();
  const start = (args) => shop.refusal('start_controlled_change', { description: 'x', ...args });
  expect(await start({ allowed_files: [] })).toContain('allows nothing');
  expect(await start({ allowed_files: [''] })).toContain('A path is empty');
  expect(await start({ allowed_files: ['../other'] })).toContain('outside the root');
  expect(await start({ allowed_files: ['src/order.ts'], do_not_touch: ['src'] })).toContain('do_not_touch has "src"');
  expect(await shop.refusal('finish_controlled_change', { intent_id: 'nope' })).toContain('has no intent "nope"');
  expect((await shop.context({ paths: ['src'] })).status).toBe('ok');
  expect(existsSync(folder)).toBe(false);
  const { intent_id } = await shop.start(['src']);
  expect(await shop.refusal('finish_controlled_change', { intent_id: 'nope' })).toContain(intent_id);
  expect(await (await openShop()).refusal('finish_controlled_change', { intent_id })).toContain('has no intent');
});

test.each(['text', 'json'] as const)('the smallest budget keeps the id and the verdict, in %s', async (format) => {
  const shop = await openShop();
  const many = Array.from({ length: 60 }, (_, n) => `src/${'long-'.repeat(20)}${n}.ts`);
  await shop.start(many);
  const declaration = {
    description: 'é'.repeat(2000),
    allowed_files: many,
    do_not_touch: ['nothing'],
    max_tokens: 256,
  };
  const started = await shop.answer('start_controlled_change', declaration, format);
  for (const path of many.slice(0, 20)) await shop.write(path, 'export const a = 1;\n');
  const finished = await shop.answer(
    'finish_controlled_change',
    { intent_id: started.data.intent_id, max_tokens: 256 },
    format,
  );
  for (const { text, data } of [started, finished])
    expect(Buffer.byteLength(format === 'json' ? JSON.stringify(data) : text)).toBeLessThanOrEqual(1024);
  expect(finished.data).toMatchObject({ verdict: 'in_scope', states: ['truncated'] });
  expect((await shop.finish(started.data as never, { section: 'files', offset: 19 })).in_scope).toHaveLength(1);
});

test('a manifest is small, reads back, and shares all but one chunk after an edit', () => {
  const names = Array.from({ length: 4200 }, (_, n) => `src/package${n >> 4}/file\n${n}.go`).sort();
  const manifest = new Map(names.map((path) => [path, shortHashOf(path)]));
  const chunks = chunksOf(manifest);
  expect(manifestFrom(chunks, runIdOf(manifest))).toEqual(manifest);
  expect(manifestFrom(chunks.slice(1), runIdOf(manifest))).toBeUndefined();
  expect(chunks.reduce((sum, { content }) => sum + content.length, 0)).toBeLessThan(20 * names.length);
  const edited = chunksOf(new Map(manifest).set(names[77], shortHashOf('other')));
  expect(edited.filter(({ hash }) => !chunks.some((chunk) => chunk.hash === hash))).toHaveLength(1);
});
