import type { ReactNode } from 'react';
import { useApi } from '../../api/queries';
import { Link } from '../../components/links';
import { Page, Time } from '../../components/page';
import { Pager } from '../../components/pager';
import { Loaded } from '../../components/states';
import { Table, type Column } from '../../components/table';
import { number } from '../../lib/format';
import { hrefOf, queryOf, usePlace } from '../../lib/location';
import {
  clientOf,
  CoverageNotices,
  Failures,
  NoCalls,
  PeriodFilters,
  repositoryLabel,
  useUsagePath,
  useWhoseCalls,
  type Coverage,
  type Session,
} from './usage';

interface Sessions extends Coverage {
  readonly sessions: readonly Session[];
  readonly next_cursor: string | null;
}

const PAGE = 50;

function fewOf(names: readonly string[], most: number): string {
  return names.slice(0, most).join(', ') + (names.length > most ? ` and ${names.length - most} more` : '');
}

const COLUMNS: readonly Column<Session>[] = [
  {
    title: 'Client',
    cell: (session) => (
      <div className="stack tight">
        <Link href={hrefOf('session', { id: session.session_id })}>{clientOf(session)}</Link>
        {session.email && <span className="muted small">{session.email}</span>}
      </div>
    ),
  },
  {
    title: 'Repositories',
    cell: ({ repositories }) =>
      fewOf(
        repositories.map(({ name }) => repositoryLabel(name)),
        2,
      ),
  },
  {
    title: 'Tools',
    cell: ({ tools }) => (
      <code className="bare muted">
        {fewOf(
          tools.map(({ name }) => name),
          2,
        )}
      </code>
    ),
  },
  { title: 'Calls', kind: 'number', cell: ({ calls }) => number(calls) },
  { title: 'Failures', kind: 'number', cell: ({ failures }) => <Failures count={failures} /> },
  { title: 'Tokens', kind: 'number', cell: ({ tokens }) => number(tokens) },
  { title: 'Last call', kind: 'number', cell: ({ last_at }) => <Time at={last_at} /> },
];

export default function SessionsPage(): ReactNode {
  const { days, user, cursor } = usePlace().params;
  const asked = queryOf({ days, user: user?.trim(), cursor, limit: PAGE });
  const list = useApi<Sessions>(`${useUsagePath()}/agent-sessions${asked}`, { keepsPrevious: true });
  return (
    <Page
      title="Sessions"
      description={`The chats of ${useWhoseCalls()}, the latest first.`}
      actions={<PeriodFilters />}
    >
      <CoverageNotices of={list.data} />
      <div className="card">
        <Loaded query={list}>
          {({ sessions }) => (
            <Table label="Sessions" columns={COLUMNS} rows={sessions} empty={<NoCalls isFiltered={!!user} />} />
          )}
        </Loaded>
        <Pager param="cursor" next={list.data?.next_cursor ?? null} />
      </div>
    </Page>
  );
}
