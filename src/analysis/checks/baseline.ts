/** The files as they were at one moment, against which a finding is new or old. With git it needs no index. */
import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { Project } from '../../indexer/derived/project.js';
import type { Finding } from '../../toolchain/checks/checker.js';
import { blobsAt, textOfBlob } from '../../workspace/git-head.js';
import { readGitState, type GitState } from '../../workspace/git-state.js';
import { recordsOf, runGit } from '../../workspace/git.js';
import { comparePaths, pathWithin } from '../../workspace/paths.js';
import { realPathOf } from '../../workspace/repositories/git-folder.js';
import { readSource, readText } from '../../workspace/source-text.js';

export interface ChangedText {
  readonly path: string;
  /** Undefined for a file that is absent, or is not text. */
  readonly before: string | undefined;
  readonly after: string | undefined;
}

export interface Changes {
  readonly files: readonly ChangedText[];
  /** Those that have changed, and are too large, minified or not text. */
  readonly unreadable: readonly string[];
  /** How many more files may have changed. */
  readonly uncompared: number;
}

const MAX_FILE_BYTES = 2 * 1024 * 1024;
const MAX_KEPT_CHARACTERS = 32_000_000;
// Each costs a run of git. A change wider than this is a merge or another branch.
const MAX_COMPARED_FILES = 300;
// Each costs a run of git after every edit.
const MAX_NESTED_REPOSITORIES = 16;

export function textOnDisk(root: string, path: string): string | undefined {
  const source = readSource(root, path, MAX_FILE_BYTES);
  return 'text' in source ? source.text : undefined;
}

/** Undefined for what is not a file. */
function stampOnDisk(root: string, path: string): string | undefined {
  try {
    const stats = statSync(join(root, path));
    return stats.isFile() ? `${stats.size} ${stats.mtimeMs}` : undefined;
  } catch {
    return undefined;
  }
}

/** Git says nothing of the files in a submodule, or in a repository that was cloned into the worktree. */
function nestedRepositoriesIn(root: string, { changed }: GitState): string[] {
  const declared = readText(root, '.gitmodules')?.match(/(?<=^[ \t]*path[ \t]*=).+/gm) ?? [];
  return [...new Set([...declared.map((path) => path.trim().replace(/^"(.*)"$/, '$1')), ...changed])]
    .filter((path) => pathWithin(root, realPathOf(join(root, path, '.git')) ?? root) === `${path}/.git`)
    .slice(0, MAX_NESTED_REPOSITORIES);
}

export class Baseline {
  readonly at = performance.now();
  /** What each checker found in a file at this moment, by checker and path, once that has been needed. */
  readonly findings = new Map<string, readonly Finding[]>();
  /** Where they may differ from the commit's. */
  readonly #texts = new Map<string, string | undefined>();
  /** Those that there was no room for. */
  readonly #unknown = new Set<string>();
  /** Of those that differed from the commit's and could not be read. */
  readonly #stamps = new Map<string, string | undefined>();
  /** By folder. */
  readonly #nested = new Map<string, Baseline>();

  private constructor(
    private readonly root: string,
    private readonly commit: string | undefined,
    /** Only where git cannot say what has changed. */
    private readonly listAll: (() => Iterable<string>) | undefined,
    readonly isOfCommit = false,
  ) {}

  /** Undefined outside git. */
  static async atHead(root: string): Promise<Baseline | undefined> {
    const state = await readGitState(root);
    if (!state) return undefined;
    const baseline = new Baseline(root, state.commit, undefined, true);
    await baseline.#nest(state, (folder) => Baseline.atHead(folder));
    return baseline;
  }

  /** `project` is needed only outside git. */
  static async now(root: string, project?: Project): Promise<Baseline> {
    const state = await readGitState(root);
    const listAll = state ? undefined : (): Iterable<string> => project?.view().entries.keys() ?? [];
    const baseline = new Baseline(root, state?.commit, listAll);
    let room = MAX_KEPT_CHARACTERS;
    for (const path of state?.changed ?? listAll?.() ?? []) {
      const text = room < 0 ? undefined : textOnDisk(root, path);
      if (room < 0) baseline.#unknown.add(path);
      else baseline.#texts.set(path, text);
      if (text === undefined) baseline.#stamps.set(path, stampOnDisk(root, path));
      else room -= text.length;
    }
    if (state) await baseline.#nest(state, (folder) => Baseline.now(folder));
    return baseline;
  }

  /** `textOf` gives the present text. */
  async changes(textOf: (path: string) => string | undefined): Promise<Changes> {
    const nested = [...this.#nested]
      .filter(([, { root }]) => realPathOf(join(root, '.git')) !== undefined)
      .map(async ([folder, baseline]): Promise<Changes> => {
        const within = (path: string): string => `${folder}/${path}`;
        const { files, unreadable, uncompared } = await baseline.changes((path) => textOf(within(path)));
        return {
          files: files.map((file) => ({ ...file, path: within(file.path) })),
          unreadable: unreadable.map(within),
          uncompared,
        };
      });
    const all = await Promise.all([this.#ownChanges(textOf), ...nested]);
    return {
      files: all.flatMap(({ files }) => files),
      unreadable: all.flatMap(({ unreadable }) => unreadable),
      uncompared: all.reduce((sum, { uncompared }) => sum + uncompared, 0),
    };
  }

  /**
   * For when git has brought in other commits, whose findings are not the agent's. Only the uncommitted files and
   * `own` still count from this baseline.
   */
  async followingHead(own: Iterable<string>): Promise<Baseline> {
    const state = await readGitState(this.root);
    if (!state || state.commit === this.commit) return this;
    const next = new Baseline(this.root, state.commit, undefined, this.isOfCommit);
    const isNested = (path: string): boolean =>
      [...this.#nested.keys()].some((folder) => path.startsWith(`${folder}/`));
    const kept = [...new Set([...own, ...state.changed])].filter((path) => !isNested(path));
    await this.#readFromCommit(kept);
    for (const path of kept) {
      if (this.#texts.has(path)) next.#texts.set(path, this.#texts.get(path));
      else next.#unknown.add(path);
      if (this.#stamps.has(path)) next.#stamps.set(path, this.#stamps.get(path));
    }
    for (const [folder, baseline] of this.#nested) next.#nested.set(folder, await baseline.followingHead([]));
    return next;
  }

  async #nest(state: GitState, take: (root: string) => Promise<Baseline | undefined>): Promise<void> {
    const folders = nestedRepositoriesIn(this.root, state);
    const baselines = await Promise.all(folders.map((folder) => take(join(this.root, folder))));
    for (const [at, folder] of folders.entries()) if (baselines[at]) this.#nested.set(folder, baselines[at]);
  }

  async #readFromCommit(paths: readonly string[]): Promise<void> {
    const unread = paths.filter((path) => !this.#texts.has(path) && !this.#unknown.has(path));
    const read = this.commit === undefined ? unread : unread.slice(0, MAX_COMPARED_FILES);
    const blobs = this.commit === undefined ? undefined : await blobsAt(this.root, this.commit, read);
    for (const path of read) {
      const blob = blobs?.get(path);
      this.#texts.set(path, blob && blob.size <= MAX_FILE_BYTES ? await textOfBlob(this.root, blob) : undefined);
    }
  }

  async #ownChanges(textOf: (path: string) => string | undefined): Promise<Changes> {
    const differing = new Set(await this.#differingFromCommit());
    const candidates = [...new Set([...this.#texts.keys(), ...differing])].sort(comparePaths);
    await this.#readFromCommit(candidates);
    const known = candidates.filter((path) => this.#texts.has(path));
    const texts = known.map((path) => ({ path, before: this.#texts.get(path), after: textOf(path) }));
    const isRewritten = (path: string): boolean => {
      const stamp = stampOnDisk(this.root, path);
      return stamp !== undefined && (this.#stamps.has(path) ? this.#stamps.get(path) !== stamp : differing.has(path));
    };
    const files = texts.filter(({ before, after }) => before !== after);
    return {
      files,
      unreadable: texts.flatMap(({ path, before, after }) =>
        (before ?? after) === undefined && isRewritten(path) ? path : [],
      ),
      uncompared: candidates.length - known.length,
    };
  }

  async #differingFromCommit(): Promise<string[]> {
    if (this.listAll) return [...this.listAll()];
    const state = await readGitState(this.root);
    if (!state) throw new Error('git cannot say which files have changed');
    if (state.commit === undefined || state.commit === this.commit) return [...state.changed];
    const listing =
      this.commit === undefined
        ? ['ls-tree', '-r', '-z', '--name-only', state.commit]
        : ['diff-tree', '-r', '-z', '--name-only', '--no-renames', '--relative', this.commit, state.commit];
    return [...state.changed, ...recordsOf(await runGit(this.root, listing))];
  }
}
