/** The work of `code_identity_reviews`. */
import type { SymbolPin } from '../../analysis/identity/pins.js';
import type { IdentityReview } from '../../analysis/identity/reviewed-links.js';
import { section, type Part, type Row } from '../../toolkit/report.js';
import { asQuote, QUOTED_DATA } from '../../toolkit/rows/stored-text.js';
import type { ToolContext } from '../../toolkit/tool.js';
import { counted } from '../../toolkit/wording.js';
import { Ledger } from './ledger.js';

const DEFAULT_LIMIT = 25;

function endpointsOf({ endpoints }: IdentityReview): { from: SymbolPin; to: SymbolPin } {
  return JSON.parse(endpoints) as { from: SymbolPin; to: SymbolPin };
}

export function reviewRow(review: IdentityReview): Row {
  const { id, relation, state, reason, actor, created_at } = review;
  const { from, to } = endpointsOf(review);
  return {
    text: [
      `${id}  ${relation} [${state}] by ${asQuote(actor)} on ${created_at.slice(0, 10)}`,
      `  from ${from.symbol_id}  ${from.locator}`,
      `  to ${to.symbol_id}  ${to.locator}`,
      `  ${asQuote(reason)}`,
    ].join('\n'),
    data: {
      id,
      relation,
      state,
      from,
      to,
      reason,
      supersedes: JSON.parse(review.supersedes) as string[],
      actor,
      created_at,
    },
  };
}

export async function reviewsReport(
  { symbol }: { readonly symbol?: string | undefined },
  context: ToolContext,
): Promise<Part[]> {
  const ledger = await Ledger.of(context);
  const ids = symbol === undefined ? undefined : await ledger.idsOf(symbol);
  const excluded = await ledger.excludedAmong(ledger.links.reviews.flatMap(({ from_id, to_id }) => [from_id, to_id]));
  const isShown = ({ symbol_id, file }: SymbolPin): boolean => ledger.isShown(file) && !excluded.has(symbol_id);
  const reviews = ledger.links.reviews
    .filter(({ from_id, to_id }) => !ids || ids.includes(from_id) || ids.includes(to_id))
    .filter((review) => Object.values(endpointsOf(review)).every(isShown));
  const rows = section('reviews', counted(reviews.length, 'review'), reviews, reviewRow, 'no reviews');
  return [
    ledger.freshness,
    { text: '', data: { total: reviews.length } },
    ...(reviews.length > 0 ? [QUOTED_DATA] : []),
    { name: 'reviews', sections: [rows], defaultLimit: DEFAULT_LIMIT },
  ];
}
