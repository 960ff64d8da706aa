/** Whether two functions are copies. A shared shape is not enough: much code looks alike once its names are gone. */
import type { Sketch } from './sketch.js';

export type CloneKind = 'exact' | 'near';

export interface Likeness {
  /** `exact` is the same structure, whatever the names and literals. */
  readonly kind: CloneKind;
  /** The share of their shingles that they have in common, to two places. Only `exact` copies have 1. */
  readonly similarity: number;
}

const MIN_SIMILARITY = 0.7;
// In a smaller function, one edit is the difference between a copy and an idiom.
const MIN_NEAR_SHINGLES = 45;
// Getters, field lists and switch tables repeat a few shingles, so only their words tell them apart.
const MIN_VARIETY_SHARE = 0.4;
const MIN_SHARED_WORDS = { exact: 0.5, near: 0.6, straight: 0.7, repetitive: 0.8 } as const;
// Logic that is intricate enough to be known by its structure when every word has been changed.
const INTRICATE = {
  exact: { variety: 35, decisions: 2, similarity: 1 },
  near: { variety: 60, decisions: 3, similarity: 0.85 },
} as const;

/** Dice's coefficient of two sorted lists, or 0 as soon as it is certain to be below `least`. */
function overlap(first: Uint16Array, second: Uint16Array, least: number): number {
  const total = first.length + second.length;
  const needed = Math.floor((least * total) / 2);
  let left = 0;
  let right = 0;
  let shared = 0;
  while (left < first.length && right < second.length) {
    if (left - shared > first.length - needed || right - shared > second.length - needed) return 0;
    const difference = (first[left] as number) - (second[right] as number);
    if (difference === 0) shared++;
    if (difference <= 0) left++;
    if (difference >= 0) right++;
  }
  return total === 0 ? 1 : (2 * shared) / total;
}

export function areOfOneSize(
  { shingles: { length: first } }: Sketch,
  { shingles: { length: second } }: Sketch,
): boolean {
  return 2 * Math.min(first, second) >= MIN_SIMILARITY * (first + second);
}

export function encloses(outer: Sketch, inner: Sketch): boolean {
  return outer.file === inner.file && outer.startLine <= inner.startLine && inner.endLine <= outer.endLine;
}

export function likenessOf(first: Sketch, second: Sketch): Likeness | undefined {
  if (first.file.family !== second.file.family || !areOfOneSize(first, second)) return undefined;
  const kind = first.structure === second.structure ? 'exact' : 'near';
  const size = Math.min(first.shingles.length, second.shingles.length);
  if (kind === 'near' && size < MIN_NEAR_SHINGLES) return undefined;
  const variety = Math.min(first.variety, second.variety);
  const decisions = Math.min(first.decisions, second.decisions);
  // Any long function repeats itself, since there are only so many shingles.
  const isRepetitive = variety < MIN_VARIETY_SHARE * Math.min(size, 200);
  const form = isRepetitive ? 'repetitive' : decisions === 0 ? 'straight' : kind;
  const sharesWords = overlap(first.words, second.words, MIN_SHARED_WORDS[form]) >= MIN_SHARED_WORDS[form];
  const least = INTRICATE[kind];
  const isIntricate = !isRepetitive && variety >= least.variety && decisions >= least.decisions;
  if (!sharesWords && !(isIntricate && (kind === 'near' || first.naming === second.naming))) return undefined;
  if (encloses(first, second) || encloses(second, first)) return undefined;
  if (kind === 'exact') return { kind, similarity: 1 };
  const threshold = sharesWords ? MIN_SIMILARITY : least.similarity;
  const similarity = overlap(first.shingles, second.shingles, threshold);
  if (similarity < threshold) return undefined;
  return { kind, similarity: Math.min(0.99, Math.round(similarity * 100) / 100) };
}
