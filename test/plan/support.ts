/** Runs the very commands that `verify_plan` prints. Each test of a project logs its own mark when it runs. */
import { execFile, execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { openProject } from '../support/ask.js';
import { IS_WINDOWS, makeLink } from '../support/platform.js';
import { launchOf, shell } from '../support/programs.js';
import { git, temporaryFolder } from '../support/txtar.js';

export interface Step {
  kind: string;
  command: string;
  reach?: number;
}

/** A test that needs an outside program skips without it, except in CI. */
export function canRun(program: string, ...args: string[]) {
  const [file, words, options] = launchOf(program, args);
  const isInstalled = spawnSync(file, words, options).status === 0;
  if (!isInstalled) console.warn(`${program} is not installed, so its planned commands are not run. They fail in CI.`);
  return isInstalled || process.env.CI === 'true';
}

/** In a virtual environment. */
export const PYTHON = IS_WINDOWS ? 'Scripts/python.exe' : 'bin/python';
/** As plans name the one on the PATH. */
export const SYSTEM_PYTHON = IS_WINDOWS ? 'python' : 'python3';
const PYTHON_PACKAGES = ['pytest==8.3.5', 'django==4.2.20'];

/** A virtual environment with pytest and Django, which is made once and kept in the user's cache. */
export function pythonEnvironment() {
  const cache = resolve(process.env.SEXTANT_CORPORA || join(homedir(), '.cache', 'sextant-corpora'), '.environments');
  const folder = join(cache, PYTHON_PACKAGES.join('_'));
  if (existsSync(join(folder, PYTHON))) return folder;
  mkdirSync(cache, { recursive: true });
  const draft = mkdtempSync(join(cache, 'draft-'));
  try {
    execFileSync(SYSTEM_PYTHON, ['-m', 'venv', draft]);
    const flags = ['--quiet', '--disable-pip-version-check', '--only-binary=:all:'];
    execFileSync(join(draft, PYTHON), ['-m', 'pip', 'install', ...flags, ...PYTHON_PACKAGES]);
    rmSync(folder, { recursive: true, force: true });
    renameSync(draft, folder);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
  return folder;
}

export const NODE_MODULES = resolve(import.meta.dirname, '../../node_modules');

/** A committed project. `links` are put in its root, where git ignores them. */
export async function openPlanned(archive: string, links: Record<string, string> = {}) {
  const ignored = [...Object.keys(links), '__pycache__', '.pytest_cache'].join('\n');
  const project = await openProject(`${archive}\n-- .gitignore --\n${ignored}\n`, { useGit: true });
  const { root } = project;
  git(root, 'commit', '-qm', 'Start');
  for (const [name, target] of Object.entries(links)) makeLink(target, join(root, name));
  const log = join(temporaryFolder(), 'marks');

  /** Makes the only edit, and gives the plan for it. */
  async function planFor(path: string, from: string, to: string, args = {}) {
    git(root, 'checkout', '-q', '.');
    const text = readFileSync(join(root, path), 'utf8');
    if (!text.includes(from)) throw new Error(`${path} does not have ${from}`);
    writeFileSync(
      join(root, path),
      text.replace(from, () => to),
    );
    await project.refresh();
    return project.data('verify_plan', args);
  }

  /** Runs the steps in one shell, where each must pass, and gives the marks that they left. */
  async function run(steps: Step[]) {
    writeFileSync(log, '');
    const inherited = Object.entries(process.env).filter(([name]) => !/^(?:VITEST|NODE_|npm_|GIT_)/.test(name));
    const env = { ...Object.fromEntries(inherited), MARKS: log, npm_config_update_notifier: 'false' };
    const script = ['set -e', ...steps.map(({ command }) => command)].join('\n');
    await promisify(execFile)(shell(), ['-c', script], { cwd: root, env }).catch((error) => {
      throw new Error(`${script}\n${error.stdout}\n${error.stderr}`);
    });
    return readFileSync(log, 'utf8').split('\n').filter(Boolean).sort();
  }

  return { ...project, planFor, run };
}

export function commandsOf({ steps }: { steps?: Step[] }) {
  return steps!.map(({ command }) => command);
}
