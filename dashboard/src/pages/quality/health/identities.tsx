/** Permanent ids, and what people have decided of those that no rule could match. */
import { Fingerprint } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Answer, SymbolRow } from '../../../api/answers';
import { useAction, useTool, type ToolQuery } from '../../../api/queries';
import { Badge } from '../../../components/badges';
import { DialogButton } from '../../../components/dialog';
import { Field, TextFilter, ToggleFilter, type Values } from '../../../components/form';
import { FileLink, SymbolLink } from '../../../components/links';
import { ListCard } from '../../../components/list-card';
import { Card, Time } from '../../../components/page';
import { Empty, Loaded, More, Notes } from '../../../components/states';
import { counted, number, partsOfId, sentence } from '../../../lib/format';
import { usePlace } from '../../../lib/location';
import { useRepositoryPath, useWorkspace } from '../../../shell/workspace';
import { FormerSymbol, MAX_CLAIM_LENGTH, Records, type Pin } from './records';

interface Identity {
  readonly symbol_id: string;
  readonly current?: SymbolRow;
  readonly resolves_to?: string;
  readonly evidence?: string;
  readonly history: readonly { readonly locator: string; readonly left_at: string }[];
  readonly history_omitted: number;
  readonly candidates: readonly Pin[];
  readonly candidate_count: number;
}

interface Ledger extends Answer {
  readonly revision: string;
  readonly indexed_at: string;
  readonly tracked: number;
  readonly identities?: readonly Identity[];
}

const RELATIONS = { 'same-symbol': 'The same symbol', copy: 'A copy', distinct: 'Unrelated' };

interface MatchReview {
  readonly id: string;
  readonly relation: keyof typeof RELATIONS;
  readonly state: 'active' | 'superseded' | 'conflicting';
  readonly from: Pin;
  readonly to: Pin;
  readonly reason: string;
  readonly actor: string;
  readonly created_at: string;
}

interface ReviewProps {
  readonly ledger: ToolQuery<Ledger>;
  /** Without it, the form asks for the two symbols. */
  readonly pair?: readonly [Pin, Pin];
}

function ReviewMatch({ ledger, pair }: ReviewProps): ReactNode {
  const route = `${useRepositoryPath()}/identities/reviews`;
  const save = useAction((send, values: Values) =>
    send('POST', route, {
      ...(pair && { from: pair[0].symbol_id, to: pair[1].symbol_id }),
      ...values,
      revision: ledger.data?.revision,
      indexed_at: ledger.data?.indexed_at,
    }).catch((error: unknown) => {
      // The code may have changed since it was read, and a second try must be about what is there now.
      ledger.refetch();
      throw error;
    }),
  );
  if (!useWorkspace().repository?.mayAdminister) return null;
  return (
    <DialogButton
      label={pair ? 'Review' : 'Review a match'}
      title="Review a match"
      submit="Save"
      button={{ small: true }}
      action={save}
    >
      {pair ? (
        <p>
          What is <code>{partsOfId(pair[1].locator).name}</code> to <code>{partsOfId(pair[0].locator).name}</code>,
          which is gone?
        </p>
      ) : (
        <>
          <Field
            name="from"
            label="Earlier symbol"
            required
            hint="Its permanent id, or its name if it is still there."
          />
          <Field name="to" label="Current symbol" required />
        </>
      )}
      <Field
        name="relation"
        label="Relation"
        options={RELATIONS}
        hint="If they are the same, the old id and what is recorded of it lead to the current symbol."
      />
      <Field name="reason" label="Reason" rows={3} required maxLength={MAX_CLAIM_LENGTH} />
    </DialogButton>
  );
}

function IdentityRow({
  identity,
  ledger,
}: {
  readonly identity: Identity;
  readonly ledger: ToolQuery<Ledger>;
}): ReactNode {
  const { symbol_id, current, resolves_to, evidence, history, history_omitted, candidates, candidate_count } = identity;
  return (
    <li className="stack">
      <div className="row spread">
        <div className="row">
          {current ? (
            <>
              <SymbolLink id={current.id} />
              <FileLink file={partsOfId(current.id).file} line={current.start_line} />
            </>
          ) : (
            <Badge>retired</Badge>
          )}
          {candidates.length > 0 && <Badge tone="warning">needs a review</Badge>}
        </div>
        <code>{symbol_id}</code>
      </div>
      {resolves_to && (
        <span className="muted small">
          Reviewed as the same symbol as <SymbolLink id={resolves_to} />
        </span>
      )}
      {history.map(({ locator, left_at }, at) => (
        <span key={at} className="muted small">
          Was <FormerSymbol locator={locator} /> until <Time at={left_at} />
        </span>
      ))}
      {history_omitted > 0 && <span className="muted small">and at {counted(history_omitted, 'earlier place')}</span>}
      {evidence && <span className="muted small">{sentence(`matched: ${evidence}`)}</span>}
      {candidates.map((candidate) => (
        <div key={candidate.symbol_id} className="row small">
          <span>
            May be <FormerSymbol locator={candidate.locator} />
          </span>
          {current && <ReviewMatch ledger={ledger} pair={[candidate, { symbol_id, locator: current.id }]} />}
        </div>
      ))}
      {candidate_count > candidates.length && (
        <span className="muted small">or one of up to {number(candidate_count - candidates.length)} more</span>
      )}
    </li>
  );
}

function MatchReviews({ symbol }: { readonly symbol: string | undefined }): ReactNode {
  const query = useTool<Answer & { readonly reviews?: readonly MatchReview[] }>(
    'code_identity_reviews',
    { symbol },
    { keepsPrevious: true },
  );
  return (
    <Loaded query={query}>
      {({ reviews = [] }) => (
        <ListCard title="Reviewed matches" query={query} list="reviews">
          <ul className="rows roomy">
            {reviews.map(({ id, relation, state, from, to, reason, actor, created_at }) => (
              <li key={id} className="stack">
                <div className="row spread">
                  <div className="row">
                    <strong>{RELATIONS[relation]}</strong>
                    {state !== 'active' && <Badge tone={state === 'conflicting' ? 'bad' : 'neutral'}>{state}</Badge>}
                  </div>
                  <span className="muted small">
                    {actor}, <Time at={created_at} />
                  </span>
                </div>
                <span className="muted small">
                  From <FormerSymbol locator={from.locator} /> to <FormerSymbol locator={to.locator} />
                </span>
                <p>{reason}</p>
              </li>
            ))}
          </ul>
        </ListCard>
      )}
    </Loaded>
  );
}

export function Identities(): ReactNode {
  const { params } = usePlace();
  const [symbol, isReviewOnly] = [params.symbol?.trim() || undefined, params.unsure === 'true'];
  const ledger = useTool<Ledger>('code_identities', { id: symbol, review_only: isReviewOnly }, { keepsPrevious: true });
  return (
    <>
      <div className="row">
        <TextFilter param="symbol" label="A symbol or a permanent id" />
        <ToggleFilter param="unsure" label="Only what needs a review" />
      </div>
      <Loaded query={ledger}>
        {({ tracked, identities = [], ...answer }) => (
          <>
            <Notes of={answer} />
            <Card
              title={symbol ? 'Permanent id' : 'Renames and moves'}
              count={symbol ? undefined : answer.totals?.identities}
              description={`A permanent id follows a symbol through edits, renames and moves. Symbols that have one: ${number(tracked)}.`}
              actions={<ReviewMatch ledger={ledger} />}
            >
              {identities.length === 0 ? (
                <Empty
                  icon={Fingerprint}
                  title={isReviewOnly ? 'No match needs a review' : 'Nothing has been renamed or moved yet'}
                >
                  Type a symbol above to see its permanent id, and where it has been.
                </Empty>
              ) : (
                <ul className="rows roomy">
                  {identities.map((each) => (
                    <IdentityRow key={each.symbol_id} identity={each} ledger={ledger} />
                  ))}
                </ul>
              )}
              <More query={ledger} />
            </Card>
            <MatchReviews symbol={symbol} />
            <Records symbol={symbol} />
          </>
        )}
      </Loaded>
    </>
  );
}
