/**
 * What is known of a worktree beside its graph: every file, and what analyses derive from files or keep for it.
 * None of it is made before a question needs it, so none of it delays a first index.
 */
import { join } from 'node:path';
import type { Snapshot } from '../../graph/snapshot.js';
import type { Content } from '../../workspace/texts.js';
import type { ProgressListener } from '../progress.js';
import { DigestSet } from './digest-set.js';
import type { DigestKind, Digests } from './digests.js';
import type { WorkspaceView } from './workspace-view.js';

/** Something that is kept for a project. `save` runs in pauses and before it is let go, and then `close`. */
export type Held = object & {
  /** An idle project is not let go while this is true. */
  readonly isBusy?: boolean;
  save?(): void;
  close?(): void;
};

/** What a project needs of its indexer. */
interface ProjectSource {
  view(): WorkspaceView;
  saveSoon(): void;
  variantOf(snapshot: Snapshot, contents: ReadonlyMap<string, Content>, report: ProgressListener): Promise<Snapshot>;
}

export class Project {
  unfinished: Promise<unknown> | undefined;
  readonly #held = new Map<object | string, Held>();

  constructor(
    readonly root: string,
    /** The user's, for what outlives an index. Undefined with the cache off. */
    readonly cacheFolder: string | undefined,
    private readonly storeFolder: string | undefined,
    /** Aborted when the indexer closes, which background work must not outlast. */
    readonly signal: AbortSignal,
    private readonly indexer: ProjectSource,
    /** Whether the process ends with its answer, so that nothing goes on behind it. */
    readonly isOneShot = false,
    /** The project that this is one tenant's view of. */
    private readonly shared?: Project,
  ) {}

  /** Work that an answer went without, and that is worth finishing for the next one. It must not reject. */
  leaveRunning(work: Promise<unknown>): void {
    this.unfinished = work;
  }

  get isBusy(): boolean {
    return [...this.#held.values()].some((value) => value.isBusy);
  }

  view(): WorkspaceView {
    return this.indexer.view();
  }

  /** Asks for `save` at the next pause. */
  saveSoon(): void {
    this.indexer.saveSoon();
  }

  /** The graph as it would be if these files had these contents. `snapshot` is the one that the question was given. */
  variantOf(
    snapshot: Snapshot,
    contents: ReadonlyMap<string, Content>,
    report: ProgressListener = () => {},
  ): Promise<Snapshot> {
    return contents.size === 0 ? Promise.resolve(snapshot) : this.indexer.variantOf(snapshot, contents, report);
  }

  /** A file of the cache that is this worktree's own, and is swept with its index. Undefined with the cache off. */
  storeFile(name: string): string | undefined {
    return this.storeFolder === undefined ? undefined : join(this.storeFolder, name);
  }

  /** What `create` gave when it was first asked. The function's identity names the value, so make it once. */
  held<Value extends Held>(create: (project: Project) => Value): Value {
    return this.#keep(create, () => create(this));
  }

  /** As fresh as the snapshot, and the same object for as long as none of them changes. */
  digests(kind: DigestKind, snapshot: Snapshot, report: ProgressListener = () => {}): Promise<Digests> {
    if (this.shared) return this.shared.digests(kind, snapshot, report);
    return this.#keep(kind, () => new DigestSet(this, kind)).current(snapshot, report);
  }

  /** The same files and digests, and nothing else in common: what `held` keeps there, no other view can reach. */
  viewFor(tenant: string): Project {
    const { root, cacheFolder, storeFolder, signal, indexer, isOneShot } = this;
    const create = (): Held & { view: Project } => {
      const view = new Project(root, cacheFolder, storeFolder, signal, indexer, isOneShot, this);
      return {
        view,
        get isBusy() {
          return view.isBusy;
        },
        save: () => view.save(),
        close: () => view.release(),
      };
    };
    return this.#keep(tenant, create).view;
  }

  save(): void {
    for (const value of this.#held.values()) value.save?.();
  }

  release(): void {
    this.save();
    for (const value of this.#held.values()) value.close?.();
    this.#held.clear();
  }

  #keep<Value extends Held>(key: object | string, create: () => Value): Value {
    if (!this.#held.has(key)) this.#held.set(key, create());
    return this.#held.get(key) as Value;
  }
}
