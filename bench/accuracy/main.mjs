// The accuracy benchmark. Exit code 1 is a failed gate, and 2 a run that could not measure.
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { root } from '../../scripts/project.mjs';
import { corporaOf, DEFAULT_SUITE } from './corpora.mjs';
import { record, recordedFigures, rewriteTables, shortfallsOf, tablesOf } from './figures.mjs';
import { measure } from './measure.mjs';
import { HEADING, reportOf } from './report.mjs';

const OPTIONS = {
  typed: { type: 'boolean' },
  only: { type: 'string' },
  misses: { type: 'string', default: '0' },
  record: { type: 'boolean' },
  check: { type: 'boolean' },
  suite: { type: 'string', default: DEFAULT_SUITE },
  dist: { type: 'string', default: join(root, 'dist') },
};

function readArguments() {
  const { values, positionals } = parseArgs({ options: OPTIONS, allowPositionals: true });
  const { typed, only, misses, suite, dist } = values;
  if (!/^\d+$/.test(misses)) throw new Error(`--misses takes a whole number, not "${String(misses)}".`);
  if (only !== undefined && !['calls', 'references'].includes(only))
    throw new Error(`--only takes calls or references, not "${String(only)}".`);
  if (typed && only === 'references')
    throw new Error('--typed measures calls, so it cannot go with --only references.');
  if (values.record && values.check)
    throw new Error('--record would replace the figures that --check compares with; give one.');
  if (!existsSync(join(dist, 'cli.js'))) throw new Error(`${String(dist)} holds no build; run npm run build.`);
  const measures = typed ? ['typed'] : only ? [only] : ['calls', 'references'];
  return {
    ...values,
    measures,
    misses: Number(misses),
    suite: resolve(suite),
    dist: resolve(dist),
    corpora: corporaOf(suite, positionals),
  };
}

function publish(suite, result) {
  const corpora = corporaOf(suite, []);
  record(suite, corpora, result);
  if (suite === DEFAULT_SUITE)
    rewriteTables(join(root, 'docs', 'accuracy.md'), tablesOf(corpora, recordedFigures(suite)));
}

async function main({ corpora, measures, misses, suite, dist, ...flags }) {
  const results = [];
  console.log(HEADING);
  for (const corpus of corpora) {
    for await (const result of measure(corpus, measures, dist)) {
      console.log(reportOf(result, misses));
      results.push(result);
      // At once, so that a long run that fails later keeps what it has measured.
      if (flags.record) publish(suite, result);
    }
  }
  if (results.length === 0) throw new Error('None of these corpora has a truth for references.');
  const shortfalls = flags.check ? results.flatMap((result) => shortfallsOf(result, recordedFigures(suite))) : [];
  for (const shortfall of shortfalls) console.error(shortfall);
  return shortfalls.length > 0 ? 1 : 0;
}

try {
  process.exitCode = await main(readArguments());
} catch (error) {
  console.error(error.message);
  process.exitCode = 2;
}
