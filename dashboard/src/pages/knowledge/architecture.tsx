import { CircleCheck, Landmark, Lightbulb, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Answer } from '../../api/answers';
import { useTool, type ToolQuery } from '../../api/queries';
import { Badge } from '../../components/badges';
import { SelectFilter, TextFilter, ToggleFilter } from '../../components/form';
import { Card, Page, Tabs, Time } from '../../components/page';
import { Empty, Loaded, More, Notes } from '../../components/states';
import { Table, type Column } from '../../components/table';
import { counted, number } from '../../lib/format';
import { usePlace } from '../../lib/location';
import { IssueRows, RecordLink, RecordLinks, Standing, STATUSES, TYPES } from './records';
import type { Issue, Proposal, RecordRow } from './records';

interface Issues extends Answer {
  readonly record_count?: number;
  readonly issues?: readonly Issue[];
  readonly passed_over?: readonly string[];
}

const PAGE = 100;
const STATES = { open: 'Open', written: 'Written to a file', withdrawn: 'Withdrawn', all: 'All' };

function Named({ record: { id, title, file, superseded_by, binds } }: { readonly record: RecordRow }): ReactNode {
  return (
    <div className="stack tight">
      <RecordLink id={id}>{title || id}</RecordLink>
      <p className="muted small">
        {file === null ? 'A proposal, not in the repository' : id}
        {superseded_by.length > 0 && (
          <>
            {binds ? ' · may be superseded by ' : ' · superseded by '}
            <RecordLinks ids={superseded_by} />
          </>
        )}
      </p>
    </div>
  );
}

const RECORD_COLUMNS: readonly Column<RecordRow>[] = [
  { title: 'Record', cell: (record) => <Named record={record} /> },
  { title: 'Components', cell: ({ components }) => components.join(', ') },
  { title: 'Type', kind: 'narrow', cell: ({ type }) => TYPES[type] },
  { title: 'Status', kind: 'narrow', cell: (record) => <Standing record={record} /> },
  { title: 'Date', kind: 'narrow', cell: ({ date }) => <span className="muted">{date}</span> },
];

const PROPOSAL_COLUMNS: readonly Column<RecordRow & Proposal>[] = [
  { title: 'Proposal', cell: ({ id, title }) => <RecordLink id={id}>{title}</RecordLink> },
  { title: 'By', cell: ({ author }) => author },
  { title: 'Type', kind: 'narrow', cell: ({ type }) => TYPES[type] },
  {
    title: 'State',
    kind: 'narrow',
    cell: ({ state }) => <Badge tone={state === 'open' ? 'accent' : 'neutral'}>{STATES[state]}</Badge>,
  },
  { title: 'Saved', kind: 'narrow', cell: ({ created_at }) => <Time at={created_at} /> },
];

function Records(): ReactNode {
  const { q, type, status, binding } = usePlace().params;
  const filters = { query: q?.trim() || undefined, type, status, binding_only: binding };
  const found = useTool<Answer & { readonly records?: readonly RecordRow[] }>(
    'architecture_search',
    { ...filters, limit: PAGE },
    { keepsPrevious: true },
  );
  const empty = Object.values(filters).some(Boolean) ? (
    <Empty icon={SearchX} title="No record matches">
      Try other words, or clear the filters.
    </Empty>
  ) : (
    <Empty icon={Landmark} title="No decisions or standards were found">
      Keep them in a folder such as <code>docs/adr</code>, or name their folders under <code>architecture</code> in{' '}
      <code>.sextant.yaml</code>.
    </Empty>
  );
  const actions = (
    <>
      <ToggleFilter param="binding" label="In force only" />
      <SelectFilter param="type" label="Type" options={{ '': 'Any type', ...TYPES }} />
      <SelectFilter param="status" label="Status" options={{ '': 'Any status', ...STATUSES }} />
      <TextFilter param="q" label="Words, or an id" />
    </>
  );
  return (
    <>
      {/* That there are no records is the only note without a state, and the empty list says it. */}
      {found.data?.states?.some((state) => state !== 'truncated') && <Notes of={found.data} />}
      <Card title="Records" count={found.data?.totals?.records} actions={actions}>
        <Loaded query={found}>
          {({ records = [] }) => <Table label="Records" columns={RECORD_COLUMNS} rows={records} empty={empty} />}
        </Loaded>
        <More query={found} />
      </Card>
    </>
  );
}

function IssueList({ query }: { readonly query: ToolQuery<Issues> }): ReactNode {
  const passedOver = query.data?.passed_over ?? [];
  return (
    <>
      {query.data && <Notes of={query.data} />}
      <Card
        title="Issues"
        count={query.data?.totals?.issues}
        description="Conflicts are looked for in titles and opening sentences only, so some may be missed."
      >
        <Loaded query={query}>
          {({ issues = [], record_count = 0 }) =>
            issues.length > 0 ? (
              <IssueRows issues={issues} />
            ) : (
              <Empty icon={CircleCheck} title={`No issue was found in ${counted(record_count, 'record')}`}>
                Conflicts, broken references and links to code that has gone appear here.
              </Empty>
            )
          }
        </Loaded>
        <More query={query} />
      </Card>
      {passedOver.length > 0 && (
        <p className="muted small">
          Not taken for records, since they have no number, status or decision: {passedOver.join(', ')}
        </p>
      )}
    </>
  );
}

function Proposals(): ReactNode {
  const { q, state } = usePlace().params;
  const found = useTool<Answer & { readonly proposals?: readonly (RecordRow & Proposal)[] }>(
    'architecture_proposals',
    { query: q?.trim() || undefined, state },
    { keepsPrevious: true },
  );
  const empty = (
    <Empty icon={Lightbulb} title={q || state ? 'No proposal matches' : 'No proposal is open'}>
      Ask an agent to propose a decision, and its draft waits here for you.
    </Empty>
  );
  return (
    <>
      {found.data && <Notes of={found.data} />}
      <Card
        title="Proposals"
        count={found.data?.totals?.proposals}
        description="Drafts kept outside the repository. None of them binds."
        actions={
          <>
            <SelectFilter param="state" label="State" options={STATES} usual="open" />
            <TextFilter param="q" label="Words" />
          </>
        }
      >
        <Loaded query={found}>
          {({ proposals = [] }) => (
            <Table label="Proposals" columns={PROPOSAL_COLUMNS} rows={proposals} empty={empty} />
          )}
        </Loaded>
        <More query={found} />
      </Card>
    </>
  );
}

export default function ArchitecturePage(): ReactNode {
  const issues = useTool<Issues>('architecture_issues');
  const count = issues.data?.totals?.issues;
  return (
    <Page title="Architecture" description="The decisions and standards that agents are told to follow.">
      <Tabs
        tabs={[
          { name: 'records', title: 'Records', content: <Records /> },
          {
            name: 'issues',
            title: count ? `Issues (${number(count)})` : 'Issues',
            content: <IssueList query={issues} />,
          },
          { name: 'proposals', title: 'Proposals', content: <Proposals /> },
        ]}
      />
    </Page>
  );
}
