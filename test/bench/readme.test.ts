import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const MEASURES_BY_HEADLINE = {
  'A saved edit to a fresh answer (django)': ['edit to fresh answer, median (django)'],
  'A task to its context (django)': ['warm task to context (django)'],
  'Start to first answer over MCP (django)': ['start to answer, MCP (django)'],
  'A warm question about callers (django)': ['warm callers query (django)'],
  "First index of Go's standard library: time, memory, disk": [
    'cold index (go-std)',
    'peak memory (go-std)',
    'index on disk (go-std)',
  ],
  'First index of a smaller repository: jdk, django, effect': [
    'cold index (jdk)',
    'cold index (django)',
    'cold index (effect)',
  ],
};
const RATIO_COLUMN = 4;

function cellsOf(page: string, label: string) {
  const lines = readFileSync(new URL(`../../${page}`, import.meta.url), 'utf8').split('\n');
  const row = lines.find((line) => line.startsWith(`| ${label} |`)) ?? '';
  return row
    .split('|')
    .slice(1, -1)
    .map((cell) => cell.trim());
}

test.each(Object.entries(MEASURES_BY_HEADLINE))('the README repeats the recorded ratio: %s', (headline, measures) => {
  const recorded = measures.map((measure) => parseFloat(cellsOf('docs/performance.md', measure)[RATIO_COLUMN]));
  expect(cellsOf('README.md', headline)[1]).toBe(recorded.map((ratio) => ratio.toFixed(2)).join(', '));
});
