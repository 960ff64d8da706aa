/** Ranks records by the words of a query or a task. */
import { presenceOf, rarityOf } from '../../search/bm25.js';
import { partsOf, termsIn, termsOfWord, wordsIn } from '../../search/terms.js';
import type { ArchitectureRecord } from './model.js';

export interface Match {
  readonly record: ArchitectureRecord;
  readonly score: number;
  /** The query's words that it has, and those of them in its title, components or first words of decision. */
  readonly words: readonly string[];
  readonly leadingWords: readonly string[];
  /** Whether its title or components have a word of the query that few records' have. */
  readonly isOnSubject: boolean;
}

// A word of the title counts as this many occurrences in the text.
const TITLE_WEIGHT = 4;
const MAX_WORDS = 200;
// A word in more of the titles than this is the project's own name, or the like.
const COMMON_SHARE = 0.25;
// Tasks and titles alike are full of these, and they tell no subject.
const VAGUE = new Set(
  termsIn(
    'use using add new fix change update make remove support implement create allow code file all decision record',
  ),
);

/** The best first. */
export function matchesOf(records: readonly ArchitectureRecord[], query: string): Match[] {
  const asked = new Map<number, string>();
  for (const word of wordsIn(query).slice(0, MAX_WORDS)) {
    const { parts, whole } = termsOfWord(word);
    // As a whole too, so that `PostgreSQL` finds `postgresql`.
    if (whole !== undefined) asked.set(whole, word.toLowerCase());
    for (const [at, part] of partsOf(word).entries()) asked.set(parts[at] as number, part.toLowerCase());
  }
  const documents = records.map((record) => ({
    record,
    title: new Set(termsIn(`${record.facts.title} ${record.components.join(' ')}`)),
    summary: new Set(termsIn(record.facts.decision?.summary ?? '')),
    length: Object.values(record.facts.terms).reduce((sum, count) => sum + count, 1),
  }));
  const meanLength = documents.reduce((sum, { length }) => sum + length, 0) / documents.length;
  const terms = [...asked].map(([term, word]) => ({
    term,
    word,
    rarity: rarityOf(
      documents.filter(({ record, title }) => record.facts.terms[term] ?? title.has(term)).length,
      records.length,
    ),
    isTelling:
      !VAGUE.has(term) &&
      documents.filter(({ title }) => title.has(term)).length <= Math.max(records.length * COMMON_SHARE, 3),
  }));
  return documents
    .map(({ record, title, summary, length }) => {
      const held = terms.filter(({ term }) => record.facts.terms[term] ?? title.has(term));
      const scores = held.map(({ term, rarity }) => {
        const inTitle = title.has(term) ? TITLE_WEIGHT : 0;
        return rarity * (presenceOf(record.facts.terms[term] ?? 0, length / meanLength) + inTitle);
      });
      const leading = held.filter(({ term, isTelling }) => isTelling && (title.has(term) || summary.has(term)));
      return {
        record,
        score: scores.reduce((sum, score) => sum + score, 0),
        words: held.map(({ word }) => word),
        leadingWords: leading.map(({ word }) => word),
        isOnSubject: leading.some(({ term }) => title.has(term)),
      };
    })
    .filter(({ words }) => words.length > 0)
    .sort((a, b) => b.score - a.score);
}
