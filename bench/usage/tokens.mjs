// The tokens that ten questions cost with Sextant, and with ripgrep and reading. It counts bytes and times nothing.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { rgPath } from '@vscode/ripgrep';
import { runBenchmark } from '../performance/command-line.mjs';
import { printTable, recordTable } from '../performance/report.mjs';
import { COMMITS, QUESTIONS } from './questions.mjs';

// History bears on ranking and risk, so every run gets the same amount of it.
const HISTORY_DEPTH = 100;

const tokensOf = (text) => Math.ceil(Buffer.byteLength(text) / 4);
const asCount = (count) => count.toLocaleString('en-US');

/** Without a closed stdin, ripgrep would search that and not the folder. */
function outputOf(command, args, { cwd, env }) {
  return execFileSync(command, args, { cwd, env, encoding: 'utf8', stdio: ['ignore', 'pipe', 'pipe'] });
}

/** A checkout of the pinned commit, which leaves the given clone as it is. */
function checkOut(clones, name, scratch, env) {
  const [source, cwd] = [resolve(clones, name), join(scratch, name)];
  if (!existsSync(source)) throw new Error(`${source} is missing; docs/tokens.md says what to clone.`);
  outputOf('git', ['init', '--quiet', cwd], { env });
  outputOf('git', ['fetch', '--quiet', `--depth=${HISTORY_DEPTH}`, source, COMMITS[name]], { cwd, env });
  outputOf('git', ['checkout', '--quiet', '--detach', COMMITS[name]], { cwd, env });
  return { cwd, env };
}

function search(args, place) {
  if (args[0] === 'git') return outputOf('git', args.slice(1), place);
  return outputOf(rgPath, ['-n', '--heading', '--sort', 'path', ...args], place);
}

function readRange([path, first, last], { cwd }) {
  const lines = readFileSync(join(cwd, path), 'utf8').split('\n');
  return lines
    .slice(first - 1, last)
    .map((line, at) => `${first + at}\t${line}\n`)
    .join('');
}

function measure(question, place, cli) {
  const answered = question.sextant.map((args) => outputOf(process.execPath, [cli, ...args], place)).join('');
  const found = question.grep.map((args) => search(args, place)).join('');
  const read = found + question.read.map((range) => readRange(range, place)).join('');
  for (const [side, text] of Object.entries({ Sextant: answered, 'grep and reading': read })) {
    const missing = question.holds.find((each) => !text.includes(each));
    if (missing) throw new Error(`${question.label}: the output of ${side} lacks "${missing}".`);
  }
  return {
    tokens: [answered, found, read].map(tokensOf),
    calls: [question.sextant.length, question.grep.length + question.read.length],
  };
}

function rowOf(label, clone, { tokens, calls }) {
  return [label, clone, ...tokens.map(asCount), (tokens[0] / tokens[2]).toFixed(2), calls.join(' / ')];
}

await runBenchmark({ options: { clones: { type: 'string' } }, fixed: [] }, ({ clones, scratch, dist, record }) => {
  if (!clones) throw new Error(`--clones takes the folder that holds ${Object.keys(COMMITS).join(', ')}.`);
  const env = { PATH: process.env.PATH, HOME: join(scratch, 'home') };
  mkdirSync(env.HOME);
  const cli = join(dist, 'cli.js');
  const places = new Map(Object.keys(COMMITS).map((name) => [name, checkOut(clones, name, scratch, env)]));
  for (const place of places.values()) outputOf(process.execPath, [cli, 'index'], place);

  const results = QUESTIONS.map((question) => measure(question, places.get(question.clone), cli));
  const sumOf = (key) => results[0][key].map((_, at) => results.reduce((sum, result) => sum + result[key][at], 0));
  const table = [
    ['Question', 'Repository', 'Sextant', 'grep alone', 'grep and reading', 'Ratio', 'Calls'],
    ...QUESTIONS.map(({ label, clone }, at) => rowOf(label, clone, results[at])),
    rowOf('All ten', '', { tokens: sumOf('tokens'), calls: sumOf('calls') }),
  ];
  printTable(table);
  if (record) recordTable('tokens', table, undefined, 'tokens.md');
  return true;
});
