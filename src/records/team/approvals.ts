/** An organisation's approvals of a repository's suppressions, one for each digest of them. */
import type { Queries } from '../tables.js';

export interface Approval {
  readonly digest: string;
  readonly reason: string;
  readonly approved_by: string;
  readonly approved_at: string;
  readonly expires_at: string;
  readonly revoked_by: string | null;
  readonly revoked_at: string | null;
}

export interface ApprovalTables {
  suppression_approvals: Approval & { scope: string };
}

export type ApprovalState = 'active' | 'expired' | 'revoked' | 'missing';

const COLUMNS = ['digest', 'reason', 'approved_by', 'approved_at', 'expires_at', 'revoked_by', 'revoked_at'] as const;

export function stateOf(approval: Approval | undefined): ApprovalState {
  if (!approval) return 'missing';
  if (approval.revoked_at !== null) return 'revoked';
  return approval.expires_at > new Date().toISOString() ? 'active' : 'expired';
}

export function approvalOf(db: Queries, scope: string, digest: string): Promise<Approval | undefined> {
  return db
    .selectFrom('suppression_approvals')
    .select(COLUMNS)
    .where('scope', '=', scope)
    .where('digest', '=', digest)
    .executeTakeFirst();
}

/** The newest first. */
export function approvalsOf(db: Queries, scope: string): Promise<Approval[]> {
  return db
    .selectFrom('suppression_approvals')
    .select(COLUMNS)
    .where('scope', '=', scope)
    .orderBy('approved_at', 'desc')
    .orderBy('digest')
    .execute();
}

export async function putApproval(db: Queries, scope: string, approval: Approval): Promise<void> {
  await db
    .insertInto('suppression_approvals')
    .values({ ...approval, scope })
    .onConflict((conflict) => conflict.columns(['scope', 'digest']).doUpdateSet(approval))
    .execute();
}
