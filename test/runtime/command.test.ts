import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { temporaryFolder, unpack } from '../support/txtar.js';
import { scratchEnv, sextant } from '../surfaces/built.js';
import { FAILURE, junit, sample } from './support.js';

function goProject() {
  const root = unpack(sample('go.txtar'));
  const env = scratchEnv({ SEXTANT_DATA_DIR: temporaryFolder() });
  return { root, run: (folder: string, ...args: string[]) => sextant(join(root, folder), args, { env }) };
}

test('what one process measured and recorded, the next one knows', () => {
  const { root, run } = goProject();
  writeFileSync(join(root, 'cover.out'), sample('go.profile'));
  writeFileSync(join(root, 'junit.xml'), junit(['cart', 'TestOne', FAILURE]));
  expect(run('', 'runtime', 'show').stdout.replace(/\d{4}-\S+Z/g, 'TIME')).toBe(`reports: 2
  cover.out  TIME  coverage of 2 files
  junit.xml  TIME  1 test, 1 failed
functions measured: 5
never executed: 1
  Cart.Empty  cart/cart.go:13
failed tests: 1
  TestOne  cart/cart_test.go:18: failing in the last run
flaky tests: 0
runs recorded: 1
`);
  writeFileSync(join(root, 'junit.xml'), junit(['cart', 'TestOne']));
  expect(JSON.parse(run('', 'runtime', 'show', '--json').stdout)).toMatchObject({
    runs_recorded: 2,
    failed_tests: [],
    flaky_tests: [{ id: 'cart/cart_test.go#TestOne' }],
  });
  appendFileSync(join(root, 'cart/cart.go'), '// edited\n');
  expect(run('', 'context', 'Each').stdout).toMatch(/measured: 2 of 3 statements .*\[stale: the file has changed/);
});

test('a named report is found from the current folder or outside the root, and a bad one is an error', () => {
  const { root, run } = goProject();
  const outside = join(temporaryFolder(), 'profile');
  writeFileSync(outside, sample('go.profile'));
  expect(run('cart', 'runtime', 'show', '--coverage', outside).stdout).toContain('functions measured: 5');
  writeFileSync(join(root, 'cart/cut.xml'), '<testsuite><testcase');
  expect(run('cart', 'runtime', 'show', '--junit', 'cut.xml')).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringMatching(/^sextant: The test report cart\/cut.xml is not well-formed XML: .*cut short/),
  });
});
