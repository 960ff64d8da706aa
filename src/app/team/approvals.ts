/** Seeing, giving and taking back an organisation's approval of a repository's suppressions. */
import { digestOf, suppressionsWrittenIn } from '../../analysis/security/suppressions.js';
import { redacted } from '../../records/redaction.js';
import type { Records } from '../../records/store.js';
import { approvalOf, approvalsOf, putApproval, stateOf, type Approval } from '../../records/team/approvals.js';
import type { Admission } from '../../team/access/admission.js';
import { isAtLeast } from '../../team/access/principal.js';
import { now } from '../../team/store/team-store.js';
import { InputError } from '../../workspace/input-error.js';
import type { Team } from './team.js';

export const MAX_APPROVAL_DAYS = 366;
const DAY_MS = 24 * 60 * 60_000;
const DIGEST = /^[\da-f]{64}$/;
const MOMENT = /^(\d{4}-\d\d-\d\d)(T\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:\d\d))?$/;

function shown(approval: Approval): object {
  return { ...approval, state: stateOf(approval) };
}

function recordsOf({ store }: Team, { repo }: Admission): Records {
  return store.recordsOf(repo);
}

/** A day counts to its end in UTC, as a suppression's own does. */
function expiryOf(written: string): string {
  const [, day = '', time = 'T23:59:59.999Z'] = MOMENT.exec(written) ?? [];
  const moment = Date.parse(day + time);
  // The parser takes the 30th of February for a day in March.
  if (Number.isNaN(moment) || !new Date(day).toISOString().startsWith(day))
    throw new InputError('invalid_argument', '"expires" must be a day such as 2027-01-31, or a time with its zone.');
  if (moment <= Date.now() || moment > Date.now() + (MAX_APPROVAL_DAYS + 1) * DAY_MS)
    throw new InputError('invalid_argument', `"expires" must be within the next ${MAX_APPROVAL_DAYS} days.`);
  return new Date(moment).toISOString();
}

/** `current` is null before the first sync, and for a manager who may not read the repository's files. */
export async function listApprovals(team: Team, admission: Admission): Promise<object> {
  const [records, { repo, member }] = [recordsOf(team, admission), admission];
  const approvals = await records.read((db) => approvalsOf(db, records.scope));
  const isReadable = repo.snapshot_id !== null && isAtLeast(member.levelOf(repo), 'READ');
  const written = isReadable ? await team.graphs.withFiles(repo, ({ root }) => suppressionsWrittenIn(root)) : undefined;
  const digest = written ? digestOf(written) : null;
  const current = written && {
    revision: repo.revision,
    digest,
    approval: digest === null ? null : stateOf(approvals.find((each) => each.digest === digest)),
    suppressions: written.map((each) => ({ ...each, symbol: each.symbol ?? null })),
  };
  return { current: current ?? null, approvals: approvals.map(shown) };
}

/** The digest need not have been synced, so that a change can be approved before it is merged. */
export async function approve(
  team: Team,
  admission: Admission,
  {
    digest,
    expires,
    reason = '',
  }: { readonly digest: string; readonly expires: string; readonly reason?: string | undefined },
): Promise<object> {
  if (!DIGEST.test(digest))
    throw new InputError('invalid_argument', 'A digest is the 64 hex digits that `sextant config inspect` shows.');
  const approval = {
    digest,
    reason: redacted(reason),
    approved_by: admission.person.user.email,
    approved_at: now(),
    expires_at: expiryOf(expires),
    revoked_by: null,
    revoked_at: null,
  };
  const records = recordsOf(team, admission);
  await records.write((db) => putApproval(db, records.scope, approval));
  return shown(approval);
}

export function revokeApproval(team: Team, admission: Admission, digest: string): Promise<object> {
  const records = recordsOf(team, admission);
  return records.write(async (db) => {
    const approval = DIGEST.test(digest) ? await approvalOf(db, records.scope, digest) : undefined;
    if (!approval) throw new InputError('unknown_approval', 'This repository has no approval of that digest.');
    if (approval.revoked_at !== null) return shown(approval);
    const revoked = { ...approval, revoked_by: admission.person.user.email, revoked_at: now() };
    await putApproval(db, records.scope, revoked);
    return shown(revoked);
  });
}
