/** What is shown in place of an answer, or beside one that is not the whole truth. */
import { CircleAlert, Inbox, Info, LoaderCircle, RotateCw, TriangleAlert, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Answer } from '../api/answers';
import type { Query, ToolQuery } from '../api/queries';
import { number, sentence } from '../lib/format';
import { Button } from './buttons';

/** Text in which backticks mark commands, as the tools write it. */
export function WithCommands({ text }: { readonly text: string }): ReactNode {
  return text.split(/`([^`]+)`/).map((part, at) => (at % 2 === 1 ? <code key={at}>{part}</code> : part));
}

export function Loading({ progress }: { readonly progress?: string | undefined }): ReactNode {
  return (
    <div className="state loading" role="status">
      <LoaderCircle className="spinner" aria-hidden />
      <p>{progress === undefined ? 'Loading…' : sentence(progress)}</p>
      <p className="muted small late">The first look at a large repository waits for its index.</p>
    </div>
  );
}

export function Failure({ error, onRetry }: { readonly error: Error; readonly onRetry: () => unknown }): ReactNode {
  return (
    <div className="state" role="alert">
      <CircleAlert className="text-bad" aria-hidden />
      <p className="state-title">This could not be shown</p>
      <p className="muted">
        <WithCommands text={error.message} />
      </p>
      <Button icon={RotateCw} onClick={() => onRetry()}>
        Try again
      </Button>
    </div>
  );
}

interface EmptyProps {
  readonly icon?: LucideIcon;
  readonly title: string;
  /** What to do next. */
  readonly children: ReactNode;
  readonly action?: ReactNode;
}

export function Empty({ icon: Icon = Inbox, title, children, action }: EmptyProps): ReactNode {
  return (
    <div className="state">
      <Icon aria-hidden />
      <p className="state-title">{title}</p>
      <p className="muted">{children}</p>
      {action}
    </div>
  );
}

interface LoadedProps<Data> {
  readonly query: Query<Data>;
  readonly children: (data: Data) => ReactNode;
}

export function Loaded<Data>({ query, children }: LoadedProps<Data>): ReactNode {
  if (query.error) return <Failure error={query.error} onRetry={query.refetch} />;
  if (query.data === undefined) return <Loading progress={query.failureReason?.message} />;
  return (
    <>
      {query.isPlaceholderData && (
        <p className="updating" role="status">
          <LoaderCircle className="spinner" aria-hidden /> Updating…
        </p>
      )}
      {children(query.data)}
    </>
  );
}

interface NoticeProps {
  readonly tone?: 'neutral' | 'warning' | 'bad';
  readonly children: ReactNode;
}

export function Notice({ tone = 'neutral', children }: NoticeProps): ReactNode {
  const Icon = tone === 'neutral' ? Info : TriangleAlert;
  return (
    <div className={`notice tone-${tone}`} role={tone === 'bad' ? 'alert' : 'note'}>
      <Icon aria-hidden />
      <div>{children}</div>
    </div>
  );
}

/** An answer's notes, which say what it may lack. */
export function Notes({ of: { notes = [], states = [] } }: { readonly of: Answer }): ReactNode {
  if (notes.length === 0) return null;
  return (
    <Notice tone={states.some((state) => ['broken', 'stale', 'unavailable'].includes(state)) ? 'warning' : 'neutral'}>
      {notes.map((note) => (
        <p key={note}>
          <WithCommands text={sentence(note)} />
        </p>
      ))}
    </Notice>
  );
}

/** The same, at the end of a card whose rows reach its edges. */
export function CardNotes({ query: { data } }: { readonly query: Query<Answer> }): ReactNode {
  return data?.notes?.length ? (
    <div className="padded">
      <Notes of={data} />
    </div>
  ) : null;
}

/** Continues a list that was cut. Without `list`, the answer's only one. */
export function More({ query, list }: { readonly query: ToolQuery<Answer>; readonly list?: string }): ReactNode {
  const more = query.data?.more?.find((each) => list === undefined || each.list === list);
  if (!more) return null;
  return (
    <div className="more">
      <Button small aria-disabled={query.isFetching} onClick={() => query.continueWith(more)}>
        Show more
      </Button>
      <span className="muted small">
        {number(more.omitted)} of {number(more.total)} not shown
      </span>
    </div>
  );
}
