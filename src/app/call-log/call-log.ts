/**
 * Notes the tool calls of one local server, and has them written a moment later.
 *
 * Invariant: no call waits for the log or fails by it, and nothing that writes is loaded before an answer has gone out.
 */
import { dataFolder } from '../../storage/folders.js';
import { failureOf } from '../errors.js';
import type { Answer, CallOptions } from '../types.js';
import type { CallWriter, MadeCall, RootFinder } from './writer.js';

// Long enough for the answer to leave, and for a burst of calls to share a write. A killed process loses this much.
const DELAY_MS = 250;

export class CallLog {
  /** Ends the id of each of its entries. */
  readonly tag = Math.random().toString(36).slice(2, 10).padEnd(8, '0');
  readonly dataFolder = dataFolder();
  #sequence = 0;
  #waiting: MadeCall[] = [];
  #timer: NodeJS.Timeout | undefined;
  #writer: CallWriter | undefined;
  #written: Promise<void> = Promise.resolve();
  #hasComplained = false;

  constructor(private readonly rootOf: RootFinder) {}

  async record(tool: string, args: unknown, options: CallOptions, work: () => Promise<Answer>): Promise<Answer> {
    const [at, began, sequence] = [Date.now(), performance.now(), this.#sequence++];
    const note = (ending: MadeCall['ending']): void => {
      this.#waiting.push({ tool, args, options, at, sequence, durationMs: performance.now() - began, ending });
      this.#timer ??= setTimeout(() => void this.flush(), DELAY_MS).unref();
    };
    try {
      const answer = await work();
      note({ answer });
      return answer;
    } catch (error) {
      note({ error });
      throw error;
    }
  }

  /** Resolves once the calls that have ended are written or given up on. It never rejects. */
  flush(): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const calls = this.#waiting.splice(0);
    if (calls.length > 0) this.#written = this.#written.then(() => this.#write(calls));
    return this.#written;
  }

  /** Closing a session may take all the time that there is, and ends the calls that still wait. */
  async flushAround(closing: Promise<void> | undefined): Promise<void> {
    try {
      await Promise.all([this.flush(), closing]);
    } finally {
      await this.flush();
    }
  }

  async #write(calls: readonly MadeCall[]): Promise<void> {
    try {
      this.#writer ??= new (await import('./writer.js')).CallWriter(this.dataFolder, this.tag, this.rootOf);
      await this.#writer.write(calls);
    } catch (error) {
      if (!this.#hasComplained) console.error(`sextant: calls are not logged. ${failureOf(error).message}`);
      this.#hasComplained = true;
    }
  }
}
