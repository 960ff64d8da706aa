/** Runs the tests closest to an edit while the agent goes on. A later edit ends the run, whose result would be stale. */
import { withoutSecrets } from '../../analysis/documents/secrets.js';
import { posixShell } from '../../toolchain/installed.js';
import { Program } from '../../toolchain/program.js';
import { isTrusted, trustCommand } from '../../toolchain/trust.js';
import type { Worktree } from './worktree.js';

export interface TestOutcome {
  readonly state: 'passed' | 'failed' | 'unconfirmed';
  readonly text: string;
}

interface Step {
  readonly kind: string;
  readonly command: string;
}

// The rest are for the agent to run before it finishes.
const MAX_STEPS = 2;
const PLAN_WAIT_MS = 30_000;
const TIME_LIMIT_MS = 5 * 60_000;
const SHOWN_OUTPUT = 1200;
// Secrets are hidden before the cut, since one that has lost its start is not recognised.
const KEPT_OUTPUT = 16_000;

/** Gives the end of its output if it fails. */
async function failureOf(
  shell: string,
  command: string,
  cwd: string,
  signal: AbortSignal,
): Promise<string | undefined> {
  // Runners would otherwise watch for changes, or write colours.
  const env = { ...process.env, CI: 'true', NO_COLOR: '1' };
  const program = new Program(
    { command: shell, args: [], cwd, env, isResident: true },
    { silenceLimitMs: TIME_LIMIT_MS, signal },
  );
  let output = '';
  // As an argument it would pass through Windows's quoting, which Git's shell reads by other rules.
  program.child.stdin.end(`${command}\n`);
  for (const stream of [program.child.stdout, program.child.stderr])
    stream.setEncoding('utf8').on('data', (text: string) => (output = (output + text).slice(-KEPT_OUTPUT)));
  const failure = await new Promise<Error | undefined>((resolve) => program.onEnd(resolve));
  signal.throwIfAborted();
  return failure && withoutSecrets(output.trim() || failure.message).slice(-SHOWN_OUTPUT);
}

export class BackgroundTests {
  /** Undefined while they run. */
  outcome: TestOutcome | undefined;
  isTold = false;
  readonly done: Promise<void>;
  readonly #stopping = new AbortController();

  constructor(worktree: Worktree, files: readonly string[]) {
    const { signal } = this.#stopping;
    setTimeout(() => this.stop(), TIME_LIMIT_MS).unref();
    this.done = this.#run(worktree, files, signal).then(
      (outcome) => void (this.outcome = outcome),
      () => void (this.outcome = { state: 'unconfirmed', text: 'The affected tests did not finish.' }),
    );
  }

  stop(): void {
    this.#stopping.abort();
  }

  async #run(worktree: Worktree, files: readonly string[], signal: AbortSignal): Promise<TestOutcome> {
    const { root } = worktree;
    if (!isTrusted(root))
      return {
        state: 'unconfirmed',
        text: `No test was run: this workspace is not trusted; run \`${trustCommand(root)}\`.`,
      };
    const shell = posixShell();
    if (shell === undefined)
      return { state: 'unconfirmed', text: 'No test was run: the commands need the shell of Git for Windows.' };
    const plan = await worktree.ask('verify_plan', { files }, PLAN_WAIT_MS);
    const steps = ((plan?.data.steps ?? []) as Step[]).filter(({ kind }) => kind === 'test').slice(0, MAX_STEPS);
    for (const { command } of steps) {
      const failure = await failureOf(shell, command, root, signal);
      if (failure !== undefined)
        return { state: 'failed', text: `Blocker: \`${command}\` failed. The end of its output:\n${failure}` };
    }
    if (steps.length > 0)
      return { state: 'passed', text: `Passed: ${steps.map(({ command }) => `\`${command}\``).join(', ')}.` };
    return { state: 'unconfirmed', text: 'No test was run: none is known to reach the edited files.' };
  }
}
