/** One comment of a review: what it says, the code that it is about, and what became of it. */
import { useMemo, type ReactNode } from 'react';
import { REVIEW_LIMITS } from '../../../../src/records/review-model';
import { readSuggestion } from '../../../../src/analysis/reviews/suggestion';
import { useAction } from '../../api/queries';
import { Diff } from '../../code/diff';
import { Markdown } from '../../code/markdown';
import { Source } from '../../code/source';
import { Badge, Level, type Tone } from '../../components/badges';
import { DialogButton } from '../../components/dialog';
import { Field, type Values } from '../../components/form';
import { FileLink, OutsideLink } from '../../components/links';
import { Time } from '../../components/page';
import { useWorkspace } from '../../shell/workspace';
import type { Status } from './saved-review';

interface Code {
  readonly from: 'commit' | 'kept' | 'working_tree';
  readonly line: number;
  readonly lines: readonly string[];
  readonly above: readonly string[];
  readonly below: readonly string[];
  readonly clipped: boolean;
}

export interface Comment {
  readonly id: number;
  readonly file: string;
  readonly line: number;
  readonly end_line: number;
  readonly severity: string;
  readonly category: string;
  readonly status: Status;
  readonly body: string;
  readonly suggestion: string | null;
  readonly code: Code | null;
  readonly diff: string | null;
  readonly now: {
    readonly state: 'unchanged' | 'moved' | 'changed' | 'gone';
    readonly file: string | null;
    readonly line: number | null;
    readonly end_line: number | null;
  };
  readonly url: string | null;
}

export interface CommentChange {
  readonly comment_id: number;
  readonly previous_status: Status;
  readonly status: Status;
  readonly note: string | null;
  readonly author: string;
  readonly changed_at: string;
}

const TONES: Readonly<Record<Status, Tone>> = {
  open: 'accent',
  accepted: 'violet',
  resolved: 'good',
  rejected: 'neutral',
};
const ORIGINS = {
  commit: 'at the reviewed commit',
  kept: 'as it was reviewed, uncommitted',
  working_tree: 'in the working tree',
};
const VERBS: Readonly<Record<Status, string>> = {
  open: 'Reopen',
  accepted: 'Accept',
  resolved: 'Resolve',
  rejected: 'Reject',
};
const NEXT: Readonly<Record<Status, readonly Status[]>> = {
  open: ['resolved', 'accepted', 'rejected'],
  accepted: ['resolved', 'rejected', 'open'],
  resolved: ['open'],
  rejected: ['open'],
};

interface UpdateProps {
  readonly reviewId: string;
  readonly id: number;
  /** Without it, only a note is added. */
  readonly status?: Status;
}

function Update({ reviewId, id, status }: UpdateProps): ReactNode {
  const update = useAction((send, { note }: Values) =>
    send.tool('update_review_comment', { review_id: reviewId, comment_id: id, status, note }),
  );
  if (!useWorkspace().repository?.mayWrite) return null;
  const isNeeded = status === undefined || status === 'rejected';
  return (
    <DialogButton
      label={status ? VERBS[status] : 'Add a note'}
      title={`${status ? VERBS[status] : 'Add a note to'} comment ${id}`}
      button={{ small: true, variant: status ? undefined : 'quiet' }}
      action={update}
    >
      <Field
        name="note"
        label="Note"
        rows={3}
        required={isNeeded}
        maxLength={REVIEW_LIMITS.note}
        hint={
          status === 'rejected' ? 'Say why the comment is wrong.' : !isNeeded && 'Optional. It is kept in the history.'
        }
      />
    </DialogButton>
  );
}

function ReviewedCode({ code, file }: { readonly code: Code; readonly file: string }): ReactNode {
  const { line, lines, above, below } = code;
  const numbered = useMemo(
    () => [...above, ...lines, ...below].map((text, at) => ({ line: line - above.length + at, text })),
    [line, lines, above, below],
  );
  return <Source kind={file} lines={numbered} marked={[line, line + lines.length - 1]} />;
}

function Whereabouts({ now: { state, file, line, end_line } }: Pick<Comment, 'now'>): ReactNode {
  if (file === null) return 'The file is gone';
  if (state === 'gone') return 'These lines are gone';
  const place = <FileLink file={file} line={line ?? undefined} endLine={end_line ?? undefined} />;
  return (
    <>
      {{ unchanged: 'Unchanged at', moved: 'Moved to', changed: 'Changed since, in' }[state]} {place}
    </>
  );
}

/** A diff shows the suggestion's block, so the text does not repeat it. */
function adviceOf({ suggestion, diff }: Comment): string | null {
  if (suggestion === null || diff === null) return suggestion;
  const reading = readSuggestion(suggestion);
  return 'prose' in reading ? reading.prose : suggestion;
}

function deedOf({ status, previous_status }: CommentChange): string {
  return status === previous_status ? 'added a note' : `${status === 'open' ? 'reopened' : status} it`;
}

interface Props {
  readonly reviewId: string;
  readonly comment: Comment;
  readonly history: readonly CommentChange[];
}

export function CommentCard({ reviewId, comment, history }: Props): ReactNode {
  const { id, file, line, end_line, severity, category, status, body, code, diff, now, url } = comment;
  const advice = adviceOf(comment);
  return (
    <article className="card comment" aria-label={`Comment ${id}`}>
      <div className="card-head">
        <div className="row">
          <h3>#{id}</h3>
          <Level level={severity} />
          <Badge>{category}</Badge>
          <code className="bare">{`${file}:${line}${end_line > line ? `-${end_line}` : ''}`}</code>
        </div>
        <div className="row small">
          {url && (
            <OutsideLink href={url}>Open on {URL.canParse(url) ? new URL(url).hostname : 'the forge'}</OutsideLink>
          )}
          <Badge tone={TONES[status]}>{status}</Badge>
        </div>
      </div>
      <div className="padded stack">
        <Markdown text={body} />
        {advice && (
          <div className="stack tight">
            <strong className="small">Suggestion</strong>
            <Markdown text={advice} />
          </div>
        )}
        {!code && <p className="muted small">The code that was reviewed cannot be read here.</p>}
      </div>
      {code && (
        <div className="comment-code">
          <p className="muted small">
            The code {ORIGINS[code.from]}
            {diff && ', with the suggestion applied'}
            {code.clipped && ', shortened'}
          </p>
          {diff ? <Diff diff={diff} kind={file} /> : <ReviewedCode code={code} file={file} />}
        </div>
      )}
      {history.length > 0 && (
        <ol className="rows dense small" aria-label="History">
          {history.map((change, at) => (
            <li key={at}>
              <span className="muted">
                {change.author} {deedOf(change)} <Time at={change.changed_at} />
                {change.note && ': '}
              </span>
              {change.note}
            </li>
          ))}
        </ol>
      )}
      <div className="more">
        {/* By position, so that the focus returns to a button that is still there once the status has changed. */}
        {NEXT[status].map((next, at) => (
          <Update key={at} reviewId={reviewId} id={id} status={next} />
        ))}
        <Update reviewId={reviewId} id={id} />
        <span className="muted small">
          <Whereabouts now={now} />
        </span>
      </div>
    </article>
  );
}
