/**
 * Finds the JSON in what a model wrote.
 *
 * Invariant: of output that was cut off, only what had been written whole is kept. Half an item is never completed.
 */
import { jsonrepair } from 'jsonrepair';
import { withoutThinking } from './chat-model.js';

export interface ModelJson {
  /** The longest object or list. Its shape is still to be checked. */
  readonly value: unknown;
  /** All of them in the order written, for a model that gives one a line in place of a list. */
  readonly values: readonly unknown[];
  /** Whether one lacked its end, so that something may be missing. */
  readonly isCut: boolean;
}

interface Span {
  readonly json: string;
  readonly end: number;
  readonly isCut: boolean;
}

/** An open bracket, and where the last whole item or member in it ends. */
interface Level {
  readonly closer: string;
  whole: number;
  expectsValue: boolean;
}

// Brackets in prose, as in a link or a placeholder, are not followed by these.
const START = /\{\s*(?:["'“}]|\/[/*]|\w+\s*:)|\[\s*(?:[[{"'“\]\d-]|\/[/*])/g;
// A quote that is followed by anything else is one that the model forgot to escape.
const AFTER_STRING = /[ \t]*(?:[,:\]}\r\n]|\/[/*]|$)/y;
const COMMENT = /\/\/.*|\/\*[^]*?(?:\*\/|$)/y;

function endOfMatch(pattern: RegExp, text: string, at: number): number | undefined {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : undefined;
}

function closingQuote(text: string, opening: number): number | undefined {
  for (let at = opening + 1; at < text.length; at++) {
    if (text[at] === '\\') at++;
    else if (text[at] === text[opening] && endOfMatch(AFTER_STRING, text, at + 1) !== undefined) return at;
  }
  return undefined;
}

function spanAt(text: string, start: number): Span {
  const open: Level[] = [];
  let [at, previous] = [start, ''];
  const endValue = (): void => {
    const level = open.at(-1);
    if (level?.expectsValue) level.whole = at + 1;
  };
  for (; at < text.length && !text.startsWith('```', at); at++) {
    const [character, level] = [text.charAt(at), open.at(-1)];
    if (character === '"' || (character === "'" && '{[,:'.includes(previous))) {
      at = closingQuote(text, at) ?? text.length;
      if (at < text.length) endValue();
    } else if (character === '{' || character === '[') {
      open.push({ closer: character === '{' ? '}' : ']', whole: at + 1, expectsValue: character === '[' });
    } else if (character === '}' || character === ']') {
      open.pop();
      if (open.length === 0) return { json: text.slice(start, at + 1), end: at + 1, isCut: false };
      endValue();
    } else if (character === ':' && level) {
      level.expectsValue = true;
    } else if (character === ',' && level) {
      level.whole = at;
      level.expectsValue = level.closer === ']';
    } else if (character === '/') {
      at = (endOfMatch(COMMENT, text, at) ?? at + 1) - 1;
      continue;
    }
    if (character.trim() !== '') previous = character;
  }
  // The outermost list keeps its whole items. With no list, the outermost object keeps its whole members.
  const kept = open.slice(
    0,
    Math.max(
      open.findIndex(({ closer }) => closer === ']'),
      0,
    ) + 1,
  );
  const closers = kept.map(({ closer }) => closer).toReversed();
  return { json: text.slice(start, kept.at(-1)?.whole) + closers.join(''), end: at, isCut: true };
}

function parsed(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    try {
      return JSON.parse(jsonrepair(json));
    } catch {
      return undefined;
    }
  }
}

/** Passes over thinking, fences and prose, and repairs the syntax. Undefined when there is no object or list. */
export function readModelJson(output: string): ModelJson | undefined {
  const text = withoutThinking(output);
  const found: (Span & { readonly value: unknown })[] = [];
  const starts = new RegExp(START);
  for (let start = starts.exec(text); start; start = starts.exec(text)) {
    const span = spanAt(text, start.index);
    const value = parsed(span.json);
    if (value !== undefined) found.push({ ...span, value });
    starts.lastIndex = span.end;
  }
  const [longest] = found.toSorted((one, other) => other.json.length - one.json.length);
  return (
    longest && {
      value: longest.value,
      values: found.map(({ value }) => value),
      isCut: found.some(({ isCut }) => isCut),
    }
  );
}
