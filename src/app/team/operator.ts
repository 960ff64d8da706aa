/** What is done with a server's environment in place of an account. It is audited like any request. */
import { Admission } from '../../team/access/admission.js';
import { Directory } from '../../team/access/directory.js';
import { resetPassword, type Reset, type ResetOutcome } from '../../team/accounts/logins.js';
import { AuditLog } from '../../team/audit/audit-log.js';
import { teamSettingsOf } from '../../team/settings.js';
import { TeamStore } from '../../team/store/team-store.js';
import { failureOf } from '../errors.js';

const CLAIMS = { token: undefined, session: undefined, parentSession: undefined, client: 'operator' };

export async function resetPasswordAsOperator(reset: Reset): Promise<ResetOutcome> {
  const store = await TeamStore.open(teamSettingsOf());
  try {
    const admission = new Admission(await new Directory(store).current(), CLAIMS);
    const args = (): object => ({ user: reset.email, revoke_keys: reset.revokesKeys });
    return await new AuditLog(store, (error) => console.error(`sextant: ${failureOf(error).message}`)).record(
      admission,
      { kind: 'route', name: 'reset_password', args },
      async (trail) => {
        await trail.beforeWriting();
        return resetPassword(store, reset);
      },
    );
  } finally {
    await store.close();
  }
}
