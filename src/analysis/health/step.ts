/** One thing to fix, as a plan of cleaning up lists it. */

export const STEP_KINDS = [
  'dead_code',
  'unused_dependency',
  'upgrade_dependency',
  'licence_conflict',
  'merge_duplicates',
  'test_hotspot',
] as const;

export type StepKind = (typeof STEP_KINDS)[number];

export interface Step {
  readonly kind: StepKind;
  readonly title: string;
  /** From 0 to 100. */
  readonly value: number;
  readonly effort: 'small' | 'medium' | 'large';
  /** `safe` needs only the tests, `check` a reading first, and `risky` may change behaviour. */
  readonly safety: 'safe' | 'check' | 'risky';
  readonly targets: readonly { readonly path: string; readonly line: number; readonly name: string }[];
  readonly verify: string;
}

const COSTS = { small: 1, medium: 2, large: 4, safe: 1, check: 1.5, risky: 2.5 } as const;

export function priorityOf({ value, effort, safety }: Step): number {
  return value / COSTS[effort] / COSTS[safety];
}
