import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { failuresOf } from './support/case-runner.js';

const folder = join(import.meta.dirname, 'cases');
const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.txtar'));

test.for(names.sort())('%s', async (name) => {
  expect(await failuresOf(readFileSync(join(folder, name), 'utf8'))).toEqual([]);
});

test('the runner reports each kind of expectation that does not hold', async () => {
  const failures = await failuresOf(`Wrong on purpose.

calls a.ts:3 -> a.ts:two
never a.ts:3 -> a.ts:one
declares a.ts:2 one
imports a.ts -> a.ts
absent a.ts
-- a.ts --
function one() {}
function two() {}
one(); //@ calls one -> two; calls one -> none; calls three -> none
`);
  expect(failures).toHaveLength(8);
});
