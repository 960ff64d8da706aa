/** Adds repositories and changes how they are synced. Each job that these give is for the caller to announce. */
import { basename } from 'node:path';
import { InputError } from '../../workspace/input-error.js';
import { nameOfRemote } from '../../workspace/repositories/default-name.js';
import type { Organisation, Repository } from '../access/principal.js';
import { addJob, cancelJobs, type Job } from '../jobs/jobs.js';
import type { TeamSettings } from '../settings.js';
import type { TeamQueries, TeamTables } from '../store/tables.js';
import type { TeamStore } from '../store/team-store.js';
import { changedSelection, type SelectionChanges } from './file-selection.js';
import { FolderPolicy } from './folder-policy.js';
import { checkedBranch, checkedName } from './names.js';
import { allowedUrl } from './remote-policy.js';
import { insertRepository, repositoryWithId, type NewRepository } from './repositories.js';
import { scheduleOf, SYNC, USUAL_MINUTES } from './schedule.js';
import { sealCredential, sealWebhookSecret, type GitCredential } from './secrets.js';
import { USUAL_HOSTS } from './source-settings.js';

export interface Server {
  readonly store: TeamStore;
  readonly settings: TeamSettings;
}

/** What is undefined stays as it is, and null clears it. */
export interface Changes extends SelectionChanges {
  readonly branch?: string | null | undefined;
  readonly minutes?: number | undefined;
  readonly credential?: GitCredential | null | undefined;
  readonly webhookSecret?: string | null | undefined;
}

export interface Addition extends Changes {
  readonly url?: string | undefined;
  readonly folder?: string | undefined;
  readonly name?: string | undefined;
}

export type SyncSettings = TeamTables['sync_settings'];

/** The well-known hosts take a repository's URL in both spellings, and GitLab redirects the short one. */
export function locationOf(url: URL): string {
  return USUAL_HOSTS.includes(url.host) && !url.href.endsWith('.git') ? `${url.href}.git` : url.href;
}

export function usualSettingsOf({ org_id, id }: Repository, minutes = 0): SyncSettings {
  return { org_id, id, ...scheduleOf(minutes), credential: null, webhook_secret: null, provider_id: null };
}

async function placeOf(
  { settings }: Server,
  org: Organisation,
  { url, folder, name }: Addition,
): Promise<Pick<NewRepository, 'kind' | 'location' | 'name'>> {
  if (url !== undefined && folder === undefined) {
    const location = locationOf(allowedUrl(url, settings.sources));
    return { kind: 'git', location, name: checkedName(name ?? nameOfRemote(location)) };
  }
  if (folder === undefined || url !== undefined)
    throw new InputError('invalid_argument', 'Give either "url" or "folder".');
  const policy = await FolderPolicy.of(org, settings);
  const location = await policy.folder(folder);
  await policy.gitFolderOf(location);
  return { kind: 'folder', location, name: checkedName(name ?? basename(location)) };
}

async function apply(db: TeamQueries, settings: TeamSettings, repository: Repository, changes: Changes): Promise<void> {
  const { org_id, id, kind } = repository;
  const { branch, minutes, credential, webhookSecret } = changes;
  if (kind === 'folder' && (branch || credential || webhookSecret))
    throw new InputError(
      'invalid_argument',
      'A folder is read as it is on the disk, so it takes no branch, credential or webhook.',
    );
  await db
    .updateTable('repositories')
    .set({
      file_selection: changedSelection(repository, changes),
      ...(branch !== undefined && { branch: branch && checkedBranch(branch) }),
    })
    .where('org_id', '=', org_id)
    .where('id', '=', id)
    .execute();
  const columns = {
    org_id,
    ...(minutes !== undefined && scheduleOf(minutes)),
    ...(credential !== undefined && { credential: credential && sealCredential(settings, repository, credential) }),
    ...(webhookSecret !== undefined && {
      webhook_secret: webhookSecret && sealWebhookSecret(settings, id, webhookSecret),
    }),
  };
  await db
    .insertInto('sync_settings')
    .values({ ...usualSettingsOf(repository), ...columns })
    .onConflict((conflict) => conflict.column('id').doUpdateSet(columns))
    .execute();
}

/** Its first sync is saved with it. */
export async function addRepository(
  server: Server,
  org: Organisation,
  userId: string,
  addition: Addition,
): Promise<Job> {
  const fields = { org_id: org.id, branch: null, ...(await placeOf(server, org, addition)) };
  return server.store.change(async (db) => {
    const repository = await insertRepository(db, fields, userId);
    await apply(db, server.settings, repository, { ...addition, minutes: addition.minutes ?? USUAL_MINUTES });
    return addJob(db, { kind: SYNC, repository });
  });
}

export function stopSyncs(db: TeamQueries, repository: Repository): Promise<number> {
  return cancelJobs(db, { kind: SYNC, repository });
}

/** Its URL never changes, so a credential cannot be led to another host. A new branch, pattern or credential is synced at once. */
export function changeRepository(
  { store, settings }: Server,
  { org_id, id }: Repository,
  changes: Changes,
): Promise<Job | undefined> {
  return store.change(async (db) => {
    const repository = await repositoryWithId(db, org_id, id);
    await apply(db, settings, repository, changes);
    const { branch, file_selection } = await repositoryWithId(db, org_id, id);
    const isSameCode = branch === repository.branch && file_selection === repository.file_selection;
    if (isSameCode && changes.credential === undefined) return undefined;
    await stopSyncs(db, repository);
    return addJob(db, { kind: SYNC, repository });
  });
}
