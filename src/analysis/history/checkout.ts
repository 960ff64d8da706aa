/** Where a root lies in its repository, and the state of that repository which its history depends on. */
import { join, resolve } from 'node:path';
import { stampOf } from '../../workspace/file-bytes.js';
import { watchHead } from '../../workspace/git-head.js';
import { GitError, streamGit } from '../../workspace/git.js';
import { pathWithin } from '../../workspace/paths.js';
import { enclosingWorktree } from '../../workspace/root.js';
import { readText } from '../../workspace/source-text.js';

const SETTINGS = [
  // A commit's id must say all there is to know of it, or what was read of it could not be kept.
  'core.useReplaceRefs=false',
  'i18n.logOutputEncoding=UTF-8',
];

export class Checkout {
  /** The root's path in the worktree, with a slash at its end unless it is empty. */
  readonly prefix: string;
  readonly #ownFolder: string;
  readonly #commonFolder: string;
  readonly #headStamp: () => string;
  readonly #stampedFiles: readonly string[];

  private constructor(
    private readonly top: string,
    root: string,
    readonly signal: AbortSignal,
  ) {
    this.prefix = top === root ? '' : `${pathWithin(top, root)}/`;
    this.#ownFolder = resolve(top, /^gitdir: (.+)/.exec(readText(top, '.git') ?? '')?.[1] ?? '.git');
    this.#commonFolder = resolve(this.#ownFolder, readText(this.#ownFolder, 'commondir')?.trim() ?? '');
    this.#headStamp = watchHead(root);
    this.#stampedFiles = [join(this.#commonFolder, 'shallow'), join(top, '.mailmap')];
  }

  static around(root: string, signal: AbortSignal): Checkout | undefined {
    const top = enclosingWorktree(root);
    return top === undefined ? undefined : new Checkout(top, root, signal);
  }

  /** Changes whenever the history may have. It starts no process. */
  stamp(): string {
    return `${this.#headStamp()} ${this.#stampedFiles.map(stampOf).join()}`;
  }

  /** True when the files alone show that HEAD has no commit yet. */
  isUnborn(): boolean {
    const branch = /^ref: (.+)/.exec(readText(this.#ownFolder, 'HEAD') ?? '')?.[1];
    if (branch === undefined) return false;
    return [branch, 'packed-refs', 'reftable'].every((place) => stampOf(join(this.#commonFolder, place)) === '');
  }

  /** The commits whose parents a shallow clone lacks. Each appears to add every file. */
  boundary(): string[] {
    return readText(this.#commonFolder, 'shallow')?.match(/\w+/g) ?? [];
  }

  mailmap(): string {
    return readText(this.top, '.mailmap') ?? '';
  }

  /** Runs git at the worktree's top. Paths are literal. */
  stream(args: readonly string[], input = ''): AsyncGenerator<string> {
    return streamGit(this.top, ['--literal-pathspecs', ...args], { signal: this.signal, input, settings: SETTINGS });
  }

  async run(args: readonly string[], input = ''): Promise<string> {
    let output = '';
    for await (const text of this.stream(args, input)) output += text;
    return output;
  }

  /** For commands that say "nothing found" by exiting with 1. */
  async ask(args: readonly string[]): Promise<string | undefined> {
    try {
      return await this.run(args);
    } catch (error) {
      if (error instanceof GitError && error.exitCode === 1) return undefined;
      throw error;
    }
  }
}
