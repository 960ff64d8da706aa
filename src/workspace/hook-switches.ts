/** What hooks do, each with its default. A user's settings and any `.sextant.yaml` may set them, under `hooks`. */
export const HOOK_SWITCHES = {
  /** Off, the model is told nothing unasked. Guards and rewriting stay. */
  context: true,
  rules: true,
  findings: true,
  finish_check: true,
  memory: true,
  read_guard: false,
  large_reads: false,
  format: false,
  format_at_once: false,
  fix: false,
  tests: false,
  commit_guard: false,
} as const satisfies Record<string, boolean>;

export type HookSwitch = keyof typeof HOOK_SWITCHES;
export type HookSwitches = Readonly<Partial<Record<HookSwitch, boolean | undefined>>>;

export const HOOK_SWITCH_NAMES = Object.keys(HOOK_SWITCHES) as HookSwitch[];
