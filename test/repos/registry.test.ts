import {
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { addRepository, removeRepository } from '../../src/app/repositories/registration.js';
import { readRegistry } from '../../src/app/repositories/registry-file.js';
import { nameOfRemote } from '../../src/workspace/repositories/default-name.js';
import { updateFile } from '../../src/workspace/repositories/locked-update.js';
import { makeLink } from '../support/platform.js';
import { git, temporaryFolder } from '../support/txtar.js';
import { start } from '../surfaces/built.js';
import { declaring, machine } from './machine.js';

const names = () => readRegistry().map(({ name }) => name);

function save(file: string, content: string | Uint8Array) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, content);
}

test.each([
  ['https://github.com/acme/shop.git', 'acme/shop'],
  ['git@github.com:acme/shop.git', 'acme/shop'],
  ['ssh://git@ssh.github.com:443/acme/shop.git/', 'acme/shop'],
  ['https://me:secret@GitHub.com/acme/shop?token=secret#secret', 'acme/shop'],
  ['https://me:sec@ret@codeberg.org:8443/team/api', 'codeberg.org/team/api'],
  ['me:secret@gitlab.example:group/sub/api.git', 'gitlab.example/group/sub/api'],
  ['https://github.com.example/acme/shop', 'github.com.example/acme/shop'],
  ['https://me:12/secret@example.com/a/b', undefined],
  ['https://me:12/secret?x@example.com/a/b', undefined],
  ['https://me:sec/ret@example.com/a/b', undefined],
  ['me:sec/ret@example.com:a/b', undefined],
  ['/srv/git/shop.git', undefined],
  ['file:///srv/git/shop.git', undefined],
  ['C:/git/shop', undefined],
  ['ext::run secret', undefined],
])('the remote %s is named %s', (url, name) => {
  expect(nameOfRemote(url)).toBe(name);
});

test('add, list and remove, which index nothing and write nothing into a repository', () => {
  const { home, env, registry, run, repository, worktree } = machine();
  const shop = repository('shop', declaring('checkout'), 'https://me:secret@github.com/acme/shop.git');
  const fix = worktree(shop, 'fix', 'fix');
  const notes = join(home, 'my nötes');
  mkdirSync(notes);
  expect(run(join(shop, 'src'), 'repo', 'add')).toEqual({
    status: 0,
    stdout: `Added acme/shop: ${shop}\n`,
    stderr: '',
  });
  expect(run(home, 'repo', 'add', 'my nötes/').stdout).toBe(`Added my nötes: ${notes}\n`);
  expect(run(fix, 'repo', 'add')).toMatchObject({ status: 2, stderr: expect.stringContaining('its other worktrees') });
  rmSync(notes, { recursive: true });
  expect(run(home, 'repo', 'list').stdout).toBe(
    `acme/shop  ${shop} (main)\n  worktree ${fix} (fix)\nmy nötes  ${notes} [missing]\n`,
  );
  expect(readFileSync(registry, 'utf8')).not.toContain('secret');
  expect(run(home, 'repo', 'remove', notes).stdout).toBe(`Removed my nötes: ${notes}\n`);
  expect(JSON.parse(run(home, 'repo', 'list', '--json').stdout)).toEqual({
    repositories: [
      { name: 'acme/shop', folder: shop, branch: 'main', missing: false, worktrees: [{ folder: fix, branch: 'fix' }] },
    ],
  });
  expect(run(home, 'repo', 'remove', 'shoq')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('"acme/shop"?'),
  });
  expect(run(home, 'repo', 'remove', 'SHOP').status).toBe(0);
  expect(run(home, 'repo', 'list').stdout).toContain('None is registered');
  expect([git(shop, 'status', '--porcelain', '--ignored'), readdirSync(env.SEXTANT_CACHE_DIR)]).toEqual(['', []]);
});

test('a folder is registered once, and a name is held once', async () => {
  const { home, repository } = machine();
  const [one, two] = [repository('one/api', declaring('a')), repository('two/api', declaring('b'))];
  makeLink(one, join(home, 'link'));
  await addRepository(one, 'one/api');
  expect(await addRepository('~/link', undefined)).toEqual({ name: 'one/api', folder: one, formerName: 'one/api' });
  await expect(addRepository(two, 'ONE/api')).rejects.toThrow(`belongs to ${one}`);
  await addRepository(two, 'two/api');
  await expect(removeRepository('api')).rejects.toThrow('use one of: one/api, two/api');
  await addRepository(two, 'api');
  expect(await removeRepository('api')).toEqual({ name: 'api', folder: two });
  for (const name of ['', 'a,b', '/a', '../a', '~', 'a\nb', ' a', 'a'.repeat(201)])
    await expect(addRepository(two, name)).rejects.toThrow('choose another with --name');
  expect(names()).toEqual(['one/api']);
});

test('home, / and what is no folder are refused, and so is a folder that holds the settings', async () => {
  const { home, registry, run, repository } = machine();
  repository('.', '-- file --\n');
  makeLink(home, join(home, 'link'));
  for (const folder of ['~', home, '/', '~/link'])
    await expect(addRepository(folder, 'all')).rejects.toThrow('is your home folder or a whole file system');
  expect(run(home, 'repo', 'add')).toMatchObject({ status: 2, stderr: expect.stringContaining('home folder') });
  expect(run(temporaryFolder(), 'repo', 'add').stderr).toContain('not inside a git worktree');
  await expect(addRepository('~/file', undefined)).rejects.toThrow('is not a folder');
  await expect(addRepository('~/gone', undefined)).rejects.toThrow('does not exist');
  mkdirSync(dirname(registry));
  await expect(addRepository(dirname(registry), undefined)).rejects.toThrow('must not decide');
  expect(existsSync(registry)).toBe(false);
});

test.each([
  ['', 'is not valid JSON'],
  ['{\n"version": 1,\n"repositories": [{"name": "hidden" "folder"', 'is not valid JSON at line 3'],
  ['null', 'needs "version": 1'],
  ['{"version":2}', 'upgrade Sextant'],
  ['{"version":1,"repositories":[null]}', 'entry 1 has no valid "name"'],
  ['{"version":1,"repositories":[{"name":"hidden","folder":"hidden"}]}', 'entry 1 has no absolute "folder"'],
  ['{"version":1,"repositories":[{"name":"hidden","folder":"/a"},{"name":"Hidden","folder":"/b"}]}', 'entry 2 repeats'],
])('the damaged registry %j is named, not quoted and not overwritten', async (content, cause) => {
  const { registry } = machine();
  save(registry, content);
  const { message } = await addRepository(temporaryFolder(), 'new').then(
    () => ({ message: 'added' }),
    (error) => error,
  );
  expect(message).toContain(cause);
  expect(message).toContain(registry);
  expect(message).not.toMatch(/hidden/i);
  expect([readFileSync(registry, 'utf8'), readdirSync(dirname(registry))]).toEqual([content, ['repositories.json']]);
});

test.each(['utf8', 'utf16le'] as const)(
  'version 1 is read as an editor saves it in %s, and keeps its link and unknown fields',
  async (encoding) => {
    const { home, registry } = machine();
    const kept = join(home, 'dotfiles/repositories.json');
    const saved =
      '\uFEFF{"version":1,"later":true,\r\n"repositories":[{"name":"acme/shop","folder":"/gone","tag":1}]}\r\n';
    save(kept, Buffer.from(saved, encoding));
    mkdirSync(dirname(registry));
    makeLink(kept, registry);
    const { folder } = await addRepository(temporaryFolder(), 'new');
    expect(lstatSync(registry).isSymbolicLink()).toBe(true);
    expect(JSON.parse(readFileSync(kept, 'utf8'))).toEqual({
      version: 1,
      later: true,
      repositories: [
        { name: 'acme/shop', folder: '/gone', tag: 1 },
        { name: 'new', folder },
      ],
    });
  },
);

test('commands that all find the lock of a killed one lose nothing', async () => {
  const { home, env, registry } = machine();
  save(`${registry}.lock/draft`, '{"vers');
  const added = ['a', 'b', 'c', 'd', 'e', 'f'];
  const runs = added.map((name) => start(home, ['repo', 'add', temporaryFolder(), '--name', name], env).ended);
  expect(await Promise.all(runs)).toMatchObject(added.map(() => ({ status: 0, stderr: '' })));
  expect([names(), readdirSync(dirname(registry))]).toEqual([added, ['repositories.json']]);
});

test('a writer that was so slow that its lock was broken starts again', async () => {
  const { home, registry, run } = machine();
  await addRepository(temporaryFolder(), 'first');
  let attempts = 0;
  await updateFile(registry, () => {
    const text = readFileSync(registry, 'utf8');
    if (++attempts === 1) {
      utimesSync(join(`${registry}.lock`, readdirSync(`${registry}.lock`)[0]), 0, 0);
      run(home, 'repo', 'add', temporaryFolder(), '--name', 'second');
    }
    return text.replace('first', 'renamed');
  });
  expect([attempts, names()]).toEqual([2, ['renamed', 'second']]);
});
