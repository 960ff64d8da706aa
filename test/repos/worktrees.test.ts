import fs, { copyFileSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { listTools } from '../../src/app/index.js';
import { addRepository } from '../../src/app/repositories/registration.js';
import { watchForWorktrees } from '../../src/workspace/repositories/git-folder.js';
import { has, makeLink, slashed } from '../support/platform.js';
import { git, temporaryFolder } from '../support/txtar.js';
import { modulesRun, sextant } from '../surfaces/built.js';
import { declaring, machine, open, write } from './machine.js';

const REFUSED =
  /^unknown_repo: .* is neither a repository that can be read here nor a worktree of one\..*sextant repo add/;

test('every tool takes repo, for a few bytes', () => {
  const schemas = listTools().map(({ inputSchema }) => JSON.stringify(inputSchema.properties.repo));
  expect(new Set(schemas)).toEqual(new Set(['{"type":"string"}']));
});

test('answers name their worktree for as long as there are several', async () => {
  const { repository: create, worktree } = machine();
  const shop = create('shop', declaring('checkout'));
  const { repository, ask } = await open(shop);
  const alone = await ask('search', { query: 'checkout' });
  expect(alone).not.toContain('worktree');

  const fix = worktree(shop, 'shop/.trees/fix', 'fix', declaring('refund'));
  expect(await ask('search', { query: 'checkout' })).toBe(`worktree: ${shop}\n${alone}`);
  expect(slashed(await ask('read_symbol', { symbol: 'refund' }))).toMatch(
    new RegExp(`^unknown_symbol: .*\\(worktree: ${slashed(shop)}\\)$`),
  );
  for (const repo of [fix, `${fix}/`, join(fix, 'src'), '~/shop/.trees/fix', './.trees/fix', '.trees/fix']) {
    const { text, data } = await repository.call('read_symbol', { symbol: 'refund', repo });
    expect([text.split('\n')[0], data.worktree]).toEqual([`worktree: ${fix}`, fix]);
    expect(text).toContain('export function refund');
  }
  expect(await (await open(fix)).ask('search', { query: 'checkout', repo: shop })).toBe(`worktree: ${shop}\n${alone}`);

  git(shop, 'worktree', 'remove', '--force', fix);
  expect(await ask('search', { query: 'checkout' })).toBe(alone);
  expect(await ask('repo_status', { repo: fix })).toMatch(REFUSED);
  worktree(shop, 'shop/.trees/fix', 'again', declaring('retry'));
  expect(await ask('search', { query: 'retry', repo: fix })).toContain('function retry()');
  expect(await ask('search', { query: 'refund', repo: fix })).toContain('no symbol matches');
});

test('knowing whether there are several costs at most one stat', () => {
  const { repository, worktree } = machine();
  const [alone, shop] = [repository('alone', ''), repository('shop', '')];
  const checks = [alone, shop, worktree(shop, 'fix', 'fix')].map(watchForWorktrees);
  expect(checks.map((check) => check())).toEqual([false, true, true]);
  const spies = (['statSync', 'lstatSync', 'existsSync', 'readdirSync', 'openSync'] as const).map((name) =>
    vi.spyOn(fs, name),
  );
  syncBuiltinESMExports();
  onTestFinished(() => (vi.restoreAllMocks(), syncBuiltinESMExports()));
  const callsOf = (check: () => boolean) => {
    vi.clearAllMocks();
    check();
    return spies.flatMap(({ mock }) => mock.calls).length;
  };
  expect(checks.map(callsOf)).toEqual([1, 1, 0]);
});

test.each(['text', 'json'] as const)('the worktree is named within the smallest budget, as %s', async (format) => {
  const { repository: create, worktree } = machine();
  const long = `long${'Name'.repeat(300)}`;
  const many = Array.from({ length: 80 }, (_, n) => `export function step${n}() {}`).join('\n');
  const shop = create('shop', `-- a.ts --\n${many}\nexport function ${long}() {}`);
  const { repository } = await open(shop);
  const deep = `${'文'.repeat(60)}/`.repeat(has('paths of over 1,000 bytes') ? 6 : 1);
  for (const repo of [worktree(shop, 'fix', 'fix'), worktree(shop, `${deep}fix`, 'deep')]) {
    for (const [tool, args] of [
      ['search', { query: 'step' }],
      ['read_symbol', { symbol: long }],
    ] as const) {
      const { text, data } = await repository.call(tool, { ...args, repo, max_tokens: 256 }, { format });
      expect(Buffer.byteLength(format === 'json' ? JSON.stringify(data) : text)).toBeLessThanOrEqual(1024);
      expect([text.split('\n')[0], data.worktree]).toEqual([
        expect.stringMatching(/^worktree: .*[\\/]fix$/),
        expect.stringMatching(/[\\/]fix$/),
      ]);
    }
  }
});

test('any other folder is refused, in the same words whether or not it exists', async () => {
  const { home, repository } = machine();
  const shop = repository('shop', declaring('checkout'));
  const { ask } = await open(shop);
  const folders = [join(home, 'other'), join(shop, 'clone'), join(shop, 'link'), '../other/src'];
  const refusals = () => Promise.all(folders.map((repo) => ask('repo_status', { repo })));
  const before = await refusals();
  makeLink(repository('other', declaring('secret')), join(shop, 'link'));
  repository('shop/clone', declaring('secret'));
  expect(await refusals()).toEqual(before);
  // `src` is a subfolder of the root, but reads as a name.
  for (const repo of [...folders, 'src', '~', '/']) expect(await ask('repo_status', { repo })).toMatch(REFUSED);
});

test('a link that only one side makes gives nothing', async () => {
  const { home, repository, worktree } = machine();
  const shop = repository('shop', declaring('checkout'));
  const fix = worktree(shop, 'fix', 'fix');
  const other = repository('other', declaring('secret'));
  const otherFix = worktree(other, 'other-fix', 'fix');
  const folder = (name: string) => (write(join(home, name), declaring('secret')), join(home, name));
  const [copied, pointing, linked, listed] = ['copied', 'pointing', 'linked', 'listed'].map(folder);
  copyFileSync(join(fix, '.git'), join(copied, '.git'));
  writeFileSync(join(pointing, '.git'), `gitdir: ${shop}/.git\n`);
  makeLink(join(shop, '.git'), join(linked, '.git'));
  write(shop, `-- .git/worktrees/a/gitdir --\n${listed}/.git\n-- .git/worktrees/b/gitdir --\n${other}/.git`);
  makeLink(join(other, '.git/worktrees/other-fix'), join(shop, '.git/worktrees/c'));

  const { ask } = await open(shop);
  for (const repo of [copied, pointing, linked, listed, other, otherFix])
    expect(await ask('repo_status', { repo })).toMatch(REFUSED);
  expect(await ask('repo_list')).toBe(
    `1 repository\n${shop} (main) [default, not registered]\n  worktree ${fix} (fix)`,
  );
  for (const forged of [copied, pointing, linked]) {
    const inside = await open(forged);
    for (const repo of [shop, fix]) expect(await inside.ask('repo_status', { repo })).toMatch(REFUSED);
  }
});

test('worktrees of a registered repository, a bare one and a submodule are found', async () => {
  const { home, repository, worktree } = machine();
  const api = repository('api', declaring('serve'));
  git(home, 'clone', '-q', '--bare', api, 'bare.git');
  const [one, two] = ['one', 'two'].map((name) => worktree(join(home, 'bare.git'), name, name));
  const shop = repository('shop', declaring('checkout'));
  git(shop, '-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', api, 'module');
  git(join(shop, 'module'), 'sparse-checkout', 'set', 'src');
  const moduleFix = worktree(join(shop, 'module'), 'module-fix', 'fix');
  const { ask } = await open(shop);
  expect(await ask('repo_status', { repo: moduleFix })).toMatch(REFUSED);
  await addRepository(one, 'bare');
  await addRepository(join(shop, 'module'), 'module');
  for (const repo of [two, moduleFix])
    expect(await ask('search', { query: 'serve', repo })).toContain(`worktree: ${repo}\n1 match`);
});

test('a root that is a subfolder sees only that subfolder of other worktrees, and never home', async () => {
  const { home, repository, worktree } = machine();
  const mono = repository('mono', '-- a/a.ts --\nexport const a = 1;\n-- b/b.ts --\nexport const secret = 1;');
  const fix = worktree(mono, 'fix', 'fix');
  const { ask } = await open(join(mono, 'a'));
  for (const repo of [fix, join(fix, 'a')])
    expect(await ask('search', { query: 'secret', repo })).toContain(`worktree: ${join(fix, 'a')}\nno symbol matches`);
  for (const repo of [join(fix, 'b'), join(mono, 'b')]) expect(await ask('repo_status', { repo })).toMatch(REFUSED);
  rmSync(join(fix, 'a'), { recursive: true });
  makeLink('b', join(fix, 'a'));
  expect(await ask('repo_status', { repo: fix })).toMatch(REFUSED);

  git(home, 'init', '-q');
  git(home, 'commit', '-q', '--allow-empty', '-m', 'Start');
  expect(await (await open(worktree(home, 'dotfiles', 'edit'))).ask('repo_status', { repo: home })).toMatch(REFUSED);
});

test('a damaged registry stops only what needs it, and one inside the root is not believed', async () => {
  const { registry, repository, worktree } = machine();
  const shop = repository('shop', declaring('checkout'));
  const fix = worktree(shop, 'fix', 'fix');
  mkdirSync(dirname(registry));
  writeFileSync(registry, '{');
  const { ask } = await open(shop);
  for (const repo of [undefined, fix]) expect(await ask('search', { query: 'checkout', repo })).toContain('1 match');
  expect(await ask('repo_list')).toMatch(/^bad_registry: /);
  writeFileSync(registry, JSON.stringify({ version: 1, repositories: [{ name: 'shop', folder: shop }] }));
  expect(await (await open(dirname(registry))).ask('repo_status', { repo: 'shop' })).toMatch(/^bad_setting: /);
});

test('short commands take --repo from anywhere, and without it run none of the code for it', async () => {
  const { home, env, run, repository, worktree } = machine();
  const shop = repository('shop', declaring('checkout'), 'git@github.com:acme/shop');
  const fix = worktree(shop, 'fix', 'fix', declaring('refund'));
  await addRepository(shop, undefined);
  expect(run(home, 'search', 'checkout', '--repo', 'shop').stdout).toContain('function checkout()');
  expect(run(home, 'status')).toMatchObject({ status: 2, stderr: expect.stringContaining('one of: acme/shop.') });
  const runsRouting = (...flags: string[]) => {
    const folder = temporaryFolder();
    const args = ['search', 'refund', '--json', ...flags];
    const { stdout } = sextant(join(shop, 'src'), args, { env: { ...env, NODE_V8_COVERAGE: folder } });
    const ran = modulesRun(folder).some((path) => path.includes('src/app/repositories/'));
    return [JSON.parse(stdout).worktree, ran];
  };
  expect(runsRouting()).toEqual([shop, false]);
  expect(runsRouting('--repo', '../../fix')).toEqual([fix, true]);
});
