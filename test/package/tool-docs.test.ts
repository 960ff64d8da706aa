import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CHECKOUT } from '../surfaces/built.js';

test('docs/tools.md matches the tool definitions', () => {
  const script = join(CHECKOUT, 'scripts', 'tool-docs.mjs');
  const current = execFileSync(process.execPath, [script, '--print'], { encoding: 'utf8' });
  expect(current).toContain('### get_call_graph');
  expect(readFileSync(join(CHECKOUT, 'docs', 'tools.md'), 'utf8'), 'Run `npm run docs`.').toBe(current);
});
