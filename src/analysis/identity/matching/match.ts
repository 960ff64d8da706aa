/**
 * Gives ids to the declarations of the files that differ from the baseline. The rules run from the surest down.
 *
 * Invariant: an id stays with a declaration that is still in its place, so no copy can take it.
 */
import { groupedBy } from '../../../facts/grouping.js';
import { freshId, sortOf, stemOf, type Declaration, type Identified } from '../declaration.js';
import { joinCompany, surroundingsOf } from './company.js';
import { neighbourhoodsAmong } from './neighbours.js';
import { hasFingerprint, Pairing, type Rule } from './pairing.js';
import { joinInPlace, joinReturning, type FormerPlace } from './places.js';

export interface Difference {
  /** The declarations of the files that differ. */
  readonly before: readonly Identified[];
  readonly after: readonly Declaration[];
  /** Those of all other files. It is called only if something has come or gone. */
  readonly others: () => readonly Identified[];
  /** Earlier holders of the places in `after`, and of their code. */
  readonly former: readonly FormerPlace[];
}

// Tests and handlers share their structure by the dozen, so a match by structure asks for more of it.
const MIN_STRUCTURE_TOKENS = 30;
const MIN_SHARED_WORDS = 0.7;

function sharedWords({ words: a }: Declaration, { words: b }: Declaration): number {
  return Array.from(a).filter((sample, at) => sample === b[at]).length / Math.max(a.length, 1);
}

/** A file has no other file to be in, so its whole text stands in for that. */
function sharesNameOrFile(old: Declaration, now: Declaration): boolean {
  return old.name === now.name || old.path === now.path || old.holder === '';
}

/** Two classes of one file often have members that differ only in their names. */
function keepsNameOrHolder(old: Declaration, now: Declaration): boolean {
  return old.name === now.name || old.holder === '' || surroundingsOf(old) === surroundingsOf(now);
}

const SAME_CODE: Rule = {
  match: 'same-code',
  keyOf: (each) => (hasFingerprint(each) ? `${sortOf(each)} ${each.code}` : undefined),
  fits: sharesNameOrFile,
  confirms: keepsNameOrHolder,
};

const SAME_STRUCTURE: Rule = {
  match: 'same-structure',
  keyOf: (each) => (each.size >= MIN_STRUCTURE_TOKENS ? `${sortOf(each)} ${each.shape} ${each.signature}` : undefined),
  fits: (old, now) => sharesNameOrFile(old, now) && sharedWords(old, now) >= MIN_SHARED_WORDS,
  confirms: keepsNameOrHolder,
};

/** What is left with the same code has another name and another file. */
function joinByNeighbours(pairing: Pairing, { before, after, others }: Difference): void {
  const keyOf = (each: Declaration): string | undefined =>
    hasFingerprint(each) ? `${sortOf(each)} ${each.shape} ${each.signature}` : undefined;
  const oldsOf = groupedBy(pairing.olds, keyOf);
  const news = pairing.news.filter((now) => hasFingerprint(now) && oldsOf.has(keyOf(now)));
  if (news.length === 0) return;
  const neighboursBefore = neighbourhoodsAmong([...before, ...others()], pairing.olds);
  const neighboursAfter = neighbourhoodsAmong([...after, ...others()], news);
  pairing.joinUnique({
    match: 'same-neighbours',
    keyOf,
    fits: (old, now) => old.code === now.code || sharedWords(old, now) >= MIN_SHARED_WORDS,
    confirms: (old, now) => (neighboursBefore(old) ?? '') === neighboursAfter(now),
  });
}

/** What no rule could join, though the code or the name is the same, is put to a person. */
function suggestLeftovers(pairing: Pairing): void {
  const keys = [
    SAME_CODE.keyOf,
    SAME_STRUCTURE.keyOf,
    (each: Declaration) => (hasFingerprint(each) ? `${sortOf(each)} ${each.name}` : undefined),
  ];
  for (const keyOf of keys) {
    const oldsOf = groupedBy(pairing.olds, keyOf);
    oldsOf.delete(undefined);
    for (const now of oldsOf.size > 0 ? pairing.news : []) pairing.suggest(now, oldsOf.get(keyOf(now)) ?? []);
  }
}

/** As when a branch is checked out again: the same code is back, or an id goes back to where it came from. */
function joinRestored(pairing: Pairing, { before, former }: Difference, held: ReadonlySet<string>): void {
  const occupied = new Set(before.map(stemOf));
  // One that comes back can put out another, which may then have a place to go back to.
  for (let known = -1; former.length > 0 && known !== pairing.pairs.size;) {
    known = pairing.pairs.size;
    const open = new Set(pairing.news.map(stemOf));
    const leaving = new Set(pairing.olds.filter((old) => !open.has(stemOf(old))).map(({ id }) => id));
    joinReturning(pairing, former, ({ id, code }, now) =>
      code === now.code ? leaving.has(id) || !held.has(id) : leaving.has(id) && !occupied.has(stemOf(now)),
    );
  }
}

function joinChanged(pairing: Pairing, difference: Difference, held: ReadonlySet<string>): void {
  const { former, others } = difference;
  joinRestored(pairing, difference, held);
  joinInPlace(pairing);
  if (pairing.news.length === 0) return;
  // Only now is it known which of several overloads has left.
  joinRestored(pairing, difference, held);
  for (const rule of [SAME_CODE, SAME_STRUCTURE]) {
    pairing.joinUnique(rule);
    joinCompany(pairing);
  }
  joinByNeighbours(pairing, difference);
  joinCompany(pairing);

  const retired = former.filter(({ id, isLatest }) => isLatest && !held.has(id));
  joinReturning(pairing, retired, () => true);
  if (retired.length > 0) {
    // Code that is cut in one save and pasted in the next. If it still stands elsewhere, this is a copy of that.
    const standing = new Set([...others(), ...pairing.pairs.keys()].map(({ code }) => code));
    pairing.joinUnique(
      SAME_CODE,
      retired.filter(({ code }) => !standing.has(code)),
    );
  }
  suggestLeftovers(pairing);
}

/** In the order of `after`. */
export function identify(difference: Difference): Identified[] {
  const { before, after, others, former } = difference;
  const pairing = new Pairing(before, after);
  const codeAt = new Map(before.map((old) => [old.locator, old]));
  for (const now of after) {
    const old = codeAt.get(now.locator);
    if (old?.code === now.code && sortOf(old) === sortOf(now)) pairing.join(old, now, undefined);
  }
  const isPlainEdit =
    former.length === 0 && pairing.news.every(({ locator }) => codeAt.has(locator)) && before.length === after.length;
  if (isPlainEdit) joinInPlace(pairing);
  const held = new Set(pairing.news.length > 0 ? [...before, ...others()].map(({ id }) => id) : []);
  if (pairing.news.length > 0) joinChanged(pairing, difference, held);
  for (const { id } of former) held.add(id);
  return after.map((now) => {
    const pair = pairing.pairs.get(now);
    if (!pair) return { ...now, id: freshId(now.locator, (id) => held.has(id)), candidates: pairing.candidatesOf(now) };
    const { old, match } = pair;
    return { ...now, id: old.id, match: match ?? old.match, candidates: match ? undefined : old.candidates };
  });
}
