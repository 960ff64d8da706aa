import { mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { entriesOf, KEPT_RUNS, pagesOf, reportsOf, saveReport } from '../../../src/team/repositories/ingestion.js';
import { committed } from '../../hooks/support.js';
import { refusal, serve } from '../../http/support.js';
import { SHOP } from '../../surfaces/built.js';
import { onEachStore } from '../support.js';
import { apiOf, commit, teamWith } from './support.js';

const API = apiOf('shop');
const FILES = `${SHOP}-- README.md --\n# Shop\n-- package-lock.json --\n{}\n-- logo.png --\nnot a picture\n`;

test('one machine gives the same shapes as a team, with the index as its only run', async () => {
  const [{ root }, server] = [committed(FILES), await teamWith({})];
  const [local, acme] = [await serve({ root }), await server.tenant('acme')];
  const { id } = await acme.run(acme.add({ folder: root, name: 'shop' }));
  const when = { run_id: 'current', created_at: expect.any(String), started_at: null, finished_at: expect.any(String) };
  const [history, page] = await Promise.all(
    ['', `/${id}`].map(async (run) => (await acme.person.get(`${API}/ingestion${run}`)).body),
  );
  const run = { ...page.run, ...when };
  const ask = (rest: string) => local.get(`/api/v1/repos/-/ingestion${rest}`);
  expect((await ask('')).body).toEqual({ ...history, runs: [run], last_successful: run });
  expect((await ask('/current')).body).toEqual({ ...page, run });
  expect(page.files).toHaveLength(5);
  expect(await ask('/other')).toMatchObject(refusal(404, 'unknown_run'));
  expect(await ask('/current?outcome=lost')).toMatchObject(refusal(400, 'invalid_argument'));
});

onEachStore((newStore) => {
  test('each organisation has its own reports, which do not show who indexed first', async () => {
    const server = await teamWith(await newStore());
    const [acme, rival, shop] = [await server.tenant('acme'), await server.tenant('rival'), committed(FILES)];
    const history = async ({ person }) => (await person.get(`${API}/ingestion`)).body;
    const first = await acme.run(acme.add({ folder: shop.root, name: 'shop' }));
    const { metrics } = await history(acme);
    expect(metrics).toMatchObject({
      total_files_scanned: 5,
      files_indexed: 3,
      files_written: 3,
      files_reused: 0,
      files_skipped: 2,
      files_failed: 0,
      files_unprocessed: 0,
      skipped_by_reason: { lock_file: 1, no_language: 1 },
    });
    await rival.run(rival.add({ folder: shop.root, name: 'shop' }));
    expect(await server.rows('snapshots')).toHaveLength(1);
    expect((await history(rival)).metrics).toEqual(metrics);
    expect(await rival.person.get(`${API}/ingestion/${first.id}`)).toMatchObject(refusal(404, 'unknown_run'));

    const unchanged = await acme.sync(API);
    shop.replace('src/store.ts', 'trim', 'toLowerCase');
    mkdirSync(join(shop.root, 'docs'));
    writeFileSync(join(shop.root, 'docs/guide.md'), '# Guide\n');
    const revision = commit(shop.root);
    const changed = await acme.sync(API);
    renameSync(shop.root, `${shop.root}-away`);
    const failed = await acme.sync(API).finally(() => renameSync(`${shop.root}-away`, shop.root));
    const { runs, last_successful } = await history(acme);
    expect(runs).toMatchObject([
      { run_id: failed.id, status: 'failed', report: null, error: expect.stringContaining('no folder') },
      { run_id: changed.id, revision, report: { files_written: 2, files_reused: 2 } },
      { run_id: unchanged.id, report: { files_written: 0, files_reused: 3 } },
      { run_id: first.id, report: metrics },
    ]);
    expect(last_successful).toEqual(runs[1]);
    expect((await history(rival)).runs).toHaveLength(1);

    const page = async ({ id }, query = '') => {
      const { files, total, next_offset } = (await acme.person.get(`${API}/ingestion/${id}?${query}`)).body;
      return [files.map(({ file }) => file), total, next_offset];
    };
    expect(await page(unchanged, 'offset=1&limit=2')).toEqual([['package-lock.json', 'README.md'], 5, 3]);
    expect(await page(changed, 'outcome=indexed&offset=3')).toEqual([['src/store.ts'], 4, null]);
    expect(await page(failed)).toEqual([[], 0, null]);

    await acme.sync(API);
    const latest = await acme.sync(API);
    const { body } = await acme.agent.call('ingestion_report');
    expect(body).toMatchObject({ files_indexed: 4, files_written: 0, last_successful: { run_id: latest.id } });
    expect(body.attempts.map(({ status }) => status)).toEqual(['done', 'done', 'failed', 'done', 'done']);
  });

  test('a ledger is read across its pages, and lasts as long as a kept report names it', async () => {
    const { store, rows } = await teamWith(await newStore());
    const owner = { org_id: 'org', id: 'repo' };
    const entries = Array.from({ length: 2100 }, (_, at) => ({ file: `${at}.ts` }));
    const save = (id, ledger) =>
      store.write(null, (db) =>
        saveReport(db, { org_id: 'org', repo_id: 'repo', id }, { id: 'snap', revision: '' }, { summary: {}, ledger }),
      );
    await save('dropped', pagesOf(entries.slice(0, 1)));
    await save('long', pagesOf(entries));
    await store.write(null, (db) => db.updateTable('ingestion_reports').set({ created_at: '2000' }).execute());
    for (let at = 0; at < KEPT_RUNS; at++) await save(`run${at}`, 'long');
    expect(await rows('ingestion_reports')).toHaveLength(KEPT_RUNS);
    expect((await rows('ingestion_pages')).map(({ ledger_id }) => ledger_id)).toEqual(['long', 'long', 'long']);
    const read = (start?, end?) =>
      store.read(async (db) => entriesOf(db, (await reportsOf(db, owner, 1))[0], start, end));
    expect(await read()).toEqual(entries);
    expect(await read(1990, 2010)).toEqual(entries.slice(1990, 2010));
  });
});
