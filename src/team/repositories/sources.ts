/** Opens a repository's source. Invariant: the operator's settings are applied anew each time, since they may have narrowed. */
import type { Repository } from '../access/principal.js';
import { FolderPolicy } from './folder-policy.js';
import { folderSource } from './folder-source.js';
import { gitSource } from './git-source.js';
import type { Server } from './management.js';
import { allowedUrl, destinationOf, systemResolver } from './remote-policy.js';
import { openCredential, type GitCredential } from './secrets.js';
import type { Source } from './source.js';

/** Its own, or else that of the provider which added it. */
async function credentialOf(
  { store, settings }: Server,
  { org_id, id, location }: Repository,
): Promise<GitCredential | undefined> {
  const row = await store.read((db) =>
    db
      .selectFrom('sync_settings as own')
      .leftJoin('providers', 'providers.id', 'own.provider_id')
      .select(['own.credential', 'own.provider_id', 'providers.credential as inherited'])
      .where('own.org_id', '=', org_id)
      .where('own.id', '=', id)
      .executeTakeFirst(),
  );
  if (!row) return undefined;
  return row.credential === null && row.provider_id !== null
    ? openCredential(settings, { id: row.provider_id, location }, row.inherited)
    : openCredential(settings, { id, location }, row.credential);
}

export async function sourceOf(server: Server, repository: Repository): Promise<Source> {
  const [{ store, settings }, { org_id, kind, location, branch }] = [server, repository];
  if (kind === 'folder') {
    const org = await store.read((db) =>
      db.selectFrom('organisations').selectAll().where('id', '=', org_id).executeTakeFirstOrThrow(),
    );
    return folderSource(location, await FolderPolicy.of(org, settings));
  }
  const url = allowedUrl(location, settings.sources);
  const destination = await destinationOf(url, settings.sources, systemResolver);
  return gitSource({ url, destination, branch, credential: await credentialOf(server, repository) });
}
