/** Approvals of a repository's suppressions. */
import { teamCommand, type TeamCommand } from '../declaration.js';

interface Approval {
  readonly digest: string;
  readonly state: string;
  readonly approved_by: string;
  readonly expires_at: string;
}

interface Listing {
  readonly current: {
    readonly digest: string | null;
    readonly approval: string | null;
    readonly suppressions: readonly {
      readonly rule: string;
      readonly paths: readonly string[];
      readonly symbol: string | null;
      readonly reason: string;
      readonly expires: string;
    }[];
  } | null;
  readonly approvals: readonly Approval[];
}

const BASE = '/api/v1/repos/{repo}/suppression-approvals';

function approvalLine({ digest, state, approved_by, expires_at }: Approval): string {
  return `${digest}  ${state}; approved by ${approved_by} until ${expires_at.slice(0, 10)}`;
}

function currentLines({ current }: Listing): string[] {
  if (!current) return ['The synced suppressions are not known: it has not been synced, or you may not read it.'];
  if (current.digest === null) return ['The synced revision has no suppressions.'];
  const rows = current.suppressions.map(({ rule, paths, symbol, reason, expires }) => {
    const place = [...paths, ...(symbol === null ? [] : [symbol])].join(', ') || 'everywhere';
    return `  ${rule}  ${place}, until ${expires}: ${reason}`.replace(/[\r\n]+/g, ' ');
  });
  return [`synced: ${current.digest}  approval ${current.approval}`, ...rows];
}

export const SUPPRESSION_COMMANDS: readonly TeamCommand[] = [
  teamCommand<Listing>({
    usage: 'suppressions show <repo>',
    summary: 'Show the synced suppressions, their digest and the approvals',
    route: `GET ${BASE}`,
    show: (listing) =>
      [
        ...currentLines(listing),
        `approvals: ${listing.approvals.length}`,
        ...listing.approvals.map((each) => `  ${approvalLine(each)}`),
      ].join('\n'),
  }),
  teamCommand<Approval>({
    usage: 'suppressions approve <repo> <digest>',
    summary: 'Let the suppressions with this digest count for the organisation',
    flags: { '--expires <day>': 'its last day, within a year', '--reason <text>': 'kept with the approval' },
    example: 'suppressions approve acme/shop DIGEST --expires 2027-06-30',
    route: `PUT ${BASE}/{digest}`,
    show: approvalLine,
  }),
  teamCommand<Approval>({
    usage: 'suppressions revoke <repo> <digest>',
    summary: 'Revoke an approval',
    route: `DELETE ${BASE}/{digest}`,
    show: approvalLine,
  }),
];
