/** The state of one matching. Invariant: an id goes to one declaration at most, and is never taken back. */
import { groupedBy } from '../../../facts/grouping.js';
import type { Declaration, Identified, Match } from '../declaration.js';

// Below this, unrelated declarations are often spelled alike: `x = 0`, a getter, an empty constructor.
const MIN_TOKENS = 12;
// Generated code can have thousands of one shape, which are not worth comparing each with each.
const MAX_PAIRS_A_BUCKET = 10_000;
const MAX_CANDIDATES_KEPT = 5;

export function hasFingerprint({ size }: Declaration): boolean {
  return size >= MIN_TOKENS;
}

export interface Pair {
  readonly old: Identified;
  readonly now: Declaration;
  /** Undefined for one that has stayed where it was. */
  readonly match: Match | undefined;
}

export interface Rule {
  readonly match: Match;
  /** Only declarations with one key are compared. Undefined leaves one out. */
  readonly keyOf: (declaration: Declaration) => string | undefined;
  /** Whether its keys say so little that few of those with one key fit. */
  readonly isBroad?: boolean;
  fits?(old: Identified, now: Declaration): boolean;
  /** A pair that fits and fails this is no match, and still stands in the way of any other. */
  confirms?(old: Identified, now: Declaration): boolean;
}

export class Pairing {
  readonly pairs = new Map<Declaration, Pair>();
  readonly #given = new Set<string>();
  readonly #rivals = new Map<Declaration, { ids: readonly string[]; count: number }>();
  readonly #contested = new Set<string>();
  #olds: readonly Identified[];
  #news: readonly Declaration[];

  /** Both are those of the files that differ. */
  constructor(
    readonly before: readonly Identified[],
    readonly after: readonly Declaration[],
  ) {
    [this.#olds, this.#news] = [before, after];
  }

  /** Those that have no partner yet. */
  get olds(): readonly Identified[] {
    return (this.#olds = this.#olds.filter(({ id }) => !this.#given.has(id)));
  }

  get news(): readonly Declaration[] {
    return (this.#news = this.#news.filter((each) => !this.pairs.has(each)));
  }

  isGiven(id: string): boolean {
    return this.#given.has(id);
  }

  /** It does nothing, and is false, if either has a partner. */
  join(old: Identified, now: Declaration, match: Match | undefined): boolean {
    if (this.#given.has(old.id) || this.pairs.has(now)) return false;
    this.#given.add(old.id);
    this.pairs.set(now, { old, now, match });
    return true;
  }

  /** Joins those that fit only each other. Whoever has had rivals is left out, or a weaker rule would decide for them. */
  joinUnique(rule: Rule, olds: readonly Identified[] = this.olds): void {
    const free = olds.filter(({ id }) => !this.#contested.has(id) && !this.#given.has(id));
    const oldsOf = groupedBy(free, rule.keyOf);
    const news = this.news.filter((now) => !this.#rivals.has(now));
    for (const [key, bucket] of groupedBy(oldsOf.size > 0 ? news : [], rule.keyOf))
      if (key !== undefined) this.#joinAmong(oldsOf.get(key) ?? [], bucket, rule);
  }

  candidatesOf(now: Declaration): Identified['candidates'] {
    const rivals = this.#rivals.get(now);
    const ids = rivals?.ids.filter((id) => !this.#given.has(id)) ?? [];
    return rivals && ids.length > 0
      ? { ids: ids.slice(0, MAX_CANDIDATES_KEPT), count: rivals.count - (rivals.ids.length - ids.length) }
      : undefined;
  }

  /** For a pair that no rule may join, and that a person may. */
  suggest(now: Declaration, olds: readonly Identified[]): void {
    if (olds.length > 0 && !this.#rivals.has(now))
      this.#rivals.set(now, { ids: olds.slice(0, 2 * MAX_CANDIDATES_KEPT).map(({ id }) => id), count: olds.length });
  }

  #joinAmong(olds: readonly Identified[], news: readonly Declaration[], rule: Rule): void {
    const isTooMany = olds.length * news.length > MAX_PAIRS_A_BUCKET;
    const fitting = news.map((now) => (isTooMany ? olds : olds.filter((old) => rule.fits?.(old, now) ?? true)));
    const suitors = isTooMany ? undefined : groupedBy(fitting.flat(), (old) => old);
    for (const [at, now] of news.entries()) {
      const choices = fitting[at] ?? [];
      const [only] = choices;
      if (only && choices.length === 1 && suitors?.get(only)?.length === 1) {
        if (rule.confirms?.(only, now) ?? true) this.join(only, now, rule.match);
        continue;
      }
      // A bucket that was not compared is rivalry only if all in it might have fitted.
      if (isTooMany && rule.isBroad) return;
      this.suggest(now, choices);
      if (!isTooMany || at === 0) for (const { id } of choices) this.#contested.add(id);
    }
  }
}
