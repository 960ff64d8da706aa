// What a file and an edit cost in a repository of many copies of a corpus, against their cost in one copy.
import { corporaOf, DEFAULT_SUITE } from '../accuracy/corpora.mjs';
import { runBenchmark, wholeNumber } from './command-line.mjs';
import { folderOfCopy, writeCopies } from './copies.mjs';
import { coldIndex, editToAnswer } from './measures.mjs';
import { run } from './processes.mjs';
import { asRatio, asSize, asTime, printTable, recordTable } from './report.mjs';
import { median, percentile } from './statistics.mjs';
import { sextant } from './tools.mjs';
import { createWorkspace } from './workspace.mjs';

const MAX_GROWTH = 1.3;
// Copies that did not link as the single one does would be a different job. The planted probe is in only one.
const MAX_EDGE_DEVIATION = 0.01;

const options = {
  corpus: { type: 'string', default: 'go-std' },
  copies: { type: 'string', default: '10' },
  edits: { type: 'string', default: '50' },
};

const asCount = (count) => count.toLocaleString('en-US');

const ROWS = [
  { title: 'files', of: ({ files }) => files, format: asCount },
  { title: 'edges', of: ({ edges }) => edges, format: asCount },
  { title: 'cold index', of: ({ wallMs }) => wallMs, format: asTime },
  { title: 'peak memory', of: ({ peakBytes }) => peakBytes, format: asSize },
  { title: 'time a file', of: ({ wallMs, files }) => wallMs / files, format: asTime, must: MAX_GROWTH },
  { title: 'memory a file', of: ({ peakBytes, files }) => peakBytes / files, format: asSize, must: MAX_GROWTH },
  { title: 'disk a file', of: ({ diskBytes, files }) => diskBytes / files, format: asSize },
  { title: 'edit to fresh answer, median', of: ({ times }) => median(times), format: asTime, must: MAX_GROWTH },
  { title: 'edit to fresh answer, p95', of: ({ times }) => percentile(times, 0.95), format: asTime },
];

async function measure({ scratch, dist }, corpus, copies, edits) {
  console.error(`${corpus.name} x ${copies}`);
  const tool = sextant(dist);
  const workspace = await createWorkspace(scratch, tool, corpus.language, (root) => writeCopies(corpus, copies, root));
  const cold = await coldIndex(workspace);
  console.error(`  indexed in ${asTime(cold.wallMs)}, with ${asSize(cold.peakBytes)}`);
  const { files, edges } = JSON.parse((await run(workspace, ['status', '--json'])).stdout);
  // The same files are edited at both sizes.
  const editable = workspace.files.filter((file) => file.startsWith(`${folderOfCopy(0)}/`));
  const times = await editToAnswer(workspace, tool.freshness[0], edits, editable);
  workspace.remove();
  return { ...cold, files, edges, times };
}

await runBenchmark({ options, fixed: Object.keys(options) }, async (flags) => {
  const [copies, edits] = [wholeNumber(flags, 'copies', 2), wholeNumber(flags, 'edits')];
  const [corpus] = corporaOf(DEFAULT_SUITE, [flags.corpus]);
  const one = await measure(flags, corpus, 1, edits);
  const many = await measure(flags, corpus, copies, edits);
  const rows = ROWS.map(({ title, of, format, must }) => {
    const ratio = of(many) / of(one);
    const verdict = must ? [`${must}x`, ratio <= must ? 'must' : 'missed'] : ['', ''];
    return [title, format(of(one)), format(of(many)), asRatio(ratio), ...verdict];
  });
  const table = [['Measure', corpus.name, `${copies} copies`, 'Ratio', 'Must', 'Reached'], ...rows];
  printTable(table);
  if (many.files !== one.files * copies || Math.abs(many.edges / one.edges / copies - 1) > MAX_EDGE_DEVIATION)
    throw new Error(`${copies} copies should have ${copies} times the files and edges of one.`);
  if (flags.record) recordTable('scale', table);
  return !rows.some((row) => row.includes('missed'));
});
