/** What a model is given for a chunk. */
import type { Embedder } from '../models/embedder.js';
import { partsOf, wordsIn } from '../terms.js';
import type { Chunk } from './split.js';

/** Part of a stored vector's identity. It must change whenever the text below does. */
export const RECIPE = 1;

// They are in nearly every chunk, and a model of prose would take them for its subject.
const KEYWORDS = new Set(
  `async await bool boolean const ctx def elif else err export false final fmt fn func function int let nil none null
  number private public return self static str string true undefined var void`.split(/\s+/),
);
const COMMENT = /^\s*(?:\/\/+|#+|\/?\*+|"""|--)\s*(?=\S+ \S+ \S)/;

function spelledOut(text: string): string[] {
  return wordsIn(text).flatMap((word) => partsOf(word).map((part) => part.toLowerCase()));
}

/** Comments stay sentences. Code gives each of its words once, which also halves the time to embed it. */
function asWords(text: string): string {
  const seen = new Set(KEYWORDS);
  const lines = text.split('\n').map((line) => {
    if (COMMENT.test(line)) return line.replace(COMMENT, '').replace(/(?<=\p{Ll})(?=\p{Lu})|_/gu, ' ');
    return spelledOut(line)
      .filter((word) => !seen.has(word) && seen.add(word))
      .join(' ');
  });
  return lines.filter((line) => line !== '').join(' ');
}

export function modelTextOf(
  reads: Embedder['reads'],
  { path, isProse }: { readonly path: string; readonly isProse: boolean },
  { name, text }: Pick<Chunk, 'name' | 'text'>,
): string {
  if (reads === 'code') return `${`${path} ${name}`.trim()}\n${text}`;
  const place = path
    .replace(/\.\w+$/, '')
    .split('/')
    .slice(-2)
    .join(' ');
  const title = [name, place].map((each) => spelledOut(each).join(' ')).filter((each) => each !== '');
  return [...title, isProse ? text : asWords(text)].join('. ');
}
