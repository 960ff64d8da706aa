// Scores `minimal_context` beside BM25, on tasks made from the commits that follow a pinned one, and then search by meaning.
import { renameSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { runBenchmark } from '../performance/command-line.mjs';
import { run, withServer } from '../performance/processes.mjs';
import { printTable, recordTable } from '../performance/report.mjs';
import { sextant } from '../performance/tools.mjs';
import { bm25 } from './baseline.mjs';
import { fitWeights } from './fit.mjs';
import { cellsOf, meanOf, METRIC_HEADINGS, summarize } from './metrics.mjs';
import { KEPT_FOLDER, RECOMMENDED_MODEL } from './models.mjs';
import { openRankers } from './rankers.mjs';
import { scoreSemanticSearch } from './semantic.mjs';
import { DEFAULT_CLONES, openSet, SETS } from './sets.mjs';
import { scoreSymbols } from './symbols.mjs';

const MAX_TOKENS = 1500;
const MUST = { acc5: 8, mrr: 0.09 };

const options = {
  clones: { type: 'string', default: DEFAULT_CLONES },
  fit: { type: 'boolean' },
  only: { type: 'string' },
  model: { type: 'string', multiple: true, default: [RECOMMENDED_MODEL] },
};

async function scoreSextant({ root, tasks }, dist, home) {
  const tool = sextant(dist);
  const workspace = { tool, root, env: { PATH: process.env.PATH, HOME: home, ...tool.env({ home }) } };
  await run(workspace, [...tool.index, '--root', root]);
  const askAll = async ({ call }) => {
    const rows = [];
    for (const { id, text, files } of tasks) {
      const { structuredContent: data, content } = await call('minimal_context', {
        task: text,
        max_tokens: MAX_TOKENS,
      });
      if (!data) throw new Error(`Task ${id} failed: ${content[0].text}`);
      if (Buffer.byteLength(JSON.stringify(data)) > MAX_TOKENS * 4) throw new Error(`Task ${id} is over its budget.`);
      rows.push({ gold: files, ranked: data.items.map(({ file }) => file) });
    }
    return summarize(rows);
  };
  return withServer(workspace, askAll, ['mcp', '--output', 'json', '--root', root]);
}

async function scoreTaskContext({ clones, scratch, dist, fit, record }) {
  const sets = Object.keys(SETS).map((name) => openSet(name, resolve(clones), scratch));
  const rankers = new Map([
    ['BM25', []],
    ['Sextant', []],
    ['without history', []],
  ]);
  for (const set of sets) {
    const rank = bm25(set.root);
    rankers.get('BM25').push(summarize(set.tasks.map(({ text, files }) => ({ gold: files, ranked: rank(text) }))));
    rankers.get('Sextant').push(await scoreSextant(set, dist, scratch));
  }
  if (fit || record) {
    const inner = await openRankers(sets, dist, join(scratch, 'fit'));
    const { weights, heldOut } = fitWeights(inner.ranking, inner.rankers);
    rankers.set('fitted on the other two', heldOut);
    const symbols = scoreSymbols(inner.ranking, inner.rankers);
    console.log('Fitted on all three sets:', weights, symbols.weights);
    for (const [name, table] of Object.entries(symbols.tables)) {
      printTable(table);
      if (record) recordTable(name, table, undefined, 'task-context.md');
    }
  }
  for (const set of sets) {
    renameSync(join(set.root, '.git'), `${set.root}.git`);
    rankers.get('without history').push(await scoreSextant(set, dist, scratch));
  }

  const table = [['Set and ranker', ...METRIC_HEADINGS]];
  for (const [at, { name }] of sets.entries())
    for (const [ranker, figures] of rankers) table.push([`${name}, ${ranker}`, ...cellsOf(figures[at])]);
  for (const [ranker, figures] of rankers) table.push([`mean, ${ranker}`, ...cellsOf(meanOf(figures))]);
  printTable(table);
  if (record) recordTable('retrieval', table, undefined, 'task-context.md');
  const [baseline, own] = [rankers.get('BM25'), rankers.get('Sextant')];
  return Object.entries(MUST).every(
    ([key, lead]) =>
      meanOf(own)[key] - meanOf(baseline)[key] >= lead && own.every((each, at) => each[key] >= baseline[at][key]),
  );
}

await runBenchmark({ options, fixed: [] }, async ({ only, model: models, ...flags }) => {
  if (![undefined, 'tasks', 'semantic'].includes(only))
    throw new Error(`--only takes tasks or semantic, not "${only}".`);
  const tasksHold = only === 'semantic' || (await scoreTaskContext(flags));
  if (only === 'tasks') return tasksHold;
  const sets = Object.keys(SETS).map((name) => openSet(name, resolve(flags.clones), KEPT_FOLDER));
  return (await scoreSemanticSearch(sets, { ...flags, models })) && tasksHold;
});
