import { TrendingUp } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import type { Answer } from '../../api/answers';
import { useAction, useTool } from '../../api/queries';
import { SeriesChart } from '../../charts/series';
import { Button } from '../../components/buttons';
import { ActionError } from '../../components/form';
import { Card, Stat, Stats } from '../../components/page';
import { Empty, Loaded, Notes } from '../../components/states';
import { counted, measured } from '../../lib/format';

const MEASURES = [
  { key: 'debt', title: 'Technical debt' },
  { key: 'security_score', title: 'Security score' },
  { key: 'test_reach', title: 'Functions that tests reach', unit: '%' },
  { key: 'duplicate_lines', title: 'Duplicate lines' },
  { key: 'unused_lines', title: 'Unused lines' },
  { key: 'documented', title: 'Documented', unit: '%' },
] as const;

type Point = Readonly<Record<(typeof MEASURES)[number]['key'], number | null>> & {
  readonly commit: string;
  readonly date: string;
  readonly subject: string;
};

interface Trend extends Answer {
  /** The newest first. */
  readonly points: readonly Point[];
}

const MAX_POINTS = 60;
const BACKFILL_STEP = 10;

function Charts({ points }: Trend): ReactNode {
  const charts = useMemo(
    () =>
      MEASURES.map((measure) => ({
        ...measure,
        samples: points.toReversed().map((point) => ({
          label: point.commit.slice(0, 7),
          detail: `${point.date} ${point.subject}`,
          value: point[measure.key],
        })),
      })),
    [points],
  );
  return (
    <div className="series-grid">
      {charts.map(({ key, ...chart }) => (
        <SeriesChart key={key} {...chart} />
      ))}
    </div>
  );
}

export function Trends(): ReactNode {
  const trend = useTool<Trend>('repo_trend', { limit: MAX_POINTS });
  const count = trend.data?.points.length ?? 0;
  const backfill = useAction((send) => send.tool('repo_trend', { backfill: count + BACKFILL_STEP }));
  const button = count > 0 && count + BACKFILL_STEP <= MAX_POINTS && (
    <Button small aria-disabled={backfill.isPending} onClick={() => backfill.mutate()}>
      {backfill.isPending ? 'Measuring…' : 'Measure earlier commits'}
    </Button>
  );
  return (
    <Card
      title="Trends"
      description={
        count === 1
          ? 'One commit is measured. Charts appear with the second.'
          : count > 1 && `One point for each of ${counted(count, 'commit')}.`
      }
      actions={button}
      padded
    >
      <ActionError of={backfill} />
      <Loaded query={trend}>
        {({ points }) =>
          points.length === 1 ? (
            <Stats>
              {MEASURES.map((measure) => (
                <Stat
                  key={measure.key}
                  label={measure.title}
                  value={measured(points[0]?.[measure.key], 'unit' in measure ? measure.unit : '')}
                />
              ))}
            </Stats>
          ) : points.length > 1 ? (
            <Charts points={points} />
          ) : (
            <Empty icon={TrendingUp} title="There is no commit to measure">
              Make a commit, and its measures appear here.
            </Empty>
          )
        }
      </Loaded>
      {trend.data && <Notes of={trend.data} />}
    </Card>
  );
}
