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
  /** The stamp of each when it was last looked at, even in part. */
  readonly seen = new Map<string, string>();
  /** By file, what the turn has brought and not yet put right. */
  readonly open = new Map<string, readonly Diagnostic[]>();
  /** Sextant's tools that the agent has called since its last edit. */
  readonly called = new Set<string>();
  /** Whether the check before finishing has kept it going already. */
  wasHeld = false;
  /** Whether the agent has edited or run a command. If not, what has changed is someone else's work. */
  hasActed = false;
  /** The latest check after an edit. They take turns, so that an older one cannot undo what a newer one noted. */
  checking: Promise<unknown> = Promise.resolve();
  /** The workspace's revision at the latest check that needs no repeating. */
  revision: number | undefined;

  constructor(public baseline: Baseline) {}
}

export class AgentSession {
  isOff = false;
  overrides: HookSwitches = {};
  /** The lasting gaps that the model has been told of. */
  readonly told = new Set<string>();
  /** The findings and other gaps of this turn that are still there, each with the agents that were told of it. */
  readonly toldThisTurn = new Map<string, Set<string>>();
  /** The files that any of its turns has changed. */
  readonly touched = new Set<string>();
  /** For the model, at the next event that can carry them. */
  readonly notes: string[] = [];
  readonly exemptions = new Set<string>();
  readonly turnedBack = new Set<string>();
  /** The commit that it began on, or that git has since taken it to. */
  origin: Promise<Baseline | undefined>;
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
    this.toldThisTurn.clear();
  }

  /** After a checkout, a pull or the like. */
  async followHead(): Promise<void> {
    const [turn, origin] = [await this.turn(), await this.origin];
    turn.baseline = await turn.baseline.followingHead([...turn.edited, ...turn.checked.keys()]);
    this.origin = Promise.resolve(await origin?.followingHead(this.touched));
    turnBaselines.set(this.root, turn.baseline);
  }

  /** For a server that first hears of a session after an edit, as when it has been restarted. */
  assumeTurnSinceHead(): void {
    this.#turn ??= this.origin.then(async (baseline) => new Turn(baseline ?? (await Baseline.now(this.root))));
  }

  beginTurn(): Promise<Turn> {
    this.#turn = undefined;
    this.toldThisTurn.clear();
    return this.turn();
  }
}
