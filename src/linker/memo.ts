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

class Entry<T> {
  state: 'idle' | 'running' | 'provisional' | 'final' = 'idle';
  /** While running, its place on the stack. While provisional, the place of the cycle's first member. */
  level = 0;
  /** The other members of the cycle that was entered here. */
  cycle: readonly Entry<unknown>[] | undefined = undefined;
  visit = 0;

  constructor(
    public value: T,
    /** Undefined for a result that only its own file uses, whose reads count as that file's. */
    public reads: readonly Read[] | undefined,
    /** A node holds its results as a list, each with the memo that it belongs to. */
    readonly memo: object,
    public next: Entry<unknown> | undefined,
  ) {}
}

const NO_READS: readonly Read[] = [];

// Each level can hold a few dozen JavaScript frames; this many fit in a worker's default stack.
const MAX_LEVELS = 64;
// Above every level. Infinity would be a boxed number.
const NO_LEVEL = MAX_LEVELS + 1;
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
  /** What the running results have read so far, end to end. That of the innermost starts at `#firstRead`. */
  #reads: Read[] = [];
  #firstRead = 0;
  #level = 0;
  /** The lowest running level that the result being computed has run into. */
  #lowest = NO_LEVEL;
  readonly #provisional: Entry<unknown>[] = [];
  #visit = 0;
  #nesting = 0;
  #steps = 0;

  read(key: Read): void {
    const reads = this.#reads;
    if (reads.length === this.#firstRead || reads[reads.length - 1] !== key) reads.push(key);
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
      else if (!(read instanceof Entry)) externals.add(read);
      else if (read.visit !== this.#visit) {
        read.visit = this.#visit;
        const inner = read.reads ?? NO_READS;
        for (let at = 0; at < inner.length; at++) pending.push(inner[at] as Read);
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
    if (entry.state === 'idle' || (entry.state === 'final' && entry.cycle?.some(isRunning))) {
      this.#compute(entry, key, compute, inCycle);
    } else if (entry.state !== 'final') this.#lowest = Math.min(this.#lowest, entry.level);
    const { reads, state } = entry;
    // Most results read one thing or nothing, and need not stand between that and their reader.
    if (reads && (state !== 'final' || reads.length > 1)) this.read(entry);
    else if (reads?.length === 1) this.read(reads[0] as Read);
    return state === 'running' ? inCycle : entry.value;
  }

  #compute<Key, T>(entry: Entry<T>, key: Key, compute: (key: Key) => T, inCycle: T): void {
    if (this.#level >= MAX_LEVELS) throw this.#tooDeep(entry, key, compute, inCycle);
    const firstRead = this.#firstRead;
    const lowest = this.#lowest;
    const nesting = this.#nesting;
    const steps = this.#steps;
    const provisionalCount = this.#provisional.length;
    entry.state = 'running';
    entry.level = this.#level++;
    if (entry.reads) this.#firstRead = this.#reads.length;
    this.#lowest = NO_LEVEL;
    this.#nesting = this.#steps = 0;
    try {
      entry.value = compute(key);
      if (entry.reads && this.#reads.length > this.#firstRead) {
        const reads = this.#reads.splice(this.#firstRead);
        // A member of a cycle is computed again from each way in, and may read something else each time.
        entry.reads = entry.reads.length === 0 ? reads : [...new Set([...entry.reads, ...reads])];
      }
      this.#finish(entry, provisionalCount);
    } catch (error) {
      entry.state = 'idle';
      for (const member of this.#provisional.splice(provisionalCount)) member.state = 'idle';
      throw error;
    } finally {
      this.#level--;
      this.#firstRead = firstRead;
      this.#lowest = Math.min(lowest, this.#lowest < this.#level ? this.#lowest : NO_LEVEL);
      this.#nesting = nesting;
      this.#steps = steps;
    }
  }

  /** Apart from `#compute`, where the closure would cost an allocation on every call. */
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
  ) {}

  get(key: Key): T {
    let entry = this.#entries.get(key);
    if (!entry) this.#entries.set(key, (entry = new Entry(this.inCycle, NO_READS, this, undefined)));
    return this.tracker.evaluate(entry, key, this.compute, this.inCycle);
  }
}

/** A memo that keeps each result on its node. Those of a file's bodies then go when the bodies do. */
export class NodeMemo<Node extends Pick<Expression, 'origin' | 'scratch'>, T> {
  #surfaceNodes: Node[] = [];

  constructor(
    private readonly tracker: Tracker,
    private readonly compute: (node: Node) => T,
    private readonly inCycle: T,
  ) {}

  get(node: Node): T {
    const first = node.scratch as Entry<unknown> | undefined;
    let entry = first;
    while (entry !== undefined && entry.memo !== this) entry = entry.next;
    if (entry === undefined) {
      const { inBody } = node.origin;
      node.scratch = entry = new Entry(this.inCycle, inBody ? undefined : NO_READS, this, first);
      if (!inBody) this.#surfaceNodes.push(node);
    }
    return this.tracker.evaluate(entry as Entry<T>, node, this.compute, this.inCycle);
  }

  /** Surfaces outlive a memo, so one that is given up must be cleared. */
  clear(): void {
    const without = (entry: Entry<unknown> | undefined): Entry<unknown> | undefined => {
      if (entry === undefined || entry.memo === this) return entry?.next;
      entry.next = without(entry.next);
      return entry;
    };
    for (const node of this.#surfaceNodes) node.scratch = without(node.scratch as Entry<unknown> | undefined);
    this.#surfaceNodes = [];
  }
}
