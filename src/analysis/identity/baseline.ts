/** The files as they were when ids were last given out. Invariant: immutable. */
import type { BaselineRow, IdentityFileRow } from '../../records/identities.js';
import { decodeDeclarations, type Identified } from './declaration.js';

class BaselineFile {
  #declarations: readonly Identified[] | undefined;

  constructor(readonly row: IdentityFileRow) {}

  get declarations(): readonly Identified[] {
    return (this.#declarations ??= decodeDeclarations(this.row.path, this.row.declarations));
  }
}

export class Baseline {
  static readonly EMPTY = new Baseline(0, '', '', new Map());
  #byId: Map<string, Identified> | undefined;

  private constructor(
    readonly generation: number,
    /** Tells it from a baseline that an import has put in its place. */
    readonly startedAt: string,
    /** When a file last differed. */
    readonly indexedAt: string,
    private readonly files: ReadonlyMap<string, BaselineFile>,
  ) {}

  with({ generation, started_at, indexed_at }: BaselineRow, rows: readonly IdentityFileRow[]): Baseline {
    const files = new Map(this.files);
    for (const row of rows)
      if (row.stamp === '') files.delete(row.path);
      else files.set(row.path, new BaselineFile(row));
    return new Baseline(generation, started_at, indexed_at, files);
  }

  paths(): string[] {
    return [...this.files.keys()];
  }

  stampOf(path: string): string | undefined {
    return this.files.get(path)?.row.stamp;
  }

  declarationsIn(path: string): readonly Identified[] {
    return this.files.get(path)?.declarations ?? [];
  }

  /** By path, and in source order. */
  all(): Identified[] {
    return this.paths()
      .sort()
      .flatMap((path) => this.declarationsIn(path));
  }

  withId(id: string): Identified | undefined {
    this.#byId ??= new Map(this.all().map((each) => [each.id, each]));
    return this.#byId.get(id);
  }
}
