import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { saveSettings, startEndpoint } from '../support/models.js';
import { CAN_TEST_POSTGRES, runSql, usePostgres } from '../support/postgres.js';
import { unpack } from '../support/txtar.js';
import { scratchEnv } from '../surfaces/built.js';
import { command, sessionIn } from './shop.js';

// A tenth of the files are under `rare/`, and those are the furthest from the query.
const fileOf = (n: number) =>
  `-- ${n % 10 === 0 ? 'rare' : 'common'}/f${n}.ts --\n${Array.from({ length: 10 }, (_, at) => `export function f${n}x${at}() {\n${`  ${n % 10 === 0 ? 'other' : 'parcel'}(${'abcdefghij'.slice(at)}, ${'klmnopq'.slice(n % 7)});\n`.repeat(20)}}\n`).join('')}`;

describe.runIf(CAN_TEST_POSTGRES)('with a database configured', () => {
  const postgres = usePostgres();

  test('vectors live there, a filter that keeps a tenth still fills top_k, and words answer while it is down', async () => {
    const [endpoint, env, url] = [await startEndpoint(), scratchEnv(), await postgres.newDatabase()];
    const root = unpack(Array.from({ length: 100 }, (_, n) => fileOf(n)).join(''));
    saveSettings(env, { embedding: { provider: 'openai', model: 'words', url: endpoint.url }, database_url: url });
    expect(await command(root, env, 'embed')).toBe('embedding: indexed, 1000 chunks, words');
    const [{ name }] = await runSql(url, 'SELECT name FROM sextant_shelves');
    expect(await runSql(url, `SELECT count(*)::int FROM ${name}`)).toEqual([{ count: 1000 }]);
    expect(
      readdirSync(env.SEXTANT_CACHE_DIR!, { recursive: true }).filter((file) => /vectors.*\.db$/.test(String(file))),
    ).toEqual([]);

    const { data, files } = sessionIn(root, env);
    const folders = async (more: object) =>
      (await files({ query: 'parcel', mode: 'vector', top_k: 25, ...more })).map((file) => file.split('/')[0]);
    expect(await folders({})).toEqual(Array(25).fill('common'));
    expect(await folders({ file_filter: 'rare/' })).toEqual(Array(25).fill('rare'));

    await postgres.stop();
    const answer = await data('search_codebase', { query: 'f37x4' });
    expect(answer).toMatchObject({ ranked_by: 'lexical', states: ['unavailable'], items: { 0: { name: 'f37x4' } } });
    expect(JSON.stringify(answer)).not.toContain(postgres.password);
    await postgres.restart();
    expect((await data('search_codebase', { query: 'parcel' })).ranked_by).toBe('fused');
    expect(endpoint.takeDocuments()).toHaveLength(1000);
  });
});
