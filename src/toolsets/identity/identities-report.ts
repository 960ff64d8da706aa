/** The work of `code_identities`. */
import type { Identified, Match } from '../../analysis/identity/declaration.js';
import type { Occurrence } from '../../analysis/identity/places.js';
import { section, type Data, type Part, type Row } from '../../toolkit/report.js';
import { placeOf, symbolData } from '../../toolkit/rows/symbol-rows.js';
import type { ToolContext } from '../../toolkit/tool.js';
import { counted } from '../../toolkit/wording.js';
import { Ledger, type Known } from './ledger.js';

interface Question {
  readonly id?: string | undefined;
  readonly review_only?: boolean | undefined;
}

type History = ReadonlyMap<string, readonly Occurrence[]>;

const DEFAULT_LIMIT = 25;
const MAX_HISTORY_OF_ONE = 20;
const MAX_HISTORY_IN_LIST = 2;

const EVIDENCE: Readonly<Record<Match, string>> = {
  'same-code': 'the same code, and the same name or file',
  'same-structure': 'the same structure and signature, and the same name or file',
  'same-neighbours': 'the same structure, signature, callers and callees',
  'same-members': 'most of its members went there',
  'same-holder': 'it went with what holds it',
  'same-company': 'the same name and code, and something larger went the same way',
  'former-place': 'it is back where it was',
};

/** A candidate that has come back, or that a person has judged, is no longer open. */
function openCandidatesOf({ id, candidates }: Identified, { baseline, links }: Ledger): string[] {
  const judged = links.reviews.filter(({ state }) => state === 'active');
  if (judged.some((review) => review.to_id === id && review.relation === 'same-symbol')) return [];
  const isSettled = (other: string): boolean =>
    judged.some((review) => review.from_id === other && (review.to_id === id || review.relation === 'same-symbol'));
  return (candidates?.ids ?? []).filter((other) => !baseline.withId(other) && !isSettled(other));
}

function occurrenceData({ locator, path, kind, match, revision, leftAt }: Occurrence): Data {
  return { locator, file: path, kind, ...(match && { match }), revision, left_at: leftAt };
}

function rowOf({ declaration, isCurrent }: Known, ledger: Ledger, history: History, maxHistory: number): Row {
  const { id, locator, match, candidates } = declaration;
  const symbol = isCurrent ? ledger.symbolOf(declaration) : undefined;
  const earlier = history.get(id) ?? [];
  const shown = earlier.slice(0, maxHistory);
  const open = (isCurrent ? openCandidatesOf(declaration, ledger) : []).flatMap(
    (other) => history.get(other)?.[0] ?? [],
  );
  const unlisted = open.length > 0 && candidates ? candidates.count - candidates.ids.length : 0;
  const successor = isCurrent ? undefined : ledger.links.follow(id);
  const lines = [
    symbol ? `${id}  ${locator}  ${placeOf(symbol)}` : `${id}  retired`,
    ...(successor ? [`  reviewed as the same symbol as ${successor.id}  ${successor.locator}`] : []),
    ...(match && isCurrent ? [`  matched: ${EVIDENCE[match]}`] : []),
    ...shown.map((each) => `  was ${each.locator} until ${each.leftAt.slice(0, 10)}`),
    ...(earlier.length > shown.length ? [`  and at ${counted(earlier.length - shown.length, 'earlier place')}`] : []),
    ...open.map((each) => `  may be ${each.id}, which was ${each.locator}`),
    ...(unlisted > 0 ? [`  or one of up to ${unlisted} more`] : []),
  ];
  return {
    text: lines.join('\n'),
    data: {
      symbol_id: id,
      state: isCurrent ? 'current' : 'retired',
      ...(symbol && { current: symbolData(symbol) }),
      ...(successor && { resolves_to: successor.id }),
      ...(match && isCurrent && { match, evidence: EVIDENCE[match] }),
      history: shown.map(occurrenceData),
      history_omitted: earlier.length - shown.length,
      candidates: open.map((each) => ({ symbol_id: each.id, ...occurrenceData(each) })),
      candidate_count: open.length + unlisted,
    },
  };
}

export async function identitiesReport(
  { id, review_only: isReviewOnly }: Question,
  context: ToolContext,
): Promise<Part[]> {
  const ledger = await Ledger.of(context);
  const all = ledger.baseline.all();
  const asked = id === undefined ? undefined : await ledger.find(id);
  const unsure = all.filter(({ candidates }) => candidates).filter((each) => openCandidatesOf(each, ledger).length > 0);
  const current = (declaration: Identified): Known => ({ isCurrent: true, declaration });
  const isUnsure = new Set(unsure);
  const chosen = asked
    ? [asked, ...unsure.filter(({ candidates }) => candidates?.ids.includes(asked.declaration.id)).map(current)]
    : [...unsure, ...all.filter((each) => each.match && !isUnsure.has(each))].map(current);
  const wanted = chosen.flatMap(({ declaration }) => [declaration.id, ...(declaration.candidates?.ids ?? [])]);
  const history = await ledger.earlierPlacesOf(wanted);
  const needsReview = ({ declaration }: Known): boolean =>
    isUnsure.has(declaration) && openCandidatesOf(declaration, ledger).some((other) => history.get(other)?.length);
  const hasMoved = ({ declaration }: Known): boolean => (history.get(declaration.id)?.length ?? 0) > 0;
  const listed = chosen.filter((each) => needsReview(each) || (!isReviewOnly && (each === asked || hasMoved(each))));
  const reviewCount = listed.filter(needsReview).length;
  const heading = asked ? '' : `${listed.length - reviewCount} renamed or moved, ${reviewCount} to review`;
  const maxHistory = asked ? MAX_HISTORY_OF_ONE : MAX_HISTORY_IN_LIST;
  const none = isReviewOnly
    ? 'none needs a review'
    : 'none has been renamed or moved since; give "id" a symbol to get its permanent id';
  const rows = section('identities', heading, listed, (each) => rowOf(each, ledger, history, maxHistory), none);
  return [
    ledger.freshness,
    {
      text: asked ? '' : `${counted(all.length, 'symbol')} with permanent ids`,
      data: { tracked: all.length, total: listed.length },
    },
    { name: 'identities', sections: [rows], defaultLimit: DEFAULT_LIMIT },
  ];
}
