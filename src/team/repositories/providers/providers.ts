/**
 * Organisations on a git host whose repositories are added as they appear.
 *
 * Invariant: a listing only adds. A repository that vanishes from the host keeps its records, and one that was removed here stays removed.
 */
import { batchesOf } from '../../../records/batches.js';
import { newId } from '../../../records/ids.js';
import { InputError } from '../../../workspace/input-error.js';
import { nameOfRemote } from '../../../workspace/repositories/default-name.js';
import type { Repository } from '../../access/principal.js';
import { addJob, type Job } from '../../jobs/jobs.js';
import type { TeamQueries, TeamTables } from '../../store/tables.js';
import { now } from '../../store/team-store.js';
import { withinTime } from '../limits.js';
import { usualSettingsOf, type Server } from '../management.js';
import { isName } from '../names.js';
import { allowedUrl, systemResolver, type RemotePolicy } from '../remote-policy.js';
import { grantToAdder, newRepository } from '../repositories.js';
import { LIST_PROVIDER, scheduleOf, SYNC, USUAL_MINUTES } from '../schedule.js';
import { openCredential, sealCredential, type GitCredential } from '../secrets.js';
import { KIND_BY_HOST, listedBy, type Listed, type ProviderKind } from './listing.js';

export type Provider = TeamTables['providers'];
type Key = Pick<Provider, 'org_id' | 'id'>;

export interface ProviderChanges {
  readonly forks?: boolean | undefined;
  readonly archived?: boolean | undefined;
  readonly minutes?: number | undefined;
  readonly credential?: GitCredential | null | undefined;
}

export interface Intake {
  readonly provider: Provider;
  readonly added: readonly string[];
  readonly skipped: readonly { readonly name: string; readonly reason: string }[];
  /** For the caller to announce. */
  readonly jobs: readonly Job[];
}

const MAX_LISTING_MS = 120_000;
const MAX_NAME_SHOWN = 200;

async function providerWith(db: TeamQueries, { org_id, id }: Key): Promise<Provider> {
  const found = await db
    .selectFrom('providers')
    .selectAll()
    .where((eb) => eb.and({ org_id, id }))
    .executeTakeFirst();
  if (!found) throw new InputError('unknown_provider', 'The organisation has no provider with that id.');
  return found;
}

async function update(db: TeamQueries, { org_id, id }: Key, columns: Partial<Provider>): Promise<void> {
  await db
    .updateTable('providers')
    .set(columns)
    .where((eb) => eb.and({ org_id, id }))
    .execute();
}

export function providersOf(db: TeamQueries, orgId: string): Promise<Provider[]> {
  return db.selectFrom('providers').selectAll().where('org_id', '=', orgId).orderBy('location').execute();
}

function changed(
  { settings }: Server,
  provider: Provider,
  { forks, archived, minutes, credential }: ProviderChanges,
): Partial<Provider> {
  return {
    ...(forks !== undefined && { forks: forks ? 1 : 0 }),
    ...(archived !== undefined && { archived: archived ? 1 : 0 }),
    ...(minutes !== undefined && scheduleOf(minutes)),
    ...(credential !== undefined && { credential: credential && sealCredential(settings, provider, credential) }),
  };
}

function list({ settings }: Server, provider: Provider, signal: AbortSignal): Promise<Listed[]> {
  const asked = { ...provider, credential: openCredential(settings, provider, provider.credential) };
  return withinTime(MAX_LISTING_MS, signal, (own) => listedBy(asked, settings.sources, systemResolver, own));
}

/** Undefined for a path that a user could not have given either. */
function placeOf(
  { location }: Provider,
  { path }: Listed,
  policy: RemotePolicy,
): Pick<Repository, 'name' | 'location'> | undefined {
  try {
    const { href } = allowedUrl(`${new URL(location).origin}/${path}.git`, policy);
    const name = nameOfRemote(href);
    return name !== undefined && isName(name) ? { name, location: href } : undefined;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

function reasonToSkip({ forks, archived }: Provider, { isFork, isArchived, isEmpty }: Listed): string | undefined {
  if (isFork && !forks) return 'fork';
  if (isArchived && !archived) return 'archived';
  return isEmpty ? 'empty' : undefined;
}

async function insertAll(db: TeamQueries, provider: Provider, added: readonly Repository[]): Promise<Job[]> {
  const { id, org_id, added_by: user_id, every_minutes } = provider;
  const adder = await db
    .selectFrom('members')
    .select('role')
    .where((eb) => eb.and({ org_id, user_id }))
    .executeTakeFirst();
  for (const batch of batchesOf(added)) {
    await db.insertInto('repositories').values(batch).execute();
    const settings = batch.map((each) => ({ ...usualSettingsOf(each, every_minutes), provider_id: id }));
    await db.insertInto('sync_settings').values(settings).execute();
    // Someone who no longer manages the organisation must not go on gaining its repositories.
    if (adder?.role === 'owner' || adder?.role === 'admin') await grantToAdder(db, batch, user_id);
  }
  const jobs: Job[] = [];
  for (const repository of added) jobs.push(await addJob(db, { kind: SYNC, repository }));
  return jobs;
}

async function takeIn(
  db: TeamQueries,
  { settings }: Server,
  provider: Provider,
  listed: readonly Listed[],
): Promise<Intake> {
  const { org_id } = provider;
  const seen = new Set(JSON.parse(provider.seen) as string[]);
  const present = await db.selectFrom('repositories').select('name').where('org_id', '=', org_id).execute();
  const taken = new Set(present.map(({ name }) => name));
  const [added, skipped] = [[] as Repository[], [] as Intake['skipped'][number][]];
  for (const each of listed) {
    const place = placeOf(provider, each, settings.sources);
    if (!place) skipped.push({ name: each.path.slice(0, MAX_NAME_SHOWN), reason: 'unusable_name' });
    if (!place || seen.has(place.location)) continue;
    const reason = taken.has(place.name) ? 'name_taken' : reasonToSkip(provider, each);
    if (reason === undefined) added.push(newRepository({ org_id, kind: 'git', branch: null, ...place }));
    else skipped.push({ name: place.name, reason });
    if (reason === undefined || reason === 'name_taken') {
      seen.add(place.location);
      taken.add(place.name);
    }
  }
  const columns = { seen: JSON.stringify([...seen]), listed_at: now(), error: null };
  await update(db, provider, columns);
  const jobs = await insertAll(db, provider, added);
  return { provider: { ...provider, ...columns }, added: added.map(({ name }) => name), skipped, jobs };
}

/** Nothing is saved unless it can be listed. */
export async function addProvider(
  server: Server,
  adder: Pick<Provider, 'org_id' | 'added_by'>,
  given: ProviderChanges & { readonly url: string; readonly kind: ProviderKind | undefined },
  signal: AbortSignal,
): Promise<Intake> {
  const url = allowedUrl(given.url, server.settings.sources);
  const kind = given.kind ?? KIND_BY_HOST.get(url.host);
  if (kind === undefined)
    throw new InputError(
      'missing_argument',
      `Say what ${url.host} runs, with "provider": github, gitlab, forgejo or gitea.`,
    );
  if (kind !== 'gitlab' && url.pathname.lastIndexOf('/') > 0)
    throw new InputError('invalid_argument', `Give the organisation's own URL, such as ${url.origin}/owner.`);
  const usual: Provider = {
    ...adder,
    ...scheduleOf(USUAL_MINUTES),
    id: newId('provider'),
    kind,
    location: url.href,
    forks: 0,
    archived: 0,
    credential: null,
    seen: '[]',
    error: null,
    listed_at: now(),
    created_at: now(),
  };
  const provider = { ...usual, ...changed(server, usual, given) };
  const listed = await list(server, provider, signal);
  return server.store.change(async (db) => {
    if ((await providersOf(db, adder.org_id)).some(({ location }) => location.toLowerCase() === url.href.toLowerCase()))
      throw new InputError('name_taken', `The organisation follows ${url.href} already.`);
    await db.insertInto('providers').values(provider).execute();
    return takeIn(db, server, provider, listed);
  });
}

/** A failure is kept on its row too, for a listing that nobody is waiting for. */
export async function refreshProvider(server: Server, key: Key, signal: AbortSignal): Promise<Intake> {
  const { store } = server;
  const provider = await store.read((db) => providerWith(db, key));
  let listed: Listed[];
  try {
    listed = await list(server, provider, signal);
  } catch (error) {
    if (error instanceof InputError) await store.write(null, (db) => update(db, key, { error: error.message }));
    throw error;
  }
  return store.change(async (db) => {
    const ended = db.deleteFrom('jobs').where((eb) => eb.and({ repo_id: key.id, kind: LIST_PROVIDER }));
    await ended.where('finished_at', 'is not', null).execute();
    return takeIn(db, server, await providerWith(db, key), listed);
  });
}

export function changeProvider(server: Server, key: Key, changes: ProviderChanges): Promise<Provider> {
  return server.store.change(async (db) => {
    const provider = await providerWith(db, key);
    const columns = { id: provider.id, ...changed(server, provider, changes) };
    await update(db, key, columns);
    return { ...provider, ...columns };
  });
}

/** Its repositories stay, without its credential. Gives how many there are. */
export function removeProvider({ store }: Server, key: Key): Promise<number> {
  return store.change(async (db) => {
    const { org_id, id } = await providerWith(db, key);
    await db.deleteFrom('providers').where('id', '=', id).execute();
    await db
      .deleteFrom('jobs')
      .where((eb) => eb.and({ org_id, repo_id: id }))
      .execute();
    const freed = db
      .updateTable('sync_settings')
      .set({ provider_id: null })
      .where((eb) => eb.and({ org_id, provider_id: id }));
    return Number((await freed.executeTakeFirstOrThrow()).numUpdatedRows);
  });
}
