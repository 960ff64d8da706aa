import { expect, test } from 'vitest';
import { advisory, dumpOf } from '../advisories/support.js';
import { unpack } from '../support/txtar.js';
import { OWN_BYTECODE, scratchEnv, sextant, SHOP } from './built.js';

test('sextant cache shows each worktree, and clears one or all', () => {
  const [first, second, env] = [unpack(SHOP), unpack(SHOP), scratchEnv(OWN_BYTECODE)];
  const contents = () => JSON.parse(sextant(first, ['cache', '--json'], { env }).stdout);
  for (const root of [first, second]) sextant(root, ['index'], { env });
  expect(sextant(first, ['cache'], { env }).stdout).toContain(`  ${second}  `);

  expect(sextant(first, ['cache', 'clear'], { env })).toMatchObject({
    status: 0,
    stdout: expect.stringContaining(first),
  });
  expect(contents().worktrees.map(({ root }: { root: string }) => root)).toEqual([second]);
  expect(sextant(first, ['index'], { env }).stdout).not.toMatch(/\([1-9]\d* parsed\)/);

  sextant(first, ['cache', 'clear', '--all'], { env });
  expect(contents()).toMatchObject({ worktrees: [], facts_bytes: 0 });
  expect(sextant(first, ['cache', 'claer'], { env }).status).toBe(2);
});

test('maps go with --all, and advisories only when they are named', () => {
  const [root, env] = [unpack(SHOP), scratchEnv(OWN_BYTECODE)];
  const run = (...words: string[]) => sextant(root, words, { env }).stdout;
  const kept = () => run('cache').match(/^(?:maps|advisories)(?=:)/gm);
  run('map');
  run('advisories', 'import', dumpOf([advisory('GHSA-1', 'npm', 'left')]));
  expect(kept()).toEqual(['maps', 'advisories']);
  run('cache', 'clear', '--all');
  expect(kept()).toEqual(['advisories']);
  run('cache', 'clear', '--advisories');
  expect(kept()).toBeNull();
});

test('a process that does not watch says so in its status', () => {
  expect(sextant(unpack(SHOP), ['status'], { env: scratchEnv() }).stdout).toContain(
    'every file is checked before each answer',
  );
});
