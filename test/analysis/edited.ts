import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { openProject } from '../support/ask.js';
import { git } from '../support/txtar.js';

/** A committed project, and ways to change it. Each change refreshes the index. */
export async function committedProject(archive: string, { useGit = true } = {}) {
  const project = await openProject(archive, { useGit });
  const at = (path: string) => join(project.root, path);
  const commit = () => {
    git(project.root, 'add', '-A');
    git(project.root, 'commit', '-qm', 'Save');
  };
  if (useGit) commit();
  return {
    ...project,
    commit,
    replace: (path: string, before: string, after: string, encoding: BufferEncoding = 'utf8') => {
      const text = readFileSync(at(path), encoding);
      if (!text.includes(before)) throw new Error(`${path} has no ${before}`);
      writeFileSync(at(path), text.replace(before, after), encoding);
      return project.refresh();
    },
    move: (from: string, to: string) => {
      mkdirSync(dirname(at(to)), { recursive: true });
      renameSync(at(from), at(to));
      return project.refresh();
    },
    remove: (path: string) => {
      rmSync(at(path));
      return project.refresh();
    },
  };
}
