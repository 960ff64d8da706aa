import { Scale } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Answer } from '../../../api/answers';
import { useTool, type ToolQuery } from '../../../api/queries';
import { ShareBar, type Slice } from '../../../charts/bars';
import { Badge, type Tone } from '../../../components/badges';
import { SelectFilter } from '../../../components/form';
import { ListCard } from '../../../components/list-card';
import { Card, Stat, Stats } from '../../../components/page';
import { Empty, Loaded, More, Notes } from '../../../components/states';
import { Table, type Column } from '../../../components/table';
import { sentence } from '../../../lib/format';
import { usePlace } from '../../../lib/location';
import { NoPackages } from './sbom';

type Verdict = 'conflict' | 'review' | 'unknown' | 'compatible';

export interface Licensed {
  readonly name: string;
  readonly version: string | null;
  readonly file: string;
  readonly direct: boolean;
  readonly dev: boolean;
  readonly license: string | null;
  readonly source: string | null;
  readonly verdict: Verdict;
  readonly reason: string;
  readonly via: readonly string[];
}

interface LicenceReport extends Answer {
  readonly total: number;
  readonly counts: Readonly<Record<Verdict, number>>;
  readonly own_license?: string | null;
  readonly own_source?: string | null;
  readonly licenses?: Readonly<Record<string, number>>;
  readonly dependencies?: readonly Licensed[];
  readonly problems?: readonly { readonly path: string; readonly reason: string }[];
}

const PAGE = 100;
const MAX_SLICES = 5;
const TONES: Readonly<Record<Verdict, Tone>> = {
  conflict: 'bad',
  review: 'warning',
  unknown: 'neutral',
  compatible: 'good',
};
const VERDICTS = {
  '': 'All that need attention',
  conflict: 'Conflicts',
  review: 'To review',
  unknown: 'Unknown',
  compatible: 'Compatible',
};

export function useLicences(verdict?: string): ToolQuery<LicenceReport> {
  return useTool('license_report', { verdict, limit: PAGE }, { keepsPrevious: true });
}

export function VerdictBadge({ verdict }: { readonly verdict: Verdict }): ReactNode {
  return <Badge tone={TONES[verdict]}>{verdict}</Badge>;
}

const COLUMNS: readonly Column<Licensed>[] = [
  { title: 'Verdict', kind: 'narrow', cell: ({ verdict }) => <VerdictBadge verdict={verdict} /> },
  {
    title: 'Package',
    cell: ({ name, version, dev, via, file }) => (
      <div className="stack tight">
        <span className="row">
          <strong>{name}</strong> {version} {dev && <Badge>development</Badge>}
        </span>
        <span className="muted small">{via.length > 0 ? `Through ${via.join(' › ')}` : file}</span>
      </div>
    ),
  },
  {
    title: 'Licence and reason',
    cell: ({ license, source, reason }) => (
      <div className="stack tight">
        {license && <span title={source ? `From ${source}` : undefined}>{license}</span>}
        <span className="muted small">{sentence(reason)}</span>
      </div>
    ),
  },
];

function slicesOf({ licenses = {}, total }: LicenceReport): Slice[] {
  const all = Object.entries(licenses).map(([label, value]) => ({ label, value }));
  const sum = (slices: readonly Slice[]): number => slices.reduce((count, { value }) => count + value, 0);
  return [
    ...all.slice(0, MAX_SLICES),
    { label: 'Others', value: sum(all.slice(MAX_SLICES)) },
    { label: 'Not known', value: total - sum(all), colour: 'edge' },
  ].filter(({ value }) => value > 0);
}

export function Licences(): ReactNode {
  const query = useLicences(usePlace().params.verdict);
  return (
    <Loaded query={query}>
      {(report) => {
        const { total, counts, own_license, own_source, dependencies = [], problems = [] } = report;
        const empty =
          total === 0 ? (
            <NoPackages />
          ) : (
            <Empty icon={Scale} title="No package has this verdict">
              Choose another verdict to see the others.
            </Empty>
          );
        return (
          <>
            <Stats>
              <Stat
                label="Own licence"
                value={own_license ?? (own_source ? 'Not recognised' : 'None found')}
                detail={own_source && `From ${own_source}`}
              />
              <Stat label="Conflicts" value={counts.conflict} tone={counts.conflict > 0 ? 'bad' : undefined} />
              <Stat label="To review" value={counts.review} tone={counts.review > 0 ? 'warning' : undefined} />
              <Stat label="Unknown" value={counts.unknown} />
              <Stat label="Compatible" value={counts.compatible} />
            </Stats>
            <Notes of={report} />
            <div className={total + problems.length > 0 ? 'with-aside narrow' : undefined}>
              <Card
                title="Packages"
                count={report.totals?.dependencies}
                actions={<SelectFilter param="verdict" label="Verdict" options={VERDICTS} />}
              >
                <Table label="Licences of packages" columns={COLUMNS} rows={dependencies} empty={empty} />
                <More query={query} list="dependencies" />
              </Card>
              <div className="stack loose">
                {total > 0 && (
                  <Card title="Licences in use" padded>
                    <ShareBar slices={slicesOf(report)} />
                  </Card>
                )}
                <ListCard title="Not covered" query={query} list="problems">
                  <ul className="rows small">
                    {problems.map(({ path, reason }, at) => (
                      <li key={at}>
                        <code className="bare">{path}</code> {reason}
                      </li>
                    ))}
                  </ul>
                </ListCard>
              </div>
            </div>
          </>
        );
      }}
    </Loaded>
  );
}
