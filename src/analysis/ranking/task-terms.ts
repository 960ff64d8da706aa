/** The words of a task, weighed. A task may be one line, or a whole report with logs and code. */
import { partsOf, termOf, termsOfWord, wordsIn } from '../../search/terms.js';

export interface TaskTerm {
  readonly term: number;
  /** As it was first written. */
  readonly word: string;
  /** Grows slowly with repeats. */
  readonly weight: number;
  /** Whether the first line has it, which in a report or a commit is the title. */
  readonly isInTitle: boolean;
  /** Whether it is a whole identifier of several parts. */
  readonly isIdentifier: boolean;
  /** Whether it is two neighbouring words, joined as code would join them. */
  readonly isJoined: boolean;
}

// A first line longer than this is a paragraph.
const MAX_TITLE_LENGTH = 200;
// Past this many words a task is logs, whose neighbours are not phrases.
const MAX_JOINED_WORDS = 300;

// Links, and what every stack trace says around its file and function names.
const BOILERPLATE = /https?:\/\/\S+|Traceback \(most recent call last\)|File "[^"\n]{0,300}", line \d+/g;

export function taskTermsOf(lines: readonly string[]): TaskTerm[] {
  const text = lines.join('\n').replace(BOILERPLATE, ' ').trim();
  const titleWords = wordsIn(text.slice(0, MAX_TITLE_LENGTH).split('\n', 1)[0] ?? '').length;
  const words = wordsIn(text);
  const found = new Map<number, Omit<TaskTerm, 'weight'> & { count: number }>();
  for (const [at, word] of words.entries()) {
    const { parts, whole } = termsOfWord(word);
    for (const term of whole === undefined ? parts : [whole, ...parts]) {
      const known = found.get(term);
      if (known) known.count++;
      else
        found.set(term, {
          term,
          word: term === whole ? word : (partsOf(word)[parts.indexOf(term)] ?? word),
          count: 1,
          isInTitle: at < titleWords,
          isIdentifier: term === whole,
          isJoined: false,
        });
    }
  }
  for (let at = 1; at < Math.min(words.length, MAX_JOINED_WORDS); at++) {
    const pair = words.slice(at - 1, at + 1);
    const term = termOf(pair.join('').replaceAll('_', '').toLowerCase());
    if (!found.has(term) && pair.every((word) => termsOfWord(word).parts.length > 0))
      found.set(term, {
        term,
        word: pair.join('+'),
        count: 1,
        isInTitle: at < titleWords,
        isIdentifier: true,
        isJoined: true,
      });
  }
  return [...found.values()].map(({ count, ...rest }) => ({ ...rest, weight: 1 + Math.log(count) }));
}
