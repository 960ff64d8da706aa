/** Scratch machines and clones for installing the package. They need the npm registry. */
import { execFile } from 'node:child_process';
import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { forDownloads } from '../support/network.js';
import { launchOf, writeProgram } from '../support/programs.js';
import { git, temporaryFolder } from '../support/txtar.js';
import { CHECKOUT, OWN_BYTECODE, scratchEnv } from '../surfaces/built.js';

// An empty npm cache has a few hundred megabytes to fetch.
export const INSTALL_MS = 300_000;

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
export function machineWithoutCompilers(variables: Record<string, string> = {}) {
  const shims = temporaryFolder();
  const marker = join(shims, 'started.txt');
  for (const name of COMPILERS)
    writeProgram(
      join(shims, name),
      `require('fs').appendFileSync(${JSON.stringify(marker)}, '${name} '); process.exit(1);`,
    );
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
    ...variables,
  };
  return {
    run: async (cwd: string, command: string, ...args: string[]) => {
      const [file, words, options] = launchOf(command, args);
      return (await promisify(execFile)(file, words, { ...options, cwd, env, maxBuffer: Infinity })).stdout;
    },
    compilersStarted: () => (existsSync(marker) ? readFileSync(marker, 'utf8') : ''),
  };
}

export function workingFiles(paths = ['.', ':!test', ':!bench']) {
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
export function freshClone(clone = workingFiles()) {
  git(clone, 'init', '-q', '-b', 'main');
  git(clone, 'add', '-A');
  git(clone, 'commit', '-q', '-m', 'Working files');
  return clone;
}

export function emptyProject() {
  const project = temporaryFolder();
  writeFileSync(join(project, 'package.json'), '{ "name": "consumer", "private": true, "type": "module" }');
  return project;
}

export type Run = ReturnType<typeof machineWithoutCompilers>['run'];
