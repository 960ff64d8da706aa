/** Symbols whose name is the query, is abbreviated by it, or contains it. */
import type { SymbolTable } from '../graph/symbol-table.js';
import type { Match, Signals } from './match.js';
import { linesMatching, nameTextOf } from './table-text.js';
import { squeezed, wordsOf } from './words.js';

const WEIGHTS = {
  exact: 100,
  anyCase: 97,
  spelling: 80,
  prefix: 50,
  words: 46,
  initials: 36,
  substring: 30,
  coverage: 10,
};
// No name is longer, and the abbreviation test grows with the query.
const MAX_ABBREVIATION_LENGTH = 64;

/** The index after the last word used, when `piece` is made of the beginnings of consecutive words from `first`. */
function endOfAbbreviation(piece: string, words: readonly string[], first: number): number | undefined {
  let reached = new Set([0]);
  for (let index = first; index < words.length && reached.size > 0; index++) {
    const word = words[index] ?? '';
    const next = new Set<number>();
    for (const start of reached)
      for (let length = 0; length < word.length && word[length] === piece[start + length];) next.add(start + ++length);
    if (next.has(piece.length)) return index + 1;
    reached = next;
  }
  return undefined;
}

/** Words may be skipped between the pieces of the query: `getById` abbreviates `getUserById`. */
function abbreviates(pieces: readonly string[], words: readonly string[]): boolean {
  let index = 0;
  return pieces.every((piece) => {
    for (; index < words.length; index++) {
      const end = endOfAbbreviation(piece, words, index);
      if (end === undefined) continue;
      index = end;
      return true;
    }
    return false;
  });
}

function startsWords(pieces: readonly string[], words: readonly string[]): boolean {
  let found = 0;
  for (const word of words) if (found < pieces.length && word.startsWith(pieces[found] ?? '')) found++;
  return found === pieces.length;
}

function signalsOf(name: string, query: string, letters: string, pieces: readonly string[]): Signals | undefined {
  if (name === query) return { exact: WEIGHTS.exact };
  // Someone who types no capitals is not saying that there are none.
  if (name.toLowerCase() === query) return { any_case: WEIGHTS.anyCase };
  const own = squeezed(name);
  if (own === letters) return { spelling: WEIGHTS.spelling };
  const coverage = Math.round((WEIGHTS.coverage * letters.length) / own.length);
  if (own.startsWith(letters)) return { prefix: WEIGHTS.prefix, coverage };
  const words = wordsOf(name);
  if (startsWords(pieces, words)) return { words: WEIGHTS.words, coverage };
  // A sentence, such as a test's title, has initials enough to match anything.
  const mayAbbreviate = letters.length <= MAX_ABBREVIATION_LENGTH && !name.includes(' ') && !query.includes(' ');
  if (mayAbbreviate && words[0]?.[0] === letters[0] && abbreviates(pieces, words))
    return { initials: WEIGHTS.initials, coverage };
  return own.includes(letters) ? { substring: WEIGHTS.substring, coverage } : undefined;
}

export function nameMatches(tables: readonly SymbolTable[], query: string): Match[] {
  const letters = squeezed(query).replaceAll('\n', '');
  const pieces = wordsOf(query);
  // Every kind of match has the query's letters in order, which one scan of a file's names can test.
  const inOrder = Array.from(letters, (letter, position) => (position === 0 ? letter : `[^\\n${letter}]*${letter}`));
  const pattern = new RegExp(inOrder.slice(0, MAX_ABBREVIATION_LENGTH).join(''), 'gu');
  const known = new Map<string, Signals | undefined>();
  const matches: Match[] = [];
  for (const table of tables) {
    const text = nameTextOf(table);
    // A name such as `$` has no letters to look for.
    const positions =
      letters === ''
        ? text.names.flatMap((name, position) => (name === query ? position : []))
        : linesMatching(text.squeezed, pattern);
    for (const position of positions) {
      const name = text.names[position] ?? '';
      if (!known.has(name)) known.set(name, signalsOf(name, query, letters, pieces));
      const signals = known.get(name);
      if (signals) matches.push({ table, position, signals });
    }
  }
  return matches;
}
