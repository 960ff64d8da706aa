/** One file's form, with the questions that need nothing but that file and its edges. */
import type { CodeSymbol, FileInfo } from '../../../graph/model.js';
import type { Snapshot } from '../../../graph/snapshot.js';
import type { FileForm, Member, Name, Place, Setting, Value, Write } from './form.js';
import type { LanguageTable } from './tables/table.js';

// Longer chains of plain aliases are cycles.
export const MAX_ALIASES = 8;

export class Unit {
  readonly path: string;
  #targets: Map<string, CodeSymbol[]> | undefined;

  constructor(
    private readonly snapshot: Snapshot,
    readonly info: FileInfo,
    readonly form: FileForm,
    readonly table: LanguageTable,
  ) {
    this.path = info.path;
  }

  /** What the graph says that the name at a place means. */
  targetsAt({ line, column }: Place): readonly CodeSymbol[] {
    if (!this.#targets) {
      this.#targets = new Map();
      for (const edge of this.snapshot.edgesIn(this.path)) {
        if (!/^(?:calls|instantiates|may_call|references|reads|writes)$/.test(edge.kind)) continue;
        const key = `${edge.line}:${edge.column}`;
        this.#targets.set(key, [...(this.#targets.get(key) ?? []), edge.target]);
      }
    }
    return this.#targets.get(`${line}:${column}`) ?? [];
  }

  symbolOf(routine: number): CodeSymbol | undefined {
    const { line, column, name } = this.form.routines[routine] ?? {};
    const onLine = this.snapshot.symbolsIn(this.path).filter((symbol) => symbol.parent >= 0 && symbol.line === line);
    return onLine.find((symbol) => symbol.column === column) ?? onLine.find((symbol) => symbol.name === name);
  }

  /** -1 for a symbol without a body. */
  routineOf({ line, column, name }: CodeSymbol): number {
    return this.form.routines.findIndex(
      (each, at) => at > 0 && each.line === line && (each.column === column || each.name === name),
    );
  }

  /** The assignments that a use may see, the latest first, and whether it may still see the first value. */
  reaching(use: Name): { writes: Write[]; seesInitial: boolean } {
    const variable = this.form.variables[use.variable];
    if (!variable) return { writes: [], seesInitial: true };
    const writes: Write[] = [];
    const isInOrder = ({ routine }: Write): boolean =>
      routine === use.routine || (routine > 0 && routine === variable.routine);
    const elsewhere = variable.writes.filter((write) => !isInOrder(write));
    for (const write of variable.writes.filter(isInOrder).sort((a, b) => b.at - a.at)) {
      const isAround = write.block.start <= use.at && use.at <= write.block.end;
      if (write.at > use.at || (write.block.exits && !isAround)) continue;
      writes.push(write);
      if (isAround && !write.isPartial) return { writes: [...writes, ...elsewhere], seesInitial: false };
    }
    // A hoisted function, or what a closure sees of later code.
    if (writes.length === 0 && !variable.parameter) return { writes: variable.writes, seesInitial: true };
    return { writes: [...writes, ...elsewhere], seesInitial: true };
  }

  settingsOf(owner: string, name: string): Setting[] {
    return this.form.settings.filter((each) => each.owner === owner && each.name === name);
  }

  /** The value behind a name that has only one, and otherwise the value itself. */
  resolved(value: Value): Value {
    let current = value;
    for (let step = 0; step < MAX_ALIASES && (current.op === 'name' || current.op === 'member'); step++) {
      const [only, other] = this.#valuesOf(current);
      if (!only || other || only.op === 'import') break;
      current = only;
    }
    return current;
  }

  #valuesOf(value: Name | Member): Value[] {
    if (value.op === 'member')
      return value.object.op === 'this'
        ? this.settingsOf(value.object.owner, value.name).map((each) => each.value)
        : [];
    const { writes, seesInitial } = this.reaching(value);
    return seesInitial && this.form.variables[value.variable]?.parameter ? [] : writes.map((each) => each.value);
  }

  textOf(value: Value | undefined): string | undefined {
    const found = value && this.resolved(value);
    return found?.op === 'constant' ? found.text : undefined;
  }
}
