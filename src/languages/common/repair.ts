/**
 * Blanks the parts of a text that do not parse. One unclosed bracket makes a parser lose all that follows it, so the
 * broken statements are found by indentation instead. Offsets are kept, so positions stay those of the real text.
 */
import { blank } from './conflicts.js';

export interface RepairSyntax {
  /** Matches comments and strings, globally. A comment is captured as the first group. */
  readonly opaque: RegExp;
  /** Matches a line that goes on with the statement above it, though it is indented no further. */
  readonly continuation: RegExp;
  /** Matches where a statement's block opens, starting at the character that opens it. */
  readonly opening: RegExp;
  /** Matches a line that belongs to the declaration below it. Without it, those that start with `@` do. */
  readonly decoration?: RegExp;
  /** What ends a block that no bracket opens, after a space. */
  readonly blockEnd?: string;
  readonly parses: (text: string) => boolean;
}

const CLOSERS: Readonly<Record<string, string>> = { '(': ')', '[': ']', '{': '}' };
// Each attempt is a parse. A file that needs more than this is not code with a mistake in it.
const MAX_ATTEMPTS = 5000;

export function repair(text: string, syntax: RepairSyntax): string {
  // The spare lines are room for brackets that the file never closes.
  const padded = `${text}\n\n\n\n`;
  return new Repair(padded, syntax).block(0, padded.length, '', '');
}

class Repair {
  /** The text with strings and comments blanked, so that what is left of its brackets and line starts is real. */
  readonly #code: string;
  #attempts = 0;

  constructor(
    private readonly text: string,
    private readonly syntax: RepairSyntax,
  ) {
    this.#code = text.replace(syntax.opaque, (opaque, comment: string | undefined) =>
      comment === undefined ? '0'.repeat(opaque.length) : blank(opaque),
    );
  }

  /** Repairs a run of statements or members that stands between `before` and `after`. */
  block(start: number, end: number, before: string, after: string): string {
    const starts = [start, ...this.#itemStarts(start, end).slice(1), end];
    return starts
      .slice(1)
      .map((itemEnd, index) => this.#item(starts[index] ?? start, itemEnd, before, after))
      .join('');
  }

  #itemStarts(start: number, end: number): number[] {
    const starts: number[] = [];
    let [indent, isDecorated] = [Infinity, false];
    for (const line of this.#code.slice(start, end).matchAll(/^([ \t]*)(\S.*)$/gm)) {
      const [, space = '', content = ''] = line;
      if (space.length > indent || this.syntax.continuation.test(content)) continue;
      indent = space.length;
      if (!isDecorated) starts.push(start + line.index);
      isDecorated = (this.syntax.decoration ?? /^@/).test(content);
    }
    return starts;
  }

  #item(start: number, end: number, before: string, after: string): string {
    const item = this.text.slice(start, end);
    if (this.#parses(before + item + after)) return item;
    const code = this.#code.slice(start, end);
    const opening = this.syntax.opening.exec(code);
    if (!opening) return blank(item);

    const bodyStart = start + opening.index + 1;
    const head = this.text.slice(start, bodyStart);
    const closers = closersOf(code.slice(0, opening.index + 1)) || (this.syntax.blockEnd ?? '');
    if (!this.#parses(`${before}${head}\n${closers}${after}`)) return blank(item);
    const indent = /^[ \t]*(?=\S)/m.exec(code)?.[0] ?? '';
    const closingLine = closers === '' ? -1 : code.lastIndexOf(`\n${indent}${closers.trimStart().charAt(0)}`);
    const bodyEnd = closingLine > opening.index ? start + closingLine + 1 : end;
    const body = this.block(bodyStart, bodyEnd, `${before}${head}\n`, `\n${closers}${after}`);
    const tail = this.text.slice(bodyEnd, end);
    for (const repaired of [
      body + tail,
      ...[body + blank(tail), blank(body + tail)].map((open) => this.#closed(open, bodyStart, closers)),
    ]) {
      if (this.#parses(before + head + repaired + after)) return head + repaired;
    }
    return blank(item);
  }

  /** Writes the closers over the white space and comments at the end of a block that starts at `start`. */
  #closed(block: string, start: number, closers: string): string {
    const isFree = (index: number): boolean =>
      /\s/.test(block.charAt(index)) ||
      (/\s/.test(this.#code.charAt(start + index)) && block[index] === this.text[start + index]);
    let end = block.length;
    while (end > 0 && isFree(end - 1)) end--;
    const room = block.length - end - closers.length;
    return room < 0 ? block : block.slice(0, end) + closers + '\n'.repeat(room);
  }

  #parses(text: string): boolean {
    return ++this.#attempts <= MAX_ATTEMPTS && this.syntax.parses(text);
  }
}

function closersOf(code: string): string {
  const open: string[] = [];
  for (const character of code) {
    const closer = CLOSERS[character];
    if (closer) open.push(closer);
    else if (character === open.at(-1)) open.pop();
  }
  return open.reverse().join('');
}
