/** All that a team server keeps, in one SQLite file or in PostgreSQL. */
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import type { Engine, TransactionOptions } from '../../records/engine.js';
import { MIGRATIONS } from '../../records/migrations/index.js';
import { TEAM_SCOPE_PREFIX } from '../../records/scope.js';
import { RecordStore, type Records, type Work } from '../../records/store.js';
import { TEAM_MIGRATIONS } from './migrations/index.js';
import type { TeamQueries, TeamTables } from './tables.js';

/** On PostgreSQL it may be run again, so it must change nothing but the store. */
export type TeamWork<Result> = (db: TeamQueries) => Promise<Result>;

export interface StoreSettings {
  readonly databaseUrl: string | undefined;
  /** Holds the embedded store. */
  readonly dataFolder: string;
}

const ACCOUNTS = 'accounts';

export function now(afterMs = 0): string {
  return new Date(Date.now() + afterMs).toISOString();
}

/** Stored rows hold it, so its recipe never changes. */
export function scopeOf({ org_id, id }: Pick<TeamTables['repositories'], 'org_id' | 'id'>): string {
  return `${TEAM_SCOPE_PREFIX}${org_id}:${id}`;
}

export function repositoryOfScope(scope: string): Pick<TeamTables['repositories'], 'org_id' | 'id'> {
  const [org_id = '', id = ''] = scope.slice(TEAM_SCOPE_PREFIX.length).split(':');
  return { org_id, id };
}

export function embeddedFileOf({ dataFolder }: Pick<StoreSettings, 'dataFolder'>): string {
  return join(dataFolder, 'team.db');
}

async function engineFor({ databaseUrl, dataFolder }: StoreSettings): Promise<Engine> {
  if (databaseUrl === undefined) {
    const { SqliteEngine } = await import('../../records/sqlite-engine.js');
    return new SqliteEngine(embeddedFileOf({ dataFolder }));
  }
  const [{ PostgresEngine }, { openPostgres }] = await Promise.all([
    import('../../records/postgres-engine.js'),
    import('../../storage/postgres.js'),
  ]);
  return new PostgresEngine(await openPostgres(databaseUrl));
}

export class TeamStore {
  private constructor(
    private readonly store: RecordStore,
    /** For messages. */
    readonly location: string,
  ) {}

  /** It has been migrated when this resolves. */
  static async open(settings: StoreSettings): Promise<TeamStore> {
    const engine = await engineFor(settings);
    const store = new TeamStore(new RecordStore(engine, [...MIGRATIONS, ...TEAM_MIGRATIONS]), engine.location);
    await store
      .read(() => Promise.resolve())
      .catch((error: unknown) => store.close().then(() => Promise.reject(error)));
    return store;
  }

  read<Result>(work: TeamWork<Result>, options?: TransactionOptions): Promise<Result> {
    return this.store.read(work as unknown as Work<Result>, options);
  }

  /** Writes with one `turn` behave as if they ran one at a time. Null is for a write that depends on no other. */
  write<Result>(turn: string | null, work: TeamWork<Result>, options?: TransactionOptions): Promise<Result> {
    return this.store.write(work as unknown as Work<Result>, { ...options, turn });
  }

  /** For every write to users, credentials, organisations, grants or repositories. No server uses what it knew before. */
  change<Result>(work: TeamWork<Result>, options?: TransactionOptions): Promise<Result> {
    const changed: TeamWork<Result> = async (db) => {
      const result = await work(db);
      const epoch = randomUUID();
      await db
        .insertInto('epochs')
        .values({ id: 1, epoch })
        .onConflict((conflict) => conflict.column('id').doUpdateSet({ epoch }))
        .execute();
      return result;
    };
    return this.write(ACCOUNTS, changed, options);
  }

  recordsOf(repository: Pick<TeamTables['repositories'], 'org_id' | 'id'>): Records {
    const scope = scopeOf(repository);
    return {
      scope,
      exist: () => true,
      read: (work, options) => this.store.read(work, options),
      write: (work, options) => this.store.write(work, { ...options, turn: scope }),
    };
  }

  close(): Promise<void> {
    return this.store.close();
  }
}
