/** What the pages about agents' calls share. A local and a team server give the same shapes. */
import { MessagesSquare } from 'lucide-react';
import type { ReactNode } from 'react';
import { path } from '../../api/request';
import { SelectFilter, TextFilter } from '../../components/form';
import { Stat } from '../../components/page';
import { Empty, Notice } from '../../components/states';
import { compact, folderName, number } from '../../lib/format';
import { isManager, useWorkspace } from '../../shell/workspace';

export interface Totals {
  readonly calls: number;
  readonly failures: number;
  readonly tokens: number;
  readonly duration_ms: number;
}

export interface Use {
  readonly name: string;
  readonly calls: number;
}

export interface Session extends Totals {
  readonly session_id: string;
  readonly email: string | null;
  readonly first_at: string;
  readonly last_at: string;
  readonly clients: readonly Use[];
  readonly tools: readonly Use[];
  readonly repositories: readonly Use[];
}

export interface Coverage {
  readonly since?: string;
  readonly is_complete: boolean;
  /** These two come from a local server alone. */
  readonly is_recording?: boolean;
  readonly is_limited?: boolean;
}

export const USUAL_DAYS = '7';
const PERIODS = { 1: 'Today (UTC)', 7: 'Last 7 days', 30: 'Last 30 days' };

export function useUsagePath(): string {
  const { organisation } = useWorkspace();
  return organisation ? path`/api/v1/accounts/orgs/${organisation.slug}` : '/api/v1';
}

export function useWhoseCalls(): string {
  const workspace = useWorkspace();
  if (!workspace.organisation) return 'agents on this machine';
  return isManager(workspace) ? `the agents of ${workspace.organisation.name}` : 'your agents';
}

export function duration(ms: number): string {
  if (ms < 1000) return `${Math.round(ms)} ms`;
  if (ms < 60_000) return `${number(ms / 1000)} s`;
  return ms < 3_600_000 ? `${Math.round(ms / 60_000)} min` : `${number(ms / 3_600_000)} h`;
}

/** A local repository that is not registered goes by its folder. */
export function repositoryLabel(name: string): string {
  return /^(?:[A-Z]:)?[\\/]/i.test(name) ? folderName(name) : name;
}

export function clientOf({ clients }: Session): string {
  return clients.find(({ name }) => name !== 'unknown')?.name ?? 'Unnamed client';
}

export function Failures({ count }: { readonly count: number }): ReactNode {
  return <span className={count > 0 ? 'text-bad' : 'muted'}>{number(count)}</span>;
}

export function PeriodFilters(): ReactNode {
  const workspace = useWorkspace();
  const periods = workspace.organisation ? { ...PERIODS, 90: 'Last 90 days' } : PERIODS;
  return (
    <>
      {isManager(workspace) && <TextFilter param="user" label="A member’s email" />}
      <SelectFilter param="days" label="Period" options={periods} usual={USUAL_DAYS} />
    </>
  );
}

export function CoverageNotices({ of }: { readonly of: Coverage | undefined }): ReactNode {
  const { server } = useWorkspace();
  if (!of) return null;
  const { since, is_complete, is_recording, is_limited } = of;
  return (
    <>
      {is_recording === false && (
        <Notice tone="warning">
          The log of calls is switched off, by the setting <code>call_log</code> or by <code>SEXTANT_CALL_LOG</code>.
        </Notice>
      )}
      {!is_complete && (
        <Notice tone="warning">
          Older calls are left out{since && `. These figures begin on ${new Date(since).toLocaleDateString()}`}.
        </Notice>
      )}
      {is_limited && (
        <Notice>
          Only calls about this server’s repositories are shown. For all of them, open the link that{' '}
          <code>sextant ui</code> {server.has_settings ? 'printed' : 'prints'}.
        </Notice>
      )}
    </>
  );
}

export function NoCalls({ isFiltered }: { readonly isFiltered: boolean }): ReactNode {
  const isLocal = useWorkspace().server.mode === 'local';
  return (
    <Empty icon={MessagesSquare} title="No agent has called a tool in this period">
      {isFiltered ? (
        'Clear the filters, or choose a longer period.'
      ) : (
        <>
          Choose a longer period, or connect an agent with{' '}
          <code>sextant mcp install{isLocal ? '' : ` --server ${location.origin}`}</code>.
        </>
      )}
    </Empty>
  );
}

export function TotalStats({ of: { calls, failures, tokens, duration_ms } }: { readonly of: Totals }): ReactNode {
  const each = (total: number): number => total / Math.max(calls, 1);
  return (
    <>
      <Stat label="Calls" value={calls} />
      <Stat
        label="Failures"
        value={failures}
        tone={failures > 0 ? 'bad' : undefined}
        detail={`${number(each(failures) * 100)}% of calls`}
      />
      <Stat label="Tokens returned" value={tokens < 1_000_000 ? tokens : compact(tokens)} detail="At 4 bytes each" />
      <Stat label="Time to answer" value={duration(each(duration_ms))} detail="On average" />
    </>
  );
}
