/**
 * Where a team's vectors are: in pgvector beside the store, or in files beside the embedded one.
 *
 * Invariant: a shelf is one organisation's, even of code that others have too, and its errors name no place.
 */
import { readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { isTeamScope } from '../../../records/scope.js';
import { EmbeddedStore } from '../../../search/vectors/embedded-store.js';
import { dropShelves, shelvedScopes } from '../../../search/vectors/postgres-shelves.js';
import { openPgVectors } from '../../../search/vectors/postgres-store.js';
import { VectorStoreError, type Shelf, type VectorStore } from '../../../search/vectors/vector-store.js';
import { openPostgres, type Postgres } from '../../../storage/postgres.js';
import type { Repository } from '../../../team/access/principal.js';
import { repositoryOfScope, scopeOf, type StoreSettings, type TeamStore } from '../../../team/store/team-store.js';
import { isMissing } from '../../../workspace/system-error.js';

export class VectorShelves {
  readonly #folder: string;
  // One pool for all shelves: one each would use up the database's connections.
  #database: Promise<Postgres> | undefined;

  constructor(
    private readonly settings: StoreSettings,
    private readonly onError: (error: unknown) => void,
  ) {
    this.#folder = join(settings.dataFolder, 'team-vectors');
  }

  async open(repository: Repository, model: Omit<Shelf, 'scope'>): Promise<VectorStore> {
    const [database, shelf] = [await this.#connect(), { scope: scopeOf(repository), ...model }];
    const hide = (error: unknown): never => {
      if (!(error instanceof VectorStoreError)) throw error;
      this.onError(error);
      throw new VectorStoreError("The server's vectors cannot be used just now; its operator's log says why.");
    };
    const store = database
      ? await openPgVectors(database, shelf).catch(hide)
      : new EmbeddedStore(join(this.#folder, repository.id), shelf);
    return {
      location: 'the team server',
      missing: (keys) => store.missing(keys).catch(hide),
      add: (rows) => store.add(rows).catch(hide),
      nearest: (...request) => store.nearest(...request).catch(hide),
      compare: (...request) => store.compare(...request).catch(hide),
      keep: (...request) => store.keep(...request).catch(hide),
      clear: () => store.clear().catch(hide),
      close: () => store.close(),
    };
  }

  /** Deletes the vectors of repositories that have been removed. */
  async sweep(store: TeamStore): Promise<void> {
    const database = await this.#connect();
    // Listed before the repositories, so that one which is added meanwhile keeps its own.
    const scopes = database ? (await shelvedScopes(database)).filter(isTeamScope) : [];
    const folders = database ? [] : await this.#folders();
    if (scopes.length + folders.length === 0) return;
    const rows = await store.read((db) => db.selectFrom('repositories').select('id').execute());
    const present = new Set(rows.map(({ id }) => id));
    for (const scope of scopes.filter((each) => !present.has(repositoryOfScope(each).id)))
      await database?.changeSchema((session) => dropShelves(session, 'scope = $1', [Buffer.from(scope)]));
    for (const id of folders.filter((each) => !present.has(each)))
      await rm(join(this.#folder, id), { recursive: true, force: true });
  }

  async close(): Promise<void> {
    await (await this.#database)?.close();
  }

  #folders(): Promise<string[]> {
    return readdir(this.#folder).catch((error: unknown) => (isMissing(error) ? [] : Promise.reject(error)));
  }

  async #connect(): Promise<Postgres | undefined> {
    const { databaseUrl } = this.settings;
    return databaseUrl === undefined ? undefined : (this.#database ??= openPostgres(databaseUrl));
  }
}
