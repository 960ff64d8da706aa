import { expect, test } from 'vitest';
import { dialectOf, LANGUAGES } from '../../src/languages/index.js';

test.for(LANGUAGES)('the prelude of $name has no syntax error', async ({ loadExtractor, prelude, rules }) => {
  const extract = await loadExtractor();
  const facts = await extract(prelude, dialectOf(rules.preludePath, () => undefined)?.dialect ?? '');
  expect(facts.errorLines.map((line) => prelude.split('\n')[line - 1])).toEqual([]);
  expect(facts.surface.module.members.length).toBeGreaterThan(0);
});
