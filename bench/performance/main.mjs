// Sextant and its peers, measured in one run.
import { cpSync } from 'node:fs';
import { corporaOf, DEFAULT_SUITE, folderOf } from '../accuracy/corpora.mjs';
import { runBenchmark, wholeNumber } from './command-line.mjs';
import { coldIndex, editToAnswer, rightlyAnswered, startToAnswer, warmQuery, warmTask } from './measures.mjs';
import { questionsFromTruth } from './questions.mjs';
import { asTime, printTable, recordTable } from './report.mjs';
import { median, percentile } from './statistics.mjs';
import { comparison, MEASURES, RECORDED_LABELS } from './targets.mjs';
import { peers, sextant } from './tools.mjs';
import { createWorkspace } from './workspace.mjs';

const QUESTIONS = 50;

const options = {
  corpora: { type: 'string' },
  measures: { type: 'string', default: Object.keys(MEASURES).join() },
  'only-sextant': { type: 'boolean' },
  'lean-peers': { type: 'boolean' },
  edits: { type: 'string', default: '20' },
  runs: { type: 'string', default: '1' },
};

/** Each measure runs on its own corpora, unless some are named. */
function planOf(flags) {
  const measures = flags.measures.split(',');
  const unknown = measures.find((name) => !Object.hasOwn(MEASURES, name));
  if (unknown !== undefined)
    throw new Error(`No measure is named "${unknown}"; there are ${Object.keys(MEASURES).join(', ')}.`);
  const named = flags.corpora?.split(',');
  return corporaOf(DEFAULT_SUITE, named ?? measures.flatMap((name) => MEASURES[name].corpora)).map((corpus) => ({
    corpus,
    measures: measures.filter((name) => named || MEASURES[name].corpora.includes(corpus.name)),
  }));
}

/** A wrong answer may be a cheap one, so only questions that every tool gets right are timed. */
async function commonQuestions(corpus, workspaces) {
  const all = questionsFromTruth(corpus, QUESTIONS);
  let common = all;
  for (const workspace of workspaces) {
    const right = await rightlyAnswered(workspace, all);
    console.error(`  ${workspace.tool.name}: ${right.length} of ${all.length} questions answered right`);
    common = common.filter((question) => right.includes(question));
  }
  if (common.length === 0) throw new Error(`No question about ${corpus.name} was answered right by every tool.`);
  return common;
}

async function bestEdits(workspace, count) {
  const { name, freshness } = workspace.tool;
  const figures = [];
  for (const way of freshness) {
    try {
      const times = await editToAnswer(workspace, way, count);
      figures.push({ editMs: median(times), slowEditMs: percentile(times, 0.95) });
      console.error(`  ${name}: edit to answer by ${way.name}, ${asTime(median(times))}`);
    } catch (error) {
      console.error(`  ${name}: no figure for edits by ${way.name}. ${error.message}`);
    }
  }
  if (figures.length === 0) throw new Error(`${name} has no way to answer right after every edit.`);
  const least = (key) => Math.min(...figures.map((figure) => figure[key]));
  return { editMs: least('editMs'), slowEditMs: least('slowEditMs') };
}

async function measureCorpus({ corpus, measures }, tools, { scratch, edits, runs }) {
  console.error(corpus.name);
  const folder = folderOf(corpus);
  const copy = (root) => cpSync(folder, root, { recursive: true });
  const workspaces = [];
  for (const tool of tools) workspaces.push(await createWorkspace(scratch, tool, corpus.language, copy));
  const figures = tools.map(() => ({}));
  const addForEach = async (measure) => {
    for (const [index, workspace] of workspaces.entries()) Object.assign(figures[index], await measure(workspace));
  };

  await addForEach(async (workspace) => {
    const cold = await coldIndex(workspace, runs);
    console.error(`  ${workspace.tool.name}: indexed in ${asTime(cold.wallMs)}`);
    return cold;
  });
  const asks = measures.includes('start') || measures.includes('query');
  const questions = asks ? await commonQuestions(corpus, workspaces) : [];
  if (measures.includes('start')) await addForEach((each) => startToAnswer(each, questions));
  if (measures.includes('query')) await addForEach(async (each) => ({ queryMs: await warmQuery(each, questions) }));
  if (measures.includes('task') && corpus.name === 'django')
    await addForEach(async (each) => ({ taskMs: await warmTask(each) }));
  if (measures.includes('edit')) await addForEach((each) => bestEdits(each, edits));
  for (const workspace of workspaces) workspace.remove();
  return { corpus: corpus.name, measures, figures };
}

await runBenchmark({ options, fixed: ['only-sextant', 'lean-peers', 'edits'] }, async (flags) => {
  const settings = { scratch: flags.scratch, edits: wholeNumber(flags, 'edits'), runs: wholeNumber(flags, 'runs') };
  const plan = planOf(flags);
  const tools = [sextant(flags.dist), ...(flags['only-sextant'] ? [] : peers({ isLean: flags['lean-peers'] }))];
  const results = [];
  try {
    for (const step of plan) results.push(await measureCorpus(step, tools, settings));
  } finally {
    // A failure on a late corpus does not cost the minutes spent on the earlier ones.
    if (results.length > 0) printTable(comparison(tools, results));
  }
  const table = comparison(tools, results);
  if (flags.record) recordTable('comparison', table, RECORDED_LABELS);
  return !table.some((row) => row.includes('missed'));
});
