/** A user's machine: a scratch home with its own settings, and repositories with commits and worktrees. */
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { openRepository } from '../../src/app/index.js';
import { homeAt } from '../support/platform.js';
import { git, parseArchive, temporaryFolder, writeFiles } from '../support/txtar.js';
import { OWN_BYTECODE, scratchEnv, sextant } from '../surfaces/built.js';

export function write(root: string, archive: string) {
  writeFiles(root, parseArchive(archive).files);
}

/** The file is named for the first function's initial, so that a search finds the functions alone. */
export const declaring = (...names: string[]) =>
  `-- src/${names[0][0]}.ts --\n${names.map((name) => `export function ${name}() {}\n`).join('')}`;

export function machine() {
  const home = temporaryFolder();
  const settings = { ...homeAt(home), SEXTANT_CONFIG_DIR: join(home, 'settings') };
  const env = scratchEnv({ ...settings, ...OWN_BYTECODE });
  for (const [name, value] of Object.entries(settings)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
  return {
    home,
    env,
    registry: join(home, 'settings', 'repositories.json'),
    run: (cwd: string, ...args: string[]) => sextant(cwd, args, { env }),
    repository: (folder: string, archive: string, remote?: string) => {
      const root = join(home, folder);
      mkdirSync(root, { recursive: true });
      write(root, archive);
      git(root, 'init', '-q', '-b', 'main');
      git(root, 'add', '-A');
      git(root, 'commit', '-q', '--allow-empty', '-m', 'Start');
      if (remote) git(root, 'remote', 'add', 'origin', remote);
      return root;
    },
    worktree: (root: string, folder: string, branch: string, archive = '') => {
      git(root, 'worktree', 'add', '-q', '-b', branch, join(home, folder));
      write(join(home, folder), archive);
      return join(home, folder);
    },
  };
}

export async function open(root: string) {
  const repository = await openRepository({ root, cacheFolder: false });
  onTestFinished(() => repository.close());
  /** The text of the answer, or the code and message of the refusal. */
  const ask = (tool: string, args: Record<string, unknown> = {}) =>
    repository.call(tool, args).then(
      ({ text }) => text,
      ({ code, message }) => `${code}: ${message}`,
    );
  return { repository, ask };
}
