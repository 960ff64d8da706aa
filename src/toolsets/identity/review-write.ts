/** A person's review of two permanent ids. Invariant: no tool leads here, so no agent can write one over MCP. */
import * as z from 'zod';
import { sortOf } from '../../analysis/identity/declaration.js';
import { countOf, insertIdentityReview } from '../../records/code-records.js';
import { newId } from '../../records/ids.js';
import { redacted } from '../../records/redaction.js';
import { choice, parseArguments, storedText, text } from '../../toolkit/arguments.js';
import type { Answer, ToolContext } from '../../toolkit/tool.js';
import { InputError } from '../../workspace/input-error.js';
import { Ledger, type Known } from './ledger.js';
import { reviewRow } from './reviews-report.js';

const MAX_REASON_LENGTH = 2000;
// Every use of a retired id reads them all.
const MAX_REVIEWS = 5000;

const INPUT = z.object({
  from: text(),
  to: text(),
  relation: choice(['same-symbol', 'copy', 'distinct']),
  reason: storedText(MAX_REASON_LENGTH),
  revision: text(),
  indexed_at: text(),
});

function requireRedirectable(from: Known, to: Known): void {
  const refuse = (cause: string): InputError =>
    new InputError('invalid_review', `This cannot be one symbol: ${cause}.`);
  if (from.isCurrent) throw refuse(`"from" must be a retired id, and ${from.declaration.locator} still exists`);
  if (!to.isCurrent) throw refuse(`"to" must be a current symbol, and ${to.declaration.locator} has gone`);
  const [old, now] = [from.declaration, to.declaration];
  if (sortOf(old) !== sortOf(now))
    throw refuse(`one is a ${old.kind} in ${old.family}, and the other a ${now.kind} in ${now.family}`);
}

/** With `isOfPresentState`, a review that names no state is of the one that the files are in. */
export async function saveIdentityReview(
  given: unknown,
  context: ToolContext,
  { isOfPresentState = false } = {},
): Promise<Answer> {
  const input = isOfPresentState ? INPUT.partial({ revision: true, indexed_at: true }) : INPUT;
  const args = parseArguments('An identity review', input, given);
  const ledger = await Ledger.of(context);
  const { records, revision, baseline, links } = ledger;
  if ((args.revision ?? revision) !== revision || (args.indexed_at ?? baseline.indexedAt) !== baseline.indexedAt)
    throw new InputError('stale_index', 'The code has changed since these identities were read; read them again.');
  const [from, to] = [await ledger.find(args.from), await ledger.find(args.to)];
  const [fromId, toId] = [from.declaration.id, to.declaration.id];
  if (fromId === toId) throw new InputError('invalid_review', `"from" and "to" are both ${fromId}; give two symbols.`);
  if (args.relation === 'same-symbol') requireRedirectable(from, to);
  // Only those that its author could have seen, so that a review made meanwhile shows as a conflict.
  const replaced = links.reviews.filter(
    (each) => each.state !== 'superseded' && (each.from_id === fromId || each.to_id === toId),
  );
  const row = {
    scope: records.scope,
    id: newId('idr'),
    from_id: fromId,
    to_id: toId,
    relation: args.relation,
    reason: redacted(args.reason),
    endpoints: JSON.stringify({ from: ledger.pinOf(from), to: ledger.pinOf(to) }),
    supersedes: JSON.stringify(replaced.map(({ id }) => id)),
    actor: context.caller.actor,
    created_at: new Date().toISOString(),
  };
  await records.write(async (db) => {
    if ((await countOf(db, 'identity_reviews', records.scope)) >= MAX_REVIEWS)
      throw new InputError(
        'too_many_records',
        `This repository has ${MAX_REVIEWS} identity reviews, which is the limit.`,
      );
    await insertIdentityReview(db, row);
  }, context);
  const { text: lines, data } = reviewRow({ ...row, state: 'active' });
  return { text: lines, data: { review: data } };
}
