/** The command keeps its own bytecode in the cache, and runs none that it cannot vouch for. */
import { chmodSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { unpack } from '../support/txtar.js';
import { scratchEnv, sextant, SHOP } from './built.js';

test.for([
  ['whole', false, () => {}],
  ['damaged', true, (file: string) => writeFileSync(file, readFileSync(file).fill(7, 5000, 6000))],
  ['empty', true, (file: string) => writeFileSync(file, '')],
  ['open to others', true, (file: string) => chmodSync(file, 0o644)],
] as const)('bytecode that is %s is replaced: %s', ([, isReplaced, change]) => {
  const [root, env] = [unpack(SHOP), scratchEnv()];
  const first = sextant(root, ['callers', 'encodeItem'], { env });
  const names = readdirSync(env.SEXTANT_CACHE_DIR, { recursive: true, encoding: 'utf8' });
  const file = join(
    env.SEXTANT_CACHE_DIR,
    names.find((name) => /bytecode.callers/.test(name))!,
  );
  change(file);
  const { ino } = statSync(file);
  expect(sextant(root, ['callers', 'encodeItem'], { env })).toEqual(first);
  expect(statSync(file).ino !== ino).toBe(isReplaced);
});
