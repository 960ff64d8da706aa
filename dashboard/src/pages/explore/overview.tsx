import { Flame, Footprints, Map as MapIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Answer } from '../../api/answers';
import { useTool, type ToolQuery } from '../../api/queries';
import { Meter, ShareBar } from '../../charts/bars';
import { FileLink, Link, SymbolLink } from '../../components/links';
import { Card, Page, Stat, Stats } from '../../components/page';
import { CardNotes, Empty, Loaded, More, Notes } from '../../components/states';
import { Table } from '../../components/table';
import { compact, counted, labelOf, number, sentence } from '../../lib/format';
import { hrefOf } from '../../lib/location';
import { useWorkspace } from '../../shell/workspace';
import { CallsCard, FreshnessCard, type Status } from './status-cards';
import { Trends } from './trends';
import './overview.css';

interface Overview extends Answer {
  readonly lines: number;
  readonly languages: readonly { readonly language: string; readonly files: number; readonly lines: number }[];
  readonly tour?: readonly {
    readonly id: string;
    readonly file: string;
    readonly start_line: number;
    readonly end_line: number;
    readonly why: string;
  }[];
  readonly subsystems?: readonly {
    readonly name: string;
    readonly files: number;
    readonly lines: number;
    readonly depends_on: readonly { readonly name: string }[];
  }[];
}

interface Hotspots extends Answer {
  /** Both are missing without a commit. */
  readonly days?: number;
  readonly hotspots?: readonly {
    readonly file: string;
    readonly score: number;
    readonly commits: number;
    readonly fixes: number;
    readonly lines: number;
  }[];
}

// About as tall as the tour beside them.
const SUBSYSTEMS_SHOWN = 8;
const LANGUAGE_NAMES: Readonly<Record<string, string>> = {
  typescript: 'TypeScript',
  javascript: 'JavaScript',
  csharp: 'C#',
  cpp: 'C++',
  php: 'PHP',
};

function LanguagesCard({ languages }: Overview): ReactNode {
  const slices = languages.map(({ language, lines }) => ({
    label: LANGUAGE_NAMES[language] ?? labelOf(language),
    value: lines,
    detail: `${compact(lines)} ${lines === 1 ? 'line' : 'lines'}`,
  }));
  return (
    <Card title="Languages" padded>
      <ShareBar slices={slices} />
    </Card>
  );
}

function TourCard({ tour = [] }: Overview): ReactNode {
  return (
    <Card title="Reading tour" description="Where to start, in order.">
      {tour.length === 0 ? (
        <Empty icon={Footprints} title="No entry point was found">
          Start from the <Link href={hrefOf('map')}>map</Link> instead.
        </Empty>
      ) : (
        <ol className="rows tour">
          {tour.map(({ id, file, start_line, end_line, why }) => (
            <li key={id}>
              <div className="stack tight">
                <span className="row">
                  <SymbolLink id={id} />
                  <FileLink file={file} line={start_line} endLine={end_line} />
                </span>
                <span className="small">{sentence(why)}</span>
              </div>
            </li>
          ))}
        </ol>
      )}
    </Card>
  );
}

/** `src/*` stands for the files that lie directly in `src`. */
function SubsystemLink({ name }: { readonly name: string }): ReactNode {
  const path = name.replace(/\/\*$/, '');
  return <Link href={hrefOf('map', { path })}>{path === '.' ? 'the root' : name}</Link>;
}

function SubsystemsCard({ query }: { readonly query: ToolQuery<Overview> }): ReactNode {
  const rows = query.data?.subsystems ?? [];
  const most = Math.max(...rows.map(({ lines }) => lines));
  return (
    <Card
      title="Subsystems"
      count={query.data?.totals?.subsystems}
      description="The largest parts, and what each leans on most."
    >
      <Table
        label="Subsystems"
        rows={rows}
        empty={<p className="muted padded">The repository is small enough to be one part.</p>}
        columns={[
          {
            title: 'Folder',
            cell: ({ name }) => <SubsystemLink name={name} />,
          },
          { title: 'Leans on', cell: ({ depends_on }) => <span className="muted">{depends_on[0]?.name}</span> },
          { title: 'Files', kind: 'number', cell: ({ files }) => number(files) },
          { title: 'Lines', kind: 'number', cell: ({ lines }) => <Meter value={lines} most={most} /> },
        ]}
      />
      <More query={query} list="subsystems" />
    </Card>
  );
}

function HotspotsCard(): ReactNode {
  const query = useTool<Hotspots>('hotspots', { limit: 8 });
  return (
    <Card
      title="Hotspots"
      description="Large, much used files that change often. Bugs are likely here, and tests would pay."
    >
      <Loaded query={query}>
        {({ hotspots = [], days }) =>
          days !== undefined && (
            <Table
              label="Hotspots"
              rows={hotspots}
              empty={
                <Empty icon={Flame} title="No file has a recent history">
                  Hotspots come from the commits of the last {counted(days, 'day')}. In a shallow clone, run{' '}
                  <code>git fetch --unshallow</code>.
                </Empty>
              }
              columns={[
                { title: 'File', cell: ({ file }) => <FileLink file={file} /> },
                { title: 'Commits', kind: 'number', cell: ({ commits }) => number(commits) },
                { title: 'Fixes', kind: 'number', cell: ({ fixes }) => number(fixes) },
                { title: 'Lines', kind: 'number', cell: ({ lines }) => number(lines) },
                {
                  title: 'Score',
                  kind: 'number',
                  cell: ({ score }) => <Meter value={score} most={hotspots[0]?.score ?? 1} />,
                },
              ]}
            />
          )
        }
      </Loaded>
      <More query={query} />
      <CardNotes query={query} />
    </Card>
  );
}

function Contents({ status }: { readonly status: Status }): ReactNode {
  const query = useTool<Overview>('repo_overview', { limit: SUBSYSTEMS_SHOWN });
  const { files, symbols, edges, calls } = status;
  return (
    <Loaded query={query}>
      {(overview) => (
        <>
          <Stats>
            <Stat label="Files" value={files} />
            <Stat label="Lines" value={overview.lines} />
            <Stat label="Symbols" value={symbols} />
            <Stat label="Edges" value={edges} />
            <Stat label="Calls resolved" value={calls.total > 0 ? `${number(calls.resolved_percent)}%` : 'no calls'} />
          </Stats>
          <div className="columns thirds">
            <LanguagesCard {...overview} />
            <CallsCard {...status} />
            <FreshnessCard {...status} />
          </div>
          <div className="columns">
            <TourCard {...overview} />
            <SubsystemsCard query={query} />
          </div>
          <HotspotsCard />
          <Trends />
          <Notes of={overview} />
        </>
      )}
    </Loaded>
  );
}

export default function OverviewPage(): ReactNode {
  const status = useTool<Status>('repo_status');
  const actions = (
    <Link href={hrefOf('map')} className="button">
      <MapIcon aria-hidden />
      Open the map
    </Link>
  );
  return (
    <Page title="Overview" description={`What Sextant knows of ${useWorkspace().repository?.label}.`} actions={actions}>
      <Loaded query={status}>
        {(data) =>
          data.files > 0 ? (
            <Contents status={data} />
          ) : (
            <Empty title="No source file is indexed">
              Add code in a supported language, or see <Link href={hrefOf('ingestion')}>what was skipped and why</Link>.
            </Empty>
          )
        }
      </Loaded>
    </Page>
  );
}
