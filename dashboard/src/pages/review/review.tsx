import { SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Answer } from '../../api/answers';
import { useTool } from '../../api/queries';
import { Markdown } from '../../code/markdown';
import { CopyButton } from '../../components/buttons';
import { Link, OutsideLink } from '../../components/links';
import { NothingNamed } from '../../components/nothing-named';
import { Card, Facts, Page, Time } from '../../components/page';
import { Empty, Loaded, More, Notes } from '../../components/states';
import { number } from '../../lib/format';
import { hrefOf, usePlace } from '../../lib/location';
import { CommentCard, type Comment, type CommentChange } from './comment';
import { CommentFilters, leftToAddress, SOURCES, Verdict, type Review } from './saved-review';
import './review.css';

interface Saved extends Answer {
  readonly review: Review;
  readonly summary?: string;
  readonly commit_url?: string | null;
  readonly comments?: readonly Comment[];
  readonly history?: readonly CommentChange[];
}

const SHORT_COMMIT = 10;

function promptToAddress(id: string): string {
  return `Address the open comments of a review. Read them with Sextant's get_review (review_id: ${JSON.stringify(id)}, status: "open"). Fix each that is right, and mark it resolved with update_review_comment. Reject one that is wrong, with a note that says why.`;
}

function Details({ saved: { review, commit_url } }: { readonly saved: Saved }): ReactNode {
  const { target, commit, author, source, client, model, usage, created_at } = review;
  const isNamed = model === null && client !== source && client !== 'unknown';
  return (
    <Card title="Details" padded>
      <Facts
        facts={{
          Of: target,
          Commit: commit && (
            <OutsideLink href={commit_url ?? ''}>
              <code className="bare">{commit.slice(0, SHORT_COMMIT)}</code>
            </OutsideLink>
          ),
          By: author,
          Through: `${SOURCES[source] ?? source}${isNamed ? ` (${client})` : ''}`,
          Model: model,
          Tokens: usage?.input && usage.output && `${number(usage.input)} in, ${number(usage.output)} out`,
          Saved: <Time at={created_at} />,
        }}
      />
    </Card>
  );
}

export default function ReviewPage(): ReactNode {
  const { id, status, severity } = usePlace().params;
  const query = useTool<Saved>(
    'get_review',
    { review_id: id, status, min_severity: severity },
    { enabled: !!id, keepsPrevious: true },
  );
  if (!id) return <NothingNamed title="Review" list={['Reviews', hrefOf('reviews')]} />;
  const saved = query.error ? undefined : query.data;
  if (!saved)
    return (
      <Page title="Review" description={<Link href={hrefOf('reviews')}>All reviews</Link>}>
        <Loaded query={query}>{() => null}</Loaded>
      </Page>
    );
  const { review, summary = '', comments = [], history = [] } = saved;
  const [all, left] = [review.counts.comments, leftToAddress(review)];
  return (
    <Page
      title={review.title}
      heading={
        <>
          {review.title} <Verdict review={review} />
        </>
      }
      actions={left > 0 && <CopyButton text={promptToAddress(review.id)}>Copy a prompt to address it</CopyButton>}
    >
      <Notes of={saved} />
      <div className="with-aside narrow">
        <div className="stack loose">
          <Card title={review.kind === 'report' ? 'Report' : 'Summary'} padded>
            <Markdown text={summary} />
          </Card>
          {all > 0 && (
            <>
              <div className="row spread">
                <h2>
                  Comments <span className="count">{`${number(left)} of ${number(all)} to address`}</span>
                </h2>
                <div className="row">
                  <CommentFilters />
                </div>
              </div>
              {comments.map((comment) => (
                <CommentCard
                  key={comment.id}
                  reviewId={review.id}
                  comment={comment}
                  history={history.filter(({ comment_id }) => comment_id === comment.id)}
                />
              ))}
              {comments.length === 0 && (
                <Empty icon={SearchX} title="No comment matches">
                  Clear a filter to see the others.
                </Empty>
              )}
              <More query={query} list="comments" />
              {saved.more?.some(({ list }) => list === 'history') && (
                <Card title="The comments' history is not all shown">
                  <More query={query} list="history" />
                </Card>
              )}
            </>
          )}
        </div>
        <Details saved={saved} />
      </div>
    </Page>
  );
}
