/**
 * What control flow knows about references at one point of a walk.
 *
 * A state is a list of what has happened, newest first, and shares its tail with earlier states, so a branch costs
 * nothing. A reference is keyed by its path, such as `3:user.address`.
 */
import type { Expression } from '../../facts/expression.js';
import type { Mutable } from '../../facts/nodes.js';
import { operation, union } from './build.js';

interface Step {
  readonly kind: 'start' | 'assignment' | 'narrowing' | 'closure' | 'loop';
  readonly key: string;
  /** The plain reference, and what stands for it from this step on. */
  readonly reference: Expression | undefined;
  readonly value: Expression | undefined;
  readonly previous: Step | undefined;
  readonly length: number;
}

/** Undefined where code cannot be reached. */
export type FlowState = Step | undefined;

export interface Branches {
  readonly whenTrue: FlowState;
  readonly whenFalse: FlowState;
}

const START: Step = { kind: 'start', key: '', reference: undefined, value: undefined, previous: undefined, length: 0 };

// Past this many steps, a reference falls back to its declared type. It keeps huge generated functions linear.
const MAX_LOOKBACK = 400;

export class Flow {
  state: FlowState = START;
  /** The last part of every key that has a step, which spares most references a search. */
  readonly #lastParts = new Set<string>();
  #exits: FlowState[] = [];
  /** For each loop being walked, the values from before it that its body has used. */
  readonly #carried = new Map<Step, Map<string, Mutable<Expression>>>();

  mayKnow(lastPart: string): boolean {
    return this.#lastParts.has(lastPart);
  }

  valueOf(key: string, state: FlowState = this.state): Expression | undefined {
    let isInClosure = false;
    let loop: Step | undefined;
    for (let step = state, count = 0; step && count < MAX_LOOKBACK; step = step.previous, count++) {
      if (step.kind === 'closure') isInClosure = true;
      else if (step.kind === 'loop') loop = this.#carried.has(step) ? step : loop;
      else if (step.key === key) {
        if (step.kind !== 'assignment') return step.value;
        // A closure may run after any later assignment.
        return isInClosure ? undefined : loop ? this.#carry(loop, step) : step.value;
      } else if (step.kind === 'assignment' && key[step.key.length] === '.' && key.startsWith(step.key)) break;
    }
    return undefined;
  }

  assign(key: string, reference: Expression, value: Expression): void {
    this.state = this.#after(this.state, 'assignment', key, reference, operation('assigned', reference, [value]));
  }

  /** The two states after a test of a reference. `narrow` builds the test from the reference's present value. */
  split(key: string, reference: Expression, narrow: (present: Expression, holds: boolean) => Expression): Branches {
    const present = this.valueOf(key) ?? reference;
    const branch = (holds: boolean): FlowState =>
      this.#after(this.state, 'narrowing', key, reference, operation('narrowed', reference, [narrow(present, holds)]));
    return { whenTrue: branch(true), whenFalse: branch(false) };
  }

  /** The branches of a test that says nothing about any reference. */
  unsplit(): Branches {
    return { whenTrue: this.state, whenFalse: this.state };
  }

  /** The branches of `a && b && ...`, or of `a || b || ...`. Each operand is tested where the others leave it open. */
  chain<T>(isConjunction: boolean, operands: readonly T[], test: (operand: T) => Branches): Branches {
    const asConjunction = (branches: Branches): Branches => (isConjunction ? branches : negated(branches));
    const exits = operands.map((operand) => {
      const { whenTrue, whenFalse } = asConjunction(test(operand));
      this.state = whenTrue;
      return whenFalse;
    });
    return asConjunction({ whenTrue: this.state, whenFalse: this.join(exits, true) });
  }

  /** Walks one branch and returns the state at its end. */
  from(state: FlowState, walk: () => void): FlowState {
    this.state = state;
    walk();
    return this.state;
  }

  /** Walks a function's body. A closure sees what was narrowed around it; any other function starts afresh. */
  inFunction<T>(isClosure: boolean, walk: () => T): T {
    const [state, exits] = [this.state, this.#exits];
    this.state = isClosure && state ? { ...START, kind: 'closure', previous: state, length: state.length + 1 } : START;
    this.#exits = [];
    const result = walk();
    [this.state, this.#exits] = [state, exits];
    return result;
  }

  /** Like `collectExits`, and what the body assigns also reaches the uses above it, as on the next round. */
  inLoop(walk: () => void): FlowState[] {
    const before = this.state;
    if (!before) return this.collectExits(walk);
    const loop: Step = { ...START, kind: 'loop', previous: before, length: before.length + 1 };
    const carried = new Map<string, Mutable<Expression>>();
    this.#carried.set((this.state = loop), carried);
    const exits = this.collectExits(walk);
    this.#carried.delete(loop);
    for (const [key, use] of carried) {
      const first = this.valueOf(key, before);
      const later = [this.state, ...exits]
        .flatMap((state) => (state && this.valueOf(key, state)) ?? [])
        .filter((value) => value !== first);
      if (first && later.length > 0)
        Object.assign(use, operation('narrowed', use.of, [union([first, ...later].map(withoutFallback))]));
    }
    return exits;
  }

  /** A copy of a value from before a loop, which `inLoop` can widen without touching the uses outside it. */
  #carry(loop: Step, { key, value }: Step): Expression | undefined {
    const carried = this.#carried.get(loop);
    if (value && carried && !carried.has(key)) carried.set(key, operation(value.op, value.of, value.args));
    return carried?.get(key);
  }

  /** Walks a loop or switch, and returns the states in which it was left early. */
  collectExits(walk: () => void): FlowState[] {
    const [outer, exits] = [this.#exits, [] as FlowState[]];
    this.#exits = exits;
    walk();
    this.#exits = outer;
    return exits;
  }

  exit(): void {
    this.#exits.push(this.state);
    this.state = undefined;
  }

  /**
   * The state where branches meet. Between statements the branches' tests cancel out, so only assignments are kept.
   * Inside a condition such as `isA(x) || isB(x)` they add up.
   */
  join(states: readonly FlowState[], keepsTests = false): FlowState {
    const live = [...new Set(states)].filter((state) => state !== undefined);
    if (live.length <= 1) return live[0];
    const common = live.reduce(commonTail);
    const changed = new Map<string, Step>();
    for (const state of live) {
      for (let step: FlowState = state; step && step !== common; step = step.previous) {
        if (step.kind === 'assignment' || (keepsTests && !changed.has(step.key))) changed.set(step.key, step);
      }
    }
    let joined: FlowState = common;
    // A path sorts after its prefixes, whose assignment would otherwise hide it.
    for (const key of [...changed.keys()].sort()) {
      const { kind, reference } = changed.get(key) ?? START;
      if (!reference) continue;
      const value = union(live.map((state) => this.valueOf(key, state) ?? reference).map(withoutFallback));
      joined = this.#after(joined, kind, key, reference, operation('narrowed', reference, [value]));
    }
    return joined;
  }

  #after(previous: FlowState, kind: Step['kind'], key: string, reference: Expression, value: Expression): FlowState {
    if (!previous) return undefined;
    this.#lastParts.add(key.slice(Math.max(key.lastIndexOf('.'), key.indexOf(':')) + 1));
    return { kind, key, reference, value, previous, length: previous.length + 1 };
  }
}

/** One alternative of a join may well be nothing; only the whole falls back to the declared type. */
function withoutFallback(value: Expression): Expression {
  return value.op === 'narrowed' ? (value.args[0] ?? value) : value;
}

function commonTail(first: Step, second: Step): Step {
  let [a, b] = [first, second];
  while (a !== b) {
    if (a.length >= b.length) a = a.previous ?? START;
    else b = b.previous ?? START;
  }
  return a;
}

export function negated({ whenTrue, whenFalse }: Branches): Branches {
  return { whenTrue: whenFalse, whenFalse: whenTrue };
}
