/** How architecture records and their issues appear, on the list and on a record's own page. */
import type { ReactNode } from 'react';
import { Badge, type Tone } from '../../components/badges';
import { FileLink, Link } from '../../components/links';
import { sentence, words } from '../../lib/format';
import { hrefOf } from '../../lib/location';

export interface RecordRow {
  readonly id: string;
  readonly type: string;
  readonly title: string;
  readonly status: string;
  readonly status_text: string | null;
  readonly binds: boolean;
  readonly date: string | null;
  /** Null for a proposal. */
  readonly file: string | null;
  readonly components: readonly string[];
  readonly superseded_by: readonly string[];
}

export interface Proposal {
  readonly state: 'open' | 'written' | 'withdrawn';
  readonly author: string;
  readonly client: string;
  readonly created_at: string;
  readonly written_to: string | null;
}

export interface Issue {
  readonly kind: string;
  readonly records: readonly string[];
  readonly file: string | null;
  readonly line: number | null;
  readonly message: string;
  readonly evidence: readonly string[];
  readonly link_id?: string;
}

export const TYPES: Readonly<Record<string, string>> = {
  adr: 'Decision',
  standard: 'Standard',
  rfc: 'RFC',
  overview: 'Overview',
};

export const STATUSES: Readonly<Record<string, string>> = {
  accepted: 'Accepted',
  active: 'Active',
  proposed: 'Proposed',
  draft: 'Draft',
  deferred: 'Deferred',
  rejected: 'Rejected',
  deprecated: 'Deprecated',
  superseded: 'Superseded',
  partly_superseded: 'Partly superseded',
  unknown: 'Status unknown',
};

const ISSUES: Readonly<Record<string, readonly [string, Tone]>> = {
  possible_conflict: ['Possible conflict', 'bad'],
  supersession_cycle: ['Supersede each other', 'bad'],
  stale_status: ['Outdated status', 'warning'],
  dangling_reference: ['Broken reference', 'warning'],
  missing_successor: ['No successor', 'warning'],
  missing_code: ['Code has gone', 'warning'],
  retired_in_code: ['Code cites a retired record', 'warning'],
  orphaned_link: ['Record has gone', 'neutral'],
  duplicate_id: ['Shared number', 'neutral'],
  unreadable: ['Not read', 'neutral'],
  unknown_status: ['Status unknown', 'neutral'],
};

export function RecordLink({ id, children }: { readonly id: string; readonly children?: ReactNode }): ReactNode {
  return <Link href={hrefOf('decision', { id })}>{children ?? id}</Link>;
}

export function RecordLinks({ ids }: { readonly ids: readonly string[] }): ReactNode {
  return ids.map((id, at) => (
    <span key={id}>
      {at > 0 && ', '}
      <RecordLink id={id} />
    </span>
  ));
}

export function Standing({ record: { type, status, status_text, binds } }: { readonly record: RecordRow }): ReactNode {
  // An overview is not expected to have a status.
  if (type === 'overview' && status === 'unknown') return null;
  return (
    <span className="row">
      <Badge tone={status === 'proposed' || status === 'draft' ? 'accent' : 'neutral'} title={status_text ?? undefined}>
        {STATUSES[status] ?? words(status)}
      </Badge>
      {binds && (
        <Badge tone="good" title="Agents are told to follow it">
          In force
        </Badge>
      )}
    </span>
  );
}

export function IssueRows({ issues }: { readonly issues: readonly Issue[] }): ReactNode {
  return (
    <ul className="rows">
      {issues.map(({ kind, records, file, line, message, evidence, link_id }, at) => (
        <li key={at} className="stack tight">
          <div className="row">
            <Badge tone={ISSUES[kind]?.[1]}>{ISSUES[kind]?.[0] ?? words(kind)}</Badge>
            <span>
              <RecordLinks ids={records} />
            </span>
            {file !== null && <FileLink file={file} line={line ?? undefined} />}
          </div>
          <p>{sentence(message)}</p>
          {evidence.map((quote, position) => (
            <p key={position} className="muted small">
              <q>{quote}</q>
            </p>
          ))}
          {link_id && (
            <p className="muted small">
              To remove the link: <code>sextant architecture unlink {link_id}</code>
            </p>
          )}
        </li>
      ))}
    </ul>
  );
}
