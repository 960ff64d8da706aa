import { setTimeout as delay } from 'node:timers/promises';
import type { Progress } from '../../app/types.js';
import { describeProgress } from '../../app/wording.js';
import { isObject } from '../../workspace/strings/json.js';
import type { McpRequest } from './request.js';

// Also the wait before the first notification, so that a call on a fresh index sends none.
const INTERVAL_MS = 150;
// A client that reads a notification and the result in one chunk handles the result first, then reports an error.
const GAP_MS = 20;
const TOTAL = 100;
// The part of the scale that each phase fills, roughly its share of a first index.
const SPANS: Record<Progress['phase'], readonly [number, number]> = {
  scanning: [0, 1],
  parsing: [1, 60],
  linking: [60, 90],
  reading: [90, 95],
  history: [95, 99],
  typing: [99, 100],
  embedding: [99, 100],
};

/** Turns the indexer's progress into notifications, if the caller asked for them. */
export class ProgressNotifier {
  #dueAt = performance.now() + INTERVAL_MS;
  #sent = 0;
  #quiet: Promise<void> | undefined;

  constructor(private readonly request: McpRequest) {}

  update(current: Progress): void {
    const { _meta: meta } = this.request.params;
    const progressToken = isObject(meta) ? meta.progressToken : undefined;
    if (progressToken === undefined || performance.now() < this.#dueAt) return;
    const [start, end] = SPANS[current.phase];
    const measured = start + ((end - start) * current.done) / Math.max(current.total, 1);
    // The protocol needs a value that rises, even when a second refresh starts the phases again.
    this.#sent = Math.max(measured, this.#sent + (TOTAL - this.#sent) / 1000);
    this.#dueAt = performance.now() + INTERVAL_MS;
    const params = { progressToken, progress: this.#sent, total: TOTAL, message: describeProgress(current) };
    // It fails only when the client has gone, which ends the call anyway.
    this.#quiet = this.request.notify('notifications/progress', params).then(
      () => delay(GAP_MS),
      () => {},
    );
  }

  /** Resolves when the result may follow. */
  async finish(): Promise<void> {
    await this.#quiet;
  }
}
