/** Reads LCOV tracefiles and Go cover profiles, which are told apart by their content. */
import { MalformedReport } from './malformed.js';

/** A line of an LCOV file, or a block of a Go profile. */
export interface Unit {
  readonly line: number;
  readonly endLine: number;
  readonly weight: number;
  isCovered: boolean;
}

export interface FunctionEntry {
  readonly name: string;
  readonly line: number;
  /** Undefined when the report gives no count. */
  wasCalled: boolean | undefined;
}

/** Both are keyed by place, so that what several test binaries say of one file adds up. */
export interface FileCoverage {
  readonly units: Map<string, Unit>;
  readonly functions: Map<string, FunctionEntry>;
}

export interface CoverageReport {
  readonly unit: 'statement' | 'line';
  /** By the path as the report spells it. */
  readonly files: ReadonlyMap<string, FileCoverage>;
}

const GO_MODE = /^mode: *(?:set|count|atomic)$/;
const GO_BLOCK = /^(.+):((\d+)\.\d+,(\d+)\.\d+) (\d+) (\d+)$/;
const LCOV_RECORD = /^([A-Z]+):(.*)$/;
// Counters that overflowed or were merged are written as negative numbers or with an exponent.
const COUNT = String.raw`-?\d+(?:\.\d+)?(?:e\+?\d+)?`;
const LCOV_VALUES = new Map([
  ['DA', new RegExp(String.raw`^(\d+),(${COUNT})(?:,.*)?$`)],
  ['FN', /^(\d+),(?:\d+,)?(.*)$/],
  ['FNDA', new RegExp(`^(${COUNT}),(.*)$`)],
  ['FNL', /^(\d+),(\d+)(?:,\d+)?$/],
  ['FNA', new RegExp(String.raw`^(\d+),(${COUNT}),(.*)$`)],
]);

function fileIn(files: Map<string, FileCoverage>, path: string): FileCoverage {
  let file = files.get(path);
  if (!file) files.set(path, (file = { units: new Map(), functions: new Map() }));
  return file;
}

function addUnit({ units }: FileCoverage, place: string, unit: Unit): void {
  const known = units.get(place);
  if (known) known.isCovered ||= unit.isCovered;
  else units.set(place, unit);
}

function addFunction({ functions }: FileCoverage, entry: FunctionEntry): void {
  const place = `${entry.line} ${entry.name}`;
  const known = functions.get(place);
  if (known) known.wasCalled ||= entry.wasCalled ?? known.wasCalled;
  else functions.set(place, entry);
}

/** For one file that a report spells in several ways. */
export function mergeCoverage(into: FileCoverage, { units, functions }: FileCoverage): void {
  for (const [place, unit] of units) addUnit(into, place, unit);
  for (const entry of functions.values()) addFunction(into, entry);
}

function readGoProfile(lines: readonly string[]): CoverageReport {
  const files = new Map<string, FileCoverage>();
  for (const [position, line] of lines.entries()) {
    // Profiles are often joined with `cat`, which repeats the first line.
    if (line === '' || GO_MODE.test(line)) continue;
    const [, path, place = '', start, end, statements, count] = GO_BLOCK.exec(line) ?? [];
    if (path === undefined)
      throw new MalformedReport(`is not a valid Go cover profile: line ${position + 1} is neither a mode nor a block`);
    const unit = { line: Number(start), endLine: Number(end), weight: Number(statements), isCovered: count !== '0' };
    addUnit(fileIn(files, path), place, unit);
  }
  return { unit: 'statement', files };
}

/** One file's part of a tracefile. Counts name their function, and several functions may share a name. */
class LcovRecord {
  readonly #functions: FunctionEntry[] = [];
  readonly #counts = new Map<string, boolean[]>();
  readonly #linesByIndex = new Map<string, number>();

  constructor(private readonly file: FileCoverage) {}

  add(tag: string, [first = '', second = '', third = '']: readonly string[]): void {
    const line = Number(first);
    if (tag === 'DA') addUnit(this.file, first, { line, endLine: line, weight: 1, isCovered: Number(second) > 0 });
    else if (tag === 'FN') this.#functions.push({ name: second, line, wasCalled: undefined });
    else if (tag === 'FNDA') this.#counts.set(second, [...(this.#counts.get(second) ?? []), Number(first) > 0]);
    else if (tag === 'FNL') this.#linesByIndex.set(first, Number(second));
    else this.#functions.push({ name: third, line: this.#linesByIndex.get(first) ?? 0, wasCalled: Number(second) > 0 });
  }

  end(): void {
    for (const entry of this.#functions)
      addFunction(this.file, { ...entry, wasCalled: entry.wasCalled ?? this.#counts.get(entry.name)?.shift() });
  }
}

function readLcov(lines: readonly string[]): CoverageReport {
  const invalid = (cause: string): MalformedReport => new MalformedReport(`is not valid LCOV: ${cause}`);
  const files = new Map<string, FileCoverage>();
  let record: LcovRecord | undefined;
  for (const [position, line] of lines.entries()) {
    if (line === '' || line.startsWith('#')) continue;
    if (line === 'end_of_record') {
      record?.end();
      record = undefined;
      continue;
    }
    const [, tag, value = ''] = LCOV_RECORD.exec(line) ?? [];
    if (tag === undefined) throw invalid(`line ${position + 1} is not a record`);
    if (tag === 'SF') {
      if (record) throw invalid(`line ${position + 1} starts a file before end_of_record`);
      record = new LcovRecord(fileIn(files, value.trim()));
    }
    const values = LCOV_VALUES.get(tag)?.exec(value);
    if (values === undefined) continue;
    if (values === null) throw invalid(`line ${position + 1} is a ${tag} record without its numbers`);
    if (!record) throw invalid(`line ${position + 1} has no SF record before it`);
    record.add(tag, values.slice(1));
  }
  if (record) throw invalid('it ends without end_of_record, so it was cut short');
  return { unit: 'line', files };
}

export function readCoverage(text: string): CoverageReport {
  const lines = text.split('\n').map((line) => line.trim());
  const first = lines.find((line) => line !== '' && !line.startsWith('#')) ?? '';
  if (first.startsWith('mode:')) return readGoProfile(lines);
  if (/^(?:TN|SF):/.test(first)) return readLcov(lines);
  throw new MalformedReport('is neither LCOV, which starts with TN: or SF:, nor a Go profile, with mode:', true);
}
