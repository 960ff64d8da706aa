/** Finds where a message is written. Its values differ from the source's placeholders, so runs of words are compared. */
import type { Snapshot } from '../../graph/snapshot.js';
import { rarityOf } from '../../search/bm25.js';
import { termsIn, wordsIn } from '../../search/terms.js';
import type { Clue } from './clues.js';
import { unitAt, type Corpus, type RankedFile } from './corpus.js';

// Each costs a reading of the file.
const FILES_A_MESSAGE = 6;
const MAX_WORDS = 40;
// Fewer words in common than this is chance, and so is a smaller share of the message.
const MIN_WORDS = 3;
const MIN_SHARE = 0.5;
// With this many words in common, the message is that one.
const CERTAIN_WORDS = 5;

/** The files that have most of the message's rare terms. */
function suspectsOf(corpus: Corpus, message: string): RankedFile[] {
  const files = corpus.files.filter(corpus.counts);
  const scores = new Float64Array(files.length);
  for (const term of new Set(termsIn(message))) {
    const holders: number[] = [];
    files.forEach(({ terms }, at) => terms.countOf(term) > 0 && holders.push(at));
    for (const at of holders) scores[at] = (scores[at] ?? 0) + rarityOf(holders.length, files.length);
  }
  const least = Math.max(scores.toSorted().at(-FILES_A_MESSAGE) ?? 0, Number.MIN_VALUE);
  const best = [...files.keys()].filter((at) => (scores[at] ?? 0) >= least);
  return best
    .sort((a, b) => (scores[b] ?? 0) - (scores[a] ?? 0))
    .slice(0, FILES_A_MESSAGE)
    .map((at) => files[at] as RankedFile);
}

/** How many of the message's words stand in the text beside the same neighbour. */
function sharedWords(words: readonly string[], text: string): number {
  const spaced = ` ${wordsIn(text).join(' ')} `;
  const isPaired = (at: number): boolean =>
    at >= 0 && at + 1 < words.length && spaced.includes(` ${words[at]} ${words[at + 1]} `);
  return words.filter((_, at) => isPaired(at - 1) || isPaired(at)).length;
}

function cluesOf(snapshot: Snapshot, corpus: Corpus, message: string): Clue[] {
  const words = wordsIn(message).slice(0, MAX_WORDS);
  const needed = Math.max(MIN_WORDS, Math.min(words.length * MIN_SHARE, 2 * CERTAIN_WORDS));
  const opening = new RegExp(
    words
      .slice(1)
      .map((word, at) => `${words[at]}\\W+${word}`)
      .join('|'),
    'u',
  );
  let best: { file: RankedFile; line: number }[] = [];
  let most = needed;
  for (const file of words.length < MIN_WORDS ? [] : suspectsOf(corpus, words.join(' '))) {
    const lines = snapshot.linesOfFile(file.info);
    lines.forEach((line, at) => {
      const quote = line.search(/["'`]/);
      if (quote < 0 || /^\s*(?:\/\/|#|\*|\/\*)/.test(line) || !opening.test(line)) return;
      // A long message goes on in the next line's string.
      const next = /^\s*\+?\s*\w?["'`]/.test(lines[at + 1] ?? '') ? lines[at + 1] : '';
      const count = sharedWords(words, `${line.slice(quote)} ${next}`);
      if (count > most) best = [];
      if (count >= most) best.push({ file, line: at + 1 });
      most = Math.max(most, count);
    });
  }
  const certainty =
    Math.min(most / Math.min(CERTAIN_WORDS, words.length), 1) ** 2 * Math.min(most / words.length + 0.25, 1);
  const strength = certainty / new Set(best.map(({ file }) => file)).size;
  return best.map(({ file, line }) => ({
    kind: 'message',
    path: file.info.path,
    line,
    strength,
    symbol: unitAt(file, line),
  }));
}

export function messageClues(snapshot: Snapshot, corpus: Corpus, messages: readonly string[]): Clue[] {
  return messages.flatMap((message) => cluesOf(snapshot, corpus, message));
}
