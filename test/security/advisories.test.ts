import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { advisory, dumpOf } from '../advisories/support.js';
import { checkedProject } from '../checks/project.js';
import { sextant } from '../surfaces/built.js';

const APP = `
-- requirements.txt --
flask==2.0.0
-- app.py --
import flask
`;

test('an advisory reaches the report, the plan and the trend, and its arrival is no regression', async () => {
  const { root, env, data } = checkedProject(APP);
  expect((await data('repo_trend')).points).toMatchObject([{ security_score: 100, used_vulnerabilities: null }]);
  const dump = dumpOf([advisory('GHSA-1', 'PyPI', 'flask', { database_specific: { severity: 'HIGH' } })]);
  expect(sextant(root, ['advisories', 'import', dump], { env }).status).toBe(0);

  const { score, vulnerabilities } = await data('security_report');
  expect(vulnerabilities).toMatchObject([{ id: 'GHSA-1', fixed_in: '9.0.0', reach: 'imported' }]);
  expect((await data('cleanup_plan')).steps).toMatchObject([{ title: 'Upgrade flask 2.0.0: GHSA-1 (fixed in 9.0.0)' }]);
  appendFileSync(join(root, 'app.py'), '# A note.\n');
  const point = { security_score: score, used_vulnerabilities: 1 };
  expect(await data('repo_trend')).toMatchObject({ worse: [], points: [point, point] });
  expect(score).toBe(90);
});
