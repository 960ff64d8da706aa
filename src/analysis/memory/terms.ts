/**
 * The terms under which an entity is found: its words, their neighbouring pairs, and its whole names.
 *
 * Invariant: stored postings hold these numbers, so a change to them needs a migration that writes postings anew.
 */
import { hashPair, hashText } from '../../facts/hash.js';
import type { Posting } from '../../records/memory/entities.js';
import { termsIn } from '../../search/terms.js';
import { keyOf, type Entity } from './model.js';

// Code search passes over these, but they are all that tells `Node 18` from `Node 20`.
const NUMBER = /(?<![\p{L}\d])\d+(?:\.\d+)*/gu;
// A long note is found by its words. Its pairs would double its postings and add little.
const MAX_PAIRS = 8;

export function numberTermsIn(text: string): number[] {
  return (text.match(NUMBER) ?? []).map((number) => hashText(`#${number}`));
}

export function wordTermsIn(text: string): number[] {
  const plain = text.normalize('NFKC');
  return [...termsIn(plain), ...numberTermsIn(plain)];
}

/** A name as a sentence may hold it, whatever signs stand in or around it. */
export function tokensOf(text: string): string[] {
  return keyOf(text).match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
}

export function phraseOf(name: string): string {
  return tokensOf(name).join(' ') || keyOf(name);
}

export function phraseTermOf(phrase: string): number {
  return hashText(`=${phrase}`);
}

export function pairTermOf(a: number, b: number): number {
  return hashPair(Math.min(a, b), Math.max(a, b));
}

export function namesOf({ name, aliases }: Entity): string[] {
  return [name, ...aliases];
}

/** With repeats. */
export function wordTermsOf(entity: Entity): number[] {
  return [...namesOf(entity), entity.type, ...entity.roles.map(wordsOfPredicate)].flatMap(wordTermsIn);
}

export function wordsOfPredicate(predicate: string): string {
  return predicate.toLowerCase().replaceAll('_', ' ');
}

export function postingsOf(entity: Entity): Posting[] {
  const words = wordTermsOf(entity);
  const pairs = namesOf(entity)
    .map(wordTermsIn)
    .flatMap((terms) => terms.slice(1, MAX_PAIRS + 1).map((term, at) => pairTermOf(terms[at] as number, term)));
  const phrases = namesOf(entity).map((name) => phraseTermOf(phraseOf(name)));
  const terms = new Set([...words, ...pairs, ...phrases]);
  return Array.from(terms, (term) => ({ term, entity_id: entity.id, length: words.length }));
}
