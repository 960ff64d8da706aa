/** Ingestion reports, as both kinds of server give them. */
import type { Tone } from '../../components/badges';
import { labelOf, sentence } from '../../lib/format';

export type Outcome = 'indexed' | 'skipped' | 'failed' | 'unprocessed';

export interface Report extends Readonly<Record<`files_${Outcome | 'written' | 'reused' | 'partial'}`, number>> {
  readonly total_files_scanned: number;
  readonly discovery_scope: 'git' | 'walk';
  readonly indexed_by_reason: Readonly<Record<string, number>>;
  readonly skipped_by_reason: Readonly<Record<string, number>>;
  readonly failed_by_reason: Readonly<Record<string, number>>;
  readonly commonest_unread_extensions: readonly { readonly extension: string; readonly count: number }[];
  readonly pruned_directory_count: number;
  readonly pruned_directories: readonly { readonly folder: string; readonly reason: string; readonly detail: string }[];
  readonly estimated_tokens_saved_on_ingest: number | null;
  readonly estimator: { readonly method: string; readonly files: number; readonly bytes: number } | null;
}

export interface Run {
  readonly run_id: string;
  readonly status: 'queued' | 'running' | 'done' | 'failed' | 'cancelled';
  readonly revision: string | null;
  readonly created_at: string;
  readonly started_at: string | null;
  readonly finished_at: string | null;
  readonly error: string | null;
  readonly report: Report | null;
}

export const OUTCOMES: Readonly<Record<Outcome, readonly [string, Tone]>> = {
  indexed: ['Indexed', 'good'],
  skipped: ['Skipped', 'neutral'],
  failed: ['Failed', 'bad'],
  unprocessed: ['Unprocessed', 'warning'],
};

const REASONS: Readonly<Record<string, string>> = {
  source: 'Source code',
  no_language: 'Data or media',
  secret: 'May hold secrets',
  oversized: 'Too large',
  link_outside_root: 'Link out of the repository',
  parse_failure: 'Could not be parsed',
  pending: 'Changed while it was read',
};

export function reasonOf(code: string): string {
  return REASONS[code] ?? labelOf(code);
}

/** A detail restates its reason, with what a person needs to change it. */
export function whyOf(reason: string, detail: string): string {
  return sentence(detail || reasonOf(reason));
}

export function size(bytes: number): string {
  const [unit, length] = bytes < 1e3 ? ['B', 1] : bytes < 1e6 ? ['kB', 1e3] : ['MB', 1e6];
  return `${(bytes / length).toFixed(length === 1 ? 0 : 1)} ${unit}`;
}
