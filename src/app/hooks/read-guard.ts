/** What one agent has read of each file, and whether that covers an edit. */
import { diffArrays } from 'diff';
import type { FileEdit } from './events.js';

export type LineRange = readonly [first: number, last: number];

export interface Objection {
  readonly kind: 'unread' | 'stale' | 'out_of_range';
  /** What has to be read. The default is the file. */
  readonly range?: LineRange;
}

interface Coverage {
  readonly text: string;
  /** By line, from 1. */
  readonly seen: Uint8Array;
  /** The small reads, which count for the symbols around them. */
  glances: LineRange[];
}

const MAX_GLANCE_LINES = 60;
const MAX_FILES = 2000;
// A rewrite this large was written whole by the agent, which then knows all of it.
const MAX_DIFF_LINES = 2000;

export function lineCountOf(text: string): number {
  return text.replace(/\n$/, '').split('\n').length;
}

function coverageOf(text: string): Coverage {
  return { text, seen: new Uint8Array(lineCountOf(text) + 1), glances: [] };
}

/** For each piece, the places that it may mean, of which one must have been read. With `replacesAll`, each must. */
function targetsOf({ action, oldTexts, replacesAll }: FileEdit, text: string): LineRange[][] {
  if (action === 'write') return [[[1, lineCountOf(text)]]];
  return oldTexts.flatMap((written) => {
    const piece = written.replace(/\r\n?/g, '\n');
    const places: LineRange[] = [];
    for (
      let [at, line, counted] = [text.indexOf(piece), 1, 0];
      piece !== '' && at >= 0;
      at = text.indexOf(piece, at + piece.length)
    ) {
      line += text.slice(counted, at).split('\n').length - 1;
      counted = at;
      places.push([line, line + lineCountOf(piece) - 1]);
    }
    // A piece that is not there is the client's to refuse.
    return replacesAll ? places.map((place) => [place]) : places.length > 0 ? [places] : [];
  });
}

export class ReadGuard {
  readonly #files = new Map<string, Coverage>();

  forget(): void {
    this.#files.clear();
  }

  /** What was read of an earlier text no longer counts. */
  noteRead(path: string, text: string, [first, last]: LineRange): void {
    const known = this.#files.get(path);
    const coverage = known?.text === text ? known : coverageOf(text);
    coverage.seen.fill(1, Math.max(first, 1), Math.max(last + 1, 0));
    if (last - first < MAX_GLANCE_LINES) coverage.glances.push([first, last]);
    this.#keep(path, coverage);
  }

  /** The agent knows the lines that it wrote, and still knows those that it had read. */
  noteOwnEdit(path: string, text: string, isWhole: boolean): void {
    const [before, after] = [this.#files.get(path), coverageOf(text)];
    if (!before && !isWhole) return;
    const parts =
      before && !isWhole && diffArrays(before.text.split('\n'), text.split('\n'), { maxEditLength: MAX_DIFF_LINES });
    if (!parts) after.seen.fill(1);
    const moved = new Map<number, number>();
    let [from, to] = [1, 1];
    for (const { added, removed, count } of parts || []) {
      for (let at = 0; at < count && !removed; at++) {
        after.seen[to + at] = added ? 1 : (before?.seen[from + at] ?? 0);
        if (!added) moved.set(from + at, to + at);
      }
      [from, to] = [added ? from : from + count, removed ? to : to + count];
    }
    after.glances = (before?.glances ?? []).flatMap((range) => {
      const [first, last] = range.map((line) => moved.get(line));
      return first === undefined || last === undefined ? [] : [[first, last] as const];
    });
    this.#keep(path, after);
  }

  /** `symbolsAround` is asked only when the lines that were read are not enough. */
  async objectionTo(
    edit: FileEdit,
    path: string,
    text: string,
    symbolsAround: (lines: readonly number[]) => Promise<LineRange[]>,
  ): Promise<Objection | undefined> {
    const coverage = this.#files.get(path);
    if (!coverage) return { kind: 'unread' };
    if (coverage.text !== text) return { kind: 'stale' };
    const { seen } = coverage;
    const targets = targetsOf(edit, text);
    const missed = (): LineRange | undefined =>
      targets.find((places) => places.every(([first, last]) => seen.subarray(first, last + 1).includes(0)))?.[0];
    if (!missed()) return undefined;
    for (const [first, last] of await symbolsAround(coverage.glances.flat())) seen.fill(1, first, last + 1);
    const range = missed();
    return range && { kind: 'out_of_range', range: [seen.indexOf(0, range[0]), seen.lastIndexOf(0, range[1])] };
  }

  #keep(path: string, coverage: Coverage): void {
    this.#files.delete(path);
    this.#files.set(path, coverage);
    for (const oldest of this.#files.size > MAX_FILES ? [...this.#files.keys()].slice(0, 1) : [])
      this.#files.delete(oldest);
  }
}
