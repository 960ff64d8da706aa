import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { importDump } from '../../src/analysis/advisories/import-dump.js';
import { lookUp } from '../../src/analysis/advisories/lookup.js';
import { updateAdvisories } from '../../src/analysis/advisories/update.js';
import type { Dependency, InventoryProblem } from '../../src/analysis/dependencies/model.js';
import { temporaryFolder, unpack } from '../support/txtar.js';
import { scratchEnv, sextant, start } from '../surfaces/built.js';
import { advisory, dumpOf, serveOsv, zipOf } from './support.js';

function dependency(name: string, fields: Partial<Dependency> = {}): Dependency {
  const usual = { version: '1.0.0', file: 'lock', isDirect: true, isDev: false, isFromRegistry: true, dependsOn: [] };
  return { ecosystem: 'npm', name, ...usual, ...fields };
}

function found(cache: string, dependencies: Dependency[], problems: InventoryProblem[] = []) {
  const { state, note, affected } = lookUp(
    cache,
    { dependencies, files: [], problems },
    'Run `sextant advisories update`.',
  );
  return { state, note, ids: [...affected.values()].flat().map(({ id }) => id) };
}

const [LEFT, RIGHT] = [dependency('left'), dependency('right')];
const WITHDRAWN = { withdrawn: '2024-01-01T00:00:00Z' };
const OLD = { modified: '2020-01-01T00:00:00Z' };

test('an update pages, outlasts failures, drops what is withdrawn and sends only registry releases', async () => {
  const osv = await serveOsv([
    advisory('A', 'npm', 'left'),
    advisory('B', 'npm', 'left', WITHDRAWN),
    advisory('C', 'npm', 'left'),
  ]);
  const failures = [503, 429, '{"resul'];
  osv.fault = () => failures.shift();
  const go = dependency('x.org/m', { ecosystem: 'Go', version: 'v1.2.3' });
  const all = [LEFT, { ...LEFT, file: 'other' }, go, dependency('private', { isFromRegistry: false })];
  const cache = temporaryFolder();
  expect(await updateAdvisories(cache, all, osv)).toEqual({ asked: 2, fetched: 3 });
  const left = { package: { ecosystem: 'npm', name: 'left' }, version: '1.0.0' };
  expect(osv.batches).toEqual([
    [left, { package: { ecosystem: 'Go', name: 'x.org/m' }, version: '1.2.3' }],
    [{ ...left, page_token: '1' }],
    [{ ...left, page_token: '2' }],
  ]);
  expect(found(cache, all.slice(1))).toEqual({ state: 'current', note: undefined, ids: ['A', 'C'] });
  expect(await updateAdvisories(cache, all, osv)).toEqual({ asked: 2, fetched: 0 });
});

test('a batch holds at most a thousand queries', async () => {
  const [osv, cache] = [await serveOsv([advisory('A', 'npm', 'p1000')]), temporaryFolder()];
  const all = Array.from({ length: 1001 }, (_, at) => dependency(`p${at}`));
  await updateAdvisories(cache, all, osv);
  expect(osv.batches.map(({ length }) => length)).toEqual([1000, 1]);
  expect(found(cache, all.slice(-1)).ids).toEqual(['A']);
});

test.each([
  ['querybatch', 500, 'answered 500', 4],
  ['querybatch', 307, 'answered 307', 1],
  ['querybatch', '{"results":[]}', 'one result for each query', 1],
  ['vulns', 404, 'answered 404', 2],
  ['vulns', '{}', 'no OSV record for B', 2],
])('when %s gives %s, what was stored stays', async (route, fault, cause, requests) => {
  const records = [advisory('A', 'npm', 'left')];
  const [osv, cache] = [await serveOsv(records), temporaryFolder()];
  await updateAdvisories(cache, [LEFT], osv);
  records[0] = advisory('B', 'npm', 'right');
  osv.paths = [];
  osv.fault = (path) => (path.includes(route) ? fault : undefined);
  await expect(updateAdvisories(cache, [LEFT, RIGHT], osv)).rejects.toThrow(cause);
  expect(osv.paths).toHaveLength(requests);
  expect(found(cache, [LEFT, RIGHT])).toMatchObject({
    state: 'partial',
    ids: ['A'],
    note: expect.stringContaining('right@1.0.0'),
  });
});

test('missing, damaged, partial and old data each say so', async () => {
  const cache = temporaryFolder();
  const remedy = expect.stringContaining('sextant advisories update');
  expect(found(cache, [LEFT])).toMatchObject({ state: 'unavailable', note: remedy });
  await importDump(cache, dumpOf([advisory('A', 'npm', 'left', OLD)]));
  expect(found(cache, [LEFT, RIGHT])).toEqual({ state: 'stale', note: remedy, ids: ['A'] });
  writeFileSync(join(cache, 'advisories/osv-1.db'), 'x'.repeat(5000));
  expect(found(cache, [LEFT])).toMatchObject({ state: 'unavailable', note: remedy });
  await importDump(cache, dumpOf([advisory('B', 'npm', 'left')]));
  expect(found(cache, [LEFT, RIGHT])).toMatchObject({ state: 'current', ids: ['B'] });
  for (const fields of [{ version: undefined }, { version: 'next' }, { ecosystem: 'PyPI' as const }])
    expect(found(cache, [RIGHT, dependency('left', fields)])).toMatchObject({ state: 'partial', ids: [] });
  expect(found(cache, [RIGHT], [{ path: 'yarn.lock', reason: 'does not parse' }]).state).toBe('partial');
});

test('a zip is matched by normalised name, replaces the last, and covers only its own ecosystem', async () => {
  const shared = advisory('SHARED', 'PyPI', 'other');
  shared.affected.push(...advisory('', 'npm', 'left').affected);
  const file = zipOf({
    'A.json': `\uFEFF${JSON.stringify(advisory('A', 'PyPI', 'Zope.Interface'), null, 2).replaceAll('\n', '\r\n')}`,
    'B.json': Buffer.from(`\uFEFF${JSON.stringify(advisory('B', 'PyPI', 'zope_interface'))}`, 'utf16le'),
    'W.json': JSON.stringify(advisory('W', 'PyPI', 'zope-interface', WITHDRAWN)),
    '[EMPTY]/E.json': JSON.stringify({ id: 'E', ...OLD, ...WITHDRAWN, affected: null }),
    'SHARED.json': JSON.stringify(shared),
    '__MACOSX/._A.json': '\0',
    'modified_id.csv': 'x',
  });
  const cache = temporaryFolder();
  await importDump(cache, dumpOf([advisory('GONE', 'PyPI', 'zope-interface')]));
  expect(await importDump(cache, file)).toMatchObject([{ ecosystem: 'PyPI', records: 3 }]);
  const zope = dependency('zope-interface', { ecosystem: 'PyPI' });
  expect(found(cache, [zope, LEFT])).toMatchObject({ state: 'partial', ids: ['A', 'B'] });
  expect(found(cache, [{ ...zope, version: '9' }])).toMatchObject({ state: 'current', ids: [] });
});

test('a bad dump is named, and changes nothing', async () => {
  const cache = temporaryFolder();
  await importDump(cache, dumpOf([advisory('A', 'npm', 'left')]));
  const good = { 'B.json': JSON.stringify(advisory('B', 'npm', 'left')) };
  const cut = zipOf(good);
  writeFileSync(cut, readFileSync(cut).subarray(0, -30));
  for (const [path, cause] of [
    [cut, 'is not a whole zip file'],
    [zipOf({ ...good, 'C.json': '{' }), /C\.json in .* is not valid JSON/],
    [zipOf({ ...good, 'C.json': '{"id":"C"}' }), '"modified" is missing'],
    [temporaryFolder(), 'holds no dump'],
    [join(cache, 'nothing'), 'does not exist'],
  ] as const)
    await expect(importDump(cache, path)).rejects.toThrow(cause);
  expect(found(cache, [LEFT]).ids).toEqual(['A']);
});

test('the later of an update and a dump decides what is withdrawn', async () => {
  const [cache, later] = [temporaryFolder(), { modified: new Date(Date.now() + 60_000).toISOString() }];
  await importDump(cache, dumpOf([advisory('GONE', 'npm', 'left', OLD)]));
  await updateAdvisories(cache, [LEFT], await serveOsv([advisory('A', 'npm', 'left'), advisory('B', 'npm', 'left')]));
  expect(found(cache, [LEFT])).toMatchObject({ state: 'current', ids: ['A', 'B'] });
  await importDump(cache, dumpOf([advisory('A', 'npm', 'left', WITHDRAWN), advisory('C', 'npm', 'left', later)]));
  expect(found(cache, [LEFT]).ids).toEqual(['C', 'B']);
});

test('the command asks the server of the settings, and imports a dump', async () => {
  const severity = [{ score: 'CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H' }];
  const record = advisory('A', 'Go', 'x.org/m', { severity });
  const osv = await serveOsv([record]);
  const [root, env] = [unpack('-- go.mod --\nmodule m\ngo 1.21\nrequire x.org/m v1.0.0\n'), scratchEnv()];
  writeFileSync(join(env.SEXTANT_CONFIG_DIR, 'settings.json'), JSON.stringify({ osv_url: osv.url }));
  // This proves where the update would go before it is run.
  const planned = sextant(root, ['advisories', 'update', '--dry-run', '--root', root], { env });
  expect(planned.stdout).toBe(`Would ask ${osv.url} about 2 packages.\n  Go stdlib 1.21.0\n  Go x.org/m 1.0.0\n`);
  const { child } = start(root, ['advisories', 'update', '--json', '--root', root], env);
  expect(JSON.parse(await text(child.stdout))).toMatchObject({ asked: 2, vulnerabilities: 1, state: 'current' });
  const file = zipOf({ 'A.json': JSON.stringify(record) });
  expect(sextant(root, ['advisories', 'import', file], { env }).stdout).toContain('Go: 1 advisory');
});
