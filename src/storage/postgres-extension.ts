import { type Postgres, PostgresError, type Session } from './postgres.js';

export interface Extension {
  /** As `CREATE EXTENSION` spells it. */
  readonly name: string;
  /** As its makers and package managers do. */
  readonly product: string;
  readonly oldestVersion: string;
}

interface Installed {
  readonly version: string;
  readonly schema: string;
}

const NOT_ALLOWED = '42501';

async function installed(session: Session, { name }: Extension): Promise<Installed | undefined> {
  const sql = 'SELECT extversion AS version, extnamespace::regnamespace AS schema FROM pg_extension WHERE extname = $1';
  return (await session.query<Installed>(sql, [name]))[0];
}

function checkVersion(location: string, { name, product, oldestVersion }: Extension, version: string): void {
  if (version.localeCompare(oldestVersion, 'en', { numeric: true }) >= 0) return;
  throw new PostgresError(
    `PostgreSQL at ${location} has ${product} ${version}, and ${oldestVersion} or later is needed. ` +
      `Upgrade it on the server, and have a superuser run ALTER EXTENSION ${name} UPDATE in each database that has it.`,
  );
}

async function create(session: Session, location: string, extension: Extension): Promise<void> {
  const { name, product, oldestVersion } = extension;
  const [available] = await session.query<{ version: string }>(
    'SELECT default_version AS version FROM pg_available_extensions WHERE name = $1',
    [name],
  );
  if (!available)
    throw new PostgresError(
      `PostgreSQL at ${location} lacks ${product}. Install ${product} ${oldestVersion} or later on the server.`,
    );
  checkVersion(location, extension, available.version);
  await session.query(`CREATE EXTENSION IF NOT EXISTS ${name}`).catch((error: unknown) => {
    if (!(error instanceof PostgresError && error.code === NOT_ALLOWED)) throw error;
    throw new PostgresError(
      `PostgreSQL at ${location} does not allow this user to turn on ${product}. ` +
        `Have a superuser run CREATE EXTENSION ${name} in that database.`,
      error.code,
    );
  });
}

/** Turns it on if need be. Gives its schema, quoted for SQL: hosted services keep it off the search path. */
export async function requireExtension(database: Postgres, extension: Extension): Promise<string> {
  for (;;) {
    const found = await database.transaction((session) => installed(session, extension));
    if (found) {
      checkVersion(database.location, extension, found.version);
      return found.schema;
    }
    await database.changeSchema((session) => create(session, database.location, extension));
  }
}
