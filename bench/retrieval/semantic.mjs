// Scores lexical, vector and fused ranking side by side, on the commits' tasks and on questions in other words.
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { run, withServer } from '../performance/processes.mjs';
import { printTable, recordTable } from '../performance/report.mjs';
import { sextant } from '../performance/tools.mjs';
import { meanOf, summarize } from './metrics.mjs';
import { embedded, environmentWith } from './models.mjs';

const MUST_LEAD = 10;

export function questionsIn(file) {
  const lines = readFileSync(new URL(file, import.meta.url), 'utf8')
    .trim()
    .split('\n');
  return lines.map((line) => JSON.parse(line));
}

const search = (mode) => (text) => ['search_codebase', { query: text, mode }];
const minimalContext = (text) => ['minimal_context', { task: text, max_tokens: 1500 }];

/** For each ranker, its rows for the set's tasks and for its questions. */
function askAll(workspace, { name, root, tasks }, rankers) {
  const questions = questionsIn('questions.jsonl').filter(({ set }) => set === name);
  const askEach = async ({ call }) => {
    const itemsFor = async ([tool, values]) => {
      const { structuredContent: data, content } = await call(tool, values);
      const isOtherRanking = values.mode !== undefined && data?.ranked_by !== values.mode;
      if (!data || isOtherRanking || data.states.some((state) => /indexing|unavailable/.test(state)))
        throw new Error(`${tool} did not rank as it was asked to: ${content[0].text.slice(-300)}`);
      return data.items;
    };
    const results = [];
    for (const callFor of Object.values(rankers)) {
      const own = { tasks: [], questions: [] };
      for (const { text, files } of tasks)
        own.tasks.push({ gold: files, ranked: (await itemsFor(callFor(text))).map(({ file }) => file) });
      for (const { question, file, lines } of questions) {
        const items = await itemsFor(callFor(question));
        const isAnswer = (item) => item.file === file && item.start_line <= lines[1] && item.end_line >= lines[0];
        own.questions.push({
          gold: [file],
          ranked: items.map((item) => item.file),
          hasFunction: items.slice(0, 5).some(isAnswer),
        });
      }
      results.push(own);
    }
    return results;
  };
  return withServer(workspace, askEach, ['mcp', '--toolsets', 'semantic', '--output', 'json', '--root', root]);
}

async function figuresOf(sets, rankers, workspaceFor) {
  const bySet = [];
  for (const set of sets) bySet.push(await askAll(await workspaceFor(set), set, rankers));
  return Object.keys(rankers).map((ranker, at) => {
    const questions = bySet.flatMap((results) => results[at].questions);
    return {
      ranker,
      tasks: meanOf(bySet.map((results) => summarize(results[at].tasks))),
      questions: summarize(questions),
      functions: (100 * questions.filter(({ hasFunction }) => hasFunction).length) / questions.length,
    };
  });
}

/** Gives whether the first model's fused ranking has met its targets. */
export async function scoreSemanticSearch(sets, { models, dist, scratch, record }) {
  const plain = await environmentWith(undefined, dist, scratch);
  const rows = await figuresOf(
    sets,
    { lexical: search('lexical'), '`minimal_context`': minimalContext },
    async ({ root }) => {
      const workspace = { tool: sextant(dist), root, env: plain };
      await run(workspace, ['index', '--root', root]);
      return workspace;
    },
  );
  for (const model of models) {
    const env = await environmentWith(model, dist, scratch);
    const rankers = { vector: search('vector'), fused: search('fused'), '`minimal_context`': minimalContext };
    const own = await figuresOf(sets, rankers, async ({ root }) => (await embedded(root, env, dist)).workspace);
    rows.push(...own.map((row) => ({ ...row, ranker: `${row.ranker}, ${basename(model)}` })));
  }
  const table = [
    ['Ranker', 'Questions: hit@5', 'MRR', 'function@5', 'Commits: hit@5', 'acc@5', 'MRR'],
    ...rows.map(({ ranker, questions, functions, tasks }) => [
      ranker,
      questions.hit5.toFixed(1),
      questions.mrr.toFixed(3),
      functions.toFixed(1),
      tasks.hit5.toFixed(1),
      tasks.acc5.toFixed(1),
      tasks.mrr.toFixed(3),
    ]),
  ];
  printTable(table);
  if (record) recordTable('ranking', table, undefined, 'semantic-search.md');
  const [lexical, fused] = ['lexical', 'fused'].map((name) => rows.find(({ ranker }) => ranker.startsWith(name)));
  const isNoWorse = ['hit5', 'acc5', 'mrr'].every((key) => fused.tasks[key] >= lexical.tasks[key]);
  return fused.questions.hit5 - lexical.questions.hit5 >= MUST_LEAD && isNoWorse;
}
