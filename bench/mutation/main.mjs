// Breaks functions one at a time, and scores the tests that `verify_plan` selects against the full suite.
import { runBenchmark, wholeNumber } from '../performance/command-line.mjs';
import { withServer } from '../performance/processes.mjs';
import { printTable, recordTable } from '../performance/report.mjs';
import { median } from '../performance/statistics.mjs';
import { sextant } from '../performance/tools.mjs';
import { openProject, PROJECTS } from './projects.mjs';
import { casesOf, draw, labelOf, runTrial } from './trials.mjs';

const MUST = { caught: 0.95, share: 0.25 };
const FAILURES_SHOWN = 3;
const HEADINGS = [
  'Project',
  'Functions',
  'Test cases',
  'Breaks',
  'Fail the suite',
  'Fail the plan too',
  'Median plan',
  'Mean plan',
  'Median plan, all breaks',
];

const options = {
  projects: { type: 'string', default: Object.keys(PROJECTS).join() },
  seed: { type: 'string', default: '2' },
  breaks: { type: 'string', default: '40' },
  verbose: { type: 'boolean' },
};

const percent = (share) => (Number.isFinite(share) ? `${(share * 100).toFixed(1)}%` : '-');
const sum = (values) => values.reduce((total, value) => total + value, 0);

function printTrial(name, { broken, commands, share, faulty, caught, failsSuite, failed }, verbose) {
  const verdict = caught ? 'caught' : failsSuite ? 'MISSED' : 'untested';
  console.error(`${name} ${verdict} ${percent(share)} ${labelOf(broken)}`);
  const details = [
    ...(failed ?? []).slice(0, FAILURES_SHOWN).map((id) => `fails: ${id}`),
    ...faulty.map((text) => `fails on unbroken code: ${text}`),
    ...(verbose ? commands : []),
  ];
  for (const detail of details) console.error(`  ${detail}`);
}

async function measure(project, { dist, scratch, seed, breaks, verbose }) {
  const { name, root, language } = project;
  const cases = (await casesOf(project)).size;
  const functions = language.functions(project);
  const tool = sextant(dist);
  const env = { PATH: process.env.PATH, HOME: scratch, ...tool.env({ home: scratch }) };
  const trials = [];
  const tryAll = async ({ call }) => {
    for (const broken of draw(functions, seed, breaks)) {
      const trial = await runTrial(project, broken, call);
      trials.push({ ...trial, share: trial.cases / cases });
      printTrial(name, trials.at(-1), verbose);
    }
  };
  await withServer({ tool, root, env }, tryAll, ['mcp', '--output', 'json']);
  return { name, functions: functions.length, cases, trials };
}

/** An untested function's plan is often empty, so the shares that count are those of the breaks that fail the suite. */
function figuresOf({ trials }) {
  const failing = trials.filter(({ failsSuite }) => failsSuite);
  const shares = failing.map(({ share }) => share);
  return {
    failing: failing.length,
    caught: failing.filter(({ caught }) => caught).length,
    share: median(shares),
    meanShare: sum(shares) / shares.length,
    shareOfAll: median(trials.map(({ share }) => share)),
  };
}

function rowOf(result) {
  const { failing, caught, share, meanShare, shareOfAll } = figuresOf(result);
  return [
    result.name,
    ...[result.functions, result.cases, result.trials.length, failing].map((count) => count.toLocaleString('en-US')),
    `${caught} (${percent(caught / failing)})`,
    ...[share, meanShare, shareOfAll].map(percent),
  ];
}

await runBenchmark({ options, fixed: ['projects', 'seed', 'breaks'] }, async (values) => {
  const settings = { ...values, seed: wholeNumber(values, 'seed'), breaks: wholeNumber(values, 'breaks') };
  const projects = [...new Set(values.projects.split(','))].map((name) => openProject(name, values.scratch));
  const results = await Promise.all(projects.map((project) => measure(project, settings)));
  const all = {
    name: 'all',
    functions: sum(results.map(({ functions }) => functions)),
    cases: sum(results.map(({ cases }) => cases)),
    trials: results.flatMap(({ trials }) => trials),
  };
  const table = [HEADINGS, ...[...results, all].map(rowOf)];
  printTable(table);
  if (values.record) recordTable('mutation', table, undefined, 'test-selection.md');
  const faulty = sum(all.trials.map((trial) => trial.faulty.length));
  console.log(`\nCommands that fail on unbroken code: ${faulty}`);
  const { failing, caught, share, shareOfAll } = figuresOf(all);
  return faulty === 0 && caught / failing >= MUST.caught && Math.max(share, shareOfAll) <= MUST.share;
});
