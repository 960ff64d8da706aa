/** What is remembered of one conversation with an agent. */
import { Baseline } from '../../analysis/checks/baseline.js';
import { turnBaselines } from '../../analysis/checks/engine.js';
import type { Diagnostic } from '../../analysis/checks/review.js';
import type { HookSwitch, HookSwitches } from '../../workspace/hook-switches.js';
import type { BackgroundTests } from './background-tests.js';
import type { HookReply } from './events.js';
import { ReadGuard } from './read-guard.js';
import { isSwitchedOn } from './switches.js';

export class Turn {
  /** The files that the agent's edit tools have written. */
  readonly edited = new Set<string>();
  /** The text of each changed file when it was last checked in full. */
  readonly checked = new Map<string, string | undefined>();
  /** By file, what the turn has brought and not yet put right. */
  readonly open = new Map<string, readonly Diagnostic[]>();
  /** Sextant's tools that the agent has called since its last edit. */
  readonly called = new Set<string>();
  /** Whether the check before finishing has kept it going already. */
  wasHeld = false;
  /** The workspace's revision at the latest check that needs no repeating. */
  revision: number | undefined;

  constructor(readonly baseline: Baseline) {}
}

export class AgentSession {
  isOff = false;
  overrides: HookSwitches = {};
  /** The findings and gaps that the model has been told of. */
  readonly told = new Set<string>();
  /** For the model, at the next event that can carry them. */
  readonly notes: string[] = [];
  readonly exemptions = new Set<string>();
  readonly turnedBack = new Set<string>();
  /** The commit that it began on. */
  readonly origin: Promise<Baseline | undefined>;
  tests: BackgroundTests | undefined;
  counts: HookReply['counts'];
  #turn: Promise<Turn> | undefined;
  readonly #guards = new Map<string, ReadGuard>();

  constructor(readonly root: string) {
    this.origin = Baseline.atHead(root);
  }

  isOn(name: HookSwitch, path?: string): boolean {
    return this.overrides[name] ?? isSwitchedOn(name, this.root, path);
  }

  /** Whether the model may be told this unasked. */
  tells(name: 'rules' | 'findings' | 'finish_check', path?: string): boolean {
    return this.isOn('context', path) && this.isOn(name, path);
  }

  guardOf(agent = ''): ReadGuard {
    if (!this.#guards.has(agent)) this.#guards.set(agent, new ReadGuard());
    return this.#guards.get(agent) as ReadGuard;
  }

  /** It is begun by the first event that needs one. */
  async turn(): Promise<Turn> {
    const turn = await (this.#turn ??= Baseline.now(this.root).then((baseline) => new Turn(baseline)));
    turnBaselines.set(this.root, turn.baseline);
    return turn;
  }

  /** For a model that has lost its context. */
  forgetWhatWasSaid(): void {
    this.guardOf().forget();
    this.told.clear();
  }

  /** For a server that first hears of a session after an edit, as when it has been restarted. */
  assumeTurnSinceHead(): void {
    this.#turn ??= this.origin.then(async (baseline) => new Turn(baseline ?? (await Baseline.now(this.root))));
  }

  beginTurn(): Promise<Turn> {
    this.#turn = undefined;
    return this.turn();
  }
}
