// The pinned corpora. They are other people's code, so they are fetched into the user's cache and never committed.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, posix, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

export const cacheFolder = resolve(process.env.SEXTANT_CORPORA || join(homedir(), '.cache', 'sextant-corpora'));

/** The folder of `corpora.json`, `truth/` and `figures.json`. */
export const DEFAULT_SUITE = dirname(fileURLToPath(import.meta.url));

/** The named corpora of a suite, or all of them. */
export function corporaOf(suite, names) {
  const table = JSON.parse(readFileSync(join(suite, 'corpora.json'), 'utf8'));
  return (names.length > 0 ? [...new Set(names)] : Object.keys(table)).map((name) => {
    if (!Object.hasOwn(table, name))
      throw new Error(`No corpus is named "${name}"; there are ${Object.keys(table).join(', ')}.`);
    const truthOf = (subject) => join(suite, 'truth', subject, `${name}.jsonl.gz`);
    const labels = join(suite, 'truth', 'labels', `${name}.jsonl`);
    return { name, ...table[name], truth: { calls: truthOf('calls'), references: truthOf('references'), labels } };
  });
}

/** Gives the program's output. Its messages go to stderr. */
export function run(command, args, { cwd, env } = {}) {
  try {
    return execFileSync(command, args, {
      cwd,
      env: { ...process.env, ...env },
      stdio: ['ignore', 'pipe', 2],
      maxBuffer: 2 ** 30,
    });
  } catch (error) {
    if (error.code === 'ENOENT') throw new Error(`This needs ${command}, which is not on the PATH.`);
    throw error;
  }
}

function download({ name, npm, pypi, go, conda, crate, maven, git, commit, unzip, root = '.', include = ['.'] }, cwd) {
  const into = join(cwd, 'package');
  const archive = (extension) => readdirSync(cwd).find((file) => file.endsWith(extension));
  if (npm) {
    run('npm', ['pack', '--loglevel=error', '--ignore-scripts', npm], { cwd });
    run('tar', ['xzf', archive('.tgz')], { cwd });
  } else if (pypi) {
    // A source distribution would run its setup script.
    const flags = [
      '--quiet',
      '--disable-pip-version-check',
      '--no-deps',
      '--only-binary=:all:',
      '--ignore-requires-python',
    ];
    run('python3', ['-m', 'pip', 'download', ...flags, pypi], { cwd });
    run('python3', ['-m', 'zipfile', '-e', archive('.whl'), into], { cwd });
  } else if (go) {
    return JSON.parse(run('go', ['mod', 'download', '-json', go], { cwd }).toString()).Dir;
  } else if (crate) {
    run('cargo', ['info', '--quiet', crate], { cwd });
    const sources = join(process.env.CARGO_HOME ?? join(homedir(), '.cargo'), 'registry', 'src');
    return readdirSync(sources)
      .map((registry) => join(sources, registry, crate.replace('@', '-')))
      .find((folder) => existsSync(folder));
  } else if (maven) {
    run('mvn', ['-q', 'dependency:copy', `-Dartifact=${maven}:jar:sources`, '-DoutputDirectory=.'], { cwd });
    run('python3', ['-m', 'zipfile', '-e', archive('.jar'), into], { cwd });
  } else if (git) {
    const clone = join(cacheFolder, '.clones', name);
    if (!existsSync(clone)) run('git', ['clone', '--quiet', '--bare', `https://github.com/${git}.git`, clone]);
    const paths = include.map((path) => posix.join(root, path));
    run('git', [
      '--git-dir',
      clone,
      'archive',
      '--prefix=package/',
      '--output',
      join(cwd, 'tree.tar'),
      commit,
      ...paths,
    ]);
    run('tar', ['xf', 'tree.tar'], { cwd });
  } else {
    run('micromamba', ['create', '-q', '-y', '--no-deps', '-p', into, '-c', 'conda-forge', conda], { cwd });
  }
  if (!unzip) return into;
  run('python3', ['-m', 'zipfile', '-e', join(into, unzip), 'unzipped'], { cwd });
  return join(cwd, 'unzipped');
}

/** `include` and `exclude` are paths under `root`; `skip_dirs` are folder names at any depth. */
function selectedFiles({ include = ['.'], exclude, skip_dirs }, root) {
  const filesAt = (path) => {
    if (exclude?.includes(path)) return [];
    if (!statSync(join(root, path)).isDirectory()) return [path];
    if (skip_dirs?.includes(posix.basename(path))) return [];
    return readdirSync(join(root, path))
      .sort()
      .flatMap((entry) => filesAt(posix.join(path, entry)));
  };
  return include.flatMap(filesAt);
}

/** Of the whole folder, so that an added file shows too. */
export function digestOf({ include = [] }, folder) {
  const others = readdirSync(folder)
    .sort()
    .filter((entry) => !include.includes(entry));
  const hash = createHash('sha256');
  for (const file of new Set(selectedFiles({ include: [...include, ...others] }, folder)))
    hash.update(`${file}\0`).update(readFileSync(join(folder, file)));
  return hash.digest('hex').slice(0, 16);
}

function checkDigest(corpus, folder, remedy) {
  const digest = digestOf(corpus, folder);
  if (digest !== corpus.digest)
    throw new Error(`${corpus.name} has the digest ${digest}, but corpora.json pins "${corpus.digest}"; ${remedy}.`);
}

function fetchInto(corpus, folder) {
  console.error(`Fetching ${corpus.name}...`);
  mkdirSync(cacheFolder, { recursive: true });
  const staging = mkdtempSync(join(cacheFolder, '.tmp-'));
  try {
    const root = join(download(corpus, staging), corpus.root ?? '.');
    const out = join(staging, 'out');
    for (const file of selectedFiles(corpus, root)) {
      mkdirSync(dirname(join(out, file)), { recursive: true });
      // A plain copy would keep the read-only modes of Go's module cache.
      writeFileSync(join(out, file), readFileSync(join(root, file)));
    }
    checkDigest(corpus, out, 'for a new corpus, pin that digest');
    if (!existsSync(folder)) renameSync(out, folder);
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
}

/** Fetches the corpus if it is absent, and checks its contents either way. */
export function folderOf(corpus) {
  const folder = join(cacheFolder, corpus.name);
  if (existsSync(folder)) checkDigest(corpus, folder, `delete ${folder} to fetch it again`);
  else fetchInto(corpus, folder);
  return folder;
}

/** Installs npm packages outside any corpus, and gives the folder that holds their `node_modules`. */
export function installed(label, packages) {
  const prefix = join(cacheFolder, '.tools', label);
  const flags = ['--ignore-scripts', '--no-audit', '--no-fund', '--prefer-offline', '--loglevel=error'];
  run('npm', ['install', '--prefix', prefix, ...flags, ...packages]);
  return prefix;
}

/** The typings that a corpus's truth was built with. */
export function typingsOf(corpus) {
  return ['@types/node@20.19.9', ...(corpus.oracle_deps ?? [])];
}

export function copyWithTypings(corpus, copy) {
  cpSync(folderOf(corpus), copy, { recursive: true });
  const modules = join(installed(`${corpus.name}-typings`, typingsOf(corpus)), 'node_modules');
  cpSync(modules, join(copy, 'node_modules'), { recursive: true });
  return copy;
}
