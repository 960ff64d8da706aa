/**
 * Parses text that has syntax errors. The parser returns nothing for a file with one unclosed bracket, so the broken
 * parts are found by indentation and blanked. Every repair keeps offsets, so positions stay those of the real text.
 */
import { blank, resolveConflicts } from '../../shared/conflicts.js';
import { parse, type Grammar, type Parsed } from './parse.js';

const OPAQUE = /\/\*[\s\S]*?\*\/|\/\/.*|`(?:\\[\s\S]|[^`\\])*`|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/g;
const CONTINUATION = /^(?:[)\]}>.?:|&=,{]|(?:else|catch|finally|extends|implements)\b)/;
const CLOSERS: Readonly<Record<string, string>> = { '(': ')', '[': ']', '{': '}' };
// Each attempt is a parse. A file that needs more than this is not code with a mistake in it.
const MAX_ATTEMPTS = 5000;

export function parseTolerantly(text: string, grammar: Grammar): Parsed {
  const first = parse(text, grammar);
  if (first.errorOffsets.length === 0) return first;
  // A CommonJS file may return from its top level, and type annotations in a `.js` file are mostly Flow's.
  const alternatives = grammar === 'jsx' ? [parse(text, grammar, 'commonjs'), parse(text, 'tsx')] : [];
  const clean = alternatives.find((parsed) => parsed.errorOffsets.length === 0);
  if (clean) return clean;

  const conflicts = resolveConflicts(text);
  if (!conflicts && !first.isAbandoned) return first;
  const errorOffsets = conflicts?.markerOffsets ?? first.errorOffsets;
  for (const candidate of conflicts?.texts ?? []) {
    const parsed = parse(candidate, grammar);
    if (!parsed.isAbandoned) return { ...parsed, errorOffsets };
  }
  const source = `${conflicts?.texts[1] ?? text}\n\n`;
  return { ...parse(new Repair(source, grammar).repairBlock(0, source.length, '', ''), grammar), errorOffsets };
}

class Repair {
  /** The text with strings and comments blanked, so that what is left of its brackets and line starts is real. */
  readonly #code: string;
  #attempts = 0;

  constructor(
    private readonly text: string,
    private readonly grammar: Grammar,
  ) {
    this.#code = text.replace(OPAQUE, (opaque) =>
      opaque.startsWith('/') ? blank(opaque) : `0${blank(opaque.slice(1))}`,
    );
  }

  /** Repairs a run of statements or members that stands between `before` and `after`. */
  repairBlock(start: number, end: number, before: string, after: string): string {
    const starts = [start, ...this.#itemStarts(start, end).slice(1), end];
    return starts
      .slice(1)
      .map((itemEnd, index) => this.#repairItem(starts[index] ?? start, itemEnd, before, after))
      .join('');
  }

  #itemStarts(start: number, end: number): number[] {
    const starts: number[] = [];
    let [indent, isDecorated] = [Infinity, false];
    for (const line of this.#code.slice(start, end).matchAll(/^([ \t]*)(\S.*)$/gm)) {
      const [, space = '', content = ''] = line;
      if (space.length > indent || CONTINUATION.test(content)) continue;
      indent = space.length;
      if (!isDecorated) starts.push(start + line.index);
      isDecorated = content.startsWith('@');
    }
    return starts;
  }

  #repairItem(start: number, end: number, before: string, after: string): string {
    const item = this.text.slice(start, end);
    if (this.#parses(before + item + after)) return item;
    const code = this.#code.slice(start, end);
    const opening = /\{[ \t]*\n/.exec(code) ?? /\{/.exec(code);
    if (!opening) return blank(item);

    const bodyStart = start + opening.index + 1;
    const head = this.text.slice(start, bodyStart);
    const closers = closersOf(code.slice(0, opening.index + 1));
    if (!this.#parses(before + head + closers + after)) return blank(item);
    const indent = /^[ \t]*(?=\S)/m.exec(code)?.[0] ?? '';
    const closingLine = code.lastIndexOf(`\n${indent}}`);
    const bodyEnd = closingLine > opening.index ? start + closingLine + 1 : end;
    const body = this.repairBlock(bodyStart, bodyEnd, `${before}${head}\n`, `\n${closers}${after}`);
    const tail = this.text.slice(bodyEnd, end);
    for (const repaired of [body + tail, closed(body + blank(tail), closers), closed(blank(body + tail), closers)]) {
      if (this.#parses(before + head + repaired + after)) return head + repaired;
    }
    return blank(item);
  }

  #parses(text: string): boolean {
    return ++this.#attempts <= MAX_ATTEMPTS && !parse(text, this.grammar).isAbandoned;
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

/** Writes the closers over the white space at the end. */
function closed(body: string, closers: string): string {
  const room = body.length - body.trimEnd().length;
  const kept = body.length - (room > closers.length ? closers.length + 1 : closers.length);
  return kept < 0 ? body : (body.slice(0, kept) + closers).padEnd(body.length, '\n');
}
