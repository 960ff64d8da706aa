import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { changeOf } from '../../src/analysis/change/change.js';
import type { Change, ChangeRequest } from '../../src/analysis/change/model.js';
import { openProject } from '../support/ask.js';
import { git as gitIn } from '../support/txtar.js';

/** A project whose files are committed on `main`. */
export async function openRepository(archive: string) {
  const project = await openProject(archive, { useGit: true });
  const git = (...args: string[]) => gitIn(project.root, ...args);
  const commit = (message = 'Edit') => {
    git('add', '-A');
    git('commit', '-q', '--allow-empty', '-m', message);
  };
  commit('Start');
  await project.refresh();
  return {
    ...project,
    git,
    commit,
    /** Null removes a file. */
    write: async (files: Record<string, string | Uint8Array | null>) => {
      for (const [path, content] of Object.entries(files)) {
        const file = join(project.root, path);
        mkdirSync(dirname(file), { recursive: true });
        if (content === null) rmSync(file);
        else writeFileSync(file, content);
      }
      await project.refresh();
    },
    async change(request: ChangeRequest = {}) {
      await project.refresh();
      return changeOf(project.project, project.snapshot(), request);
    },
  };
}

export function filesOf({ files }: Change) {
  return files.map(({ status, path, oldPath }) => `${status} ${oldPath ? `${oldPath} -> ` : ''}${path}`);
}

export function symbolsOf({ symbols }: Change) {
  return symbols.map(
    ({ status, before, after, isSignatureChanged }) =>
      `${isSignatureChanged ? 'signature' : status} ${(after ?? before)!.id}`,
  );
}
