/** Installs the package the ways users do. These tests need the npm registry. */
import { execFile } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { expect, test, vi } from 'vitest';
import { forDownloads } from '../support/network.js';
import { git, temporaryFolder, unpack } from '../support/txtar.js';
import { CHECKOUT, largeRepository, OWN_BYTECODE, scratchEnv, SHOP } from '../surfaces/built.js';

// An empty npm cache has a few hundred megabytes to fetch.
vi.setConfig({ testTimeout: 300_000 });

const COMPILERS = [
  'cc',
  'c++',
  'gcc',
  'g++',
  'clang',
  'clang++',
  'make',
  'cmake',
  'cargo',
  'rustc',
  'python3',
  'python',
];

/** A machine where native packages are told to compile, and every compiler fails and leaves its name in a file. */
function machineWithoutCompilers() {
  const shims = temporaryFolder();
  const marker = join(shims, 'started.txt');
  for (const name of COMPILERS)
    writeFileSync(join(shims, name), `#!/bin/sh\necho ${name} >> '${marker}'\nexit 1\n`, { mode: 0o755 });
  // What `npm test` adds would let the install use the checkout's own tools.
  const path = process.env.PATH!.split(delimiter).filter((folder) => !folder.includes('node_modules'));
  const inherited = Object.entries(scratchEnv({ ...forDownloads(), ...OWN_BYTECODE })).filter(
    ([name]) => !/^npm_(?:config_local_prefix|config_install_links|package_|lifecycle_)/.test(name),
  );
  const env = {
    ...Object.fromEntries(inherited),
    PATH: [shims, ...path].join(delimiter),
    npm_config_build_from_source: 'true',
    npm_config_prefer_offline: 'true',
    npm_config_audit: 'false',
  };
  return {
    run: async (cwd: string, command: string, ...args: string[]) =>
      (await promisify(execFile)(command, args, { cwd, env, maxBuffer: Infinity })).stdout,
    compilersStarted: () => (existsSync(marker) ? readFileSync(marker, 'utf8') : ''),
  };
}

function workingFiles(paths = ['.', ':!test', ':!bench']) {
  const clone = temporaryFolder();
  for (const file of git(
    CHECKOUT,
    'ls-files',
    '-z',
    '--cached',
    '--others',
    '--exclude-standard',
    '--',
    ...paths,
  ).split('\0'))
    if (file !== '' && existsSync(join(CHECKOUT, file))) cpSync(join(CHECKOUT, file), join(clone, file));
  return clone;
}

/** A repository of the working files, without node_modules or dist. */
function freshClone(clone = workingFiles()) {
  git(clone, 'init', '-q', '-b', 'main');
  git(clone, 'add', '-A');
  git(clone, 'commit', '-q', '-m', 'Working files');
  return clone;
}

// Like the real build, it fails unless the development dependencies were installed beside it.
const SMALL_BUILD = `
import { mkdirSync, writeFileSync } from 'node:fs';
import 'smol-toml';
import { hashOfBuildInputs, STAMP_FILE } from './project.mjs';
mkdirSync('dist', { recursive: true });
for (const name of ['cli.js', 'cli.cjs']) writeFileSync('dist/' + name, '#!/usr/bin/env node\\nconsole.log("built", process.argv[2]);');
writeFileSync('dist/' + STAMP_FILE, hashOfBuildInputs());
`;

/** For a test of how npm prepares the package. The real build and its hundreds of packages have their own test. */
async function cloneWithSmallBuild(run: ReturnType<typeof machineWithoutCompilers>['run']) {
  const clone = workingFiles([
    'scripts',
    'package*.json',
    '.npmrc',
    '.gitignore',
    'tsconfig.json',
    'src/app/index.ts',
    'dashboard/index.html',
  ]);
  const manifest = JSON.parse(readFileSync(join(clone, 'package.json'), 'utf8'));
  const kept = ['smol-toml', 'node-gyp-build'].map((name) => [name, manifest.devDependencies[name]]);
  writeFileSync(
    join(clone, 'package.json'),
    JSON.stringify({ ...manifest, dependencies: {}, devDependencies: Object.fromEntries(kept) }),
  );
  writeFileSync(join(clone, 'scripts', 'build.mjs'), SMALL_BUILD);
  await run(clone, 'npm', 'install', '--package-lock-only', '--ignore-scripts');
  return freshClone(clone);
}

function emptyProject() {
  const project = temporaryFolder();
  writeFileSync(join(project, 'package.json'), '{ "name": "consumer", "private": true, "type": "module" }');
  return project;
}

const CONSUMER = `
import { InputError, listTools, openRepository, type GraphRecord } from 'sextant';

export async function ask(root: string) {
  const repository = await openRepository({ root, cacheFolder: false });
  const files: number = (await repository.index()).files;
  const records: GraphRecord[] = [...(await repository.export())];
  const { text } = await repository.call('read_symbol', { symbol: 'encodeItem' });
  const refused = await repository.call('nothing').catch((error: unknown) => error instanceof InputError && error.code);
  // @ts-expect-error The types are real, so a wrong format is refused.
  const wrong = () => repository.call('search', {}, { format: 'xml' });
  await repository.close();
  const calls = records.flatMap((record) => (record.type === 'edge' && record.kind === 'calls' ? record.target_name : []));
  return { files, calls, text, refused, tools: listTools().map(({ name }) => name) };
}
`;

test('the stand-in compilers notice a package that compiles', async () => {
  const { run, compilersStarted } = machineWithoutCompilers();
  const project = emptyProject();
  writeFileSync(join(project, 'binding.gyp'), '{ "targets": [] }');
  await expect(run(project, 'npm', 'install')).rejects.toThrow('gyp');
  expect(compilersStarted()).not.toBe('');
});

test('a fresh clone installs and builds when it is started or packed, and only what is out of date', async () => {
  const { run } = machineWithoutCompilers();
  const clone = await cloneWithSmallBuild(run);
  expect(await run(clone, 'npm', 'start')).toContain('built context');
  expect(git(clone, 'status', '--porcelain')).toBe('');

  const builtAt = () => statSync(join(clone, 'dist', 'cli.js')).mtimeMs;
  const first = builtAt();
  await run(clone, process.execPath, 'scripts/setup.mjs');
  expect(builtAt(), 'nothing changed, so nothing is built').toBe(first);
  writeFileSync(join(clone, 'src', 'app', 'added.ts'), 'export {};');
  expect(await run(clone, 'npm', 'pack', '--dry-run', '--json')).toContain('dist/cli.cjs');
  expect(builtAt(), 'packing builds what changed').toBeGreaterThan(first);
});

// npm installs the development dependencies in a clone, builds, packs a tarball and installs that.
test('from a git URL it builds with no compiler, and works as a command and as a library', async () => {
  const { run, compilersStarted } = machineWithoutCompilers();
  const project = emptyProject();
  await run(project, 'npm', 'install', `git+${pathToFileURL(freshClone()).href}`);
  expect(compilersStarted()).toBe('');

  const installed = readdirSync(join(project, 'node_modules'), { recursive: true, withFileTypes: true });
  const sizes = installed
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => statSync(join(parentPath, name)).size);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(150e6);

  const bin = join(project, 'node_modules', '.bin', 'sextant');
  expect(await run(largeRepository(80), bin, 'callers', 'step7')).toContain('return step7(a)');
  const others = unpack(`
-- a.py --
def snake(): pass
def caller(): snake()
-- b.go --
package b
func gopher() {}
func caller() { gopher() }
-- c.cs --
class C { void Sharp() {} void Caller() { Sharp(); } }
`);
  expect(await run(others, bin, 'callers', 'Sharp')).toContain('void Caller() { Sharp(); }');
  expect(await run(others, bin, 'callers', 'snake')).toContain('def caller(): snake()');
  expect(await run(others, bin, 'callers', 'gopher')).toContain('func caller() { gopher() }');
  const found = await run(others, bin, 'call', 'grep', '{"pattern":"snake","file_pattern":"*.py"}', '--json');
  expect(JSON.parse(found)).toMatchObject({ engine: 'ripgrep', totals: { matches: 2 } });

  expect(readFileSync((await run(others, bin, 'map')).trim(), 'utf8')).toContain('"gopher"');
  expect(existsSync(join(project, 'node_modules/sextant/dist/dashboard/index.html'))).toBe(true);

  const notices = readFileSync(join(project, 'node_modules/sextant/dist/THIRD-PARTY-NOTICES.txt'), 'utf8');
  for (const name of [
    'commander',
    'zod',
    '@modelcontextprotocol/server',
    'tree-sitter-go',
    'tree-sitter-python',
    'cytoscape',
    'react',
  ])
    expect(notices).toContain(`\n${name} `);

  mkdirSync(join(project, 'src'));
  writeFileSync(join(project, 'src', 'ask.ts'), CONSUMER);
  const compilerOptions = { strict: true, module: 'NodeNext', target: 'ES2022', types: [], skipLibCheck: false };
  writeFileSync(join(project, 'tsconfig.json'), JSON.stringify({ compilerOptions, include: ['src'] }));
  expect(await run(project, join(CHECKOUT, 'node_modules', '.bin', 'tsc'))).toBe('');
  const script = "import { ask } from './src/ask.js'; console.log(JSON.stringify(await ask(process.argv[1])));";
  expect(JSON.parse(await run(project, process.execPath, '--input-type=module', '-e', script, unpack(SHOP)))).toEqual({
    files: 2,
    calls: ['save', 'encodeItem'],
    text: expect.stringContaining('return item.trim();'),
    refused: 'unknown_tool',
    tools: expect.arrayContaining(['search', 'find_path']),
  });
});

test('a global install from a git URL works with --install-links, and says so without', async () => {
  const { run, compilersStarted } = machineWithoutCompilers();
  const prefix = temporaryFolder();
  const args = ['install', '--global', '--prefix', prefix, `git+${pathToFileURL(await cloneWithSmallBuild(run)).href}`];
  await expect(run(prefix, 'npm', ...args)).rejects.toThrow('run it again with --install-links');
  // npm advises this flag for global installs, and refuses it in the install that the package's setup starts.
  await run(prefix, 'npm', ...args, '--install-links', `--allow-scripts=${args.at(-1)}`);
  expect(compilersStarted()).toBe('');
  expect(await run(prefix, join(prefix, 'bin', 'sextant'), 'index')).toContain('built index');
});
