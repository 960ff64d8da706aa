import { expect, test } from 'vitest';
import { DEFAULT_CONFIG } from '../../src/workspace/config.js';
import { loadConfig } from '../../src/workspace/configuration/load.js';
import { createFileRules } from '../../src/workspace/file-rules.js';
import { temporaryFolder, unpack } from '../support/txtar.js';

function load(text: string, header = '.sextant.yaml') {
  return loadConfig(unpack(`-- ${header} --\n${text}`, { useGit: false }));
}

const FULL = `include: [src, "données/**"]
exclude: &old
  - "*.gen.go"
  - 1.10
generated: *old
vendored: extern/
max_file_bytes: 1000
build:
  os: windows
  arch: 386
  tags: integration, cgo
import_roots: [./lib/, apps\\api, .]
`;

test.each(['', ' [bom] [crlf]', ' [utf16le] [crlf]', ' [latin1]'])(
  'reads every key of a file saved%s',
  async (tags) => {
    expect(await load(FULL, `.sextant.yaml${tags}`)).toEqual({
      include: ['src', 'données/**'],
      exclude: ['*.gen.go', '1.10'],
      generated: ['*.gen.go', '1.10'],
      vendored: ['extern/'],
      maxFileBytes: 1000,
      build: { os: 'windows', arch: '386', tags: ['integration', 'cgo'] },
      importRoots: ['lib', 'apps/api', ''],
    });
  },
);

test('no file gives the defaults', async () => {
  expect(await loadConfig(temporaryFolder())).toMatchObject({
    maxFileBytes: 4_194_304,
    build: { os: 'linux', arch: 'amd64', tags: [] },
  });
});

test.each(['', '# nothing yet', '---', 'exclude:\n#  - dist\nbuild:'])('%j gives the defaults', async (text) => {
  expect(await load(text)).toEqual(DEFAULT_CONFIG);
});

test.each([
  ['include: []\nexlude: [a]', ':2: unknown key "exlude"; did you mean "exclude"?'],
  ['maxFileBytes: 1', ':1: unknown key "maxFileBytes"; did you mean "max_file_bytes"?'],
  ['build:\n  target: x', ':2: unknown key "target"; use one of os, arch, tags.'],
  ['build:\n  os: macos', ':2: unknown build.os "macos"; use one of aix, android, darwin'],
  ['build: linux', ':1: build must hold "key: value" lines'],
  ['include:\u00A0[a]\nexclude: [b]', ':1: this line has a no-break space'],
  ['- src', ':1: the file must hold "key: value" lines'],
  ['\nmax_file_bytes: 2 MB', ':2: max_file_bytes must be a whole number'],
  ['max_file_bytes: 0', ':1: max_file_bytes must be a whole number'],
  ['exclude:\n  - a\n  - *.gen.go', ':3: YAML gives a leading * or ! its own meaning; put'],
  ['exclude:\n  - !keep.ts', ':2: YAML gives a leading * or ! its own meaning; put'],
  ['exclude:\n  - {a,b}', ':2: each entry of exclude must be a piece of text'],
  ['exclude:\n  dist\n  build', ':2: exclude must be a list'],
  ['exclude: dist, build', ':1: exclude must be a list'],
  ['exclude: |\n  dist\n  build', ':1: exclude must be a list'],
  ['exclude:\n\t- a', ':2: Tabs are not allowed'],
  ['exclude: [a]\nexclude: [b]', ':2: Map keys must be unique'],
  ['exclude: [a]\n---\ninclude: [b]', ':2: a second YAML document'],
  ['include: [../other]', ':1: "../other" is not inside the root'],
  ['import_roots: [/opt/lib]', ':1: "/opt/lib" is not inside the root'],
])('%j is refused with its line', async (text, message) => {
  await expect(load(text)).rejects.toMatchObject({
    code: 'bad_config',
    message: expect.stringContaining(`.sextant.yaml${message}`),
  });
});

test('a file that would be passed over is reported', async () => {
  await expect(load('exclude: [a]', '.sextant.yml')).rejects.toThrow(/rename it to \.sextant\.yaml/);
  await expect(load('missing', '.sextant.yaml [symlink]')).rejects.toThrow(/cannot be read/);
});

test.each([
  ['dist', ['dist', 'dist/a.js', 'web/dist/.x/a.js', '.hidden/dist/a.js'], ['distant/a.js', 'dist.js', 'Dist/a.js']],
  ['dist/', ['dist/a.js', 'web/dist/b/a.js'], ['dist', 'web/dist']],
  ['/dist', ['dist/a.js'], ['web/dist/a.js']],
  ['./dist', ['dist/a.js'], ['web/dist/a.js']],
  ['src/**/*.ts', ['src/a.ts', 'src/b/c/a.ts'], ['web/src/a.ts', 'src/a.tsx']],
  ['src/**', ['src/a.ts', 'src/b/a.ts'], ['srcs/a.ts']],
  ['src\\old', ['src/old/a.ts'], ['src/older/a.ts']],
  ['*.gen.go', ['a.gen.go', 'b/.a.gen.go'], ['a.go', 'a_gen.go']],
  ['*.{js,cjs}', ['a.js', 'b/a.cjs'], ['a.mjs']],
  ['v[!0-4].py', ['v5.py'], ['v3.py']],
  ['app/(shop)/[id]', ['app/(shop)/[id]/page.tsx'], ['app/shop/[id]/page.tsx']],
  ['c++/my café', ['c++/my café/a.ts'], ['c/my café/a.ts']],
  ['.', ['a.ts', 'b/a.ts'], []],
])('the pattern %s', (pattern, matching, others) => {
  const paths = [...matching, ...others];
  const including = createFileRules({ ...DEFAULT_CONFIG, include: [pattern] });
  const excluding = createFileRules({ ...DEFAULT_CONFIG, exclude: [pattern] });
  expect(paths.filter((path) => including.isIndexed(path))).toEqual(matching);
  expect(paths.filter((path) => excluding.isIndexed(path))).toEqual(others);
});

test('exclude beats include, and ! takes a file back', () => {
  const rules = createFileRules({
    ...DEFAULT_CONFIG,
    include: ['src'],
    exclude: ['old', '!old/**/keep.ts', '!keep.ts'],
  });
  const paths = ['src/a.ts', 'src/old/a.ts', 'src/old/keep.ts', 'keep.ts'];
  expect(paths.filter((path) => rules.isIndexed(path))).toEqual(['src/a.ts', 'src/old/keep.ts']);
  const allBut = createFileRules({ ...DEFAULT_CONFIG, include: ['!old'] });
  expect(paths.filter((path) => allBut.isIndexed(path))).toEqual(['src/a.ts', 'keep.ts']);
});

test.each([
  ['vendor/x/a.go', ['vendored']],
  ['web/node_modules/x/dist/a.js', ['generated', 'vendored']],
  ['third_party/a.py', ['vendored']],
  ['api/a.pb.go', ['generated']],
  ['a_pb2.py', ['generated']],
  ['schema.generated.d.ts', ['generated']],
  ['src/build/a.ts', []],
  ['src/vendor.ts', []],
  ['extern/a.ts', ['vendored']],
  ['shop/vendor/a.ts', []],
  ['app/migrations/0001.py', ['generated']],
])('%s has the labels %j', (path, labels) => {
  const rules = createFileRules({ ...DEFAULT_CONFIG, generated: ['migrations'], vendored: ['extern', '!shop/vendor'] });
  expect(Object.entries(rules.labelsOf(path)).flatMap(([label, has]) => (has ? [label] : []))).toEqual(labels);
  expect(rules.isIndexed(path)).toBe(true);
});
