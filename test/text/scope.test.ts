import { writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { selectRepositories } from '../../src/app/repositories/selection.js';
import { makeLink } from '../support/platform.js';
import { unpack } from '../support/txtar.js';
import { scratchEnv, sextant, SHOP } from '../surfaces/built.js';
import { connect, ENGINES, open, useEngine, useSettings } from './session.js';

const SECRET = '-- secret.txt --\nhunter2';
const callsOn = (path: string): [string, object][] => [
  ['grep', { pattern: 'hunter', path }],
  ['glob', { folder_path: path }],
  ['read_file_by_lines', { file_path: path }],
  ['searchText', { query: 'hunter', searchPath: path }],
];

test('every way out gets one refusal, whether or not anything is there', async () => {
  const [root, outside] = [unpack(SHOP), unpack(SECRET)];
  const links = { folder: outside, file: join(outside, 'secret.txt'), dangling: join(outside, 'none'), loop: 'loop' };
  for (const [name, target] of Object.entries(links)) makeLink(target, join(root, name));
  const { refusal } = await open(root);
  const paths = [
    ...['', '/secret.txt', '/none', '/secret.txt/below'].flatMap((rest) =>
      [outside, `../${basename(outside)}`, `src/../../${basename(outside)}`, 'folder'].map((start) => start + rest),
    ),
    ...Object.keys(links),
    'dangling/below',
    `${root}-sibling`,
    '..',
    String.raw`..\x`,
    String.raw`C:\x`,
  ];
  const refusals = new Set<string>();
  for (const path of paths)
    for (const call of callsOn(path)) refusals.add((await refusal(...call)).replace(`"${path}"`, 'PATH'));
  expect([...refusals]).toEqual([expect.stringMatching(/^access_denied: Access denied: PATH is outside/)]);
});

test.each(ENGINES)('neither a glob nor a link takes a walk outside, with %s', async (engine) => {
  useEngine(engine);
  const [root, outside] = [unpack(SHOP), unpack(SECRET)];
  makeLink(outside, join(root, 'folder'));
  makeLink(join(outside, 'secret.txt'), join(root, 'secret.txt'));
  const { refusal } = await open(root);
  for (const glob of ['**/secret*', 'folder/*', '../**', `${outside}/*`, '{..,x}/**', '.git/*']) {
    const nothing = /^(?:bad_glob|answered: (?:no line|nothing|nothing was searched, since no file) matches)/;
    expect(await refusal('glob', { pattern: glob, include_ignored: true })).toMatch(nothing);
    expect(await refusal('grep', { pattern: '.', file_pattern: glob, include_ignored: true })).toMatch(nothing);
  }
});

test('a link that stays inside is followed, but not into .git', async () => {
  const { refusal } = await open(unpack(`${SHOP}-- inside [symlink] --\nsrc\n-- config [symlink] --\n.git/config`));
  expect(await refusal('read_file_by_lines', { file_path: 'inside/store.ts' })).toMatch(/^answered: src\/store.ts:1-/);
  for (const call of ['.git', '.git/config', 'config'].flatMap(callsOn))
    expect(await refusal(...call)).toMatch(/^access_denied: .*git's own data/);
});

test('an allowed folder is read from the moment that it is set, and broken settings spare the root', async () => {
  const allowed = unpack(SECRET, { useGit: false });
  const { refusal, places } = await open(unpack(SHOP));
  const args = { pattern: 'hunter', path: allowed };
  expect(await refusal('grep', args)).toMatch(/^access_denied/);
  const settings = useSettings({ allowed_folders: [join(allowed, 'gone'), allowed] });
  expect(await places(args)).toEqual([`${allowed}/secret.txt:1`]);
  writeFileSync(join(settings, 'settings.json'), '{');
  expect(await refusal('grep', args)).toMatch(/^bad_setting/);
  expect(await places({ pattern: 'order' })).toEqual(['src/checkout.ts:3']);
});

test('another repository gives its symbols, unless the server may not see it', async () => {
  const [root, other] = [unpack(SHOP), unpack('-- b.py --\ndef far():\n  return "hunter2"')];
  const env = scratchEnv({ SEXTANT_CONFIG_DIR: useSettings() });
  for (const [name, folder] of Object.entries({ own: root, other }))
    expect(sextant(root, ['repo', 'add', folder, '--name', name], { env }).status).toBe(0);
  const { text } = connect(root);
  await text('repo_status', { repo: 'other' });
  const row = '\n  2 far: return "hunter2"';
  expect(await text('grep', { pattern: 'hunter', path: other })).toContain(`\n${other}/b.py${row}`);
  expect(await text('grep', { pattern: 'hunter', repo: 'other' })).toContain(`\nb.py${row}`);

  const bounds = { patterns: [], isEachFolderARoot: false };
  const { refusal } = connect(root, { selection: selectRepositories(['own'], root), bounds });
  for (const call of callsOn(other)) expect(await refusal(...call)).toMatch(/^access_denied/);
  expect(await refusal('grep', { pattern: 'hunter', repo: other })).toMatch(/^outside_root/);
});
