import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test, vi } from 'vitest';
import { refusal } from '../../http/support.js';
import { onEachStore } from '../support.js';
import { commitAll, headOf, run, teamWith, userEnv } from './support.js';

const lcov = (file: string, hits = 0) =>
  `SF:${file}\nFN:1,price\nFNDA:1,price\nFN:7,unused\nFNDA:0,unused\nDA:2,1\nDA:3,${hits}\nDA:5,1\nDA:8,0\nend_of_record\n`;
const junit = (isPassing: boolean) =>
  `<testsuite name="src/price.test.ts"><testcase classname="src/price.test.ts" name="prices">${isPassing ? '' : '<failure message="private output"/>'}</testcase></testsuite>`;

const PRICES = `
-- src/price.ts --
export function price(count: number): number {
  if (count > 10) {
    return count;
  }
  return count * 2;
}
export function unused(): number {
  return 0;
}
-- src/price.test.ts --
import { test } from 'vitest';
import { price } from './price';
test('prices', () => { price(1); });
-- .gitignore --
coverage/
*.xml
-- lcov.info --
${lcov('src/price.ts', 1)}`;
const ROUTE = '/api/v1/repos/shop/runtime';

onEachStore((newStore) => {
  test("an upload is its organisation's alone, keeps only counts, and goes stale with the commit", async () => {
    const { server, project, owner, repo, rows, rival } = await teamWith(await newStore(), PRICES);
    const [other, head] = [await rival(), headOf(project.root)];
    const context = async ({ agent } = owner) => (await agent.call('get_symbol_context', { symbol: 'price' })).body;
    // The committed lcov.info is on the server's disk.
    expect((await context()).measured).toBeUndefined();

    const env = userEnv({ SEXTANT_API_TOKEN: owner.key, SEXTANT_SERVER_URL: server.url });
    const sextant = (...words: string[]) => run(project.root, ['runtime', ...words], env);
    mkdirSync(join(project.root, 'coverage'));
    const saved = `\uFEFF${lcov(join(project.root, 'src/price.ts')).replaceAll('\n', '\r\n')}`;
    writeFileSync(join(project.root, 'coverage/lcov.info'), saved, 'utf16le');
    writeFileSync(join(project.root, 'junit.xml'), junit(false));
    writeFileSync(join(project.root, 'report.xml'), '<invoice/>');
    expect(JSON.parse((await sextant('upload', '--json')).stdout).reports.map(({ path }) => path)).toEqual([
      'coverage/lcov.info',
      'junit.xml',
      'lcov.info',
    ]);
    const sent = await sextant('upload', '--coverage', 'coverage/lcov.info', '--junit', 'junit.xml');
    expect(sent.stdout).toMatch(/never executed: 1\n +unused.*failed tests: 1.*runs recorded: 2/s);
    expect((await sextant('show', '--server', server.url)).stdout).toBe(sent.stdout);
    expect((await sextant('upload', '--commit', 'nowhere')).stderr).toContain('is no commit here');
    expect(await context()).toMatchObject({
      measured: { text: '2 of 3 lines covered (67%)', at: head, stale: false },
      test_runs: [{ run_note: 'failing in the last run' }],
    });
    expect((await context(other)).measured).toBeUndefined();
    expect((await other.agent.get(ROUTE)).body).toMatchObject({ commit: null, uploads: [] });
    expect(JSON.stringify([await rows('test_uploads'), await rows('audit_entries')])).not.toMatch(/private output|DA:/);

    const own = server.store.recordsOf(repo);
    const read = vi.spyOn(own, 'read');
    const spy = vi.spyOn(server.store, 'recordsOf').mockReturnValue(own);
    await context();
    spy.mockRestore();
    expect(read.mock.calls.filter(([work]) => /Upload/.test(String(work)))).toHaveLength(1);

    const reports = [
      { kind: 'coverage', path: 'lcov.info', text: lcov('src/price.ts') },
      { kind: 'junit', path: 'junit.xml', text: junit(true) },
    ];
    await owner.agent.put(ROUTE, { commit: head, reports });
    expect((await context()).test_runs[0].run_note).toMatch(/^flaky across runs.*failed in 2 of 3/);
    const files = ['src/price.ts'];
    expect((await owner.agent.call('verify_plan', { files })).text).toMatch(/at 0%.*unused.*flaky/s);
    expect((await owner.agent.call('get_pr_context', { files })).text).toContain('2 of 3 lines');

    writeFileSync(join(project.root, 'src/more.ts'), 'export const more = 1;');
    commitAll(project.root);
    await server.sync(repo);
    expect((await context()).measured).toMatchObject({ percent: 67, at: head, stale: true });
    expect((await owner.agent.get(ROUTE)).body).toMatchObject({ stale: true, functions_measured: 2 });

    // Lines of one text are never counted for the functions of another, whichever of the two commits is synced first.
    project.replace('src/price.ts', 'count * 2', 'count * 3');
    await owner.agent.put(ROUTE, { commit: commitAll(project.root), reports });
    await server.sync(repo);
    expect((await context()).measured).toMatchObject({ text: 'not known', stale: true });
    await owner.agent.put(ROUTE, { commit: head, reports });
    expect((await context()).measured).toMatchObject({ text: 'not known', stale: true });

    for (let count = 0; count < 20; count++) await owner.agent.put(ROUTE, { commit: head, reports });
    expect((await owner.agent.get(ROUTE)).body).toMatchObject({ runs_recorded: 20, flaky_tests: [] });
    expect(await rows('test_outcomes')).toHaveLength(20);
  });

  test('a bad upload names its fault and changes nothing', async () => {
    const { server, project, org, owner } = await teamWith(await newStore(), PRICES);
    const good = { kind: 'junit', path: 'junit.xml', text: junit(true) };
    const upload = { commit: headOf(project.root), reports: [good] };
    const kept = (await owner.agent.put(ROUTE, upload)).body;
    const reader = await server.user('reader', org, 'member');
    expect(await reader.agent.put(ROUTE, upload)).toMatchObject(refusal(403, 'forbidden'));
    for (const bad of [
      { commit: '--output=x' },
      { reports: [] },
      { reports: Array.from({ length: 21 }, () => good) },
      { reports: [{ kind: 'coverage', path: 'lcov.info' }] },
      { reports: [{ ...good, path: 'a/../../junit.xml' }] },
    ])
      expect(await owner.agent.put(ROUTE, { ...upload, ...bad })).toMatchObject(refusal(400, 'invalid_argument'));
    const cut = { ...good, path: 'cut.xml', text: good.text.slice(0, -20) };
    expect((await owner.agent.put(ROUTE, { ...upload, reports: [good, cut] })).body.error).toMatchObject({
      code: 'bad_report',
      message: expect.stringContaining('cut.xml'),
    });
    const statusOf = async (body: Buffer) =>
      (await fetch(server.url + ROUTE, { method: 'PUT', headers: owner.agent.headers, body })).status;
    const mebibyte = gzipSync(Buffer.alloc(2 ** 20, ' '));
    expect(await statusOf(Buffer.concat(Array.from({ length: 65 }, () => mebibyte)))).toBe(413);
    expect(await statusOf(gzipSync(JSON.stringify(upload)).subarray(0, -9))).toBe(400);
    expect((await reader.agent.get(ROUTE)).body).toEqual(kept);
  });
});
