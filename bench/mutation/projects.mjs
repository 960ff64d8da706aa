// The pinned projects. They are other people's code, so they are fetched into the user's cache and never committed.
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { cacheFolder, digestOf, folderOf, run } from '../accuracy/corpora.mjs';
import { go } from './languages/go.mjs';
import { python } from './languages/python.mjs';
import { typescript } from './languages/typescript.mjs';

const LANGUAGES = { typescript, python, go };
const FOLDER = '.suites';
const GIT_ENV = { GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' };

export const PROJECTS = JSON.parse(readFileSync(new URL('corpora.json', import.meta.url), 'utf8'));
export const suitesFolder = join(cacheFolder, FOLDER);

/** A wheel has no tests. */
function sourceDistribution(name, pin) {
  const folder = join(suitesFolder, name);
  if (!existsSync(folder)) {
    console.error(`Fetching ${name}...`);
    const cwd = mkdtempSync(join(suitesFolder, '.tmp-'));
    try {
      const flags = ['--quiet', '--disable-pip-version-check', '--no-deps', `--no-binary=${name}`];
      run('python3', ['-m', 'pip', 'download', ...flags, pin.sdist], { cwd });
      const [archive] = readdirSync(cwd);
      mkdirSync(join(cwd, 'out'));
      run('tar', ['xzf', archive, '--strip-components=1', '-C', 'out'], { cwd });
      renameSync(join(cwd, 'out'), folder);
    } finally {
      rmSync(cwd, { recursive: true, force: true });
    }
  }
  const digest = digestOf(pin, folder);
  if (digest !== pin.digest)
    throw new Error(`${folder} has the digest ${digest}, but corpora.json pins "${pin.digest}".`);
  return folder;
}

/** A committed copy whose tests can run, so that a break is its only change. */
export function openProject(name, scratch) {
  if (!Object.hasOwn(PROJECTS, name))
    throw new Error(`No project is named "${name}"; there are ${Object.keys(PROJECTS).join(', ')}.`);
  const pin = PROJECTS[name];
  mkdirSync(suitesFolder, { recursive: true });
  const root = join(scratch, name);
  cpSync(pin.sdist ? sourceDistribution(name, pin) : folderOf({ ...pin, name: join(FOLDER, name) }), root, {
    recursive: true,
  });
  const project = { ...pin, name, root, language: LANGUAGES[pin.language] };
  const env = project.language.prepare(project);
  const git = (...args) => run('git', args, { cwd: root, env: GIT_ENV });
  git('init', '--quiet', '--initial-branch=main');
  git('add', '--all');
  git('-c', 'user.name=benchmark', '-c', 'user.email=benchmark@example.com', 'commit', '--quiet', '--message=Import');
  return { ...project, env };
}
