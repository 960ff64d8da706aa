import { appendFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { git } from '../hooks/support.js';
import { openProject } from '../support/ask.js';
import { checkedProject, placesOf, requireProgram, TYPESCRIPT } from './project.js';

const OWN_CHECKS = { checks: { disabled: ['typescript', 'pyright', 'typos', 'gitleaks', 'semgrep', 'opengrep'] } };

test('without trust no server starts, and the graph still finds what a rename broke', async () => {
  const { root, data, text, replace, pidOf } = checkedProject(TYPESCRIPT, { isTrusted: false });
  replace('src/price.ts', 'amount * 2', 'amount * 3');
  expect(await text('diagnostics')).toMatch(
    /^incomplete, so not known to be clean: 1 file changed since git HEAD[^]*unavailable: typescript: .*run `sextant trust --root /,
  );
  replace('src/price.ts', 'function price', 'function cost');
  const { blockers } = await data('diagnostics');
  expect(placesOf(blockers)).toEqual(['src/cart.ts:1 graph', 'src/cart.ts:3 graph']);
  expect(blockers[1].message).toContain('probably became src/price.ts#cost');
  writeFileSync(join(root, 'src/new.ts'), 'export const = ;\ndebugger;\n');
  expect(placesOf((await data('diagnostics')).blockers)).toContain('src/new.ts:1 graph');
  expect(await pidOf('typescript')).toBeUndefined();
  expect(await text('lsp_navigation', { operation: 'hover', symbol: 'cost' })).toContain('sextant trust');
});

test('each client has its own delta, which follows moved lines, commits, deletions and pages', async () => {
  const { root, data, blockers, replace } = checkedProject(TYPESCRIPT, OWN_CHECKS);
  appendFileSync(join(root, 'src/cart.ts'), 'debugger;\n');
  expect(await blockers({ paths: ['src/price.ts'] })).toEqual([]);
  expect(await blockers()).toEqual(['src/cart.ts:4 rules']);
  replace('src/cart.ts', 'export const older', '\n\nexport const older');
  expect(await data('diagnostics')).toMatchObject({ verdict: 'clean', older: 1 });
  expect(await blockers({ client: 'other' })).toEqual(['src/cart.ts:6 rules']);

  replace('src/price.ts', '  return', '  debugger;\n  debugger; // Again.\n  return');
  git(root, 'commit', '-qam', 'Change');
  expect(await blockers({ limit: 1 })).toEqual(['src/price.ts:2 rules']);
  expect(await blockers({ offset: 1 })).toEqual(['src/price.ts:3 rules']);
  rmSync(join(root, 'src/price.ts'));
  expect(await blockers()).toContain('src/cart.ts:1 graph');
  await expect(blockers({ paths: ['src/gone'] })).rejects.toThrow('no file or folder of this repository');
});

test('`all` says what is stale or unseen, and `full` looks at every file of the project but not at vendored ones', async () => {
  const archive = `${TYPESCRIPT}-- src/old.py --\nbreakpoint()\n-- vendor/theirs.js --\ndebugger;\n`;
  const { data, replace } = checkedProject(archive, OWN_CHECKS);
  expect(await data('diagnostics', { mode: 'all' })).toMatchObject({ verdict: 'incomplete', states: ['partial'] });
  const full = await data('diagnostics', { mode: 'full' });
  expect([placesOf(full.blockers), full.gaps]).toEqual([['src/old.py:1 rules'], []]);
  replace('src/old.py', 'breakpoint()', 'pass');
  expect(await data('diagnostics', { mode: 'all' })).toMatchObject({ blockers: [], states: ['stale'] });
  expect(await data('diagnostics', { mode: 'full' })).toMatchObject({ verdict: 'clean', states: [] });
});

test('a mark hides, defers or raises a finding wherever its line moves', async () => {
  const { data, text, blockers, replace } = checkedProject(
    '-- a.ts --\ndebugger;\ntry { run(); } catch {}\ndeclare function run(): void;\n',
    OWN_CHECKS,
  );
  const all = { mode: 'all', paths: ['a.ts'] };
  const {
    blockers: [{ id }],
    advisories: [advisory],
  } = await data('diagnostics', all);
  await expect(text('mark_diagnostic', { id, status: 'suppressed' })).rejects.toThrow('needs a "reason"');
  await expect(text('mark_diagnostic', { id: 'nothing', status: 'deferred' })).rejects.toThrow('No present finding');
  expect(await text('mark_diagnostic', { id, status: 'false_positive', reason: 'A demonstration.' })).toContain(
    'marked false_positive',
  );
  await text('mark_diagnostic', { id: advisory.id, status: 'flagged' });
  replace('a.ts', 'debugger', '\n  debugger');
  expect(await data('diagnostics', all)).toMatchObject({
    blockers: [{ line: 3, mark: 'flagged' }],
    advisories: [],
    dismissed: 1,
  });
  await text('mark_diagnostic', { id, status: 'deferred' });
  await text('mark_diagnostic', { id: advisory.id, status: 'clear' });
  expect(await blockers(all)).toEqual([]);
  expect((await data('diagnostics', all)).advisories).toMatchObject([{ id, mark: 'deferred' }, { id: advisory.id }]);
});

test("a linter's finding is new on a changed line, or when the change has taken a name's last use", async (context) => {
  requireProgram('ruff', context);
  const archive = '-- ruff.toml --\nlint.select = ["F"]\n-- a.py --\nimport os\nimport sys\n\nprint(sys.argv)\n';
  const { data, replace } = checkedProject(archive, OWN_CHECKS);
  replace('a.py', 'print(sys.argv)', 'import json');
  const { advisories, older } = await data('diagnostics');
  expect([placesOf(advisories), older]).toEqual([['a.py:2 ruff', 'a.py:4 ruff'], 1]);
});

test('source that no compiler has seen is not called clean', async () => {
  const { text, replace } = checkedProject('-- A.java --\nclass A { int n = 1; }\n', OWN_CHECKS);
  replace('A.java', '1', '"one"');
  expect(await text('diagnostics')).toMatch(/^incomplete[^]*no compiler or linter has seen A\.java/);
});

test('without git the first call says that it has nothing to compare with', async () => {
  const { root, data, refresh } = await openProject('-- notes.txt --\nText.\n');
  expect(await data('diagnostics')).toMatchObject({ verdict: 'incomplete', states: ['unconfirmed'] });
  appendFileSync(join(root, 'notes.txt'), '<<<<<<< ours\na\n=======\nb\n>>>>>>> theirs\n');
  await refresh();
  expect(placesOf((await data('diagnostics')).blockers)).toEqual(['notes.txt:2 rules']);
});

test('a full scan advises of dead code, copies and import cycles, and an edit does not', async () => {
  const summing = (name: string) => `export function ${name}(lines: { price: number; count: number }[]) {
  let total = 0;
  for (const line of lines) {
    if (line.count > 0) total += line.price * line.count;
    else throw new Error('A line has no count');
  }
  return Math.round(total * 100) / 100;
}`;
  const { data, replace } = checkedProject(
    `
-- package.json --
{ "name": "shop", "main": "cart.ts" }
-- cart.ts --
import { orderTotal } from './order';
export const empty = orderTotal([]);
${summing('cartTotal')}
-- order.ts --
import { empty } from './cart';
function forgotten() {}
console.info(empty);
${summing('orderTotal')}
`,
    OWN_CHECKS,
  );
  const advice = async (args: object) =>
    (await data('diagnostics', args)).advisories
      .filter(({ source }) => source === 'cleanup')
      .map(({ file, line, rule }) => `${file}:${line} ${rule}`);
  replace('order.ts', 'forgotten', 'abandoned');
  expect(await advice({})).toEqual([]);
  expect(await advice({ mode: 'full' })).toEqual([
    'cart.ts:1 import-cycle',
    'cart.ts:3 duplicate-code',
    'order.ts:1 import-cycle',
    'order.ts:2 unused-code',
    'order.ts:4 duplicate-code',
  ]);
});
