/** A workspace's language servers: started when asked, restarted after a crash, and ended when idle. */
import { isRefusal } from '../../language-server.js';
import type { Checker } from '../checker.js';
import type { FileEvent } from './documents.js';
import { ServerSession } from './session.js';
import { languageIdOf, type ServerPlaces, type ServerSpec } from './table.js';

interface Slot {
  session?: ServerSession | undefined;
  /** What it was started with. */
  launch?: string;
  turn: Promise<unknown>;
  idleTimer?: NodeJS.Timeout;
  crashes: number;
  crashedAt: number;
}

const IDLE_MS = 10 * 60_000;
// One that keeps crashing is given a rest, so that each edit does not wait for it.
const MAX_CRASHES = 3;
const REST_MS = 60_000;

export class ServerPool {
  readonly #slots = new Map<string, Slot>();
  readonly #closing = new AbortController();

  constructor(
    /** Hears of each crash and eviction. */
    private readonly onDegradation: (name: string, what: string) => void,
    private readonly idleMs = IDLE_MS,
  ) {}

  pidOf(name: string): number | undefined {
    const session = this.#slots.get(name)?.session;
    return session?.ending ? undefined : session?.pid;
  }

  note(path: string, event: FileEvent): void {
    for (const { session } of this.#slots.values()) session?.documents.note(path, event);
  }

  /** The caller has made sure that the workspace is trusted. Uses of one server take turns. */
  use<Result>(
    spec: ServerSpec,
    places: ServerPlaces,
    work: (session: ServerSession) => Promise<Result>,
  ): Promise<Result> {
    const slot = this.#slots.get(spec.name) ?? { turn: Promise.resolve(), crashes: 0, crashedAt: 0 };
    this.#slots.set(spec.name, slot);
    const result = slot.turn.then(async () => {
      clearTimeout(slot.idleTimer);
      const session = this.#sessionIn(slot, spec, places);
      try {
        const done = await work(session);
        slot.crashes = 0;
        return done;
      } catch (error) {
        if (!isRefusal(error)) this.#bury(slot, spec.name, error as Error);
        throw error;
      } finally {
        slot.idleTimer = setTimeout(() => this.#evict(slot, spec.name), this.idleMs).unref();
      }
    });
    slot.turn = result.catch(() => {});
    return result;
  }

  checkerFor(spec: ServerSpec, places: ServerPlaces): Checker {
    return {
      name: spec.name,
      kind: 'server',
      when: 'edit',
      needsTrust: true,
      crossesFiles: true,
      readsOverlay: spec.readsOverlay,
      covers: (path) => languageIdOf(spec, path) !== undefined,
      locate() {
        const found = spec.locate(places);
        return 'missing' in found
          ? found
          : { program: found.command === process.execPath ? (found.args[0] ?? '') : found.command };
      },
      check: (request) => this.use(spec, places, (session) => session.check(request)),
    };
  }

  /** They start again when they are next asked. */
  stopAll(): void {
    for (const slot of this.#slots.values()) this.#end(slot);
  }

  close(): void {
    this.#closing.abort(new Error('was stopped'));
    this.stopAll();
  }

  #sessionIn(slot: Slot, spec: ServerSpec, places: ServerPlaces): ServerSession {
    if (slot.session?.ending) this.#bury(slot, spec.name, slot.session.ending);
    if (slot.crashes >= MAX_CRASHES && performance.now() - slot.crashedAt < REST_MS)
      throw new Error(`has failed ${slot.crashes} times in a row, and is tried again in a minute`);
    const launch = spec.locate(places);
    if ('missing' in launch) throw new Error(launch.missing);
    const described = JSON.stringify([launch.command, launch.args, spec.settings?.(places)]);
    if (slot.launch !== described) this.#end(slot);
    slot.launch = described;
    return (slot.session ??= new ServerSession(spec, launch, places, this.#closing.signal));
  }

  #bury(slot: Slot, name: string, { message }: Error): void {
    this.#end(slot);
    slot.crashes++;
    slot.crashedAt = performance.now();
    this.onDegradation(name, message);
  }

  #evict(slot: Slot, name: string): void {
    if (slot.session) this.onDegradation(name, 'was ended for being idle');
    this.#end(slot);
  }

  #end(slot: Slot): void {
    clearTimeout(slot.idleTimer);
    void slot.session?.stop();
    slot.session = undefined;
  }
}
