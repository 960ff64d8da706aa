import { rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { listFiles } from '../../src/workspace/listing.js';
import { allowedName, has, makeLink, makePipe } from '../support/platform.js';
import { git, parseArchive, temporaryFolder, unpack, writeFiles } from '../support/txtar.js';

afterEach(() => vi.unstubAllEnvs());

function add(root: string, archive: string) {
  writeFiles(root, parseArchive(archive).files);
}

function committed(archive: string) {
  const root = unpack(archive);
  git(root, 'commit', '-qm', 'first');
  return root;
}

async function pathsIn(root: string) {
  return [...(await listFiles(root)).files.keys()];
}

describe.each(['git', 'walk'])('untracked files by %s', (source) => {
  function project(archive: string) {
    const root = unpack(archive, { useGit: false });
    if (source === 'git') git(root, 'init', '-q');
    return root;
  }

  test('are sorted, stamped and keep their real names', async () => {
    const root = project('-- my app/合計.ts --\nabc');
    const odd = ['...', 'Z "q".md', 'line\nbreak'].map(allowedName);
    for (const name of odd) writeFileSync(join(root, name), '');
    const listing = await listFiles(root);
    const { mtimeMs, ctimeMs } = statSync(join(root, 'my app/合計.ts'));
    expect([...listing.files.keys()]).toEqual([...odd, 'my app/合計.ts']);
    expect(listing.files.get('my app/合計.ts')).toEqual({ size: 4, mtimeMs, ctimeMs });
    expect(listing).toMatchObject({ source, skipped: [], warnings: [] });
  });

  test('follow nested ignore files', async () => {
    const root = project(`
-- .gitignore [bom] [crlf] --
*.gen.ts
/out/
!/out/keep.js
lib/
.gitignore
-- web/.gitignore --
scratch/
!routes.gen.ts
!lib/
-- web/routes.gen.ts --
-- web/draft.gen.ts --
-- web/scratch/try.ts --
-- web/lib/back.ts --
-- web/lib/still.gen.ts --
-- api/scratch/pad.ts --
-- api/out/writer.ts --
-- api/lib/gone.ts --
-- out/keep.js --`);
    expect(await pathsIn(root)).toEqual([
      'api/out/writer.ts',
      'api/scratch/pad.ts',
      'web/lib/back.ts',
      'web/routes.gen.ts',
    ]);
  });

  test('leave out installed packages', async () => {
    const root = project(
      '-- a.py --\n-- web/node_modules/x/i.js --\n-- py311/pyvenv.cfg --\n-- py311/bin/x.py --\n-- venv/real.py --',
    );
    expect(await pathsIn(root)).toEqual(['a.py', 'venv/real.py']);
  });

  test('gain no copies or loops from links', async () => {
    const root = project(`
-- src/a.ts --
-- src/up [symlink] --
..
-- src/copy.ts [symlink] --
a.ts
-- src/loop.ts [symlink] --
loop.ts
-- out [symlink] --
${unpack('-- secret.ts --', { useGit: false })}`);
    const listing = await listFiles(root);
    expect([...listing.files.keys()]).toEqual(['src/a.ts']);
    expect(listing.skipped).toEqual([
      { path: 'out', reason: 'link-outside-root' },
      { path: 'src/loop.ts', reason: 'broken-link' },
    ]);
  });

  test('include nested repositories, each under its own rules', async () => {
    const root = project('-- a.ts --\n-- inner/.gitignore --\n*.js\n-- inner/forced.js --\n-- inner/ignored.js --');
    git(join(root, 'inner'), 'init', '-q');
    git(join(root, 'inner'), 'add', '-f', 'forced.js');
    expect(await pathsIn(root)).toEqual(['a.ts', 'inner/.gitignore', 'inner/forced.js']);
  });
});

test('the walk agrees with git on any nested ignore rules', async () => {
  const files = ['x.ts', 'a/x.ts', 'a/y.js', 'a/b/x.ts', 'a/b/a/y.js', 'b/x.ts', 'b/a/y.js', 'a/[c]/x.ts'];
  const pattern = fc.constantFrom(...'a a/ /a b/ /b a/b a/* a/** **/b * */ *.ts x.ts /x.ts b/*.ts X.ts ?c?'.split(' '));
  const rules = fc.array(fc.tuple(fc.constantFrom('', '!'), pattern), { maxLength: 4 });
  const archive = files.map((path) => `-- ${path} --\n`).join('');
  const [walked, inGit] = [unpack(archive, { useGit: false }), unpack(archive, { useGit: false })];
  git(inGit, 'init', '-q');
  git(inGit, 'config', 'core.ignoreCase', 'false');
  const property = fc.asyncProperty(rules, rules, rules, async (...lists) => {
    for (const [index, folder] of ['', 'a', 'a/b'].entries()) {
      const text = lists[index].map((parts) => `${parts.join('')}\n`).join('');
      for (const root of [walked, inGit]) writeFileSync(join(root, folder, '.gitignore'), text);
    }
    expect(await pathsIn(walked)).toEqual(await pathsIn(inGit));
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
});

test('tracked files stay whatever their folder is called or ignored by', async () => {
  const root = unpack('-- node_modules/x/i.js --\n-- env/pyvenv.cfg --\n-- env/a.py --\n-- build/a.ts --');
  add(root, '-- .gitignore --\nbuild\n.gitignore\n-- node_modules/x/new.js --\n-- env/new.py --\n-- build/new.ts --');
  expect(await pathsIn(root)).toEqual(['build/a.ts', 'env/a.py', 'env/pyvenv.cfg', 'node_modules/x/i.js']);
});

test('tracked paths are judged by what stands there now', async () => {
  const root = unpack('-- gone.ts --\n-- pipe.ts --\n-- was-file --\n-- in/a.ts --\n-- out/a.ts --\n-- real/a.ts --');
  for (const path of ['gone.ts', 'pipe.ts', 'was-file', 'in', 'out']) rmSync(join(root, path), { recursive: true });
  if (has('pipes among files')) makePipe(join(root, 'pipe.ts'));
  add(root, '-- was-file/b.ts --\n-- in [symlink] --\nreal');
  makeLink(unpack('-- a.ts --', { useGit: false }), join(root, 'out'));
  const listing = await listFiles(root);
  expect([...listing.files.keys()]).toEqual(['real/a.ts', 'was-file/b.ts']);
  expect(listing.skipped).toEqual([
    { path: 'out', reason: 'link-outside-root' },
    { path: 'out/a.ts', reason: 'link-outside-root' },
    ...(has('pipes among files') ? [{ path: 'pipe.ts', reason: 'special-file' }] : []),
  ]);
});

test('a file in conflict is listed', async () => {
  const root = committed('-- a.ts --\n0');
  for (const branch of ['left', 'right']) {
    git(root, 'switch', '-qc', branch, 'main');
    add(root, `-- a.ts --\n${branch}`);
    git(root, 'commit', '-qam', branch);
  }
  expect(() => git(root, 'merge', 'left')).toThrow(/Command failed/);
  expect(await pathsIn(root)).toEqual(['a.ts']);
});

test('a sparse checkout lists what is on disk', async () => {
  const root = committed('-- here/a.ts --\n-- away/b.ts --');
  git(root, 'sparse-checkout', 'set', '--sparse-index', 'here');
  expect(await pathsIn(root)).toEqual(['here/a.ts']);
});

test('submodules are listed once checked out', async () => {
  const root = committed('-- a.ts --');
  git(root, '-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', committed('-- b.ts --'), 'libs/sub');
  add(root, '-- libs/sub/new.ts --');
  expect(await pathsIn(root)).toEqual(['.gitmodules', 'a.ts', 'libs/sub/b.ts', 'libs/sub/new.ts']);
  git(root, 'submodule', 'deinit', '-f', 'libs/sub');
  expect(await pathsIn(root)).toEqual(['.gitmodules', 'a.ts']);
  expect(await pathsIn(join(root, 'libs/sub'))).toEqual([]);
});

test('a linked worktree inside the main one adds no copies, and is a root of its own', async () => {
  const root = committed('-- a.ts --');
  git(root, 'worktree', 'add', '-q', 'trees/second');
  expect(await pathsIn(root)).toEqual(['a.ts']);
  expect((await listFiles(root)).skipped).toEqual([{ path: 'trees/second', reason: 'linked-worktree' }]);
  expect(await pathsIn(join(root, 'trees/second'))).toEqual(['a.ts']);
});

test('the root may be a subfolder, even an ignored one', async () => {
  const root = unpack('-- .gitignore --\n*.log\ntmp\n-- web/a.ts --\n-- web/a.log --\n-- tmp/copy/b.ts --');
  add(root, '-- web/new.ts --\n-- node_modules/x/i.js --');
  expect(await pathsIn(join(root, 'web'))).toEqual(['a.ts', 'new.ts']);
  expect(await pathsIn(join(root, 'tmp'))).toEqual(['copy/b.ts']);
  expect(await pathsIn(join(root, 'tmp/copy'))).toEqual(['b.ts']);
  expect(await pathsIn(join(root, 'node_modules/x'))).toEqual(['i.js']);
});

test.each([
  ['is missing', () => vi.stubEnv('PATH', temporaryFolder()), /git is not installed/],
  ['refuses', (root: string) => writeFileSync(join(root, '.git/index'), 'damaged'), /index file/],
])('walks with a warning when git %s', async (_name, breakGit, warning) => {
  const root = unpack('-- a.ts --');
  breakGit(root);
  expect(await listFiles(root)).toMatchObject({ source: 'walk', warnings: [expect.stringMatching(warning)] });
  expect(await pathsIn(root)).toEqual(['a.ts']);
});

test('variables inherited from a git hook do not redirect it', async () => {
  const root = unpack('-- .gitignore --\n*');
  git(root, 'add', '-f', '.gitignore');
  const other = unpack('-- other.ts --');
  vi.stubEnv('GIT_DIR', join(other, '.git'));
  vi.stubEnv('GIT_INDEX_FILE', join(other, '.git/index'));
  expect(await pathsIn(root)).toEqual(['.gitignore']);
});
