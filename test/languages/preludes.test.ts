import { expect, test } from 'vitest';
import { loadExtractor } from '../../src/languages/extractors.js';
import { dialectOf, LANGUAGES } from '../../src/languages/index.js';

test.for(LANGUAGES)('the prelude of $name has no syntax error', async ({ name, prelude, rules }) => {
  const extract = await loadExtractor(name);
  const facts = await extract(prelude, dialectOf(rules.preludePath, () => undefined)?.dialect ?? '');
  expect(facts.errorLines.map((line) => prelude.split('\n')[line - 1])).toEqual([]);
  expect(facts.surface.module.members.length).toBeGreaterThan(0);
});
