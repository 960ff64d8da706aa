/** How long each checker has taken, and what has gone wrong, in this process. */
import { withoutSecrets } from '../documents/secrets.js';

export interface Degradation {
  readonly name: string;
  readonly what: string;
  readonly count: number;
  readonly latestAt: string;
}

const MAX_TIMES = 200;
const MAX_DEGRADATIONS = 50;

export class Health {
  readonly #times = new Map<string, number[]>();
  readonly #degradations = new Map<string, Degradation>();

  /** The latest first. */
  get degradations(): Degradation[] {
    return [...this.#degradations.values()].reverse();
  }

  noteTime(name: string, milliseconds: number): void {
    this.#times.set(name, [...(this.#times.get(name) ?? []).slice(1 - MAX_TIMES), milliseconds]);
  }

  noteDegradation(name: string, cause: string): void {
    const what = withoutSecrets(cause);
    const key = `${name} ${what}`;
    const count = (this.#degradations.get(key)?.count ?? 0) + 1;
    this.#degradations.delete(key);
    this.#degradations.set(key, { name, what, count, latestAt: new Date().toISOString() });
    for (const oldest of [...this.#degradations.keys()].slice(0, -MAX_DEGRADATIONS)) this.#degradations.delete(oldest);
  }

  /** Over its latest runs. */
  timesOf(name: string): { runs: number; p50: number; p99: number } | undefined {
    const sorted = this.#times.get(name)?.toSorted((a, b) => a - b);
    const at = (share: number): number => Math.round(sorted?.[Math.ceil(sorted.length * share) - 1] ?? 0);
    return sorted && { runs: sorted.length, p50: at(0.5), p99: at(0.99) };
  }
}
