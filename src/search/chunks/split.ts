/**
 * Cuts a file into chunks along its symbols.
 *
 * Invariant: every line that is not blank is in a chunk. A cut depends on the text near it, so an edit leaves the
 * file's other chunks as they were.
 */

/** A symbol with its comment, or a section of a document. Lines count from 1. */
export interface Unit {
  readonly name: string;
  readonly startLine: number;
  readonly endLine: number;
}

export interface Chunk extends Unit {
  readonly text: string;
}

export const CHUNK_CHARACTERS = 1000;
// A symbol a little over the size is better whole than with a stub of a second chunk.
const MAX_CHARACTERS = 1250;
const MIN_WINDOW_CHARACTERS = 750;
const OVERLAP_CHARACTERS = 150;
// A smaller symbol says too little to be found by itself, and shares a chunk with its like.
const MIN_ALONE_CHARACTERS = 250;

interface Piece extends Unit {
  /** The name of what holds it. */
  readonly holder: string;
  readonly isUnit: boolean;
}

class Splitter {
  readonly chunks: Chunk[] = [];
  /** Where each line starts, by its number, and where the text ends. */
  readonly #offsets = [0, 0];
  #small: Piece[] = [];

  constructor(private readonly lines: readonly string[]) {
    for (const line of lines) this.#offsets.push((this.#offsets.at(-1) ?? 0) + line.length + 1);
  }

  /** `inner` is sorted, outer units before those that they hold. */
  split(whole: Unit, inner: readonly Unit[]): void {
    const holder = whole.name;
    let next = whole.startLine;
    for (let at = 0; at < inner.length;) {
      const unit = inner[at++] as Unit;
      const firstInside = at;
      while (at < inner.length && (inner[at] as Unit).endLine <= unit.endLine) at++;
      const own = {
        ...unit,
        startLine: Math.max(unit.startLine, next),
        endLine: Math.min(unit.endLine, whole.endLine),
      };
      if (own.startLine > own.endLine) continue;
      this.#add({ name: holder, holder, isUnit: false, startLine: next, endLine: own.startLine - 1 });
      if (this.#sizeOf(own.startLine, own.endLine) > MAX_CHARACTERS && at > firstInside) {
        this.#flush();
        this.split(own, inner.slice(firstInside, at));
      } else this.#add({ ...own, holder, isUnit: true });
      next = own.endLine + 1;
    }
    this.#add({ name: holder, holder, isUnit: false, startLine: next, endLine: whole.endLine });
    this.#flush();
  }

  #sizeOf(startLine: number, endLine: number): number {
    return (this.#offsets[endLine + 1] ?? 0) - (this.#offsets[startLine] ?? 0);
  }

  #isBlank(line: number): boolean {
    return (this.lines[line - 1] ?? '').trim() === '';
  }

  #add(piece: Piece): void {
    let { startLine, endLine } = piece;
    while (startLine <= endLine && this.#isBlank(startLine)) startLine++;
    while (startLine <= endLine && this.#isBlank(endLine)) endLine--;
    if (startLine > endLine) return;
    const size = this.#sizeOf(startLine, endLine);
    const isSmall = size < MIN_ALONE_CHARACTERS;
    if (!isSmall || this.#sizeOf(this.#small[0]?.startLine ?? startLine, endLine) > CHUNK_CHARACTERS) this.#flush();
    if (isSmall) this.#small.push({ ...piece, startLine, endLine });
    else this.#addWindows({ name: piece.name, startLine, endLine });
  }

  #flush(): void {
    const [small, previous] = [this.#small, this.chunks.at(-1)];
    const [first, last] = [small[0], small.at(-1)];
    if (!first || !last) return;
    this.#small = [];
    const units = small.filter(({ isUnit }) => isUnit);
    const name = units.length === 1 ? (units[0] as Piece).name : first.holder;
    const chunk = this.#chunkOf(name, first.startLine, last.endLine);
    // The brackets that close a class mean nothing by themselves.
    const isTail = previous && !/[\p{L}\p{N}]/u.test(chunk.text.replace(/\bend\b/g, ''));
    if (isTail && this.#sizeOf(previous.startLine, last.endLine) <= MAX_CHARACTERS + MIN_ALONE_CHARACTERS)
      this.chunks[this.chunks.length - 1] = this.#chunkOf(previous.name, previous.startLine, last.endLine);
    else this.chunks.push(chunk);
  }

  #chunkOf(name: string, startLine: number, endLine: number): Chunk {
    return { name, startLine, endLine, text: this.lines.slice(startLine - 1, endLine).join('\n') };
  }

  #addWindows({ name, startLine, endLine }: Unit): void {
    for (let [start, fresh] = [startLine, startLine]; fresh <= endLine;) {
      if (this.#sizeOf(fresh, fresh) > MAX_CHARACTERS) {
        this.#addLongLine(name, fresh);
        start = ++fresh;
        continue;
      }
      if (this.#sizeOf(start, fresh) > MAX_CHARACTERS) start = fresh;
      const end = this.#sizeOf(start, endLine) <= MAX_CHARACTERS ? endLine : this.#cutAfter(start, fresh);
      const chunk = this.#chunkOf(name, start, end);
      if (chunk.text.trim() !== '') this.chunks.push(chunk);
      const first = start;
      start = fresh = end + 1;
      while (start - 1 > first && this.#sizeOf(start - 1, end) <= OVERLAP_CHARACTERS) start--;
    }
  }

  /** The last line of a window: before the least indented line that can be had, and rather at a blank one. */
  #cutAfter(start: number, least: number): number {
    let [best, bestCost] = [least, Infinity];
    for (let end = least; this.#sizeOf(start, end) <= MAX_CHARACTERS; end++) {
      const following = this.lines[end] ?? '';
      const indent = following.search(/\S/);
      const isPoor = indent < 0 || /^[)\]}]/.test(following.slice(indent));
      const cost = isPoor ? MAX_CHARACTERS : indent + (this.#isBlank(end) ? 0 : 5);
      if (this.#sizeOf(start, end) < MIN_WINDOW_CHARACTERS) best = end;
      else if (cost < bestCost) [best, bestCost] = [end, cost];
    }
    return best;
  }

  #addLongLine(name: string, line: number): void {
    const text = this.lines[line - 1] ?? '';
    for (let at = 0; at + OVERLAP_CHARACTERS < text.length; at += CHUNK_CHARACTERS - OVERLAP_CHARACTERS)
      this.chunks.push({ name, startLine: line, endLine: line, text: text.slice(at, at + CHUNK_CHARACTERS) });
  }
}

/** Units may nest. What is too long is cut along the units inside it, or else into windows that overlap. */
export function splitIntoChunks(text: string, units: readonly Unit[]): Chunk[] {
  const lines = text.split('\n');
  const splitter = new Splitter(lines);
  const sorted = units.toSorted((a, b) => a.startLine - b.startLine || b.endLine - a.endLine);
  splitter.split({ name: '', startLine: 1, endLine: lines.length }, sorted);
  return splitter.chunks;
}
