/** The files as they were at one moment, against which a finding is new or old. With git it needs no index. */
import type { Project } from '../../indexer/derived/project.js';
import type { Finding } from '../../toolchain/checks/checker.js';
import { blobsAt, textOfBlob } from '../../workspace/git-head.js';
import { readGitState } from '../../workspace/git-state.js';
import { recordsOf, runGit } from '../../workspace/git.js';
import { comparePaths } from '../../workspace/paths.js';
import { readSource } from '../../workspace/source-text.js';

export interface ChangedText {
  readonly path: string;
  /** Undefined for a file that is absent, or is not text. */
  readonly before: string | undefined;
  readonly after: string | undefined;
}

export interface Changes {
  readonly files: readonly ChangedText[];
  /** How many more files may have changed. */
  readonly uncompared: number;
}

const MAX_FILE_BYTES = 2 * 1024 * 1024;
const MAX_KEPT_CHARACTERS = 32_000_000;
// Each costs a run of git. A change wider than this is a merge or another branch.
const MAX_COMPARED_FILES = 300;

export function textOnDisk(root: string, path: string): string | undefined {
  const source = readSource(root, path, MAX_FILE_BYTES);
  return 'text' in source ? source.text : undefined;
}

export class Baseline {
  readonly at = performance.now();
  /** What each checker found in a file at this moment, by checker and path, once that has been needed. */
  readonly findings = new Map<string, readonly Finding[]>();
  /** Where they may differ from the commit's. */
  readonly #texts = new Map<string, string | undefined>();
  /** Those that there was no room for. */
  readonly #unknown = new Set<string>();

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
    return state && new Baseline(root, state.commit, undefined, true);
  }

  /** `project` is needed only outside git. */
  static async now(root: string, project?: Project): Promise<Baseline> {
    const state = await readGitState(root);
    const listAll = state ? undefined : (): Iterable<string> => project?.view().entries.keys() ?? [];
    const baseline = new Baseline(root, state?.commit, listAll);
    let room = MAX_KEPT_CHARACTERS;
    for (const path of state?.changed ?? listAll?.() ?? []) {
      if (room < 0) baseline.#unknown.add(path);
      else room -= baseline.#texts.set(path, textOnDisk(root, path)).get(path)?.length ?? 0;
    }
    return baseline;
  }

  /** `textOf` gives the present text. */
  async changes(textOf: (path: string) => string | undefined): Promise<Changes> {
    const candidates = [...new Set([...this.#texts.keys(), ...(await this.#differingFromCommit())])].sort(comparePaths);
    const unread = candidates.filter((path) => !this.#texts.has(path) && !this.#unknown.has(path));
    const read = this.commit === undefined ? unread : unread.slice(0, MAX_COMPARED_FILES);
    const blobs = this.commit === undefined ? undefined : await blobsAt(this.root, this.commit, read);
    for (const path of read) {
      const blob = blobs?.get(path);
      this.#texts.set(path, blob && blob.size <= MAX_FILE_BYTES ? await textOfBlob(this.root, blob) : undefined);
    }
    const known = candidates.filter((path) => this.#texts.has(path));
    const files = known.map((path) => ({ path, before: this.#texts.get(path), after: textOf(path) }));
    return {
      files: files.filter(({ before, after }) => before !== after),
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
