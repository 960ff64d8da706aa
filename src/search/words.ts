/** How names and queries break into words. */

const WORD_BOUNDARY = /(?<=[\p{Ll}\p{N}])(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/gu;
const SEPARATORS = /[^\p{L}\p{N}\n]+/gu;

/** Lower case, with one space between words. Line breaks stay, so a file's names can be done in one go. */
export function spaced(text: string): string {
  return text.replace(WORD_BOUNDARY, ' ').replace(SEPARATORS, ' ').toLowerCase();
}

/** Lower case, without separators: what `get_user` and `GetUser` have in common. */
export function squeezed(text: string): string {
  return text.replace(SEPARATORS, '').toLowerCase();
}

export function wordsOf(text: string): string[] {
  return spaced(text)
    .split(/\s/)
    .filter((word) => word !== '');
}

const STOP_WORDS = new Set(
  'a an and are as at be by code do does for from how in into is it of on or that the this to what when where which with'.split(
    ' ',
  ),
);
const MIN_STEM_LENGTH = 4;

/** What a word's inflections begin with, so that `parsing` finds `parse` and `parser`. */
function stemOf(word: string): string {
  for (const ending of [/(?:ations?|ies|ied|ing|ed|es|e|y)$/, /(?<!s)s$/]) {
    const stem = word.replace(ending, '');
    if (stem !== word && stem.length >= (word.endsWith('s') ? MIN_STEM_LENGTH - 1 : MIN_STEM_LENGTH)) return stem;
  }
  return word;
}

// More would only slow a search down.
const MAX_TERMS = 12;

export function termsOf(query: string): string[] {
  const words = wordsOf(query);
  const telling = words.filter((word) => !STOP_WORDS.has(word));
  return [...new Set((telling.length > 0 ? telling : words).map(stemOf))].slice(0, MAX_TERMS);
}

/** Finds a term at the start of a word. A short term has to be the whole word, or `id` would find `idle`. */
export function termPattern(term: string): RegExp {
  const end = term.length < MIN_STEM_LENGTH ? '(?:s|e|es|ed|ing)?(?![a-z])' : '';
  return new RegExp(`(?<![a-z])${term}${end}`, 'g');
}
