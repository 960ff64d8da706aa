/** The overview's cards that `repo_status` fills. */
import type { ReactNode } from 'react';
import type { Answer } from '../../api/answers';
import { ShareBar } from '../../charts/bars';
import { Badge } from '../../components/badges';
import { Link } from '../../components/links';
import { Card, Facts, Time } from '../../components/page';
import { counted, words } from '../../lib/format';
import { hrefOf } from '../../lib/location';
import { useWorkspace } from '../../shell/workspace';

export interface Status extends Answer {
  readonly git?: { readonly commit?: string | null; readonly branch?: string | null } | null;
  readonly indexed_at: string;
  readonly stale: boolean;
  readonly freshness: string;
  readonly files: number;
  readonly symbols: number;
  readonly edges: number;
  readonly calls: {
    readonly total: number;
    readonly resolved: number;
    readonly external: number;
    readonly through_values: number;
    readonly unresolved: number;
    readonly resolved_percent: number;
  };
  readonly embedding?: { readonly status: string };
}

export function CallsCard({ calls }: Status): ReactNode {
  const slices = [
    { label: 'Into this repository', value: calls.resolved, colour: 'series-3' },
    { label: 'Into dependencies', value: calls.external, colour: 'series-1' },
    { label: 'Through a value', value: calls.through_values, colour: 'series-4' },
    { label: 'Unresolved', value: calls.unresolved, colour: 'series-2' },
  ];
  return (
    <Card title="Where calls lead" padded>
      <ShareBar slices={slices} />
    </Card>
  );
}

export function FreshnessCard({ git, indexed_at, stale, totals = {}, embedding }: Status): ReactNode {
  const isTeam = useWorkspace().server.mode === 'team';
  const gaps = [
    totals.partial_files && `${counted(totals.partial_files, 'file')} partly read`,
    totals.skipped_files && `${totals.skipped_files} skipped`,
  ].filter(Boolean);
  const badge = (
    <Badge tone={stale ? 'warning' : 'good'}>
      {stale ? 'stale' : isTeam ? 'as last synced' : 'follows every save'}
    </Badge>
  );
  return (
    <Card title="Freshness" actions={badge} padded>
      <Facts
        facts={{
          'Last change': <Time at={indexed_at} />,
          Commit: git?.commit ? (
            <>
              <code>{git.commit.slice(0, 8)}</code> {git.branch && `on ${git.branch}`}
            </>
          ) : (
            'none'
          ),
          Uncommitted:
            !isTeam &&
            git &&
            (totals.uncommitted ? (
              <Link href={hrefOf('change')}>{counted(totals.uncommitted, 'file')}</Link>
            ) : (
              'nothing'
            )),
          Gaps: gaps.length > 0 ? <Link href={hrefOf('ingestion')}>{gaps.join(', ')}</Link> : 'none',
          Embeddings: embedding && embedding.status !== 'off' && words(embedding.status),
        }}
      />
    </Card>
  );
}
