import type { TierProblem } from '../app/types.js';

/** The graph is whole without a compiler, so what holds one back is a line on stderr and not a failure. */
export function logTierProblem({ state, message }: TierProblem): void {
  console.error(`sextant: ${state}: ${message}`);
}
