import { MessagesSquare } from 'lucide-react';
import type { ReactNode } from 'react';
import { useApi } from '../../api/queries';
import { ApiError, path } from '../../api/request';
import { Arguments } from '../../components/arguments';
import { Badge } from '../../components/badges';
import { Link } from '../../components/links';
import { Card, Facts, Page, Stats } from '../../components/page';
import { Pager } from '../../components/pager';
import { Empty, Loaded } from '../../components/states';
import { Table, type Column } from '../../components/table';
import { number, words } from '../../lib/format';
import { hrefOf, queryOf, usePlace } from '../../lib/location';
import { clientOf, CoverageNotices, duration, repositoryLabel, TotalStats, useUsagePath } from './usage';
import type { Coverage, Session, Use } from './usage';
import './session.css';

interface Call {
  readonly at: string;
  readonly operation: string;
  readonly repo: string | null;
  readonly outcome: 'ok' | 'denied' | 'failed' | 'started';
  readonly error_code: string | null;
  readonly duration_ms: number;
  readonly bytes: number;
  readonly arguments: unknown;
}

interface Calls extends Coverage {
  readonly session: Session;
  readonly calls: readonly Call[];
  readonly next_cursor: string | null;
}

const BYTES_PER_TOKEN = 4;
const OUTCOMES = { denied: 'Refused', failed: 'Failed', started: 'Not finished' };

function moment(at: string): string {
  return new Date(at).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
}

function columnsFor({ repositories }: Session): Column<Call>[] {
  return [
    {
      title: 'At',
      kind: 'narrow',
      cell: ({ at }) => (
        <time className="muted" dateTime={at} title={moment(at)}>
          {new Date(at).toLocaleTimeString()}
        </time>
      ),
    },
    {
      title: 'Call',
      cell: ({ operation, repo, outcome, error_code, arguments: given }) => (
        <div className="stack tight">
          <div className="row">
            <span className="tool-name">{operation}</span>
            {repo !== null && repositories.length > 1 && <span className="muted">in {repositoryLabel(repo)}</span>}
            {outcome !== 'ok' && (
              <Badge tone={outcome === 'started' ? 'warning' : 'bad'}>
                {OUTCOMES[outcome]}
                {error_code && `: ${words(error_code)}`}
              </Badge>
            )}
          </div>
          <Arguments given={given} />
        </div>
      ),
    },
    { title: 'Tokens', kind: 'number', cell: ({ bytes }) => number(Math.ceil(bytes / BYTES_PER_TOKEN)) },
    { title: 'Took', kind: 'number', cell: ({ duration_ms }) => duration(duration_ms) },
  ];
}

function UseCard({ title, uses }: { readonly title: string; readonly uses: readonly Use[] }): ReactNode {
  if (uses.length === 0) return null;
  return (
    <Card title={title} count={uses.length}>
      <ul className="rows">
        {uses.map(({ name, calls }) => (
          <li key={name} className="row spread" title={name}>
            <code className="bare">{repositoryLabel(name)}</code>
            <span className="muted small">{number(calls)}</span>
          </li>
        ))}
      </ul>
    </Card>
  );
}

function SessionView({ answer }: { readonly answer: Calls }): ReactNode {
  const { session, calls, next_cursor } = answer;
  const facts = {
    Member: session.email,
    'First call': moment(session.first_at),
    'Last call': moment(session.last_at),
    Id: <code className="bare">{session.session_id}</code>,
  };
  return (
    <>
      <CoverageNotices of={answer} />
      <Stats>
        <TotalStats of={session} />
      </Stats>
      <div className="with-aside narrow">
        <Card
          title="Calls in order"
          description="Secrets are removed and long values are shortened. Answers are never kept."
        >
          <Table
            label="Calls"
            columns={columnsFor(session)}
            rows={calls}
            empty={<p className="muted padded">There are no later calls.</p>}
          />
          <Pager param="cursor" next={next_cursor} />
        </Card>
        <div className="stack loose">
          <Card title="Details" padded>
            <Facts facts={facts} />
          </Card>
          <UseCard title="Tools" uses={session.tools} />
          <UseCard title="Repositories" uses={session.repositories} />
        </div>
      </div>
    </>
  );
}

export default function SessionPage(): ReactNode {
  const { id = '', cursor } = usePlace().params;
  const calls = useApi<Calls>(useUsagePath() + path`/agent-sessions/${id}` + queryOf({ cursor }), {
    enabled: id !== '',
    keepsPrevious: true,
  });
  if (id === '' || (calls.error instanceof ApiError && calls.error.code === 'unknown_session'))
    return (
      <Page title="Session">
        <Empty icon={MessagesSquare} title="This session cannot be shown">
          Its calls are no longer kept, or are not yours to see. <Link href={hrefOf('sessions')}>See all sessions</Link>
          .
        </Empty>
      </Page>
    );
  return (
    <Page title={calls.data ? `Session of ${clientOf(calls.data.session)}` : 'Session'}>
      <Loaded query={calls}>{(answer) => <SessionView answer={answer} />}</Loaded>
    </Page>
  );
}
