/** Text to the terms that ranking counts. Code, commit messages and tasks all pass through here, so they agree. */
import { hashText } from '../facts/hash.js';
import { ownCopyOf } from '../workspace/strings/own-copy.js';

// Numbers count when they are as long as a status or an error code.
const WORD = /[\p{L}_][\p{L}\p{M}\p{N}_]*|(?<![\w.])\d{3,5}(?!\w|\.\d)/gu;
// These scripts put no space between words, so each pair of characters stands for one.
const UNSPACED = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}]+/gu;
const PART = /\p{Lu}{2,}s(?!\p{Ll})|\p{Lu}+(?!\p{Ll})\p{N}*|\p{Lu}?[\p{Ll}\p{Lo}\p{Lm}\p{M}]+\p{N}*|^\d+$/gu;
// A longer word is a hash or encoded data.
const MAX_WORD_LENGTH = 64;
const MAX_REMEMBERED_WORDS = 100_000;

const STOP_WORDS = new Set(
  `about also an and are as at be because been being but by can could did do does doesn don done for from had has have
  here how if in into is isn it its just me my no not of on or our should so some such than that the their them then
  there these they this those to us was we were what when where which while who why will with would you your`.split(
    /\s+/,
  ),
);

/** Only inflections go. Taking `server` for `serve`, or `checker` for `check`, ranks worse. */
function stemOf(word: string): string {
  return word
    .replace(/(?<=..)ie[sd]$/, 'y')
    .replace(/(?<=..[^sui])s$/, '')
    .replace(/(?<=...)(?:ing|ed|e)$/, '')
    .replace(/(?<=..)([^aeiousl])\1$/, '$1');
}

function pairsOf(run: string): string[] {
  return Array.from({ length: Math.max(run.length - 1, 1) }, (_, at) => run.slice(at, at + 2));
}

export interface WordTerms {
  /** Those of `get`, `user` and `names` for `getUserNames`. */
  readonly parts: readonly number[];
  /** That of the word as a whole, however it is cased and joined. Undefined for a word of one part. */
  readonly whole: number | undefined;
}

const known = new Map<string, WordTerms>();

export function termOf(lowerCase: string): number {
  return hashText(stemOf(lowerCase));
}

function piecesOf(word: string): { all: string[]; telling: string[] } {
  const text = word.length > MAX_WORD_LENGTH && !word.match(UNSPACED) ? '' : word;
  const all = [...(text.replace(UNSPACED, ' ').match(PART) ?? [])];
  const telling = all.filter((part) => part.length > 1 && !STOP_WORDS.has(part.toLowerCase()));
  return { all, telling: [...telling, ...(text.match(UNSPACED) ?? []).flatMap(pairsOf)] };
}

/** As they are written, in the order of the word's `parts`. */
export function partsOf(word: string): string[] {
  return piecesOf(word).telling;
}

export function termsOfWord(word: string): WordTerms {
  let terms = known.get(word);
  if (terms) return terms;
  const { all, telling } = piecesOf(word);
  terms = {
    parts: telling.map((part) => termOf(part.toLowerCase())),
    whole: all.length > 1 ? termOf(all.join('').toLowerCase()) : undefined,
  };
  if (known.size >= MAX_REMEMBERED_WORDS) known.clear();
  known.set(ownCopyOf(word), terms);
  return terms;
}

export function wordsIn(text: string): readonly string[] {
  return text.match(WORD) ?? [];
}

/** With repeats. */
export function termsIn(text: string): number[] {
  const terms: number[] = [];
  for (const word of wordsIn(text)) {
    const { parts, whole } = termsOfWord(word);
    for (const part of parts) terms.push(part);
    if (whole !== undefined) terms.push(whole);
  }
  return terms;
}
