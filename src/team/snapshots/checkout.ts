/**
 * A snapshot as a folder: a git checkout that Sextant made, and the index of it.
 *
 * Invariant: it holds no link, no hook and no configuration from the repository, so nothing in it can lead outside or run.
 */
import { existsSync, readFileSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { FileSelection } from '../../workspace/config.js';
import { runOwnGit, type OwnGitOptions } from '../../workspace/git.js';

const SETTINGS = `[core]
\tsymlinks = false
\tautocrlf = false
\tlongpaths = true
\tprotectHFS = true
\tprotectNTFS = true
[fetch]
\tunpackLimit = 1
[gc]
\tauto = 0
[maintenance]
\tauto = false
`;
const BRANCH = 'synced';
/** In the index's folder. It travels with the snapshot, since a repository's settings change before its next sync ends. */
export const SELECTION_FILE = 'selection.json';

export class Checkout {
  /** The files. Answers call a repository by its root's name, so that is the repository's. */
  readonly root: string;
  readonly gitFolder: string;
  readonly indexFolder: string;

  constructor(
    readonly folder: string,
    name: string,
  ) {
    this.root = join(folder, 'tree', name.replace(/^.*\//, '').replace(/^\.|[^\w.-]/g, '_') || '_');
    this.gitFolder = join(this.root, '.git');
    this.indexFolder = join(folder, 'index');
  }

  git(args: readonly string[], options: OwnGitOptions): Promise<string> {
    return runOwnGit(this.root, args, options);
  }

  /** With no commit yet. */
  async create(signal: AbortSignal): Promise<void> {
    await Promise.all([this.root, this.indexFolder].map((each) => mkdir(each, { recursive: true, mode: 0o700 })));
    await this.git(['init', '--quiet', '--template=', `--initial-branch=${BRANCH}`], { signal });
    await writeFile(join(this.gitFolder, 'config'), SETTINGS, { flag: 'a' });
  }

  /** The patterns that it is indexed under, beside the repository's own. */
  selection(): FileSelection | undefined {
    const file = join(this.indexFolder, SELECTION_FILE);
    return existsSync(file) ? (JSON.parse(readFileSync(file, 'utf8')) as FileSelection) : undefined;
  }

  select(selection: FileSelection): Promise<void> {
    return writeFile(join(this.indexFolder, SELECTION_FILE), JSON.stringify(selection));
  }

  async checkOut(commit: string, signal: AbortSignal): Promise<void> {
    await this.git(['read-tree', '-u', '--reset', commit], { signal });
    await this.git(['update-ref', `refs/heads/${BRANCH}`, commit], { signal });
  }
}
