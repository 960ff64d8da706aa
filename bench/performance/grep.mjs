// What a warm server takes to answer `grep`, against plain ripgrep on the same files.
import { spawnSync } from 'node:child_process';
import { rgPath } from '@vscode/ripgrep';
import { corporaOf, DEFAULT_SUITE } from '../accuracy/corpora.mjs';
import { runBenchmark, wholeNumber } from './command-line.mjs';
import { writeCopies } from './copies.mjs';
import { coldIndex } from './measures.mjs';
import { withServer } from './processes.mjs';
import { asRatio, asTime, printTable, recordTable } from './report.mjs';
import { median } from './statistics.mjs';
import { sextant } from './tools.mjs';
import { createWorkspace } from './workspace.mjs';

const MAX_RATIO = 1.5;
const WARM_UP_ROUNDS = 3;
const PATTERNS = [
  ['rare', 'ErrShortWrite'],
  ['common', 'err != nil'],
  ['regex', String.raw`func \(\w+ \*\w+\) Close\(`],
];

const options = { rounds: { type: 'string', default: '21' } };

function timeRipgrep({ root, env }, pattern) {
  const began = performance.now();
  const { status, stdout } = spawnSync(rgPath, ['-n', pattern, '.'], { cwd: root, env, maxBuffer: Infinity });
  const ms = performance.now() - began;
  if (status !== 0) throw new Error(`ripgrep ended with ${status} for ${pattern}.`);
  return { ms, matches: stdout.toString().split('\n').length - 1 };
}

async function timeGrep(call, pattern, matches) {
  const began = performance.now();
  const { content } = await call('grep', { pattern });
  const ms = performance.now() - began;
  const [{ text }] = content;
  const isWhole = text.startsWith(`${matches} matches in `) && !/^(?:note|indexing|partial|unavailable): /m.test(text);
  if (!isWhole || !/^ {2}\d+ \S+: /m.test(text))
    throw new Error(`The answer does not give ripgrep's ${matches} matches with symbols: ${text.slice(0, 200)}`);
  return ms;
}

async function timePattern(workspace, call, pattern, rounds) {
  const runs = [];
  for (let round = -WARM_UP_ROUNDS; round < rounds; round++) {
    const { ms: plain, matches } = timeRipgrep(workspace, pattern);
    const own = await timeGrep(call, pattern, matches);
    if (round >= 0) runs.push({ plain, own, matches });
  }
  const medianOf = (key) => median(runs.map((run) => run[key]));
  return { plain: medianOf('plain'), own: medianOf('own'), matches: medianOf('matches') };
}

await runBenchmark({ options, fixed: Object.keys(options) }, async (flags) => {
  const rounds = wholeNumber(flags, 'rounds');
  const [corpus] = corporaOf(DEFAULT_SUITE, ['go-std']);
  const workspace = await createWorkspace(flags.scratch, sextant(flags.dist), corpus.language, (root) =>
    writeCopies(corpus, 1, root),
  );
  await coldIndex(workspace);
  const rows = [];
  const measure = async ({ call, callersOf }) => {
    await callersOf(workspace.planted.symbol);
    for (const [kind, pattern] of PATTERNS) {
      const { plain, own, matches } = await timePattern(workspace, call, pattern, rounds);
      const verdict = [asRatio(own / plain), `${MAX_RATIO}x`, own / plain <= MAX_RATIO ? 'must' : 'missed'];
      rows.push([`${kind}: \`${pattern}\``, matches.toLocaleString('en-US'), asTime(plain), asTime(own), ...verdict]);
    }
  };
  await withServer(workspace, measure, ['mcp', '--toolsets', 'text']);
  const table = [['Pattern', 'Matches', 'ripgrep', 'grep', 'Ratio', 'Must', 'Reached'], ...rows];
  printTable(table);
  if (flags.record) recordTable('grep', table, undefined, 'text-search.md');
  return !rows.some((row) => row.includes('missed'));
});
