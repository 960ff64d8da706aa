/** Asks a team server's model for a triage or a briefing, and follows the job that writes it. */
import { useEffect, type ReactNode } from 'react';
import { queryClient, useAction, useApi } from '../../api/queries';
import { DialogButton } from '../../components/dialog';
import { Field, type Values } from '../../components/form';
import { Time } from '../../components/page';
import { Notice } from '../../components/states';
import { useRepositoryPath } from '../../shell/workspace';
import { MIN_SEVERITIES } from '../quality/security/answers';

type Kind = 'triage' | 'briefing';

interface Job {
  readonly status: 'queued' | 'running' | 'done' | 'failed' | 'cancelled';
  readonly result: { readonly review_id?: string } | null;
  readonly error: string | null;
  readonly created_at: string;
}

const POLL_MS = 2000;

function isOpen({ status }: Job): boolean {
  return status === 'queued' || status === 'running';
}

export function AskModel({ kind }: { readonly kind: Kind }): ReactNode {
  const route = `${useRepositoryPath()}/${kind}`;
  const ask = useAction((send, values: Values) => send('POST', route, values));
  return (
    <DialogButton label={`Ask for a ${kind}`} title={`Ask the server’s model for a ${kind}`} submit="Ask" action={ask}>
      {kind === 'briefing' ? (
        <p>It describes the repository in a page, which is saved here as a report.</p>
      ) : (
        <>
          <p>It judges each security finding from its code, and the result is saved here as a review.</p>
          <Field name="min_severity" label="Findings" options={MIN_SEVERITIES} defaultValue="medium" />
          <Field name="path" label="In a file or folder" hint="Optional." />
        </>
      )}
    </DialogButton>
  );
}

/** Nothing, once the latest has been saved. */
export function LatestJob({ kind }: { readonly kind: Kind }): ReactNode {
  const { data } = useApi<{ readonly jobs: readonly Job[] }>(`${useRepositoryPath()}/jobs?kind=${kind}&limit=1`, {
    refetchMsFor: ({ jobs }) => jobs.some(isOpen) && POLL_MS,
  });
  const job = data?.jobs[0];
  const saved = job?.result?.review_id;
  useEffect(() => {
    if (saved !== undefined) void queryClient.invalidateQueries({ queryKey: ['/tools/list_reviews'] });
  }, [saved]);
  if (job && isOpen(job))
    return (
      <Notice>
        A {kind} {job.status === 'queued' ? 'waits for a worker' : 'is being written'}, and will appear here.
      </Notice>
    );
  return (
    job?.status === 'failed' && (
      <Notice tone="warning">
        The {kind} that was asked for <Time at={job.created_at} /> failed. {job.error}
      </Notice>
    )
  );
}
