/** The files of one snapshot as forms, each parsed when it is first needed, and the calls between them. */
import { callersOf, guessFor, possibleSitesOf } from '../../../graph/calls.js';
import { constructorOf, isType, overridersOf } from '../../../graph/hierarchy.js';
import type { CodeSymbol, FileInfo } from '../../../graph/model.js';
import type { Snapshot } from '../../../graph/snapshot.js';
import { WorkerPool } from '../../../indexer/worker-pool.js';
import type { Call, FileForm, Place, Value } from './form.js';
import type { LoweringJob } from './lowering/worker.js';
import { TABLES } from './tables/index.js';
import { Unit } from './unit.js';

// Characters of source. A form takes about ten bytes for each.
const MAX_CACHED_CHARACTERS = 6_000_000;
// A method with more implementers is a general interface, and what one of them returns says little.
const MAX_CALLEES = 6;

const pool = new WorkerPool<LoweringJob, string>('flow-worker.js');
const forms = new Map<string, { readonly form: Promise<FileForm | undefined>; readonly size: number }>();
let cachedCharacters = 0;

function formOf(snapshot: Snapshot, { path, hash, family, dialect }: FileInfo): Promise<FileForm | undefined> {
  const key = `${dialect} ${hash}`;
  let entry = forms.get(key);
  if (!entry) {
    const text = snapshot.linesOf(path).join('\n') + '\n';
    const form = pool
      .run({ family, dialect, text })
      .then((result) => (typeof result === 'string' ? (JSON.parse(result) as FileForm) : undefined));
    entry = { form, size: text.length };
    cachedCharacters += text.length;
  }
  forms.delete(key);
  for (const [oldest, { size }] of forms) {
    if (cachedCharacters <= MAX_CACHED_CHARACTERS) break;
    forms.delete(oldest);
    cachedCharacters -= size;
  }
  forms.set(key, entry);
  return entry.form;
}

export interface Located<T> {
  readonly unit: Unit;
  readonly item: T;
}

export class Program {
  readonly #units = new WeakMap<FileForm, Map<string, Unit>>();
  readonly #uses = new WeakMap<object, Promise<Located<Call>[]>>();

  constructor(readonly snapshot: Snapshot) {}

  /** Undefined for a test, a language without tables, and a file that cannot be parsed. */
  async unitOf(path: string): Promise<Unit | undefined> {
    const info = this.snapshot.files.get(path)?.info;
    const table = info && TABLES[info.family];
    const form = table && !info.isTest ? await formOf(this.snapshot, info) : undefined;
    if (!info || !table || !form) return undefined;
    const copies = this.#units.get(form) ?? new Map<string, Unit>();
    const unit = copies.get(path) ?? new Unit(this.snapshot, info, form, table);
    this.#units.set(form, copies.set(path, unit));
    return unit;
  }

  /** The functions with a body that a call may run. */
  async calleesOf(unit: Unit, call: Call): Promise<Located<number>[]> {
    const local = unit.resolved(call.callee);
    if (local.op === 'function') return [{ unit, item: local.routine }];
    let symbols = unit.targetsAt(call);
    if (symbols.length === 0) {
      const site = this.snapshot.unresolvedIn(unit.path).find((each) => isAt(each, call));
      const guess = site && guessFor(this.snapshot, site);
      symbols = guess ? [guess] : [];
    }
    const all = symbols.flatMap((symbol) =>
      isType(symbol)
        ? (constructorOf(this.snapshot, symbol) ?? [])
        : [symbol, ...overridersOf(this.snapshot, symbol).map((each) => each.symbol)],
    );
    const found: Located<number>[] = [];
    for (const symbol of all.length > MAX_CALLEES ? all.slice(0, 1) : new Set(all)) {
      const home = await this.unitOf(symbol.file.path);
      const item = home?.routineOf(symbol) ?? -1;
      if (home && item > 0) found.push({ unit: home, item });
    }
    return found;
  }

  /** The calls that run a function, and those that are given it as an argument. */
  usesOf(unit: Unit, routine: number): Promise<Located<Call>[]> {
    const key = unit.form.routines[routine] ?? unit;
    const known = this.#uses.get(key);
    // Files with the same text share a form, and not their callers.
    if (known && this.#units.get(unit.form)?.size === 1) return known;
    const uses = this.#findUses(unit, routine);
    this.#uses.set(key, uses);
    return uses;
  }

  async #findUses(unit: Unit, routine: number): Promise<Located<Call>[]> {
    const isIt = (value: Value): boolean => {
      const found = unit.resolved(value);
      return found.op === 'function' && found.routine === routine;
    };
    const found = new Map<Call, Unit>();
    for (const call of unit.form.calls) if (isIt(call.callee) || operandsOf(call).some(isIt)) found.set(call, unit);
    const symbol = unit.symbolOf(routine);
    for (const site of symbol ? this.#sitesOf(symbol) : []) {
      const home = await this.unitOf(site.source.file.path);
      for (const call of home?.form.calls ?? [])
        if (
          home &&
          (isAt(site, call) ||
            operandsOf(call).some((each) => 'line' in each && each.op !== 'call' && isAt(site, each)))
        )
          found.set(call, home);
    }
    return [...found].map(([item, home]) => ({ unit: home, item }));
  }

  #sitesOf(symbol: CodeSymbol): { source: CodeSymbol; line: number; column: number }[] {
    const { snapshot } = this;
    return [
      ...callersOf(snapshot, symbol).map(({ edge }) => edge),
      ...snapshot.edgesTo(symbol).filter(({ kind }) => kind === 'references'),
      ...possibleSitesOf(snapshot, symbol).filter((site) => guessFor(snapshot, site) === symbol),
    ].filter(({ source }) => !source.isTest);
  }

  /** What a variable or field of the graph is set to: in its own file, and wherever an edge writes it. */
  async valuesOf(symbol: CodeSymbol): Promise<Located<Value>[]> {
    const found: Located<Value>[] = [];
    const home = await this.unitOf(symbol.file.path);
    if (!home) return found;
    const variable = home.form.variables.find((each) => each.line === symbol.line && each.name === symbol.name);
    for (const { value } of variable?.writes ?? []) found.push({ unit: home, item: value });
    for (const site of [
      { ...symbol, source: symbol },
      ...this.snapshot.edgesTo(symbol).filter(({ kind }) => kind === 'writes'),
    ]) {
      const unit = await this.unitOf(site.source.file.path);
      const setting = unit?.form.settings.find((each) => isAt(site, each));
      if (unit && setting) found.push({ unit, item: setting.value });
    }
    return found;
  }
}

export function operandsOf({ args, named }: Call): Value[] {
  return [...args, ...named.map(({ value }) => value)];
}

export function isAt(a: Pick<Place, 'line' | 'column'>, b: Pick<Place, 'line' | 'column'>): boolean {
  return a.line === b.line && a.column === b.column;
}

export function isStorage({ kind }: CodeSymbol): boolean {
  return kind === 'variable' || kind === 'constant' || kind === 'field' || kind === 'property';
}
