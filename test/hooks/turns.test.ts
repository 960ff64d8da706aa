import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { requireProgram, TYPESCRIPT } from '../checks/project.js';
import { has, makeLink } from '../support/platform.js';
import { freezeGroup, isAlive, writeNpmProgram } from '../support/programs.js';
import { CHECKOUT } from '../surfaces/built.js';
import { hookedProject } from './support.js';

const edited = (...files: string[]) =>
  ({ kind: 'after_edit', edits: files.map((file) => ({ file, action: 'change' as const, oldTexts: [] })) }) as const;
const STOP = { kind: 'stop', isContinuation: false } as const;

test('a turn is told of each new finding once, and is held once', async () => {
  const { send, replace, command } = hookedProject(TYPESCRIPT, { isTrusted: true });
  expect((await send({ kind: 'start', isEmptied: false })).context).toMatch(
    /minimal_context[^]*diagnostics[^]*is not clean/,
  );
  expect(await send(STOP)).toMatchObject({ counts: { blockers: 0 } });
  expect((await send(STOP)).deny).toBeUndefined();

  await send({ kind: 'prompt' });
  replace('src/price.ts', 'amount:', 'rate: number, amount:');
  const { context, counts } = await send(edited('src/price.ts'));
  expect(context).toMatch(
    /^\[Sextant, automatic\] 1 new blocker, .*\n {2}src\/cart\.ts:3:22 Expected 2 arguments, but got 1\. \[typescript 2554 id \w+\]$/,
  );
  expect(counts).toEqual({ blockers: 1, advisories: 0 });
  replace('src/price.ts', '* 2', '* rate');
  expect((await send(edited('src/price.ts'))).context).toBeUndefined();
  replace('src/cart.ts', 'price(3);', 'price(3);\ndebugger;');
  expect((await send({ kind: 'after_shell', command: 'sed -i ...' })).context).toMatch(
    /1 new blocker.*\n {2}src\/cart\.ts:4/,
  );
  expect(command(['check']).stdout).toMatch(/^blocked: 2 files changed this turn[^]*blockers: 2/);

  expect((await send(STOP)).deny).toMatch(/2 new blockers[^]*get_pr_context:[^]*price[^]*verify_plan:/);
  const second = await send(STOP);
  expect([second.deny, second.notice]).toEqual([undefined, 'Sextant: 2 blockers of this turn remain.']);
  expect((await send(STOP)).deny).toBeUndefined();

  replace('src/cart.ts', 'price(3);\ndebugger;', 'price(1, 3);');
  await send(edited('src/cart.ts'));
  for (const tool of ['get_pr_context', 'verify_plan']) await send({ kind: 'after_tool', tool, args: {} });
  expect((await send(STOP)).deny).toBeUndefined();
});

test('a server that is killed outright takes even a hung language server with it, and the next hook starts another', async () => {
  const { send, replace, command } = hookedProject(TYPESCRIPT, { isTrusted: true });
  await send({ kind: 'prompt' });
  replace('src/price.ts', '* 2', '* 3');
  await send(edited('src/price.ts'));
  const health = JSON.parse(command(['call', 'checks_health', '--json']).stdout);
  const { pid } = health.checkers.find(({ name }: { name: string }) => name === 'typescript');
  if (has('signals')) freezeGroup(pid);
  process.kill(health.process, 'SIGKILL');
  await vi.waitUntil(() => !isAlive(pid), { timeout: 20_000, interval: 20 });
  replace('src/price.ts', '* 3', '* missing');
  expect((await send(edited('src/price.ts'))).context).toContain("src/price.ts:2:19 Cannot find name 'missing'");
});

const UNTIDY = { 'a.ts': 'export const a   = 1\n', 'a.py': 'import os\nx=1\n', 'a.go': 'package a\nvar  A=1\n' };

test("the project's own tools format and fix at the end of the turn", async (context) => {
  requireProgram('ruff', context);
  const { root, send, read, command } = hookedProject(
    '-- .sextant.yaml --\nhooks: {format: true, fix: true, findings: false, finish_check: false}\n-- .gitignore --\nnode_modules\n-- .prettierrc --\n{}\n-- ruff.toml --\nlint.select = ["F"]\n[format]\n-- go.mod --\nmodule a\n-- untouched.ts --\nlet b   = 1\n',
  );
  makeLink(join(CHECKOUT, 'node_modules'), join(root, 'node_modules'));
  const edit = async () => {
    for (const [path, text] of Object.entries(UNTIDY)) writeFileSync(join(root, path), text);
    return send(edited(...Object.keys(UNTIDY)));
  };
  await send({ kind: 'prompt' });
  await edit();
  expect((await send(STOP)).notice).toContain('not trusted');
  command(['trust']);
  await edit();
  expect(Object.keys(UNTIDY).map(read)).toEqual(Object.values(UNTIDY));
  await send(STOP);
  expect([...Object.keys(UNTIDY), 'untouched.ts'].map(read)).toEqual([
    'export const a = 1;\n',
    'x = 1\n',
    'package a\n\nvar A = 1\n',
    'let b   = 1\n',
  ]);
  expect((await send({ kind: 'prompt' })).context).toContain('read before you edit again: a.ts, a.py, a.go.');
});

test('a formatter never overwrites an edit that came while it ran', async () => {
  const { root, send, read } = hookedProject(
    '-- .sextant.yaml --\nhooks: {format: true, format_at_once: true, findings: false}\n-- .gitignore --\nnode_modules\n-- .prettierrc --\n{}\n-- a.ts --\nlet a   = 1\n',
    { isTrusted: true },
  );
  writeNpmProgram(
    root,
    'prettier',
    `require('fs').writeFileSync('a.ts', 'let newer   = 2\\n');
    require(${JSON.stringify(join(CHECKOUT, 'node_modules/prettier/bin/prettier.cjs'))});`,
  );
  expect((await send(edited('a.ts'))).context).toContain('a.ts changed after it was read, so it was left as it is');
  expect(read('a.ts')).toBe('let newer   = 2\n');
});

test('the affected tests run in the background, and a failure holds the turn and the commit', async () => {
  const archive = `
-- .sextant.yaml --
hooks: {tests: true, commit_guard: true}
-- package.json --
{ "type": "module", "scripts": { "test": "node --test" } }
-- add.js --
export function add(a, b) { return a + b; }
-- add.test.js --
import assert from 'node:assert';
import test from 'node:test';
import { add } from './add.js';
test('adds', () => assert.equal(add(1, 2), 3));
`;
  const { send, replace } = hookedProject(archive, { isTrusted: true });
  await send({ kind: 'prompt' });
  replace('add.js', 'a + b', 'a - b');
  await send(edited('add.js'));
  expect((await send(STOP)).deny).toMatch(/Blocker: `.*add\.test\.js` failed[^]*fail 1/);
  expect((await send({ kind: 'before_shell', command: 'git commit -am x' })).deny).toContain('failed');
  replace('add.js', 'a - b', 'b + a');
  await send(edited('add.js'));
  await vi.waitFor(
    async () => expect((await send({ kind: 'after_shell', command: 'true' })).context).toContain('Passed: '),
    { timeout: 20_000, interval: 100 },
  );
  expect((await send({ kind: 'before_shell', command: 'git commit -am x' })).deny).toBeUndefined();
});
