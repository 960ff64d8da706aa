/** What people's reviews say of ids. Invariant: where two in force disagree, neither counts. */
import { groupedBy } from '../../facts/grouping.js';
import { compareText } from '../../graph/model.js';
import { identityReviewsIn, type IdentityReviewRow } from '../../records/code-records.js';
import type { Records } from '../../records/store.js';
import type { Baseline } from './baseline.js';
import type { Identified } from './declaration.js';

export interface IdentityReview extends IdentityReviewRow {
  readonly state: 'active' | 'superseded' | 'conflicting';
}

// A symbol is seldom lost and found twice, and a chain must end even if it loops.
const MAX_CHAIN = 8;

/** The latest first. */
export function withStates(rows: readonly IdentityReviewRow[]): IdentityReview[] {
  const superseded = new Set(rows.flatMap(({ supersedes }) => JSON.parse(supersedes) as string[]));
  const heads = rows.filter(({ id }) => !superseded.has(id));
  const [byFrom, byTo] = [groupedBy(heads, (row) => row.from_id), groupedBy(heads, (row) => row.to_id)];
  const stateOf = ({ id, from_id, to_id, relation }: IdentityReviewRow): IdentityReview['state'] => {
    if (superseded.has(id)) return 'superseded';
    const others = [...(byFrom.get(from_id) ?? []), ...(byTo.get(to_id) ?? [])];
    const agree = others.every(
      (each) => each.from_id === from_id && each.to_id === to_id && each.relation === relation,
    );
    return agree ? 'active' : 'conflicting';
  };
  return rows
    .map((row) => ({ ...row, state: stateOf(row) }))
    .sort((a, b) => compareText(b.created_at, a.created_at) || compareText(a.id, b.id));
}

export class ReviewedLinks {
  readonly #next: ReadonlyMap<string, string>;

  constructor(
    private readonly baseline: Baseline,
    readonly reviews: readonly IdentityReview[],
  ) {
    const links = reviews.filter(({ state, relation }) => state === 'active' && relation === 'same-symbol');
    this.#next = new Map(links.map((link) => [link.from_id, link.to_id]));
  }

  /** The current declaration with that id, or else the one that people said it has become. */
  follow(id: string): Identified | undefined {
    for (let step = 0, at: string | undefined = id; at !== undefined && step <= MAX_CHAIN; step++) {
      const found = this.baseline.withId(at);
      if (found) return found;
      at = this.#next.get(at);
    }
    return undefined;
  }

  /** The id itself, and the retired ones that lead to it. */
  aliasesOf(id: string): string[] {
    return [id, ...[...this.#next.keys()].filter((from) => from !== id && this.follow(from)?.id === id)];
  }
}

export async function reviewedLinksOf(records: Records, baseline: Baseline): Promise<ReviewedLinks> {
  return new ReviewedLinks(baseline, withStates(await records.read((db) => identityReviewsIn(db, records.scope))));
}
