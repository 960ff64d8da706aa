/** How a team's repository stands, and the button that starts or stops its sync. */
import { RotateCw, Square } from 'lucide-react';
import type { ReactNode } from 'react';
import { useAction, type Action } from '../../../api/queries';
import { path } from '../../../api/request';
import { Badge, type Tone } from '../../../components/badges';
import { Button } from '../../../components/buttons';
import { chunksText, type ChunkCounts } from '../../settings/chunks';
import type { Patterns } from '../../settings/patterns';

export interface Repository extends Patterns {
  readonly id: string;
  readonly name: string;
  readonly kind: 'git' | 'folder';
  readonly location: string;
  readonly branch: string | null;
  readonly revision: string | null;
  readonly synced_at: string | null;
  readonly state: 'syncing' | 'queued' | 'failed' | 'synced' | 'not_synced';
  readonly last_failure: { readonly error: string | null } | null;
  readonly latest_run: { readonly status: string } | null;
  readonly sync_every_minutes: number;
  readonly next_sync_at: string | null;
  readonly has_credential: boolean;
  readonly has_webhook_secret: boolean;
  readonly webhook_path: string | null;
  readonly embedding: ChunkCounts & { readonly status: string; readonly model?: string; readonly error?: string };
}

const STATES: Readonly<Record<Repository['state'], readonly [Tone, string]>> = {
  syncing: ['accent', 'indexing'],
  queued: ['accent', 'queued'],
  failed: ['bad', 'error'],
  synced: ['good', 'indexed'],
  not_synced: ['neutral', 'not indexed'],
};

function isSyncing({ state }: Repository): boolean {
  return state === 'syncing' || state === 'queued';
}

export function refetchMsFor(repositories: readonly Repository[]): number | false {
  if (repositories.some(isSyncing)) return 1500;
  return repositories.some(({ embedding }) => ['pending', 'indexing'].includes(embedding.status)) && 5000;
}

export function State({ of }: { readonly of: Repository }): ReactNode {
  const isStopped = !isSyncing(of) && of.latest_run?.status === 'cancelled';
  const [tone, label] = isStopped ? (['warning', 'stopped'] as const) : STATES[of.state];
  return <Badge tone={tone}>{label}</Badge>;
}

export function Chunks({ of: { embedding } }: { readonly of: Repository }): ReactNode {
  if (embedding.status === 'off') return <span className="muted">no model is set</span>;
  if (embedding.status === 'error') return <Badge tone="bad">embedding failed</Badge>;
  return chunksText(embedding) ?? <span className="muted">not embedded yet</span>;
}

export function useSync(): Action<Repository> {
  return useAction((send, repository: Repository) =>
    send(isSyncing(repository) ? 'DELETE' : 'POST', path`/api/v1/repos/${repository.name}/sync`),
  );
}

export function SyncButton({ of, sync }: { readonly of: Repository; readonly sync: Action<Repository> }): ReactNode {
  const label = isSyncing(of) ? 'Stop' : 'Sync';
  return (
    <Button
      small
      icon={isSyncing(of) ? Square : RotateCw}
      aria-label={`${label} ${of.name}`}
      onClick={() => sync.mutate(of)}
    >
      {label}
    </Button>
  );
}
