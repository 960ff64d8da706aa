/** Finds where a message is written. Its values differ from the source's placeholders, so runs of words are compared. */
import type { Snapshot } from '../../graph/snapshot.js';
import { rarityOf } from '../../search/bm25.js';
import { termsIn, wordsIn } from '../../search/terms.js';
import type { Clue } from './clue.js';
import { unitAt, type Corpus, type RankedFile } from './corpus.js';

// Each costs a reading of the file.
const FILES_A_MESSAGE = 8;
const MAX_WORDS = 40;
// Fewer words in common than this is chance, and so is a smaller share of the message.
const MIN_WORDS = 3;
const MIN_SHARE = 0.5;
// With this many words in common, the message is that one. A string that stands whole in it needs one fewer.
const CERTAIN_WORDS = 5;
// A long message goes on over the next lines.
const MAX_LINES = 4;
const COMMENT = /^\s*(?:\/\/|#|\*|\/\*)/;
const PLACEHOLDER = /\$?\{[^{}]*\}|%(?:\(\w+\))?[-+#\d.]*[a-z]|\\[nt]|\b[frb](?=["'])/g;

/** The files that have most of the message's rare terms. A long file has them by chance more often. */
function suspectsOf(corpus: Corpus, message: string): RankedFile[] {
  const files = corpus.files.filter(corpus.counts);
  const scores = new Map<RankedFile, number>();
  for (const term of new Set(termsIn(message))) {
    const holders = files.filter(({ terms }) => terms.countOf(term) > 0);
    const rarity = rarityOf(holders.length, files.length);
    for (const file of holders) scores.set(file, (scores.get(file) ?? -Math.log1p(file.terms.length) / 4) + rarity);
  }
  return [...scores]
    .sort(([, a], [, b]) => b - a)
    .slice(0, FILES_A_MESSAGE)
    .map(([file]) => file);
}

function spacedWordsOf(source: string): string {
  return ` ${wordsIn(source.replace(PLACEHOLDER, ' ')).join(' ')} `;
}

/** From 0 to 1: how surely the string that starts these lines is the message. */
function likenessOf(words: readonly string[], lines: readonly string[]): number {
  const spaced = spacedWordsOf(lines.join(' '));
  const isPaired = (at: number): boolean =>
    at >= 0 && at + 1 < words.length && spaced.includes(` ${words[at]} ${words[at + 1]} `);
  const shared = words.filter((_, at) => isPaired(at - 1) || isPaired(at)).length;
  const [, , literal = ''] = /^(["'`])(.*?)\1/.exec(lines[0] ?? '') ?? [];
  const whole = spacedWordsOf(literal);
  const isWhole = whole.split(' ').length - 2 >= CERTAIN_WORDS - 1 && ` ${words.join(' ')} `.includes(whole);
  if (shared < MIN_WORDS || (!isWhole && shared < Math.min(words.length * MIN_SHARE, 2 * CERTAIN_WORDS))) return 0;
  const share = shared / words.length;
  const certainty = isWhole
    ? 1
    : Math.min(shared / Math.min(CERTAIN_WORDS, words.length), 1) ** 2 * Math.min(share + 0.3, 1);
  // Of two strings that are certain, the one with more of the message wins.
  return certainty * (0.98 + 0.02 * share);
}

function cluesOf(snapshot: Snapshot, corpus: Corpus, message: string): Clue[] {
  const words = wordsIn(message).slice(0, MAX_WORDS);
  if (words.length < MIN_WORDS) return [];
  const hasPair = new RegExp(
    words
      .slice(1)
      .map((word, at) => `${words[at]}\\W+${word}`)
      .join('|'),
    'u',
  );
  let best: { file: RankedFile; line: number }[] = [];
  let strength = Number.MIN_VALUE;
  for (const file of suspectsOf(corpus, words.join(' '))) {
    const lines = snapshot.linesOfFile(file.info);
    lines.forEach((line, at) => {
      const quote = line.search(/["'`]/);
      if (quote < 0 || COMMENT.test(line) || !hasPair.test(line.slice(quote))) return;
      const likeness = likenessOf(words, [line.slice(quote), ...lines.slice(at + 1, at + MAX_LINES)]);
      if (likeness > strength) [best, strength] = [[], likeness];
      if (likeness === strength) best.push({ file, line: at + 1 });
    });
  }
  strength /= new Set(best.map(({ file }) => file)).size;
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
