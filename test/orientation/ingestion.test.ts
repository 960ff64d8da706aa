import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { accountingOf } from '../../src/analysis/ingestion/accounting.js';
import { openProject } from '../support/ask.js';
import { openIndexer } from '../support/graph.js';
import { allowedName } from '../support/platform.js';
import { git, temporaryFolder, unpack } from '../support/txtar.js';

const MIXED = `
-- .sextant.yaml --
exclude: [legacy/, '!legacy/kept.ts']
max_file_bytes: 2000
-- .gitignore [bom] [crlf] --
# built
build/
*.log
-- src/.gitignore --
!keep.log
local*.ts
-- src/a.ts --
export const a = 1;
-- src/b.ts --
export const b = 1;
-- src/half.py --
def f(:
-- src/keep.log --
-- src/local é.ts --
-- src/big.js --
// ${'x'.repeat(3996)}
-- src/lib.min.js --
-- src/nul.ts --
${'\0\u0001\u0002\0\0\u0003\0\0\0'.repeat(9)}
-- logo.png --
${'\0\u0001\u0002\0\0\u0003\0\0\0'.repeat(9)}
-- legacy/old.ts --
old
-- legacy/kept.ts --
-- README.md --
# Shop
-- pnpm-lock.yaml --
-- build/deep/out.js --
-- only/build/out.js --
-- ${allowedName(':odd.log')} --
-- node_modules/dep/index.js --
-- env/pyvenv.cfg --
-- env/lib/x.py --
-- alias [symlink] --
src
-- gone.ts [symlink] --
nothing
-- out [symlink] --
..
`;

async function openMixed(useGit: boolean) {
  const opened = await openProject(MIXED);
  if (useGit) git(opened.root, 'init', '-q');
  await opened.refresh();
  return opened;
}

describe.each([true, false])('with git: %s', (useGit) => {
  test('every file scanned has one outcome, and pruned folders are named', async () => {
    const report = await (await openMixed(useGit)).data('ingestion_report');
    expect(report).toMatchObject({
      discovery_scope: useGit ? 'git' : 'walk',
      total_files_scanned: 17,
      files_indexed: 8,
      files_skipped: 9,
      files_failed: 0,
      files_unprocessed: 0,
      indexed_by_reason: { source: 4, document: 2, text: 2 },
      estimated_tokens_saved_on_ingest: 1001,
      estimator: { files: 3, bytes: 4004 },
      states: ['partial'],
    });
    expect(report.skipped_by_reason).toEqual({
      no_language: 2,
      binary: 1,
      broken_link: 1,
      excluded: 1,
      link_outside_root: 1,
      lock_file: 1,
      minified: 1,
      oversized: 1,
    });
    expect(
      report.pruned_directories.map(({ folder, reason }: Record<string, string>) => `${folder} ${reason}`).sort(),
    ).toEqual(['build ignored', 'env installed_package', 'node_modules installed_package', 'only/build ignored']);
  });

  test('any path is explained', async () => {
    const { text, refusal, root } = await openMixed(useGit);
    const expected = {
      'src/a.ts': 'indexed (source): typescript',
      [join(root, 'src/a.ts')]: 'src/a.ts: indexed',
      'src\\half.py': 'python, with a syntax error on line 1',
      'README.md': 'indexed (document): markdown',
      'build/deep/out.js': 'not scanned (ignored): .gitignore:2 has "build/"',
      'build/': '.gitignore:2 has "build/"',
      [allowedName(':odd.log')]: '.gitignore:3 has "*.log"',
      'src/local é.ts': 'src/.gitignore:2 has "local*.ts"',
      'src/keep.log': 'skipped (no_language)',
      'legacy/old.ts': 'skipped (excluded): .sextant.yaml: exclude has "legacy/"',
      legacy: 'a folder: its files: 1 indexed, 1 skipped as excluded',
      'node_modules/dep/index.js': '(installed_package)',
      'env/lib/x.py': '(installed_package)',
      'src/nul.ts': 'skipped (binary)',
      'logo.png': 'it is binary',
      'src/lib.min.js': 'skipped (minified)',
      'src/big.js': 'over the limit of 2000 bytes',
      'alias/a.ts': 'ask about src/a.ts',
      'gone.ts': '(broken_link)',
      'out/anything': '(link_outside_root)',
      only: '(empty_folder)',
      '.git/HEAD': '(git_folder)',
      'lib/a.ts': 'nothing is there; did you mean src/a.ts?',
      'src/a.ts/x': '(not_found)',
      ['n'.repeat(1000)]: '(not_found)',
    };
    for (const [file, said] of Object.entries(expected))
      expect(await text('ingestion_report', { file })).toContain(said);
    expect(await refusal('ingestion_report', { file: '../x.ts' })).toContain('outside the root');
  });
});

test("git's other ignore files and a nested repository's are named too", async () => {
  const { root, refresh, text } = await openProject('-- a.ts --\n-- inner/.gitignore --\nc.ts\n-- inner/c.ts --\n');
  for (const folder of ['', 'inner']) git(join(root, folder), 'init', '-q');
  mkdirSync(join(root, '.git/info'), { recursive: true });
  writeFileSync(join(root, '.git/info/exclude'), '\na.ts\n');
  await refresh();
  expect(await text('ingestion_report', { file: 'a.ts' })).toContain('.git/info/exclude:2 has "a.ts"');
  expect(await text('ingestion_report', { file: 'inner/c.ts' })).toContain('inner/.gitignore:1 has "c.ts"');
});

test('a file that include does not select says so', async () => {
  const { text } = await openProject('-- .sextant.yaml --\ninclude: [src]\n-- a.ts --\n');
  expect(await text('ingestion_report', { file: 'a.ts' })).toContain('no pattern of include matches it');
});

test('a file that cannot be parsed is a failure, with its cause', async () => {
  const { data } = await openProject(
    `-- deep.ts --\nconst a = ${'['.repeat(200_000)}${']'.repeat(200_000)};\n-- a.ts --\n`,
  );
  expect(await data('ingestion_report')).toMatchObject({
    total_files_scanned: 2,
    files_failed: 1,
    failed_files: [{ file: 'deep.ts', reason: 'parse_failure', detail: expect.stringMatching(/\w/) }],
  });
});

test('written and reused are those of the latest update that found a change', async () => {
  const { root, refresh, data } = await openProject('-- a.ts --\n-- b.ts --\n-- README.md --\n');
  expect(await data('ingestion_report')).toMatchObject({ files_written: 3, files_reused: 0 });
  writeFileSync(join(root, 'a.ts'), 'export const a = 1;');
  await refresh();
  await refresh();
  expect(await data('ingestion_report')).toMatchObject({ files_written: 1, files_reused: 2 });
});

test('a saved index that is still right has written nothing', async () => {
  const [root, cache] = [unpack('-- a.ts --\n', { useGit: false }), temporaryFolder()];
  const first = openIndexer(root, cache);
  await first.refresh();
  await first.close();
  const second = openIndexer(root, cache);
  const accounting = await accountingOf(second.project, await second.refresh(), () => {});
  expect(accounting).toMatchObject({ writtenCount: 0, latestWork: undefined, files: [{ outcome: 'indexed' }] });
});

test('with no file there is no baseline for an estimate', async () => {
  const report = await (await openProject('')).data('ingestion_report');
  expect(report).toMatchObject({ total_files_scanned: 0, estimated_tokens_saved_on_ingest: null, estimator: null });
});
