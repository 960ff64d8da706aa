/**
 * From what a model wrote to the triples that can be kept.
 *
 * Invariant: the subject and the object of a triple that is kept are in the conversation, close together.
 */
import { readModelJson } from '../../../search/models/chat/model-json.js';
import { spaced } from '../../../search/words.js';
import { MAX_OBJECT_LENGTH, MAX_PREDICATE_LENGTH, MAX_SUBJECT_LENGTH, PREDICATE } from '../limits.js';
import type { Triple } from '../model.js';
import { numberTermsIn, phraseOf, wordTermsIn } from '../terms.js';
import { EXAMPLE_FACTS, MAX_FACTS_A_PART } from './prompt.js';
import type { Turn } from './turns.js';

export interface Extracted {
  readonly triples: readonly Triple[];
  /** The entries that were malformed, repeated or not grounded. */
  readonly dropped: number;
}

const KEYS = [
  ['subject', 'head', 'entity', 's'],
  ['predicate', 'relation', 'relationship', 'verb', 'p'],
  ['object', 'tail', 'value', 'o'],
];
const MAX_DEPTH = 4;
// A model may add or inflect a word of a longer name, but not of a short one.
const MIN_GROUNDED_SHARE = 0.75;

function isText(value: unknown): value is string | number {
  return typeof value === 'string' || typeof value === 'number';
}

/** The three values of each entry that is meant as a fact, in whatever wrapper. */
function entriesIn(value: unknown, depth = 0): unknown[][] {
  if (typeof value !== 'object' || value === null || depth > MAX_DEPTH) return [];
  if (Array.isArray(value) && value.length === 3 && value.every(isText)) return [value];
  const fields = new Map(Object.entries(value).map(([key, field]) => [key.trim().toLowerCase(), field as unknown]));
  const found = KEYS.map((keys) => keys.map((key) => fields.get(key)).find((field) => field !== undefined));
  if (found[0] === undefined && found[1] === undefined)
    return [...fields.values()].flatMap((each) => entriesIn(each, depth + 1));
  const [subject, predicate, object] = found;
  return [object].flat().map((each) => [subject, predicate, each]);
}

function tripleOf(values: readonly unknown[]): Triple | undefined {
  const [subject, written, object] = values.map((value) =>
    isText(value) || typeof value === 'boolean'
      ? String(value)
          .replace(/[\s\0]+/g, ' ')
          .trim()
          .toWellFormed()
      : '',
  );
  const predicate = spaced(written ?? '')
    .trim()
    .replaceAll(' ', '_')
    .toUpperCase();
  if (!subject || !object || !PREDICATE.test(predicate)) return undefined;
  // A model with nothing to say fills the three places with the same word.
  if (new Set([subject, predicate, object].map(phraseOf)).size < 3) return undefined;
  const fits =
    subject.length <= MAX_SUBJECT_LENGTH &&
    predicate.length <= MAX_PREDICATE_LENGTH &&
    object.length <= MAX_OBJECT_LENGTH;
  return fits ? { subject, predicate, object } : undefined;
}

/** Each sentence with the one before it, which its pronouns point to, and with who said it. */
function passagesOf(turns: readonly Turn[]): Set<number>[] {
  const sentences = turns.flatMap(({ role, content }) =>
    content.split(/(?<=[.!?])\s+|\n+/).map((each) => `${role} ${each}`),
  );
  return sentences.map((sentence, at) => new Set(wordTermsIn(`${sentences[at - 1] ?? ''} ${sentence}`)));
}

function isIn(passage: ReadonlySet<number>, name: string): boolean {
  const terms = wordTermsIn(name);
  // A wrong number is a wrong fact, however many words around it are right.
  const numbers = numberTermsIn(name);
  const held = terms.filter((term) => passage.has(term));
  return (
    terms.length > 0 && held.length >= MIN_GROUNDED_SHARE * terms.length && numbers.every((term) => passage.has(term))
  );
}

function endsOf({ subject, object }: Triple): string {
  return [subject, object].map(phraseOf).sort().join('\0');
}

/** Undefined for output that holds neither a fact nor an empty list of them. */
export function readFacts(output: string, turns: readonly Turn[]): Extracted | undefined {
  const json = readModelJson(output);
  const entries = json?.values.flatMap((value) => entriesIn(value)) ?? [];
  const isEmptyList = (value: unknown): boolean => Object.values(value ?? {}).flat().length === 0;
  if (entries.length === 0 && (!json || json.isCut || !isEmptyList(json.value))) return undefined;
  const passages = passagesOf(turns);
  // A model that loops joins the same two things again and again, with one predicate after another.
  const seen = new Set(EXAMPLE_FACTS.map(endsOf));
  const triples = entries
    .flatMap((entry) => tripleOf(entry) ?? [])
    .filter(({ subject, object }) => passages.some((passage) => isIn(passage, subject) && isIn(passage, object)))
    .filter((triple) => seen.size < seen.add(endsOf(triple)).size)
    .slice(0, MAX_FACTS_A_PART);
  return { triples, dropped: entries.length - triples.length };
}
