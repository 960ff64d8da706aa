/** What the list of reviews and the page of one have in common. */
import type { ReactNode } from 'react';
import { Badge, type Tone } from '../../components/badges';
import { SelectFilter } from '../../components/form';

export type Status = 'open' | 'accepted' | 'resolved' | 'rejected';

export interface Review {
  readonly id: string;
  readonly kind: 'review' | 'report';
  readonly title: string;
  readonly verdict: 'approve' | 'request_changes' | 'comment' | null;
  readonly target: string | null;
  readonly commit: string | null;
  readonly source: string;
  readonly author: string;
  readonly client: string;
  readonly model: string | null;
  readonly usage: { readonly input?: number; readonly output?: number } | null;
  readonly created_at: string;
  readonly counts: {
    readonly comments: number;
    readonly by_status: Readonly<Record<Status, number>>;
    readonly by_severity: Readonly<Record<string, number>>;
  };
}

export const VERDICTS = { approve: 'Approved', request_changes: 'Changes requested', comment: 'Commented' };
export const SOURCES: Readonly<Record<string, string>> = {
  mcp: 'An agent',
  model: 'A model',
  cli: 'The command line',
  http: 'The API',
  library: 'The library',
};
const VERDICT_TONES: Readonly<Record<string, Tone>> = { approve: 'good', request_changes: 'warning' };
const STATUSES = {
  '': 'Any status',
  open: 'To address',
  accepted: 'Accepted',
  resolved: 'Resolved',
  rejected: 'Rejected',
};
const SEVERITIES = {
  '': 'Any severity',
  low: 'Low or worse',
  medium: 'Medium or worse',
  high: 'High or worse',
  critical: 'Critical',
};

export function Verdict({ review: { kind, verdict } }: { readonly review: Review }): ReactNode {
  if (kind === 'report') return <Badge tone="violet">Report</Badge>;
  return verdict && <Badge tone={VERDICT_TONES[verdict]}>{VERDICTS[verdict]}</Badge>;
}

export function leftToAddress({ counts: { by_status } }: Review): number {
  return by_status.open + by_status.accepted;
}

export function CommentFilters(): ReactNode {
  return (
    <>
      <SelectFilter param="status" label="Status of comments" options={STATUSES} />
      <SelectFilter param="severity" label="Severity of comments" options={SEVERITIES} />
    </>
  );
}
