import type { Progress } from '../../app/types.js';
import { describeProgress } from '../../app/wording.js';

export interface Terminal {
  readonly isTTY?: boolean;
  readonly columns?: number;
  write(text: string): unknown;
}

// Also the wait before the first drawing, so that a quick answer shows no bar at all.
const REDRAW_MS = 100;
const BAR_WIDTH = 24;
const ERASE_LINE = '\r\u001B[K';

/** One line that redraws itself. Anywhere but on a terminal it writes nothing. */
export class ProgressBar {
  #drawnAt = performance.now();
  #isShown = false;

  constructor(private readonly terminal: Terminal) {}

  update(progress: Progress): void {
    if (!this.terminal.isTTY || process.env.TERM === 'dumb' || performance.now() - this.#drawnAt < REDRAW_MS) return;
    const filled = Math.floor((BAR_WIDTH * progress.done) / Math.max(progress.total, 1));
    const line = `[${'#'.repeat(filled).padEnd(BAR_WIDTH, '-')}] ${describeProgress(progress)}`;
    // A line that wraps cannot be erased.
    this.terminal.write(ERASE_LINE + line.slice(0, (this.terminal.columns || 80) - 1));
    this.#drawnAt = performance.now();
    this.#isShown = true;
  }

  clear(): void {
    if (this.#isShown) this.terminal.write(ERASE_LINE);
    this.#isShown = false;
  }
}
