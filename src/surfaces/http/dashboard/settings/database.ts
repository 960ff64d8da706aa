/** PostgreSQL for the vectors. A URL is saved only once it has passed the test. */
import * as z from 'zod';
import { checkPgVectors } from '../../../../search/vectors/postgres-store.js';
import { openPostgres, PostgresError } from '../../../../storage/postgres.js';
import { changeSetting } from '../../../../toolchain/settings/changes.js';
import { readSettings } from '../../../../toolchain/settings/settings.js';
import { InputError } from '../../../../workspace/input-error.js';
import type { DatabaseSettings, Verdict } from './answers.js';
import { settingsRoute, type SettingsRoute } from './settings-route.js';

// Any text passes, since the refusal of an argument would quote it.
const URL_TEXT = z.string({ error: 'a string' }).describe('postgres://USER:PASSWORD@HOST/DATABASE');

async function locationOf(url: string): Promise<string | null> {
  try {
    const database = await openPostgres(url);
    await database.close();
    return database.location;
  } catch (error) {
    if (error instanceof PostgresError) return null;
    throw error;
  }
}

async function shown(): Promise<DatabaseSettings> {
  const url = readSettings(undefined).database_url;
  return {
    is_set: url !== undefined,
    location: url === undefined ? null : await locationOf(url),
    from_environment: Boolean(process.env.SEXTANT_DATABASE_URL),
  };
}

async function verdictOn(url: string | undefined): Promise<Verdict> {
  if (url === undefined) throw new InputError('missing_argument', 'No database is set; give a URL to test.');
  try {
    return { ok: true, message: `PostgreSQL at ${await checkPgVectors(url)} is ready, with pgvector turned on.` };
  } catch (error) {
    if (error instanceof PostgresError) return { ok: false, message: error.message };
    throw error;
  }
}

export function databaseRoutes(): SettingsRoute[] {
  const path = '/database';
  return [
    settingsRoute({
      method: 'GET',
      path,
      operationId: 'get_database',
      summary: 'Where vectors are kept',
      input: {},
      answer: shown,
    }),
    settingsRoute({
      method: 'POST',
      path: `${path}/test`,
      operationId: 'test_database',
      summary: 'Test a URL, or else the one that is set. It turns pgvector on if it may',
      input: { url: URL_TEXT.optional() },
      answer: ({ url }) => verdictOn(url ?? readSettings(undefined).database_url),
    }),
    settingsRoute({
      method: 'PUT',
      path,
      operationId: 'set_database',
      summary: 'Test a URL and save it',
      input: { url: URL_TEXT },
      async answer({ url }) {
        const { ok, message } = await verdictOn(url);
        if (!ok) throw new InputError('database_failed', `${message} Nothing was saved.`);
        await changeSetting('database_url', () => url.trim());
        return shown();
      },
    }),
    settingsRoute({
      method: 'DELETE',
      path,
      operationId: 'unset_database',
      summary: 'Keep vectors in the cache folder again',
      input: {},
      answer: () => changeSetting('database_url', () => undefined).then(shown),
    }),
  ];
}
