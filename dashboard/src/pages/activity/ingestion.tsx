import { FileStack } from 'lucide-react';
import type { ReactNode } from 'react';
import { useApi } from '../../api/queries';
import { ShareBar } from '../../charts/bars';
import { Badge, type Tone } from '../../components/badges';
import { Link } from '../../components/links';
import { Card, Facts, Page, Stat, Stats, Tabs, Time } from '../../components/page';
import { Empty, Loaded, Notice } from '../../components/states';
import { Table, type Column } from '../../components/table';
import { compact, counted, number, sentence } from '../../lib/format';
import { hrefOf, usePlace } from '../../lib/location';
import { useRepositoryPath, useWorkspace } from '../../shell/workspace';
import { Ledger } from './ledger';
import { reasonOf, size, whyOf, type Report, type Run } from './runs';
import { duration } from './usage';

interface History {
  readonly runs: readonly Run[];
  readonly last_successful: Run | null;
}

// All that a team server keeps.
const RUNS = 50;
const POLL_MS = 5000;
const STATUSES: Readonly<Record<Run['status'], readonly [string, Tone]>> = {
  queued: ['Waiting', 'neutral'],
  running: ['Running', 'accent'],
  done: ['Done', 'good'],
  failed: ['Failed', 'bad'],
  cancelled: ['Stopped', 'neutral'],
};

const RUN_COLUMNS: readonly Column<Run>[] = [
  { title: 'Asked for', kind: 'narrow', cell: ({ created_at }) => <Time at={created_at} /> },
  {
    title: 'Status',
    kind: 'narrow',
    cell: ({ status }) => <Badge tone={STATUSES[status][1]}>{STATUSES[status][0]}</Badge>,
  },
  { title: 'Commit', kind: 'narrow', cell: ({ revision }) => <code className="bare">{revision?.slice(0, 8)}</code> },
  {
    title: 'Result',
    cell: ({ run_id, report, error }) =>
      report ? (
        <Link href={hrefOf('ingestion', { id: run_id })}>
          {number(report.files_indexed)} of {counted(report.total_files_scanned, 'file')} indexed
        </Link>
      ) : (
        error
      ),
  },
  {
    title: 'Took',
    kind: 'number',
    cell: ({ started_at, finished_at }) =>
      started_at && finished_at && duration(Date.parse(finished_at) - Date.parse(started_at)),
  },
];

const FOLDER_COLUMNS: readonly Column<Report['pruned_directories'][number]>[] = [
  { title: 'Folder', cell: ({ folder }) => <span className="path">{folder}</span> },
  { title: 'Why', cell: ({ reason, detail }) => whyOf(reason, detail) },
];

function Reasons({
  title,
  counts,
}: {
  readonly title: string;
  readonly counts: Report['failed_by_reason'];
}): ReactNode {
  const slices = Object.entries(counts).map(([reason, value]) => ({ label: reasonOf(reason), value }));
  return (
    slices.length > 0 && (
      <Card title={title} padded>
        <ShareBar slices={slices} />
      </Card>
    )
  );
}

function Estimate({ report }: { readonly report: Report }): ReactNode {
  const { estimated_tokens_saved_on_ingest: tokens, estimator } = report;
  return (
    <Card title="Tokens saved by skipping" padded>
      {tokens === null || !estimator ? (
        <p className="muted">There is no estimate, since no file was scanned or some are unprocessed.</p>
      ) : (
        <Facts
          facts={{
            Estimate: <strong>{compact(tokens)} tokens</strong>,
            From: `${counted(estimator.files, 'file')}, ${size(estimator.bytes)}`,
            Method: sentence(estimator.method),
          }}
        />
      )}
    </Card>
  );
}

function Summary({ report }: { readonly report: Report }): ReactNode {
  const { files_failed: failed, files_partial: partial, files_unprocessed: unprocessed } = report;
  const { pruned_directories: folders, pruned_directory_count: folderCount } = report;
  const unread = report.commonest_unread_extensions.slice(0, 3).map(({ extension }) => extension);
  return (
    <>
      <Stats>
        <Stat
          label="Files scanned"
          value={report.total_files_scanned}
          detail={report.discovery_scope === 'git' ? 'As git lists them' : 'By walking the folder'}
        />
        <Stat
          label="Indexed"
          value={report.files_indexed}
          detail={`${number(report.files_written)} anew, ${number(report.files_reused)} reused`}
        />
        <Stat
          label="Skipped"
          value={report.files_skipped}
          detail={unread.length > 0 && `Such as ${unread.join(', ')}`}
        />
        <Stat
          label="Failed"
          value={failed}
          tone={failed > 0 ? 'bad' : undefined}
          detail={partial > 0 && <span className="text-warning">{number(partial)} more indexed in part</span>}
        />
        {unprocessed > 0 && <Stat label="Unprocessed" value={unprocessed} tone="warning" detail="Changed meanwhile" />}
      </Stats>
      <div className="columns thirds">
        <Reasons title="What was indexed" counts={report.indexed_by_reason} />
        <Reasons title="Why files were skipped" counts={report.skipped_by_reason} />
        <Reasons title="Why files failed" counts={report.failed_by_reason} />
        <Estimate report={report} />
      </div>
      {folderCount > 0 && (
        <Card
          title="Folders that were never entered"
          count={folderCount}
          description="Their files are in none of the counts."
        >
          <Table label="Folders" columns={FOLDER_COLUMNS} rows={folders} empty={null} />
          {folderCount > folders.length && (
            <p className="more muted small">{number(folderCount - folders.length)} more are not listed.</p>
          )}
        </Card>
      )}
    </>
  );
}

function Reports({ history, run }: { readonly history: History; readonly run: Run | null | undefined }): ReactNode {
  const isTeam = useWorkspace().server.mode === 'team';
  const [latest] = history.runs;
  const nothing = (
    <div className="card">
      <Empty icon={FileStack} title="There is no report">
        {history.last_successful ? (
          <>
            This attempt has none, or is no longer kept. <Link href={hrefOf('ingestion')}>See the latest report</Link>.
          </>
        ) : (
          'One appears once a sync has succeeded. The attempts say how far it is.'
        )}
      </Empty>
    </div>
  );
  const attempts = (
    <Card title="Attempts" count={history.runs.length}>
      <Table
        label="Attempts"
        columns={RUN_COLUMNS}
        rows={history.runs}
        empty={<Empty title="It has never been synced">An administrator can start a sync under Repositories.</Empty>}
      />
    </Card>
  );
  return (
    <>
      {latest?.status === 'failed' && <Notice tone="warning">The latest attempt failed. {latest.error}</Notice>}
      <Tabs
        tabs={[
          { name: 'summary', title: 'Summary', content: run?.report ? <Summary report={run.report} /> : nothing },
          {
            name: 'files',
            title: 'Files',
            content: run?.report ? (
              <Ledger run={run.run_id} isLatest={run.run_id === history.last_successful?.run_id} />
            ) : (
              nothing
            ),
          },
          // One machine keeps no history.
          ...(isTeam ? [{ name: 'attempts', title: 'Attempts', content: attempts }] : []),
        ]}
      />
    </>
  );
}

export default function IngestionPage(): ReactNode {
  const { id, tab } = usePlace().params;
  // One machine indexes its working tree, which no commit names.
  const isTeam = useWorkspace().server.mode === 'team';
  const history = useApi<History>(`${useRepositoryPath()}/ingestion?limit=${RUNS}`, {
    refetchMs: tab === 'attempts' && POLL_MS,
  });
  const run = id ? history.data?.runs.find(({ run_id }) => run_id === id) : history.data?.last_successful;
  const description = (
    <>
      What became of each file
      {isTeam && run?.revision && (
        <>
          {' '}
          at <code>{run.revision.slice(0, 8)}</code>
        </>
      )}
      {run?.finished_at && (
        <>
          , as indexed <Time at={run.finished_at} />
        </>
      )}
      .
    </>
  );
  return (
    <Page title="Ingestion" description={description}>
      <Loaded query={history}>{(data) => <Reports history={data} run={run} />}</Loaded>
    </Page>
  );
}
