/** Reads ripgrep's output as it comes. It keeps numbers and no text, so a million matches cost little. */
import type { FileMatches } from './model.js';

const [ZERO, NINE, DOT] = [0x30, 0x39, 0x2e];
// A match of no characters at the end of a line may come without a column.
const PLACE = /(\d+)(?::(\d+):)?/y;

/** For each file: `./path`, a NUL, rows of `line:column:text`, perhaps a warning, and an empty row. */
export class MatchReader {
  readonly files: FileMatches[] = [];
  #file: { path: string; count: number; lines: number[]; starts: number[] } | undefined;
  #rest = '';

  constructor(private readonly located: number) {}

  /** Each character of `output` is one byte. */
  read(output: string): void {
    const text = this.#rest + output;
    let at = 0;
    for (;;) {
      const file = this.#file;
      const end = text.indexOf(file ? '\n' : '\0', at);
      if (end < 0) break;
      const first = text.charCodeAt(at);
      if (!file) {
        const path = Buffer.from(text.slice(at + './'.length, end), 'latin1').toString();
        this.files.push((this.#file = { path, count: 0, lines: [], starts: [] }));
      } else if (first < ZERO || first > NINE) {
        if (first !== DOT) this.#file = undefined;
      } else if (file.count++ < this.located) {
        PLACE.lastIndex = at;
        const [, line, column = 1] = PLACE.exec(text) ?? [];
        file.lines.push(Number(line));
        file.starts.push(Number(column) - 1);
      }
      at = end + 1;
    }
    this.#rest = text.slice(at);
  }
}
