/** This test needs the npm registry. */
import { expect, test, vi } from 'vitest';
import { installExtra } from '../../src/toolchain/extras/install.js';
import { openProject } from '../support/ask.js';
import { allowDownloads } from '../support/network.js';
import { temporaryFolder } from '../support/txtar.js';

test('a running server uses a grammar as soon as it is added', { timeout: 120_000 }, async () => {
  vi.stubEnv('SEXTANT_CACHE_DIR', temporaryFolder());
  allowDownloads();
  const { text } = await openProject('-- a.py --\nlog(1)\n-- b.rb --\ndef run\n  log(2)\nend');
  expect(await text('ast_grep_search', { pattern: 'log($A)' })).toContain('`sextant add ast-grep-ruby`');
  await installExtra('ast-grep-ruby');
  expect(await text('ast_grep_search', { pattern: 'log($A)' })).toBe(
    '2 matches in 2 files\na.py\n  1: log(1)\nb.rb\n  2 run: log(2)',
  );
});
