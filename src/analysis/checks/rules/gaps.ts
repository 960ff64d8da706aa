import type { Gap } from '../../../toolchain/checks/checker.js';
import { comparePaths } from '../../../workspace/paths.js';

/** One gap for each reason, in an order that does not depend on which file was finished first. */
export class Gaps {
  readonly #paths = new Map<string, Set<string>>();

  add(path: string, reason: string): void {
    this.#paths.set(reason, (this.#paths.get(reason) ?? new Set<string>()).add(path));
  }

  list(): Gap[] {
    return [...this.#paths]
      .sort(([a], [b]) => comparePaths(a, b))
      .map(([reason, paths]) => ({ paths: [...paths].sort(comparePaths), state: 'partial', reason }));
  }
}
