import { X } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import { useApi } from '../../api/queries';
import { Meter } from '../../charts/bars';
import { SeriesChart } from '../../charts/series';
import { Link } from '../../components/links';
import { Card, Page, Stats } from '../../components/page';
import { Loaded } from '../../components/states';
import { Table, type Column } from '../../components/table';
import { number } from '../../lib/format';
import { hrefWith, queryOf, usePlace } from '../../lib/location';
import {
  CoverageNotices,
  duration,
  Failures,
  NoCalls,
  PeriodFilters,
  TotalStats,
  useUsagePath,
  useWhoseCalls,
  type Coverage,
  type Totals,
} from './usage';

type OfTool = Totals & { readonly tool: string };

interface Statistics extends Coverage {
  readonly since: string;
  readonly totals: Totals;
  readonly by_tool: readonly OfTool[];
  /** Without the days that had no call. */
  readonly by_day: readonly (Totals & { readonly day: string })[];
}

const DAY_MS = 86_400_000;
const MEASURES = [
  ['calls', 'Calls'],
  ['tokens', 'Tokens returned'],
  ['failures', 'Failures'],
] as const;

function daysSince(since: string): string[] {
  const first = Math.floor(Date.parse(since) / DAY_MS);
  const length = Math.floor(Date.now() / DAY_MS) - first + 1;
  return Array.from({ length }, (_, at) => new Date((first + at) * DAY_MS).toISOString().slice(0, 10));
}

function ByDay({ of: { since, by_day, totals } }: { readonly of: Statistics }): ReactNode {
  const charts = useMemo(() => {
    const counted = new Map(by_day.map((each) => [each.day, each]));
    // The browser's clock may be behind the server's.
    const days = [...new Set([...daysSince(since), ...counted.keys()])];
    return MEASURES.map(([measure, title]) => ({
      measure,
      title,
      samples: days.map((day) => ({
        label: new Date(day).toLocaleDateString('en', { month: 'short', day: 'numeric', timeZone: 'UTC' }),
        value: counted.get(day)?.[measure] ?? 0,
      })),
    }));
  }, [since, by_day]);
  return (
    <Card title="By day" description="Days are in UTC." padded>
      <div className="series-grid">
        {charts.map(({ measure, title, samples }) => (
          <SeriesChart key={measure} title={title} samples={samples} headline={totals[measure]} asBars />
        ))}
      </div>
    </Card>
  );
}

function columnsFor(tools: readonly OfTool[]): Column<OfTool>[] {
  const most = (measure: keyof Totals): number => Math.max(...tools.map((each) => each[measure]));
  return [
    {
      title: 'Tool',
      cell: ({ tool }) => (
        <Link href={hrefWith({ tool })} className="code-link">
          {tool}
        </Link>
      ),
    },
    { title: 'Calls', kind: 'number', cell: ({ calls }) => <Meter value={calls} most={most('calls')} /> },
    { title: 'Failures', kind: 'number', cell: ({ failures }) => <Failures count={failures} /> },
    { title: 'Tokens', kind: 'number', cell: ({ tokens }) => <Meter value={tokens} most={most('tokens')} /> },
    { title: 'Tokens a call', kind: 'number', cell: ({ tokens, calls }) => number(Math.round(tokens / calls)) },
    { title: 'Time a call', kind: 'number', cell: ({ duration_ms, calls }) => duration(duration_ms / calls) },
  ];
}

export default function StatisticsPage(): ReactNode {
  const { days, user, tool } = usePlace().params;
  const asked = queryOf({ days, user: user?.trim(), tool });
  const statistics = useApi<Statistics>(`${useUsagePath()}/statistics${asked}`, { keepsPrevious: true });
  const actions = (
    <>
      {tool && (
        <Link href={hrefWith({ tool: undefined })} className="button" aria-label={`Only ${tool}: show all tools`}>
          Only {tool}
          <X aria-hidden />
        </Link>
      )}
      <PeriodFilters />
    </>
  );
  return (
    <Page title="Statistics" description={`The tool calls of ${useWhoseCalls()}.`} actions={actions}>
      <CoverageNotices of={statistics.data} />
      <Loaded query={statistics}>
        {(answer) =>
          answer.totals.calls === 0 ? (
            <div className="card">
              <NoCalls isFiltered={Boolean(user ?? tool)} />
            </div>
          ) : (
            <>
              <Stats>
                <TotalStats of={answer.totals} />
              </Stats>
              <ByDay of={answer} />
              <Card title="By tool" count={answer.by_tool.length}>
                <Table label="Tools" columns={columnsFor(answer.by_tool)} rows={answer.by_tool} empty={null} />
              </Card>
            </>
          )
        }
      </Loaded>
    </Page>
  );
}
