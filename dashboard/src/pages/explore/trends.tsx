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
  /** Both are null for the working tree, which comes first while it has changes. */
  readonly commit: string | null;
  readonly date: string | null;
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
          label: point.commit?.slice(0, 7) ?? 'now',
          detail: point.commit === null ? 'Not committed' : `${point.date} ${point.subject}`,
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
  const all = trend.data?.points ?? [];
  const count = all.filter(({ commit }) => commit !== null).length;
  const measuredOf = [count > 0 && counted(count, 'commit'), all.length > count && 'the working tree'].filter(Boolean);
  // The button stands in for the note that tells an agent to measure more.
  const notes = trend.data?.notes?.filter((note) => !note.includes('backfill=')) ?? [];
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
        all.length > 0 &&
        `Of ${measuredOf.join(' and ')}.${all.length === 1 ? ' Charts appear with a second point.' : ''}`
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
      <Notes of={{ ...trend.data, notes }} />
    </Card>
  );
}
