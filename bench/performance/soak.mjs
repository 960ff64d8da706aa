// Many edits against one server. The repository keeps its size, so whatever grows is held by Sextant.
import { cpSync, readFileSync, rmSync } from 'node:fs';
import { dirname, extname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { corporaOf, DEFAULT_SUITE, folderOf } from '../accuracy/corpora.mjs';
import { runBenchmark, wholeNumber } from './command-line.mjs';
import { coldIndex } from './measures.mjs';
import { saveProbe } from './probes.mjs';
import { withServer } from './processes.mjs';
import { checkAnswer } from './questions.mjs';
import { asRatio, asSize, asTime, printTable, recordTable } from './report.mjs';
import { median, seededOrder } from './statistics.mjs';
import { sextant } from './tools.mjs';
import { residentMemory, sizeOnDisk } from './usage.mjs';
import { createWorkspace } from './workspace.mjs';

const STAGES = 10;
// The first stages fill caches and grow the heap to its working size.
const EARLY_STAGE = 2;
const MAX_GROWTH = 1.1;
const EDITED_FILES = 200;
const MOVE_EVERY = 10;
const SAMPLE_EVERY = 10;
// The server saves once edits pause.
const PAUSE_MS = 2500;

const options = { corpus: { type: 'string', default: 'django' }, edits: { type: 'string', default: '10000' } };

/** Each edit puts a new probe in place of a file's last. Some move a copy of a file to a path never used before. */
function* editsOf(workspace) {
  const { root } = workspace;
  const files = seededOrder(workspace.files).slice(0, EDITED_FILES);
  const texts = files.map((file) => readFileSync(join(root, file), 'utf8'));
  let moved;
  for (let number = 1; ; number++) {
    const index = number % files.length;
    if (number % MOVE_EVERY !== 0) {
      yield saveProbe(workspace, files[index], texts[index]);
      continue;
    }
    if (moved) rmSync(join(root, moved));
    moved = join(dirname(files[0]), `moved${number}${extname(files[0])}`);
    yield saveProbe(workspace, moved, texts[0]);
  }
}

async function runStage(workspace, server, edits, count) {
  const [times, samples] = [[], []];
  while (times.length < count) {
    const question = edits.next().value;
    const saved = performance.now();
    const answer = await server.callersOf(question.symbol);
    times.push(performance.now() - saved);
    checkAnswer(workspace, question, answer);
    if (times.length % SAMPLE_EVERY === 1) samples.push(residentMemory(server.pid));
  }
  await sleep(PAUSE_MS);
  return { memory: median(samples), editMs: median(times), disk: sizeOnDisk(workspace.indexFolder) };
}

await runBenchmark({ options, fixed: Object.keys(options) }, async (flags) => {
  const perStage = Math.ceil(wholeNumber(flags, 'edits', STAGES) / STAGES);
  const [corpus] = corporaOf(DEFAULT_SUITE, [flags.corpus]);
  const copy = (root) => cpSync(folderOf(corpus), root, { recursive: true });
  const workspace = await createWorkspace(flags.scratch, sextant(flags.dist), corpus.language, copy);
  const { diskBytes } = await coldIndex(workspace);

  const stages = [];
  await withServer(workspace, async (server) => {
    const edits = editsOf(workspace);
    while (stages.length < STAGES) {
      const stage = await runStage(workspace, server, edits, perStage);
      stages.push(stage);
      const cells = [`memory ${asSize(stage.memory)}`, `edit ${asTime(stage.editMs)}`, `cache ${asSize(stage.disk)}`];
      console.log(`${stages.length * perStage} edits: ${cells.join(', ')}`);
    }
  });

  const [early, late] = [stages[EARLY_STAGE], stages.at(-1)];
  const isFlat = late.memory <= early.memory * MAX_GROWTH;
  const cells = (before, after, format) => [format(before), format(after), asRatio(after / before)];
  const table = [
    ['Measure', 'Early', 'Late', 'Ratio', 'Must', 'Reached'],
    ['memory', ...cells(early.memory, late.memory, asSize), `${MAX_GROWTH}x`, isFlat ? 'must' : 'missed'],
    ['edit to fresh answer, median', ...cells(early.editMs, late.editMs, asTime), '', ''],
    [
      'cache, before the first edit and after exit',
      ...cells(diskBytes, sizeOnDisk(workspace.indexFolder), asSize),
      '',
      '',
    ],
  ];
  printTable(table);
  if (flags.record) recordTable('soak', table);
  return isFlat;
});
