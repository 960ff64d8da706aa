import { existsSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { blobsAt, textOfBlob } from '../../src/workspace/git-head.js';
import { commitDateOf, readGitState } from '../../src/workspace/git-state.js';
import { listFiles } from '../../src/workspace/listing.js';
import { needs, slashed } from '../support/platform.js';
import { git, parseArchive, temporaryFolder, unpack, writeFiles } from '../support/txtar.js';

function committed(archive: string) {
  const root = unpack(archive);
  git(root, 'commit', '-qm', 'first');
  return root;
}

test('gives the commit, the branch and every kind of change', async () => {
  const root = committed('-- same.ts --\n-- gone.ts --\n-- old.ts --\nmoved\n-- my app/é  d.ts --');
  git(root, 'mv', 'old.ts', 'new.ts');
  rmSync(join(root, 'gone.ts'));
  writeFiles(root, parseArchive('-- my app/é  d.ts --\n1\n-- my app/x/n.ts --\n-- node_modules/x/i.js --').files);
  expect(await readGitState(root)).toEqual({
    commit: git(root, 'rev-parse', 'HEAD').trim(),
    branch: 'main',
    changed: ['gone.ts', 'my app/x/n.ts', 'my app/é  d.ts', 'new.ts', 'old.ts'],
  });
  expect(await commitDateOf(root, 'HEAD')).toBe(git(root, 'log', '--format=%cI').trim());
  expect((await readGitState(join(root, 'my app')))?.changed).toEqual(['x/n.ts', 'é  d.ts']);
});

test('an unborn branch has no commit, and a detached HEAD no branch', async () => {
  const root = unpack('-- a.ts --');
  expect(await readGitState(root)).toEqual({ branch: 'main', changed: ['a.ts'] });
  git(root, 'commit', '-qm', 'first');
  git(root, 'switch', '-q', '--detach');
  expect(await readGitState(root)).toMatchObject({ commit: expect.any(String), branch: undefined, changed: [] });
});

test('a file in conflict is changed', async () => {
  const root = committed('-- a b.ts --\n0');
  for (const branch of ['left', 'right']) {
    git(root, 'switch', '-qc', branch, 'main');
    writeFileSync(join(root, 'a b.ts'), branch);
    git(root, 'commit', '-qam', branch);
  }
  expect(() => git(root, 'merge', 'left')).toThrow(/Command failed/);
  expect((await readGitState(root))?.changed).toEqual(['a b.ts']);
});

test('there is no state outside git or in an ignored folder', async () => {
  expect(await readGitState(temporaryFolder())).toBeUndefined();
  expect(await readGitState(join(committed('-- .gitignore --\ntmp\n-- tmp/a.ts --'), 'tmp'))).toBeUndefined();
});

/** Sets a repository up to run `program` on a plain `git status`. */
type Trap = (root: string, program: string) => void;

function setting(key: string, attributes = ''): Trap {
  return (root, program) => {
    writeFileSync(join(root, '.gitattributes'), attributes);
    git(root, 'config', key, program);
  };
}

const TRAPS: Record<string, Trap> = {
  'a file monitor': setting('core.fsmonitor'),
  'a clean filter': setting('filter.x.clean', '* filter=x'),
  'a filter process': setting('filter.Dotted.Name.process', '* filter=Dotted.Name'),
  'a filter that -c cannot name': setting('filter.a=b.clean', '* filter=a=b'),
  'a hook': (root, program) => {
    writeFileSync(join(root, '.git/hooks/post-index-change'), readFileSync(program), { mode: 0o755 });
  },
  "a submodule's filter": (root, program) => {
    git(root, '-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', committed('-- b.ts --\n1'), 'sub');
    git(root, 'config', 'submodule.sub.ignore', 'none');
    utimesSync(join(root, 'sub/b.ts'), 1, 1);
    setting('filter.y.clean', '* filter=y')(join(root, 'sub'), program);
  },
  'the remote of a partial clone': (root, program) => {
    const tree = git(root, 'rev-parse', 'HEAD^{tree}').trim();
    rmSync(join(root, '.git/objects', tree.slice(0, 2), tree.slice(2)));
    git(root, 'config', 'remote.origin.url', temporaryFolder());
    git(root, 'config', 'remote.origin.promisor', 'true');
    git(root, 'config', 'remote.origin.uploadpack', program);
    git(root, 'config', 'protocol.file.allow', 'always');
  },
};

test.each(Object.keys(TRAPS))('repository configuration cannot run %s', async (name) => {
  needs('a POSIX shell');
  const root = committed('-- a.ts --\n1');
  const scratch = temporaryFolder();
  const [program, marker] = ['program', 'ran'].map((file) => slashed(join(scratch, file)));
  writeFileSync(program, `#!/bin/sh\ntouch '${marker}'\nexit 1\n`, { mode: 0o755 });
  TRAPS[name](root, program);
  utimesSync(join(root, 'a.ts'), 1, 1);
  const index = readFileSync(join(root, '.git/index'));

  expect((await listFiles(root)).source).toBe('git');
  await readGitState(root);
  expect(existsSync(marker)).toBe(false);
  expect(readFileSync(join(root, '.git/index'))).toEqual(index);

  // The trap is real: plain git springs it, whether or not it then fails.
  await Promise.allSettled([Promise.resolve().then(() => git(root, 'status'))]);
  expect(existsSync(marker)).toBe(true);
});

test('a required filter does not stop the state from being read', async () => {
  const root = committed('-- a.ts --\n1\n-- .gitattributes --\n*.ts filter=lfs');
  git(root, 'config', 'filter.lfs.process', 'false');
  git(root, 'config', 'filter.lfs.required', 'true');
  writeFileSync(join(root, 'a.ts'), '2\n');
  expect((await readGitState(root))?.changed).toEqual(['a.ts']);
});

test('a committed file has the same text in every encoding', async () => {
  const tags = ['bom', 'crlf', 'latin1', 'utf16le'];
  const root = unpack(tags.map((tag) => `-- ${tag}.py [${tag}] --\ndef café(): ...\n`).join(''));
  git(root, 'commit', '-qm', 'Add');
  const blobs = await blobsAt(
    root,
    'HEAD',
    tags.map((tag) => `${tag}.py`),
  );
  const texts = await Promise.all([...blobs.values()].map((blob) => textOfBlob(root, blob)));
  expect(texts).toEqual(tags.map(() => 'def café(): ...\n'));
});
