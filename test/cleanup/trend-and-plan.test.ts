import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { debtOf } from '../../src/analysis/health/measures.js';
import { trendOf } from '../../src/analysis/health/trend.js';
import { TrendRecorder } from '../../src/app/trend-recorder.js';
import { checkedProject } from '../checks/project.js';
import { git } from '../hooks/support.js';
import { SHOP } from '../security/shop.js';

const summing = (name: string) => `
function ${name}(orders, rate) {
  let total = 0;
  for (const order of orders) {
    if (order.cancelled || order.lines.length === 0) continue;
    const net = order.lines.reduce((sum, line) => sum + line.price * line.count, 0);
    total += Math.round(net * (1 + rate) * 100) / 100;
  }
  if (total > 1000) console.warn('large total', total, orders.length);
  return total;
}
`;

test('the trend has a point a commit, made without a checkout, and says what got better or worse', async () => {
  const { root, data, text, replace, session } = checkedProject(SHOP);
  const commit = (subject: string) => git(root, 'commit', '-qam', subject);
  replace('src/server.js', 'req.query.name', "'logs'");
  commit('Fix');
  const first = await data('repo_trend');
  expect(first.points).toMatchObject([{ subject: 'Fix', serious_findings: 0, used_vulnerabilities: null }]);
  const filled = await data('repo_trend', { backfill: 5 });
  expect(filled.points).toMatchObject([first.points[0], { subject: 'All', serious_findings: 1 }]);
  expect(filled).toMatchObject({ worse: [], better: expect.arrayContaining(['serious_findings 1 to 0']) });

  appendFileSync(join(root, 'src/files.js'), summing('sumOld') + summing('sumNew'));
  expect(await text('repo_trend')).toMatch(
    /worse: debt .*duplicate_lines 0 to 10, unused_lines 0 to 20[^]*\nworking tree /,
  );

  const repository = session.own();
  const recorder = new TrendRecorder(root, (work) => repository.inspect(work, {}), 1);
  const recorded = vi.fn<() => void>();
  commit('Copy');
  new TrendRecorder(root, async () => recorded(), 1).notice();
  recorder.notice();
  const { recordsOf } = await import('../../src/analysis/records.js');
  const count = () =>
    repository.inspect(
      ({ project }) =>
        recordsOf(project).read((db) =>
          db.selectFrom('trend_points').selectAll().where('scope', '=', recordsOf(project).scope).execute(),
        ),
      {},
    );
  await vi.waitFor(async () => expect(await count()).toHaveLength(3), { timeout: 20_000 });
  expect(recorded).not.toHaveBeenCalled();

  for (const subject of ['One', 'Two']) {
    appendFileSync(join(root, 'src/auth.js'), `// ${subject}.\n`);
    commit(subject);
  }
  const hurried = await repository.inspect(
    ({ project, snapshot }) => trendOf(project, snapshot, { backfill: 0, limitMs: 0 }, () => {}),
    {},
  );
  expect([hurried.points.map(({ subject }) => subject), hurried.unmeasured]).toEqual([
    ['Two', 'Copy', 'Fix', 'All'],
    1,
  ]);
});

test('debt follows the formula of the manual', () => {
  const rest = { lines: 1000, serious_findings: 0, used_vulnerabilities: null, licence_conflicts: null };
  expect(
    debtOf({ ...rest, security_score: 90, duplicate_lines: 20, unused_lines: 500, test_reach: 50, documented: null }),
  ).toBe(3 + 5 + 15 + 10);
});

test('a plan ranks its steps, and says what it could not look at', async () => {
  const { root, data } = checkedProject(SHOP);
  writeFileSync(
    join(root, 'package.json'),
    '{ "name": "shop", "private": true, "main": "src/server.js", "dependencies": { "express": "^4.0.0", "left-pad": "^1.0.0" } }',
  );
  appendFileSync(join(root, 'src/files.js'), summing('forgotten'));
  appendFileSync(
    join(root, 'src/server.js'),
    `${summing('sumOld')}${summing('sumNew')}console.log(sumOld([], 0), sumNew([], 0));\n`,
  );
  const { steps, states } = await data('cleanup_plan');
  const targetsOf = (kind: string) =>
    steps
      .filter((step: { kind: string }) => step.kind === kind)
      .flatMap(({ targets }: { targets: string[] }) => targets);
  expect(targetsOf('dead_code')).toEqual(['src/files.js:11 forgotten']);
  expect(targetsOf('unused_dependency')).toEqual(['package.json:1 left-pad']);
  expect(targetsOf('merge_duplicates')).toEqual(['src/server.js:18 sumOld', 'src/server.js:29 sumNew']);
  expect([steps.at(-1).kind === 'dead_code', states]).toEqual([false, ['unavailable']]);
  expect((await data('cleanup_plan', { kind: 'dead_code' })).steps).toHaveLength(1);
});

test('a repository without commits has only the point of its working tree', async () => {
  const { root, data } = checkedProject(SHOP);
  git(root, 'checkout', '-q', '--orphan', 'fresh');
  expect((await data('repo_trend')).points).toMatchObject([{ commit: null, serious_findings: 1 }]);
});
