/** Runs the tools themselves, since the samples show only what one version of each wrote. */
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { measuredProject, sample } from './support.js';

function canRun(program: string, ...args: string[]) {
  const isInstalled = spawnSync(program, args).status === 0;
  if (!isInstalled) console.warn(`${program} ${args.join(' ')} failed, so its test is skipped. It fails in CI.`);
  return isInstalled || process.env.CI === 'true';
}

/** Every sample has a failing test. */
async function afterRunning(archive: string, program: string, ...args: string[]) {
  const opened = await measuredProject(archive);
  const { status, stderr } = spawnSync(program, args, { cwd: opened.root, encoding: 'utf8' });
  expect({ status, stderr }).toMatchObject({ status: 1 });
  await opened.refresh();
  return opened;
}

const SCRIPT = sample('javascript.txtar');
const FAILING_SCRIPTS = ['total.takes ${size} prices', 'total.when empty.works'].map(
  (name) => `test/cart.test.js#${name}`,
);

describe.runIf(canRun('go', 'version'))('Go', { timeout: 300_000 }, () => {
  test('go test -coverprofile', async () => {
    const { coverage } = await afterRunning(
      sample('go.txtar'),
      'go',
      'test',
      '-vet=off',
      '-coverprofile=cover.out',
      './cart',
    );
    expect(await coverage('cart/cart.go#Total')).toBe('3 of 4 statements covered (75%)');
    expect(await coverage('Cart.Empty')).toBe('0 of 1 statement covered (0%)');
  });
});

describe.runIf(canRun('python3', '-m', 'pytest', '--version'))('Python', () => {
  test('pytest --junitxml', async () => {
    const { show } = await afterRunning(sample('python.txtar'), 'python3', '-m', 'pytest', '--junitxml=junit.xml');
    const { reports, failed_tests } = await show();
    expect(reports).toMatchObject([{ tests: 6, unmapped: 0, stale: false }]);
    expect(failed_tests.map(({ id }) => id)).toContain('tests/test_cart.py#Shared.test_shared');
  });
});

test('node --test, with coverage', async () => {
  const reporters = [
    ['junit', 'junit.xml'],
    ['lcov', 'lcov.info'],
  ].flatMap(([name, file]) => [`--test-reporter=${name}`, `--test-reporter-destination=${file}`]);
  const quoted = `${SCRIPT}it('says "so"', (t) => t.test('within', () => {}));\n`;
  const args = ['--test', '--experimental-test-coverage', ...reporters, 'test/cart.test.js'];
  const { show, troubles } = await afterRunning(quoted, process.execPath, ...args);
  expect(Object.keys(await troubles())).toEqual(FAILING_SCRIPTS);
  const { never_executed, reports } = await show();
  expect(never_executed.map(({ id }) => id)).toEqual(['unused', 'one', 'double'].map((name) => `src/cart.js#${name}`));
  expect(reports).toMatchObject([
    { unmapped: 0, stale: false },
    { unmapped: 0, stale: false },
  ]);
});

test('vitest --reporter=junit', async () => {
  const vitest = join(import.meta.dirname, '../../node_modules/vitest/vitest.mjs');
  const args = [vitest, 'run', '--globals', '--no-cache', '--reporter=junit', '--outputFile=junit.xml'];
  const { troubles } = await afterRunning(SCRIPT, process.execPath, ...args);
  expect(Object.keys(await troubles())).toEqual(FAILING_SCRIPTS);
});
