import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { advisory, dumpOf } from '../advisories/support.js';
import { checkedProject } from '../checks/project.js';
import { git } from '../hooks/support.js';
import { TOKEN } from '../security/shop.js';
import { sextant } from '../surfaces/built.js';

function lockOf(packages: Record<string, object>) {
  const dependencies = Object.fromEntries(Object.keys(packages).map((name) => [name, '*']));
  const locked = Object.entries(packages).map(([name, fields]) => [
    `node_modules/${name}`,
    { version: '1.0.0', license: 'MIT', ...fields },
  ]);
  return JSON.stringify(
    { lockfileVersion: 3, packages: { '': { dependencies }, ...Object.fromEntries(locked) } },
    null,
    1,
  );
}

const BEFORE = { mended: {}, still: {}, dropped: {}, untouched: { license: 'AGPL-3.0-only' } };
const AFTER = {
  mended: { version: '9.0.0' },
  still: { version: '2.0.0' },
  untouched: BEFORE.untouched,
  flawed: {},
  copyleft: { license: 'GPL-3.0-only' },
};
const APP = `
-- package.json --
{ "name": "shop", "license": "MIT" }
-- package-lock.json --
${lockOf(BEFORE)}
-- main.js --
import 'flawed';
`;

test('a change of dependencies is judged alike in the tree, between commits and as a diff', async () => {
  const { root, env, data, text } = checkedProject(APP);
  const write = (content: string) => writeFileSync(join(root, 'package-lock.json'), `${content}\n`);
  write(lockOf(AFTER));
  expect(await data('get_pr_context')).toMatchObject({
    states: expect.arrayContaining(['unavailable']),
    dependency_delta: { added: 2, changed: 2, removed: 1, introduced: null, license_conflicts: 1 },
  });

  const high = { database_specific: { severity: 'HIGH' } };
  const dump = dumpOf(['flawed', ...Object.keys(BEFORE)].map((name) => advisory(`GHSA-${name}`, 'npm', name, high)));
  sextant(root, ['advisories', 'import', dump], { env });
  const judged = {
    risk: 'high',
    states: expect.not.arrayContaining(['unavailable']),
    vulnerabilities_introduced: [{ id: 'GHSA-flawed', reach: 'imported' }],
    vulnerabilities_fixed: [{ id: 'GHSA-dropped' }, { id: 'GHSA-mended' }],
    licenses_introduced: [{ name: 'copyleft', verdict: 'conflict' }],
  };
  expect(await data('get_pr_context')).toMatchObject(judged);
  expect(await text('get_pr_context')).toContain('mended 1.0.0 -> 9.0.0');
  expect(sextant(root, ['review', '--fail-on', 'security,license'], { env })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('1 serious new security finding; 1 new licence conflict'),
  });

  const diff = git(root, 'diff').toString();
  git(root, 'commit', '-qam', 'Upgrade');
  git(root, 'revert', '--no-edit', 'HEAD');
  expect(await data('get_pr_context', { base: 'HEAD~2', head: 'HEAD~1' })).toMatchObject(judged);
  expect(await data('get_pr_context', { diff })).toMatchObject(judged);

  write('{ "lockfileVersion": 3,');
  const broken = await data('get_pr_context');
  expect([broken.states.includes('partial'), broken.dependency_delta]).toEqual([true, undefined]);
  expect(broken.notes.join()).toContain('dependencies not judged: package-lock.json does not parse');
});

test('a secret is seen in a diff of a file that is not source, before it is applied', async () => {
  const { data } = checkedProject(APP);
  const diff = `--- /dev/null\n+++ b/deploy.env\n@@ -0,0 +1 @@\n+TOKEN=${TOKEN}\n`;
  expect((await data('get_pr_context', { diff })).security_introduced).toMatchObject([
    { rule: 'secret', file: 'deploy.env' },
  ]);
});
