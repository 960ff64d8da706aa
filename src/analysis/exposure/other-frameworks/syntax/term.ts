/** The little of six languages that routes are written in, in one shape. */

export interface Source {
  readonly path: string;
  readonly text: string;
}

/**
 * | Kind | `name` | `receiver` | `parts` |
 * | --- | --- | --- | --- |
 * | `text` | a string's or a Ruby symbol's value | | |
 * | `join` | | | strings to concatenate |
 * | `name` | the last segment | the rest | |
 * | `call` | the function, method, class or annotation | what it is called on | arguments, then a trailing block |
 * | `pair` | a key, argument name, variable or constant | the key as a term | the value |
 * | `type`, `interface` | its name | | members |
 * | `function` | its name | the type that it returns, in Java | statements |
 * | `lambda`, `other` | | | statements or items |
 */
export interface Term {
  readonly kind: 'text' | 'join' | 'name' | 'call' | 'pair' | 'type' | 'interface' | 'function' | 'lambda' | 'other';
  readonly name: string;
  readonly receiver: Term | undefined;
  readonly parts: readonly Term[];
  readonly parameters: readonly string[];
  /** Annotations and attributes, as calls or names. */
  readonly marks: readonly Term[];
  readonly source: Source;
  readonly start: number;
  readonly end: number;
  /** The offset of the name. */
  readonly at: number;
}

const lineStarts = new WeakMap<Source, number[]>();

export function positionOf(source: Source, offset: number): { line: number; column: number } {
  let starts = lineStarts.get(source);
  if (!starts)
    lineStarts.set(source, (starts = [0, ...[...source.text.matchAll(/\n/g)].map(({ index }) => index + 1)]));
  const index = starts.findLastIndex((start) => start <= offset);
  return { line: index + 1, column: offset - (starts[index] ?? 0) + 1 };
}

export function lineOf({ source, at }: Term): number {
  return positionOf(source, at).line;
}

// A guard is a label, and a closure can run to pages.
const MAX_WRITTEN_LENGTH = 120;

/** On one line, and from `start` if that is given. */
export function written(term: Term, start = term.start): string {
  const text = term.source.text.slice(start, term.end).replace(/\s+/g, ' ');
  return text.length > MAX_WRITTEN_LENGTH ? `${text.slice(0, MAX_WRITTEN_LENGTH - 1)}…` : text;
}

/** All that passes the test, outermost first. */
export function findAll(root: Term, isWanted: (term: Term) => boolean): Term[] {
  const queue = [root];
  for (const { receiver, parts } of queue) {
    if (receiver) queue.push(receiver);
    for (const part of parts) queue.push(part);
  }
  return queue.filter(isWanted);
}

export function positional({ parts }: Term): Term[] {
  return parts.filter(({ kind }) => kind !== 'pair');
}

/** A named argument of a call, or an entry of a map. */
export function option(term: Term | undefined, ...names: string[]): Term | undefined {
  return term?.parts.find(({ kind, name }) => kind === 'pair' && names.includes(name))?.parts[0];
}

/** The argument that has one of these names, or else the first. */
export function mainArgument(call: Term, ...names: string[]): Term | undefined {
  return option(call, ...names) ?? positional(call)[0];
}

export function blockOf({ parts }: Term): Term | undefined {
  return parts.findLast(({ kind }) => kind === 'lambda');
}

/** A list's items. Any other term is a list of one. */
export function itemsOf(term: Term | undefined): readonly Term[] {
  if (!term) return [];
  return term.kind === 'other' ? term.parts.flatMap(itemsOf) : [term];
}

export function namesIn(term: Term | undefined): string[] {
  return itemsOf(term).map(({ name }) => name);
}

export function marksNamed(term: Term, ...names: string[]): Term[] {
  return term.marks.filter(({ name }) => names.includes(name));
}

/** What a chain of calls starts from. */
export function originOf(term: Term): Term {
  return term.kind === 'call' && term.receiver ? originOf(term.receiver) : term;
}
