/** Gives each new commit its point of the trend, in a server, once a repository has been asked for one. */
import { watchHead } from '../workspace/git-head.js';
import type { ToolContext } from '../toolkit/tool.js';
import { logStackIfDebugging } from './errors.js';

// Measuring takes the processor for a moment, so it waits until the questions have paused.
const QUIET_MS = 10_000;
const LIMIT_MS = 60_000;

export class TrendRecorder {
  readonly #currentHead: () => string;
  #head: string;
  #timer: NodeJS.Timeout | undefined;

  constructor(
    root: string,
    private readonly inspect: (work: (context: ToolContext) => Promise<void>) => Promise<void>,
    private readonly quietMs = QUIET_MS,
  ) {
    this.#currentHead = watchHead(root);
    this.#head = this.#currentHead();
  }

  /** Call it at each question. */
  notice(): void {
    if (this.#timer) this.#timer.refresh();
    else this.#timer = setTimeout(() => void this.#record().catch(logStackIfDebugging), this.quietMs).unref();
  }

  close(): void {
    clearTimeout(this.#timer);
  }

  async #record(): Promise<void> {
    const head = this.#currentHead();
    if (head === this.#head) return;
    this.#head = head;
    const { hasTrend, trendOf } = await import('../analysis/health/trend.js');
    await this.inspect(async ({ project, snapshot }) => {
      if (await hasTrend(project)) await trendOf(project, snapshot, { backfill: 0, limitMs: LIMIT_MS }, () => {});
    });
  }
}
