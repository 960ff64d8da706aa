/** How npm prepares the package, in each way that users install it. */
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test, vi } from 'vitest';
import { IS_WINDOWS, needs } from '../support/platform.js';
import { git, temporaryFolder } from '../support/txtar.js';
import { emptyProject, freshClone, INSTALL_MS, machineWithoutCompilers, workingFiles, type Run } from './support.js';

vi.setConfig({ testTimeout: INSTALL_MS });

// Like the real build, it fails unless the development dependencies were installed beside it.
const SMALL_BUILD = `
import { mkdirSync, writeFileSync } from 'node:fs';
import 'smol-toml';
import { hashOfBuildInputs, STAMP_FILE } from './project.mjs';
mkdirSync('dist', { recursive: true });
for (const name of ['cli.js', 'cli.cjs']) writeFileSync('dist/' + name, '#!/usr/bin/env node\\nconsole.log("built", process.argv[2]);');
writeFileSync('dist/' + STAMP_FILE, hashOfBuildInputs());
`;

/** The real build and its hundreds of packages are left to installed.test.ts. */
async function cloneWithSmallBuild(run: Run) {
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

test('the stand-in compilers notice a package that compiles', async () => {
  // Only then does node-gyp take a stand-in for Python.
  needs('scripts that start without a shell');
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

test('a global install from a git URL works with --install-links, and says so without', async () => {
  const { run, compilersStarted } = machineWithoutCompilers();
  const prefix = temporaryFolder();
  const args = ['install', '--global', '--prefix', prefix, `git+${pathToFileURL(await cloneWithSmallBuild(run)).href}`];
  await expect(run(prefix, 'npm', ...args)).rejects.toThrow('run it again with --install-links');
  // npm advises this flag for global installs, and refuses it in the install that the package's setup starts.
  await run(prefix, 'npm', ...args, '--install-links', `--allow-scripts=${args.at(-1)}`);
  expect(compilersStarted()).toBe('');
  expect(await run(prefix, join(prefix, IS_WINDOWS ? '' : 'bin', 'sextant'), 'index')).toContain('built index');
});
