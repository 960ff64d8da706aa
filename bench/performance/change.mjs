// What a warm server takes to review a change of many files, against the time of a cold index.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { corporaOf, DEFAULT_SUITE } from '../accuracy/corpora.mjs';
import { runBenchmark, wholeNumber } from './command-line.mjs';
import { writeCopies } from './copies.mjs';
import { coldIndex } from './measures.mjs';
import { withServer } from './processes.mjs';
import { asRatio, asTime, printTable, recordTable } from './report.mjs';
import { median, seededOrder } from './statistics.mjs';
import { sextant } from './tools.mjs';
import { createWorkspace } from './workspace.mjs';

const MAX_SHARE = 0.1;
const BUDGET_BYTES = 4000 * 4;
const FUNCTION_START = /^func .*\{\n/gm;

const options = { files: { type: 'string', default: '50' }, rounds: { type: 'string', default: '5' } };

/** Puts a statement into the middle function of a file, so that the changed code has real callers and tests. */
function edit(root, file) {
  const text = readFileSync(join(root, file), 'utf8');
  const starts = [...text.matchAll(FUNCTION_START)];
  const { index, 0: line } = starts[starts.length >> 1];
  writeFileSync(join(root, file), `${text.slice(0, index + line.length)}\t_ = 0\n${text.slice(index + line.length)}`);
}

async function timeReview(call, count) {
  const began = performance.now();
  const { content } = await call('get_pr_context', {});
  const elapsed = performance.now() - began;
  const [{ text }] = content;
  if (!text.includes(`: ${count} files; symbols: ${count} changed`) || Buffer.byteLength(text) > BUDGET_BYTES)
    throw new Error(`The review is not that of ${count} changed functions within its budget: ${text.slice(0, 200)}`);
  return elapsed;
}

/** Each round edits other files, so that nothing of an earlier review can serve it. */
function timeRounds(workspace, count, rounds) {
  const { root, env, planted } = workspace;
  const hasFunction = (file) => readFileSync(join(root, file), 'utf8').match(FUNCTION_START) !== null;
  const files = seededOrder(
    workspace.files.filter((file) => !/_test\.go$|\/testdata\//.test(file) && hasFunction(file)),
  );
  if (files.length < count * rounds) throw new Error(`The corpus has only ${files.length} files to edit.`);
  return withServer(workspace, async ({ call, callersOf }) => {
    const [first, again] = [[], []];
    await callersOf(planted.symbol);
    for (let round = 0; round < rounds; round++) {
      for (const file of files.slice(round * count, (round + 1) * count)) edit(root, file);
      // Any question indexes the edits.
      await callersOf(planted.symbol);
      first.push(await timeReview(call, count));
      again.push(await timeReview(call, count));
      execFileSync('git', ['checkout', '-q', '.'], { cwd: root, env });
    }
    return { first, again };
  });
}

await runBenchmark({ options, fixed: Object.keys(options) }, async (flags) => {
  const [count, rounds] = [wholeNumber(flags, 'files', 2), wholeNumber(flags, 'rounds')];
  const [corpus] = corporaOf(DEFAULT_SUITE, ['go-std']);
  const workspace = await createWorkspace(flags.scratch, sextant(flags.dist), corpus.language, (root) =>
    writeCopies(corpus, 1, root),
  );
  const { wallMs } = await coldIndex(workspace);
  const { first, again } = await timeRounds(workspace, count, rounds);
  const rows = [
    ["the server's first review", first[0]],
    ['first review of a change, median', median(first)],
    ['the same change again, median', median(again)],
  ].map(([title, ms]) => [
    title,
    asTime(ms),
    asRatio(ms / wallMs),
    `${MAX_SHARE}x`,
    ms / wallMs < MAX_SHARE ? 'must' : 'missed',
  ]);
  const table = [['Measure', 'Time', 'Ratio', 'Must', 'Reached'], ['cold index', asTime(wallMs), '', '', ''], ...rows];
  printTable(table);
  if (flags.record) recordTable('change', table, undefined, 'changes.md');
  return !rows.some((row) => row.includes('missed'));
});
