import { RotateCw, ScrollText, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Arguments } from '../../components/arguments';
import { Badge, type Tone } from '../../components/badges';
import { Button } from '../../components/buttons';
import { Disclosure } from '../../components/disclosure';
import { SelectFilter, TextFilter, ToggleFilter } from '../../components/form';
import { Link } from '../../components/links';
import { Card, Facts, Page, Tabs } from '../../components/page';
import { Empty, Loaded } from '../../components/states';
import { Table, type Column } from '../../components/table';
import { number, words } from '../../lib/format';
import { hrefWith, setParams, usePlace } from '../../lib/location';
import { isManager, useWorkspace } from '../../shell/workspace';
import { PLATFORM, useOrganisationPath, usePages } from './api';
import { MorePages } from './parts';
import { runsPlatform } from './roles';

interface Entry {
  readonly id: string;
  readonly at: string;
  readonly email: string | null;
  readonly key_id: string | null;
  readonly session_id: string | null;
  readonly client: string;
  readonly kind: 'tool' | 'route';
  readonly operation: string;
  readonly repo: string | null;
  readonly outcome: 'ok' | 'denied' | 'failed' | 'started';
  readonly error_code: string | null;
  readonly arguments: unknown;
  readonly duration_ms: number;
  readonly bytes: number;
}

const TONES: Readonly<Record<Entry['outcome'], Tone>> = {
  ok: 'good',
  denied: 'bad',
  failed: 'warning',
  started: 'neutral',
};
const OUTCOMES = { '': 'Any outcome', ok: 'OK', denied: 'Denied', failed: 'Failed', started: 'Started only' };
const KINDS = { '': 'Tools and requests', tool: 'Tool calls', route: 'Other requests' };
const FILTERS = ['user', 'operation', 'in', 'kind', 'outcome', 'from', 'to', 'session', 'key_id'];

function Action({ entry }: { readonly entry: Entry }): ReactNode {
  const { kind, operation, client, session_id, key_id, error_code, duration_ms, bytes } = entry;

  return (
    <Disclosure label={kind === 'tool' ? operation : words(operation)}>
      <div className="small wrapping stack tight">
        <Arguments given={entry.arguments} />
        <Facts
          facts={{
            Cause: error_code && words(error_code),
            Client: client && <span title={client}>{client.startsWith('Mozilla/') ? 'a browser' : client}</span>,
            Session: session_id && <Link href={hrefWith({ session: session_id })}>{session_id}</Link>,
            Key: key_id && <Link href={hrefWith({ key_id })}>{key_id}</Link>,
            Answer: `${number(bytes)} bytes in ${number(duration_ms)} ms`,
          }}
        />
      </div>
    </Disclosure>
  );
}

const COLUMNS: readonly Column<Entry>[] = [
  {
    title: 'When',
    kind: 'narrow',
    cell: ({ at }) => (
      <time dateTime={at}>{new Date(at).toLocaleString('en', { dateStyle: 'medium', timeStyle: 'medium' })}</time>
    ),
  },
  {
    title: 'Who',
    kind: 'narrow',
    cell: ({ email, key_id }) => (
      <span>
        {email ?? <span className="muted">unknown</span>} {key_id && <Badge>key</Badge>}
      </span>
    ),
  },
  { title: 'Action', cell: (entry) => <Action entry={entry} /> },
  { title: 'Repository', kind: 'narrow', cell: ({ repo }) => repo },
  { title: 'Outcome', kind: 'narrow', cell: ({ outcome }) => <Badge tone={TONES[outcome]}>{outcome}</Badge> },
];

function DayFilter({ param, label }: { readonly param: string; readonly label: string }): ReactNode {
  const value = usePlace().params[param] ?? '';
  return (
    <label className="toggle">
      {label}
      <input
        type="date"
        max="9999-12-30"
        value={value}
        onChange={({ target }) => setParams({ [param]: target.value })}
      />
    </label>
  );
}

/** The start of a day in the reader's own zone, as the times in the table are. */
function startOf(day: string | undefined, daysLater = 0): string | undefined {
  const start = new Date(`${day}T00:00`);
  start.setDate(start.getDate() + daysLater);
  return Number.isNaN(start.getTime()) ? undefined : start.toISOString();
}

function Log({ path }: { readonly path: string }): ReactNode {
  const { params } = usePlace();
  const { user, kind, outcome, session, key_id } = params;
  const log = usePages<Entry>(path, 'entries', {
    params: {
      user: user?.trim(),
      kind,
      outcome,
      session,
      key_id,
      hide_views: params.views !== 'true',
      // It is typed as the table shows it.
      operation: params.operation?.trim().toLowerCase().replaceAll(' ', '_'),
      repo: params.in?.trim(),
      since: startOf(params.from),
      until: startOf(params.to, 1),
      limit: 50,
    },
  });
  const isFiltered = FILTERS.some((name) => params[name]);
  const refresh = (
    <Button small icon={RotateCw} onClick={() => log.refetch()}>
      Refresh
    </Button>
  );
  return (
    <div className="audit stack loose">
      <div className="row">
        <TextFilter param="user" label="Email" />
        <TextFilter param="operation" label="Action, such as create key" />
        <TextFilter param="in" label="Repository’s whole name" />
        <SelectFilter param="kind" label="Kind" options={KINDS} />
        <SelectFilter param="outcome" label="Outcome" options={OUTCOMES} />
        <DayFilter param="from" label="From" />
        <DayFilter param="to" label="To" />
        <ToggleFilter param="views" label="What people viewed too" />
        {session && <Badge tone="accent">one session</Badge>}
        {key_id && <Badge tone="accent">one key</Badge>}
        {isFiltered && (
          <Button
            variant="quiet"
            icon={X}
            onClick={() => setParams(Object.fromEntries(FILTERS.map((name) => [name, ''])))}
          >
            Clear the filters
          </Button>
        )}
      </div>
      <Card title="Entries" description="The newest first. Open an action for its arguments." actions={refresh}>
        <Loaded query={log}>
          {(entries) => (
            <Table
              label="Audit entries"
              rows={entries}
              keyOf={({ id }) => id}
              columns={COLUMNS}
              empty={
                <Empty icon={ScrollText} title={log.hasMore ? 'No match among the newest entries' : 'No entry matches'}>
                  {log.hasMore
                    ? 'Older ones have not been searched yet.'
                    : 'An email, an action or a name must be whole. What people only viewed has a switch of its own.'}
                </Empty>
              }
            />
          )}
        </Loaded>
        <MorePages of={log} label="Show older entries" />
      </Card>
    </div>
  );
}

export default function Audit(): ReactNode {
  const [workspace, org] = [useWorkspace(), useOrganisationPath()];
  const own = { name: 'organisation', title: 'This organisation', content: <Log path={`${org}/audit`} /> };
  const server = { name: 'server', title: 'The server', content: <Log path={`${PLATFORM}/audit`} /> };
  const tabs = [...(isManager(workspace) ? [own] : []), ...(runsPlatform(workspace) ? [server] : [])];
  return (
    <Page
      title="Audit log"
      description={
        isManager(workspace)
          ? 'Every request by a person or an agent. Results are never kept.'
          : 'Sign-ins, the work of the server’s administrators, and requests that reached no organisation.'
      }
    >
      {tabs.length > 1 ? <Tabs tabs={tabs} /> : tabs[0]?.content}
    </Page>
  );
}
