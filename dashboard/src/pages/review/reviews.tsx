import { MessageSquareText, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Answer } from '../../api/answers';
import { useTool } from '../../api/queries';
import { Level } from '../../components/badges';
import { CopyButton } from '../../components/buttons';
import { SelectFilter, TextFilter } from '../../components/form';
import { Link } from '../../components/links';
import { Page, Time } from '../../components/page';
import { Empty, Loaded, More, Notes } from '../../components/states';
import { Table, type Column } from '../../components/table';
import { number } from '../../lib/format';
import { hrefOf, usePlace } from '../../lib/location';
import { useWorkspace } from '../../shell/workspace';
import { AskModel, LatestJob } from './model-reviews';
import { CommentFilters, leftToAddress, SOURCES, Verdict, VERDICTS, type Review } from './saved-review';

const PAGE = 50;
const PROMPT =
  "Review my current change. Analyse it with Sextant's get_pr_context, security_report and rule_guide, and read only the lines that you need. Save the result with submit_review: one comment for each issue, anchored to its lines, with the replacement in a fenced block of its suggestion. Reply with the review's page.";

function Worst({ review }: { readonly review: Review }): ReactNode {
  const worst = Object.entries(review.counts.by_severity).findLast(([, count]) => count > 0);
  return worst && <Level level={worst[0]} />;
}

function progressOf(review: Review): string {
  const [all, left] = [review.counts.comments, leftToAddress(review)];
  if (all === 0) return review.kind === 'report' ? '' : 'None';
  return left === 0 ? `${number(all)}, all addressed` : `${number(left)} of ${number(all)} to address`;
}

const COLUMNS: readonly Column<Review>[] = [
  {
    title: 'Title',
    cell: ({ id, title, target, author, model }) => (
      <div className="stack tight">
        <Link href={hrefOf('review', { id })}>{title}</Link>
        <span className="muted small">
          {[target, model ? `${model}, for ${author}` : author].filter(Boolean).join(' · ')}
        </span>
      </div>
    ),
  },
  { title: 'Verdict', kind: 'narrow', cell: (review) => <Verdict review={review} /> },
  { title: 'Comments', kind: 'narrow', cell: progressOf },
  { title: 'Worst', kind: 'narrow', cell: (review) => <Worst review={review} /> },
  { title: 'Saved', kind: 'narrow', cell: ({ created_at }) => <Time at={created_at} /> },
];

export default function ReviewsPage(): ReactNode {
  const { kind, verdict, status, severity, source, path } = usePlace().params;
  const { server, repository } = useWorkspace();
  const mayAsk = server.mode === 'team' && repository?.mayWrite;
  const filters = { kind, verdict, status, min_severity: severity, source, path };
  const query = useTool<Answer & { readonly reviews?: readonly Review[] }>(
    'list_reviews',
    { ...filters, limit: PAGE },
    { keepsPrevious: true },
  );
  const empty = Object.values(filters).some(Boolean) ? (
    <Empty icon={SearchX} title="No review matches">
      Clear a filter to see more.
    </Empty>
  ) : (
    <Empty
      icon={MessageSquareText}
      title="No reviews yet"
      action={<CopyButton text={PROMPT}>Copy a prompt for a review</CopyButton>}
    >
      Ask your agent for a review or a briefing, and it appears here. It needs the <code>reviews</code> and{' '}
      <code>security</code> toolsets.
    </Empty>
  );
  return (
    <Page
      title="Reviews"
      description="The reviews and reports that agents and models have saved."
      actions={
        mayAsk && (
          <>
            <AskModel kind="triage" />
            <AskModel kind="briefing" />
          </>
        )
      }
    >
      {mayAsk && (
        <>
          <LatestJob kind="triage" />
          <LatestJob kind="briefing" />
        </>
      )}
      <div className="row">
        <SelectFilter
          param="kind"
          label="Kind"
          options={{ '': 'Reviews and reports', review: 'Reviews', report: 'Reports' }}
        />
        <SelectFilter param="verdict" label="Verdict" options={{ '': 'Any verdict', ...VERDICTS }} />
        <CommentFilters />
        <SelectFilter param="source" label="Source" options={{ '': 'Any source', ...SOURCES }} />
        <TextFilter param="path" label="On a file or folder" />
      </div>
      {query.data && <Notes of={query.data} />}
      <div className="card">
        <Loaded query={query}>
          {({ reviews = [] }) => <Table label="Reviews" columns={COLUMNS} rows={reviews} empty={empty} />}
        </Loaded>
        <More query={query} />
      </div>
    </Page>
  );
}
