/** Keeps the compiler tier going behind a server's answers. */
import type { FileSet } from '../../graph/file-set.js';
import { messageOfError } from '../../workspace/system-error.js';
import type { CompilerTier } from './compiler-tier.js';
import type { TierProblem } from './reports.js';

// Edits come in bursts, and each run loads a whole program.
const QUIET_MS = 1500;

export class BackgroundTyping {
  /** What holds the tier back. A failure stands until a later run has typed something. */
  problems: readonly TierProblem[] = [];

  #seen: FileSet | undefined;
  #timer: NodeJS.Timeout | undefined;
  #isRunning = false;
  #isStopped = false;

  constructor(
    private readonly tier: CompilerTier,
    private readonly onProblem: (problem: TierProblem) => void,
  ) {}

  /** Takes note of a refresh, and returns at once. */
  notice(files: FileSet): void {
    const isNew = files !== this.#seen;
    // The user may have trusted the workspace or installed a compiler since.
    const mayHaveCleared = this.#timer === undefined && this.problems.some(({ state }) => state === 'unavailable');
    const wait = this.#seen ? QUIET_MS : 0;
    this.#seen = files;
    if (!this.#isRunning && (isNew || mayHaveCleared)) this.#schedule(wait);
  }

  stop(): void {
    this.#isStopped = true;
    clearTimeout(this.#timer);
  }

  #schedule(wait: number): void {
    clearTimeout(this.#timer);
    if (!this.#isStopped) this.#timer = setTimeout(() => void this.#run(), wait).unref();
  }

  async #run(): Promise<void> {
    const files = this.#seen;
    this.#timer = undefined;
    if (!files || this.tier.pendingIn(files).length === 0) return;
    this.#isRunning = true;
    try {
      const { problems, checked } = await this.tier.catchUp();
      const standing = checked > 0 ? [] : this.problems.filter(({ state }) => state === 'failed');
      this.#report([...standing, ...problems]);
    } catch (error) {
      this.#report([{ state: 'failed', message: messageOfError(error) }]);
    }
    this.#isRunning = false;
    if (this.#seen !== files) this.#schedule(QUIET_MS);
  }

  #report(problems: readonly TierProblem[]): void {
    if (this.#isStopped) return;
    const known = new Set(this.problems.map(({ message }) => message));
    this.problems = [...new Map(problems.map((problem) => [problem.message, problem])).values()];
    for (const problem of this.problems) if (!known.has(problem.message)) this.onProblem(problem);
  }
}
