/**
 * Memoisation that remembers what each result read.
 *
 * Invariant: a result never depends on the order in which results were asked for. Three things see to that:
 * - A result inside a cycle is kept only while the cycle's first member is being computed.
 * - That first member's result is reused only from outside the cycle.
 * - A chain too deep for the stack is finished from its far end, not cut.
 */

import type { Expression } from '../facts/expression.js';

/** A read key, a warning, the import of a dependency, or another result. */
type Read = number | string | Expression | Entry<unknown>;

export interface Reads {
  readonly keys: readonly number[];
  readonly warnings: readonly string[];
  /** The imports that turned out to be external. */
  readonly externals: readonly Expression[];
}

interface Entry<T> {
  state: 'idle' | 'running' | 'provisional' | 'final';
  value: T;
  /** Undefined for a result that only its own file uses, whose reads count as that file's. */
  reads: Read[] | undefined;
  /** While running, its place on the stack. While provisional, the place of the cycle's first member. */
  level: number;
  /** The other members of the cycle that was entered here. */
  cycle: readonly Entry<unknown>[] | undefined;
  visit: number;
}

// Each level can hold a few dozen JavaScript frames; this many fit in a worker's default stack.
const MAX_LEVELS = 64;
// A chain that is still unfinished after this many restarts is a cycle too long for the stack.
const MAX_RESTARTS = 64;
// Types that expand without end, such as a recursive alias, stop at these limits. Both count from the enclosing result.
const MAX_NESTING = 24;
const MAX_STEPS = 20_000;

class TooDeep extends Error {
  constructor(readonly finishFirst: () => unknown) {
    super('Evaluation is too deep.');
  }
}

function isRunning({ state }: Entry<unknown>): boolean {
  return state === 'running';
}

export class Tracker {
  /** What the result being computed has read so far. */
  #reads: Read[] = [];
  #level = 0;
  /** The lowest running level that the result being computed has run into. */
  #lowest = Infinity;
  readonly #provisional: Entry<unknown>[] = [];
  #visit = 0;
  #nesting = 0;
  #steps = 0;

  read(key: Read): void {
    const reads = this.#reads;
    if (reads[reads.length - 1] !== key) reads.push(key);
  }

  /** Returns and forgets all that was read outside any result, with what those results read in turn. */
  takeReads(): Reads {
    const [keys, warnings, externals] = [new Set<number>(), new Set<string>(), new Set<Expression>()];
    const pending = this.#reads;
    this.#reads = [];
    this.#visit++;
    for (let read = pending.pop(); read !== undefined; read = pending.pop()) {
      if (typeof read === 'number') keys.add(read);
      else if (typeof read === 'string') warnings.add(read);
      else if ('op' in read) externals.add(read);
      else if (read.visit !== this.#visit) {
        read.visit = this.#visit;
        if (read.reads) for (const inner of read.reads) pending.push(inner);
      }
    }
    return { keys: [...keys], warnings: [...warnings].sort(), externals: [...externals] };
  }

  /** Counts one step of unmemoised recursion. When it returns true, the caller must `leave` afterwards. */
  enter(): boolean {
    if (this.#nesting >= MAX_NESTING || ++this.#steps > MAX_STEPS) return false;
    this.#nesting++;
    return true;
  }

  leave(): void {
    this.#nesting--;
  }

  /** Runs work from the top level. Returns undefined when it cannot be finished within the limits. */
  settle<T, Input>(work: (input: Input) => T, input: Input): T | undefined {
    let waiting: (() => unknown)[] | undefined;
    for (let restarts = 0; restarts <= MAX_RESTARTS; restarts++) {
      try {
        if (waiting) for (let first = waiting.at(-1); first; waiting.pop(), first = waiting.at(-1)) first();
        this.#nesting = this.#steps = 0;
        return work(input);
      } catch (error) {
        if (error instanceof TooDeep) (waiting ??= []).push(error.finishFirst);
        else if (error instanceof RangeError) return undefined;
        else throw error;
      }
    }
    return undefined;
  }

  /** Returns the entry's value, computing it when there is none that can be used from here. */
  evaluate<Key, T>(entry: Entry<T>, key: Key, compute: (key: Key) => T, inCycle: T): T {
    if (entry.reads) this.read(entry);
    if (entry.state === 'final') {
      if (!entry.cycle?.some(isRunning)) return entry.value;
    } else if (entry.state !== 'idle') {
      this.#lowest = Math.min(this.#lowest, entry.level);
      return entry.state === 'running' ? inCycle : entry.value;
    }
    if (this.#level >= MAX_LEVELS) throw this.#tooDeep(entry, key, compute, inCycle);

    const reads = this.#reads;
    const lowest = this.#lowest;
    const nesting = this.#nesting;
    const steps = this.#steps;
    const provisionalCount = this.#provisional.length;
    entry.state = 'running';
    entry.level = this.#level++;
    this.#reads = entry.reads ?? reads;
    this.#lowest = Infinity;
    this.#nesting = this.#steps = 0;
    try {
      entry.value = compute(key);
      this.#finish(entry, provisionalCount);
      return entry.value;
    } catch (error) {
      entry.state = 'idle';
      for (const member of this.#provisional.splice(provisionalCount)) member.state = 'idle';
      throw error;
    } finally {
      this.#level--;
      this.#reads = reads;
      this.#lowest = Math.min(lowest, this.#lowest < this.#level ? this.#lowest : Infinity);
      this.#nesting = nesting;
      this.#steps = steps;
    }
  }

  /** Apart from `evaluate`, where the closure would cost an allocation on every call. */
  #tooDeep<Key, T>(entry: Entry<T>, key: Key, compute: (key: Key) => T, inCycle: T): TooDeep {
    return new TooDeep(() => this.evaluate(entry, key, compute, inCycle));
  }

  #finish(entry: Entry<unknown>, provisionalCount: number): void {
    if (this.#lowest < entry.level) {
      entry.state = 'provisional';
      this.#provisional.push(entry);
      for (let index = provisionalCount; index < this.#provisional.length; index++) {
        const member = this.#provisional[index];
        if (member) member.level = this.#lowest;
      }
      return;
    }
    entry.state = 'final';
    entry.cycle = this.#provisional.length > provisionalCount ? this.#provisional.splice(provisionalCount) : undefined;
    if (entry.cycle) for (const member of entry.cycle) member.state = 'idle';
  }
}

export class Memo<Key, T> {
  readonly #entries = new Map<Key, Entry<T>>();

  /** `inCycle` is what a result sees of itself while it is being computed. */
  constructor(
    private readonly tracker: Tracker,
    private readonly compute: (key: Key) => T,
    private readonly inCycle: T,
    private readonly isShared = true,
  ) {}

  get(key: Key): T {
    let entry = this.#entries.get(key);
    if (!entry) {
      entry = {
        state: 'idle',
        value: this.inCycle,
        reads: this.isShared ? [] : undefined,
        level: 0,
        cycle: undefined,
        visit: 0,
      };
      this.#entries.set(key, entry);
    }
    return this.tracker.evaluate(entry, key, this.compute, this.inCycle);
  }

  clear(): void {
    this.#entries.clear();
  }
}

/** A memo over nodes that forgets those of a file's bodies once the file is linked. */
export class NodeMemo<Node extends { readonly origin: { readonly inBody: boolean } }, T> {
  readonly #surface: Memo<Node, T>;
  readonly #body: Memo<Node, T>;

  constructor(tracker: Tracker, compute: (node: Node) => T, inCycle: T) {
    this.#surface = new Memo(tracker, compute, inCycle);
    this.#body = new Memo(tracker, compute, inCycle, false);
  }

  get(node: Node): T {
    return (node.origin.inBody ? this.#body : this.#surface).get(node);
  }

  clear(): void {
    this.#surface.clear();
    this.#body.clear();
  }

  forgetBodies(): void {
    this.#body.clear();
  }
}
